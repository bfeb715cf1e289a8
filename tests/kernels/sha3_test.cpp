// The public hashes, against NIST's examples for FIPS 202: the empty message, and 200 bytes of 0xa3.
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <vector>

#include <pqc/symmetric/sha3.hpp>

#include "support/hex.hpp"
#include "support/policies.hpp"

namespace {

namespace symmetric = pqc::symmetric;
using pqc::test::to_hex;

const std::vector<std::uint8_t> example(200, 0xa3);

// The examples have 512 bytes of output.
template <class Xof>
std::string end_of_output(std::span<const std::uint8_t> message) {
    std::array<std::uint8_t, 512> out{};
    Xof::hash(out, message);
    return to_hex(std::span(out).last(32));
}

template <class Policy>
void expect_examples() {
    EXPECT_EQ(to_hex(symmetric::Sha3_256<Policy>::hash({})),
              "a7ffc6f8bf1ed76651c14756a061d662f580ff4de43b49fa82d80a4b80f8434a");
    EXPECT_EQ(to_hex(symmetric::Sha3_256<Policy>::hash(example)),
              "79f38adec5c20307a98ef76e8324afbfd46cfd81b22e3973c65fa1bd9de31787");
    EXPECT_EQ(to_hex(symmetric::Sha3_384<Policy>::hash({})),
              "0c63a75b845e4f7d01107d852e4c2485c51a50aaaa94fc61995e71bbee983a2ac3713831264adb47fb6bd1e058d5f004");
    EXPECT_EQ(to_hex(symmetric::Sha3_384<Policy>::hash(example)),
              "1881de2ca7e41ef95dc4732b8f5f002b189cc1e42b74168ed1732649ce1dbcdd76197a31fd55ee989f2d7050dd473e8f");
    EXPECT_EQ(to_hex(symmetric::Sha3_512<Policy>::hash({})),
              "a69f73cca23a9ac5c8b567dc185a756e97c982164fe25859e0d1dcc1475c80a615b2123af1f5f94c11e3e9402c3ac558f500199d"
              "95b6d3e301758586281dcd26");
    EXPECT_EQ(to_hex(symmetric::Sha3_512<Policy>::hash(example)),
              "e76dfad22084a8b1467fcf2ffa58361bec7628edf5f3fdc0e4805dc48caeeca81b7c13c30adf52a3659584739a2df46be589c51c"
              "a1a4a8416df6545a1ce8ba00");
    EXPECT_EQ(end_of_output<symmetric::Shake128<Policy>>({}),
              "43e41b45a653f2a5c4492c1add544512dda2529833462b71a41a45be97290b6f");
    EXPECT_EQ(end_of_output<symmetric::Shake128<Policy>>(example),
              "44c9fb359fd56ac0a9a75a743cff6862f17d7259ab075216c0699511643b6439");
    EXPECT_EQ(end_of_output<symmetric::Shake256<Policy>>({}),
              "ab0bae316339894304e35877b0c28a9b1fd166c796b9cc258a064a8f57e27f2a");
    EXPECT_EQ(end_of_output<symmetric::Shake256<Policy>>(example),
              "6a1a9d7846436e4dca5728b6f760eef0ca92bf0be5615e96959d767197a0beeb");
}

PQC_POLICY_SUITE(Sha3);

TYPED_TEST(Sha3, GivesTheExamples) { expect_examples<TypeParam>(); }

TEST(Sha3Auto, GivesTheExamples) { expect_examples<pqc::arch::Auto>(); }

TEST(Sha3Auto, FinishStartsANewMessage) {
    symmetric::Sha3_256 hash;
    hash.absorb(example);
    EXPECT_EQ(hash.finish(), symmetric::Sha3_256<>::hash(example));
    EXPECT_EQ(hash.finish(), symmetric::Sha3_256<>::hash({}));
}

TEST(Sha3Auto, AbsorbAfterSqueezeStartsANewMessage) {
    std::array<std::uint8_t, 40> out{};
    std::array<std::uint8_t, 40> expected{};
    symmetric::Shake256 xof;
    xof.squeeze(out);
    xof.absorb(example);
    xof.squeeze(out);
    symmetric::Shake256<>::hash(expected, example);
    EXPECT_EQ(out, expected);
}

TEST(Sha3Auto, ACopyContinuesOnItsOwn) {
    symmetric::Sha3_512 hash;
    hash.absorb(std::span(example).first(77));
    symmetric::Sha3_512 copy = hash;
    copy.absorb(std::span(example).subspan(77));
    EXPECT_EQ(copy.finish(), symmetric::Sha3_512<>::hash(example));
    EXPECT_EQ(hash.finish(), symmetric::Sha3_512<>::hash(std::span(example).first(77)));
}

TEST(Sha3Auto, DestructionWipesTheState) {
    using Hash = symmetric::Sha3_256<>;
    using Storage = std::array<std::uint8_t, sizeof(Hash)>;
    alignas(Hash) Storage storage{};
    Hash* const hash = new (storage.data()) Hash;
    hash->absorb(example);
    EXPECT_NE(storage, Storage{});
    std::destroy_at(hash);
    for (const volatile std::uint8_t& byte : storage) EXPECT_EQ(+byte, 0);
}

}  // namespace
