#include <pqc/pqc.hpp>

int main() {
    using Kem = pqc::hqc_1_v5_1;
    const auto keys = Kem::keygen();
    if (!keys) return 1;  // keys.status().message() says why
    const auto sent = Kem::encaps(keys->public_key);
    if (!sent) return 1;
    const auto received = Kem::decaps(keys->secret_key, sent->ciphertext);
    return received && *received == sent->shared_secret ? 0 : 1;
}
