// Replays a SNOVA key generation and signature on coins that are one repeated word.
#pragma once

#include <gtest/gtest.h>

#include <pqc/core/status.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "support/hex.hpp"
#include "support/sha256.hpp"

namespace pqc::test {

struct RepeatedWord {
    std::uint32_t word;

    bool operator()(std::span<std::uint8_t> out) const {
        for (std::size_t i = 0; i < out.size(); ++i) out[i] = static_cast<std::uint8_t>(word >> (8 * (i % 4)));
        return true;
    }
};

struct SnovaCase {
    std::string_view what;
    std::uint32_t key_word, salt_word;
    unsigned attempts;
    /// SHA-256 of the public key, the secret key and the signature of "abc".
    std::string_view digest;
};

template <class Sig>
struct SnovaRun {
    static constexpr std::array<std::uint8_t, 3> message{'a', 'b', 'c'};

    typename Sig::PublicKey public_key;
    typename Sig::SecretKey secret_key;
    typename Sig::Signature signature;

    SnovaRun(std::uint32_t key_word, std::uint32_t salt_word) {
        EXPECT_TRUE(Sig::keygen(public_key, secret_key, RepeatedWord{key_word}));
        EXPECT_TRUE(Sig::sign(signature, secret_key, message, RepeatedWord{salt_word}));
    }

    Status verify() const { return Sig::verify(public_key, message, signature); }
};

/// Signs and verifies twice: with the keys, and with prepared keys.
template <class Sig>
void expect_case(const SnovaCase& known) {
    SCOPED_TRACE(known.what);
    const auto run = std::make_unique<SnovaRun<Sig>>(known.key_word, known.salt_word);
    const auto digest = [&run] {
        Sha256 hash;
        hash.update(run->public_key.bytes());
        hash.update(run->secret_key.bytes());
        hash.update(run->signature.bytes());
        return to_hex(hash.digest());
    };
    EXPECT_EQ(digest(), known.digest);
    EXPECT_TRUE(run->verify());

    const auto secret_key = std::make_unique<typename Sig::PreparedSecretKey>();
    const auto public_key = std::make_unique<typename Sig::PreparedPublicKey>();
    ASSERT_TRUE(Sig::prepare(*secret_key, run->secret_key));
    ASSERT_TRUE(Sig::prepare(*public_key, run->public_key));
    run->signature = {};
    ASSERT_TRUE(Sig::sign(run->signature, *secret_key, run->message, RepeatedWord{known.salt_word}));
    EXPECT_EQ(digest(), known.digest);
    EXPECT_TRUE(Sig::verify(*public_key, run->message, run->signature));
}

}  // namespace pqc::test
