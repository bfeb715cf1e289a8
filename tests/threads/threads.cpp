// For ThreadSanitizer: threads race to the library's first use, and then share prepared keys.
#include <array>
#include <atomic>
#include <cstdlib>
#include <latch>
#include <memory>
#include <thread>

#include <pqc/pqc.hpp>

namespace {

template <class Task>
bool on_four_threads(Task task) {
    std::array<std::thread, 4> threads;
    std::latch ready(threads.size());
    std::atomic<bool> passed = true;
    for (std::thread& thread : threads) {
        thread = std::thread([&] {
            ready.arrive_and_wait();
            if (!task()) passed = false;
        });
    }
    for (std::thread& thread : threads) thread.join();
    return passed;
}

template <class A>
bool share_prepared_keys() {
    const auto keys = A::keygen();
    if (!keys) return false;
    const auto open = A::prepare(keys->public_key);
    const auto secret = A::prepare(keys->secret_key);
    return open && secret && on_four_threads([&] {
               if constexpr (requires { typename A::Ciphertext; }) {
                   const auto sent = A::encaps(*open);
                   if (!sent) return false;
                   const auto received = A::decaps(*secret, sent->ciphertext);
                   return received && *received == sent->shared_secret;
               } else {
                   const auto signature = A::sign(*secret, pqc::bytes_of("message"));
                   return signature && A::verify(*open, pqc::bytes_of("message"), *signature);
               }
           });
}

// A workspace serves one operation at a time, so this must be reported.
bool share_a_workspace() {
    using Kem = pqc::hqc_1_v5_1;
    const auto work = std::make_unique<Kem::Workspace>();
    return on_four_threads([&] {
        Kem::KeyPair keys;
        return static_cast<bool>(Kem::keygen(keys.public_key, keys.secret_key, *work));
    });
}

}  // namespace

int main(int count, char** /*arguments*/) {
    if (count > 1) return share_a_workspace() ? EXIT_SUCCESS : EXIT_FAILURE;
    const bool passed = on_four_threads([] { return static_cast<bool>(pqc::hqc_1_v5_1::keygen()); }) &&
                        share_prepared_keys<pqc::hqc_1_v5_1>() && share_prepared_keys<pqc::snova_i_k>() &&
                        share_prepared_keys<pqc::perk_128_fast_3>();
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
