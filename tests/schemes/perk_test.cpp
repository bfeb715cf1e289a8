// PERK's rare paths, and the second encodings that a verifier must refuse. Digests come from an independent model.
#include <pqc/perk/layout.hpp>
#include <pqc/perk/parameters.hpp>

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/hex.hpp"
#include "support/registry.hpp"
#include "support/seeded_rng.hpp"
#include "support/sha256.hpp"

namespace {

using pqc::Error;
using pqc::detail::perk::Layout;
using pqc::test::Algorithm;
using Buffer = std::vector<std::uint8_t>;

const Buffer message = {'a', 'b', 'c'};

std::string digest(const Buffer& bytes) { return pqc::test::to_hex(pqc::test::sha256(bytes)); }

struct Signed {
    const Algorithm& algorithm;
    pqc::test::SeededRng rng;
    Buffer pk = Buffer(algorithm.public_key_bytes);
    Buffer sk = Buffer(algorithm.secret_key_bytes);
    Buffer signature = Buffer(algorithm.signature_bytes);

    Signed(const Algorithm& entry, std::uint64_t seed) : algorithm(entry), rng(seed) {
        EXPECT_TRUE(algorithm.keygen(pk, sk, rng));
        EXPECT_EQ(sign(), Error::None);
        EXPECT_EQ(verify(signature), Error::None);
    }

    Error sign() { return algorithm.sign(signature, sk, message, rng).error(); }
    [[nodiscard]] Error verify(const Buffer& bytes) const { return algorithm.verify(pk, message, bytes).error(); }
};

template <class Body>
void for_each_policy(std::string_view name, std::uint64_t seed, const Body& body) {
    const auto entries = pqc::test::runnable_algorithms(name);
    if (entries.empty()) GTEST_SKIP() << name << " is not in this build";
    for (const Algorithm* entry : entries) {
        SCOPED_TRACE(std::string(entry->policy));
        Signed run(*entry, seed);
        body(run);
    }
}

// A run of bits, least significant first.
struct Field {
    std::size_t start;
    std::size_t bits;

    [[nodiscard]] std::uint32_t in(const Buffer& bytes) const {
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < bits; ++i)
            value |= (std::uint32_t{bytes[(start + i) / 8]} >> (start + i) % 8 & 1U) << i;
        return value;
    }

    [[nodiscard]] Buffer replaced(Buffer bytes, std::uint32_t value) const {
        const std::uint32_t change = in(bytes) ^ value;
        for (std::size_t i = 0; i < bits; ++i) {
            bytes[(start + i) / 8] ^= static_cast<std::uint8_t>((change >> i & 1U) << (start + i) % 8);
        }
        return bytes;
    }
};

template <class P>
constexpr std::size_t permutations_at = P::signature_bytes - P::permutations_bytes;
template <class P>
constexpr std::size_t responses_at = permutations_at<P> - P::responses_bytes;

// With seed 1, the fast set hides party 0 in rounds 8, 9 and 15 and party 31 in round 0. The short set hides party 0
// in its last round.
using Fast = Layout<pqc::perk::Perk128Fast5>;
using Short = Layout<pqc::perk::Perk128Short3>;

Field pair(std::size_t index) { return {8 * permutations_at<Fast> + Fast::pair_bits * index, Fast::pair_bits}; }

void expect_key(std::string_view name, std::uint64_t seed, std::string_view expected) {
    for_each_policy(name, seed, [&](const Signed& run) { EXPECT_EQ(digest(run.pk), expected); });
}

TEST(PerkKeys, NothingIsSkippedWhenTheMatrixEndsABlock) {
    expect_key("perk-128-fast-3", 7, "23a3f849cfe72036ce4f325a68b0af3d11438527a18531bc8fc74123150b45ba");
}

TEST(PerkKeys, TheMatrixMayTakeOneWordOfABlock) {
    expect_key("perk-128-fast-3", 2, "176f326fb6ffafd9a4d417055e9692a44b53df665d4555f2350095330a5270b9");
}

TEST(PerkKeys, TheSecretMayTakeThreeAttempts) {
    expect_key("perk-192-fast-3", 99, "e5fecdb5a5bd6db795c9f7c3e255b785dc678be67e1702c843004f0dab23fbfc");
}

TEST(PerkKeys, FfffIsALegalSortKey) {
    expect_key("perk-192-fast-3", 110, "2fc6315aa61905daf22819911bd1969a6f4b95aa7508285e0226fc4fa1ead2b4");
}

TEST(PerkKeys, AnUnreducedElementIsRefused) {
    for_each_policy(Fast::name, 1, [](Signed& run) {
        const std::size_t last = 10 * (Fast::t * Fast::m - 1);
        run.pk = Field{8 * Fast::seed_bytes + last, 10}.replaced(run.pk, 1021);
        EXPECT_EQ(run.verify(run.signature), Error::InvalidKey);
        run.sk = Field{16 * Fast::seed_bytes + last, 10}.replaced(run.sk, 1021);
        EXPECT_EQ(run.sign(), Error::InvalidKey);
    });
}

