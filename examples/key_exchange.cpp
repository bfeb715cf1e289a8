// A key exchange between two parties who share only bytes.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <pqc/hqc.hpp>

namespace {

using Kem = pqc::hqc_1_v5_1;
using Packet = std::vector<std::uint8_t>;

void require(pqc::Status status) {
    if (status) return;
    std::fprintf(stderr, "%s\n", std::string(status.message()).c_str());
    std::exit(1);
}

// Bob reads the key where it lies. `view` checks its length.
Packet answer(const Packet& offer, Kem::SharedSecret& secret) {
    const auto key = Kem::PublicKey::view(offer);
    require(key.status());
    Kem::Ciphertext ciphertext;
    require(Kem::encaps(ciphertext, secret, *key));
    return {ciphertext.bytes().begin(), ciphertext.bytes().end()};
}

}  // namespace

int main() {
    const auto alice = Kem::keygen();
    require(alice.status());
    const Packet offer(alice->public_key.bytes().begin(), alice->public_key.bytes().end());

    Kem::SharedSecret bobs;
    const Packet reply = answer(offer, bobs);

    // An altered ciphertext would give another secret, and no error. Nothing here tells Alice who answered.
    const auto ciphertext = Kem::Ciphertext::view(reply);
    require(ciphertext.status());
    const auto alices = Kem::decaps(alice->secret_key, *ciphertext);
    require(alices.status());
    if (*alices != bobs) return 1;
    std::printf("%zu bytes out and %zu back gave both the same secret\n", offer.size(), reply.size());
}
