#include <pqc/hqc.hpp>

#include <cstdlib>

int main() {
    using Kem = pqc::hqc_1_v5_1;
    const auto keys = Kem::keygen();
    if (!keys) return EXIT_FAILURE;
    const auto sent = Kem::encaps(keys->public_key);
    if (!sent) return EXIT_FAILURE;
    const auto received = Kem::decaps(keys->secret_key, sent->ciphertext);
    return received && *received == sent->shared_secret ? EXIT_SUCCESS : EXIT_FAILURE;
}
