// The C++ side of python_calls.py: the same operations on the same keys, with no Python between the calls.
#include <cstdint>
#include <string_view>
#include <vector>

#include "bench/support/clock.hpp"
#include "catalogue.hpp"

// Seconds a call, or a negative number after a failure.
extern "C" double time_in_cpp(const char* name, const char* operation, const std::uint8_t* seed, int calls) {
    using Bytes = std::vector<std::uint8_t>;
    const pqc::AnyAlgorithm& a = *pqc::built::find(name);
    Bytes pk(a.public_key_bytes()), sk(a.secret_key_bytes()), sent(a.ciphertext_bytes() + a.signature_bytes());
    Bytes shared(a.shared_secret_bytes()), message(32);
    const auto keygen = [&] { return a.keygen(pk, sk, std::span(seed, a.seed_bytes())); };
    const auto send = [&] { return a.is_kem() ? a.encaps(sent, shared, pk) : a.sign(sent, sk, message); };
    const auto receive = [&] { return a.is_kem() ? a.decaps(shared, sk, sent) : a.verify(pk, message, sent); };
    if (!keygen() || !send()) return -1;

    const auto timed = [calls](const auto& call) {
        const double start = pqc::bench::now_seconds();
        for (int i = 0; i < calls; ++i) {
            if (!call()) return -1.0;
        }
        return (pqc::bench::now_seconds() - start) / calls;
    };
    const std::string_view wanted = operation;
    if (wanted == "from_seed") return timed(keygen);
    return wanted == "encapsulate" || wanted == "sign" ? timed(send) : timed(receive);
}
