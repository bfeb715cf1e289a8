// A tour of the three schemes: what goes over the wire, and how long each step takes on this machine.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include <pqc/pqc.hpp>

namespace {

void require(bool condition, std::string_view what) {
    if (condition) return;
    std::fprintf(stderr, "tour: %s\n", std::string(what).c_str());
    std::exit(1);
}

// Runs the step for about a tenth of a second and prints its median time.
template <class Step>
void timed(const char* label, Step step) {
    using Clock = std::chrono::steady_clock;
    std::vector<std::chrono::duration<double, std::micro>> times;
    const auto deadline = Clock::now() + std::chrono::milliseconds(100);
    do {
        const auto start = Clock::now();
        const pqc::Status status = step();
        times.emplace_back(Clock::now() - start);
        require(static_cast<bool>(status), status.message());
    } while (Clock::now() < deadline);
    std::sort(times.begin(), times.end());
    std::printf("  %-8s %9.1f us\n", label, times[times.size() / 2].count());
}

template <class Algorithm>
void introduce(const char* output, std::size_t output_size) {
    std::printf("\n%s (%s)\n  public key %zu bytes, secret key %zu, %s %zu\n", std::string(Algorithm::name).c_str(),
                std::string(describe(Algorithm::standing)).c_str(), Algorithm::PublicKey::size,
                Algorithm::SecretKey::size, output, output_size);
}

template <class Kem>
void exchange_keys() {
    introduce<Kem>("ciphertext", Kem::Ciphertext::size);
    typename Kem::PublicKey public_key;
    typename Kem::SecretKey secret_key;
    typename Kem::Ciphertext ciphertext;
    typename Kem::SharedSecret sent;
    typename Kem::SharedSecret received;
    timed("keygen", [&] { return Kem::keygen(public_key, secret_key); });
    timed("encaps", [&] { return Kem::encaps(ciphertext, sent, public_key); });
    timed("decaps", [&] { return Kem::decaps(received, secret_key, ciphertext); });
    require(sent == received, "the two secrets differ");
    std::printf("  both sides hold the same %zu-byte secret\n", Kem::SharedSecret::size);
}

template <class Scheme>
void sign_a_message() {
    introduce<Scheme>("signature", Scheme::Signature::size);
    const auto message = pqc::bytes_of("pay Bob 10");
    typename Scheme::PublicKey public_key;
    typename Scheme::SecretKey secret_key;
    typename Scheme::Signature signature;
    timed("keygen", [&] { return Scheme::keygen(public_key, secret_key); });
    timed("sign", [&] { return Scheme::sign(signature, secret_key, message); });
    timed("verify", [&] { return Scheme::verify(public_key, message, signature); });
    const pqc::Status forged = Scheme::verify(public_key, pqc::bytes_of("pay Bob 90"), signature);
    require(!forged, "an altered message was accepted");
    std::printf("  an altered message: %s\n", std::string(forged.message()).c_str());
}

template <class... Policies>
void list_available() {
    std::printf("Policies that run here, best first:");
    ((Policies::available() && std::printf(" %s", std::string(Policies::name).c_str()) > 0), ...);
    std::printf("\nTimes are medians under the first, and include the system's random generator.\n");
}

}  // namespace

int main() {
    using namespace pqc::arch;
    list_available<Avx512, Avx2, Armv8Sha3, Armv8, Simd, Portable>();
    exchange_keys<pqc::hqc_1_v5_1>();
    sign_a_message<pqc::snova_i_k>();
    sign_a_message<pqc::perk_128_fast_3>();
}