TEST(PerkKeys, PaddingMakesAnotherKey) {
    for_each_policy("perk-128-fast-3", 1, [](Signed& run) {
        run.pk.back() |= 0x80;
        run.sk.back() |= 0x80;
        EXPECT_EQ(run.verify(run.signature), Error::InvalidSignature);
        EXPECT_EQ(run.sign(), Error::None);
        EXPECT_EQ(run.verify(run.signature), Error::None);
    });
}

// With n = 83, one mask in forty also needs a second block.
TEST(PerkSignatures, TheFirstAndLastPartiesMayBeHidden) {
    for_each_policy(Fast::name, 1, [](const Signed& run) {
        EXPECT_EQ(digest(run.signature), "188f01f911cc426ef0cf0436402fb9d84b10db0580f9a21d335e730211df71fd");
    });
    for_each_policy(Short::name, 1, [](const Signed& run) {
        EXPECT_EQ(digest(run.signature), "376f075a82c4a4b632179ba0623de5beb8b96baa41d56d4c32d724777eb3d67c");
    });
}

TEST(PerkEncodings, AResponsePlusQIsRefused) {
    for_each_policy(Fast::name, 1, [](const Signed& run) {
        std::size_t tried = 0;
        for (std::size_t i = 0; i < Fast::rounds * Fast::n; ++i) {
            const Field z{8 * responses_at<Fast> + 10 * i, 10};
            if (z.in(run.signature) > 2) continue;
            EXPECT_EQ(run.verify(z.replaced(run.signature, z.in(run.signature) + 1021)), Error::InvalidSignature);
            ++tried;
        }
        EXPECT_GT(tried, 0U);
    });
}

TEST(PerkEncodings, PaddingBitsAreRefused) {
    using P = Layout<pqc::perk::Perk128Fast3>;
    for_each_policy(P::name, 1, [](const Signed& run) {
        const Field paddings[] = {{8 * permutations_at<P> - 4, 4}, {8 * P::signature_bytes - 3, 3}};
        static_assert(10 * P::rounds * P::n % 8 == 4 && P::pair_bits * P::rounds * P::n / 2 % 8 == 5);
        for (const Field padding : paddings) {
            for (std::size_t bit = 0; bit < padding.bits; ++bit) {
                EXPECT_EQ(run.verify(padding.replaced(run.signature, 1U << bit)), Error::InvalidSignature);
            }
        }
    });
}

TEST(PerkEncodings, OnlyTheIdentityStandsForAHiddenFirstParty) {
    for_each_policy(Fast::name, 1, [](const Signed& run) {
        const Field first = pair(8 * Fast::n / 2);
        ASSERT_EQ(first.in(run.signature), 0 + 90 * 1);
        EXPECT_EQ(run.verify(first.replaced(run.signature, 1 + 90 * 0)), Error::InvalidSignature);
    });
    for_each_policy(Short::name, 1, [](const Signed& run) {
        const Field rank{8 * (Short::signature_bytes - 49), 8};
        ASSERT_EQ(rank.in(run.signature), 0U);
        EXPECT_EQ(run.verify(rank.replaced(run.signature, 1)), Error::InvalidSignature);
    });
}

TEST(PerkEncodings, PairsMustMakeAPermutation) {
    for_each_policy(Fast::name, 1, [](const Signed& run) {
        for (const std::uint32_t value : {0U, 83U, 90U * 83, 8191U}) {
            EXPECT_EQ(run.verify(pair(0).replaced(run.signature, value)), Error::InvalidSignature) << value;
        }
    });
}

TEST(PerkEncodings, ARankPlusTheFactorialIsRefused) {
    Buffer factorial(49);
    factorial[0] = 1;
    for (std::size_t factor = 2, carry = 0; factor <= Short::n; ++factor) {
        for (std::uint8_t& byte : factorial) {
            carry += byte * factor;
            byte = static_cast<std::uint8_t>(carry);
            carry >>= 8;
        }
    }
    for_each_policy(Short::name, 1, [&](const Signed& run) {
        for (const std::size_t round : {std::size_t{0}, Short::rounds - 1}) {  // The last has rank 0.
            Buffer altered = run.signature;
            std::size_t carry = 0;
            for (std::size_t i = 0; i < factorial.size(); ++i, carry >>= 8) {
                std::uint8_t& byte = altered[permutations_at<Short> + 49 * round + i];
                carry += std::size_t{byte} + factorial[i];
                byte = static_cast<std::uint8_t>(carry);
            }
            ASSERT_EQ(carry, 0U);
            EXPECT_EQ(run.verify(altered), Error::InvalidSignature);
        }
    });
}

TEST(PerkEncodings, TheHalvesOfDigestsThatSeedNothingAreCompared) {
    for_each_policy(Fast::name, 1, [](const Signed& run) {
        for (const std::size_t end : {2 * Fast::digest_bytes, 3 * Fast::digest_bytes}) {
            Buffer altered = run.signature;
            altered[end - 1] ^= 0x80;
            EXPECT_EQ(run.verify(altered), Error::InvalidSignature);
        }
    });
}

}  // namespace
