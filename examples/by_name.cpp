// A server that lets its configuration choose among the algorithms that it was built with.
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include <pqc/runtime.hpp>

int main(int count, char** arguments) {
    using Offered = pqc::Catalogue<pqc::hqc_1_v5_1, pqc::hqc_3_v5_1>;
    const pqc::AnyAlgorithm* const kem = Offered::find(count > 1 ? arguments[1] : "hqc-3-v5.1");
    if (kem == nullptr) {
        for (const auto* known : Offered::list()) std::fprintf(stderr, "try %s\n", std::string(known->name()).c_str());
        return 1;
    }

    // These buffers are the caller's, and so is wiping the secret ones.
    using Buffer = std::vector<std::uint8_t>;
    Buffer public_key(kem->public_key_bytes()), secret_key(kem->secret_key_bytes());
    Buffer ciphertext(kem->ciphertext_bytes()), sent(kem->shared_secret_bytes()), received(sent.size());
    if (!kem->keygen(public_key, secret_key) || !kem->encaps(ciphertext, sent, public_key)) return 1;
    if (!kem->decaps(received, secret_key, ciphertext) || received != sent) return 1;
    std::printf("%s is %s\n", std::string(kem->name()).c_str(), std::string(describe(kem->standing())).c_str());
}
