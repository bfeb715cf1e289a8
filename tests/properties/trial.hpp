// One seeded run of an algorithm, in exact-size buffers, for the properties that hold for all of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/registry.hpp"
#include "support/seeded_rng.hpp"

namespace pqc::test {

struct Trial {
    using Buffer = std::vector<std::uint8_t>;

    Trial(const Algorithm& algorithm, std::uint64_t seed)
        : public_key(algorithm.public_key_bytes),
          secret_key(algorithm.secret_key_bytes),
          output(algorithm.ciphertext_bytes + algorithm.signature_bytes),
          secret(algorithm.shared_secret_bytes),
          coins(seed) {
        message = coins.bytes(coins.below(std::size_t{700}));
        keygen_coins = coins;
        completed = algorithm.keygen(public_key, secret_key, coins) && send(algorithm, SeededRng(coins));
    }

    bool operator==(const Trial& other) const {
        return public_key == other.public_key && secret_key == other.secret_key && output == other.output &&
               secret == other.secret;
    }

    // Encapsulates or signs.
    Status send(const Algorithm& algorithm, RngRef rng, MutableBytes work = {}) {
        return algorithm.kind == Kind::Kem ? algorithm.encaps(output, secret, public_key, rng, work)
                                           : algorithm.sign(output, secret_key, message, rng, work);
    }

    // Whether the other side agrees: the same secret, or a valid signature.
    [[nodiscard]] bool accepted_by(const Algorithm& algorithm) const {
        if (algorithm.kind == Kind::Signature) return static_cast<bool>(algorithm.verify(public_key, message, output));
        Buffer received(secret.size());
        return algorithm.decaps(received, secret_key, output) && received == secret;
    }

    Buffer public_key;
    Buffer secret_key;
    Buffer message;
    Buffer output;  // the ciphertext or signature
    Buffer secret;
    SeededRng keygen_coins;
    SeededRng coins;  // as they were before the output was made
    bool completed = false;
};

}  // namespace pqc::test
