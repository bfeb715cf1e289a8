// AES-128 in counter mode: published values, and every policy against the plain cipher.
#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <pqc/arch/aes.hpp>
#include <pqc/symmetric/aes_ctr.hpp>

#include "support/hex.hpp"
#include "support/policies.hpp"
#include "support/seeded_rng.hpp"

namespace {

using namespace pqc::detail;
using pqc::test::for_each_feature_set;
using pqc::test::hex_array;
using Buffer = std::vector<std::uint8_t>;

template <class K>
std::string key_stream(In<16> key, In<12> nonce, std::uint32_t counter, std::size_t blocks) {
    typename K::Schedule schedule;
    Buffer out(blocks * aes::block_bytes);
    K::expand(schedule, key, nonce);
    K::generate(schedule, counter, out);
    return pqc::test::to_hex(out);
}

// All ten rounds for each block, with the counter as the plaintext.
Buffer plain_stream(In<16> key, std::size_t first, std::size_t size) {
    aes::RoundKeys keys;
    aes::expand_key(keys, key, std::array<std::uint8_t, 12>{});
    Buffer out(round_up(size, aes::block_bytes));
    for (std::size_t block = 0; block < out.size() / aes::block_bytes; ++block) {
        aes::Columns s = keys[0];
        for (std::size_t i = 0; i < 4; ++i)
            s[3] ^= static_cast<std::uint32_t>((first + block) >> (8 * i) & 0xff) << (24 - 8 * i);
        for (std::size_t round = 1; round < aes::rounds; ++round) s = aes::TableRounds<false>::round(s, keys[round]);
        for (std::size_t c = 0; c < 4; ++c) {
            const std::uint32_t column = aes::substitute(s[c], s[(c + 1) % 4], s[(c + 2) % 4], s[(c + 3) % 4]);
            store_le(&out[block * aes::block_bytes + 4 * c], column ^ keys[aes::rounds][c]);
        }
    }
    out.resize(size);
    return out;
}

PQC_POLICY_SUITE(Aes);

TYPED_TEST(Aes, GivesTheExampleOfFips197) {
    for_each_feature_set<TypeParam>([] {
        EXPECT_EQ(key_stream<AesKernels<TypeParam>>(hex_array("000102030405060708090a0b0c0d0e0f"),
                                                    hex_array("00112233445566778899aabb"), 0xccddeeff, 1),
                  "69c4e0d86a7b0430d8cdb78070b4c55a");
    });
}

TYPED_TEST(Aes, GivesTheCounterModeExampleOfSp80038a) {
    for_each_feature_set<TypeParam>([] {
        EXPECT_EQ(key_stream<AesKernels<TypeParam>>(hex_array("2b7e151628aed2a6abf7158809cf4f3c"),
                                                    hex_array("f0f1f2f3f4f5f6f7f8f9fafb"), 0xfcfdfeff, 4),
                  "ec8cdf7398607cb0f2d21675ea9ea1e4362b7c3c6773516318a077d7fc5073ae"
                  "6a2cc3787889374fbeb4c81b17ba6c44e89c399ff0f198c6d40a31db156cabfe");
    });
}

TYPED_TEST(Aes, CanBeEnteredAndLeftAnywhere) {
    for_each_feature_set<TypeParam>([] {
        pqc::test::SeededRng rng;
        for (const std::size_t first : {0U, 1U, 237U, 253U, 254U, 255U, 256U, 0xfff1U, 0xfffffaU, 0xfffff000U}) {
            const auto key = rng.array<std::uint8_t, 16>();
            const Aes128Ctr<TypeParam> stream(key);
            for (const std::size_t size : {0U, 1U, 16U, 32U, 48U, 64U, 127U, 128U, 256U, 305U, 8403U}) {
                Buffer out(size + 65);
                Buffer expected(out.size());
                copy_bytes(std::span(expected).subspan(1), plain_stream(key, first, size));
                stream.generate(first, std::span(out).subspan(1, size));
                ASSERT_EQ(out, expected) << size << " bytes from block " << first;
            }
        }
    });
}

}  // namespace
