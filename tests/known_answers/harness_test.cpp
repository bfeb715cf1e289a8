// The tools that the known answers rest on, against values of their own standards.
#include <gtest/gtest.h>

#include <cstdint>
#include <numeric>
#include <vector>

#include "support/hex.hpp"
#include "support/nist_drbg.hpp"
#include "support/sha256.hpp"

namespace pqc::test {
namespace {

TEST(Harness, Sha256MatchesFips180) {
    EXPECT_EQ(to_hex(sha256(hex_array("616263"))), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");

    Sha256 million_letters;
    const std::vector<std::uint8_t> piece(1000, 'a');
    for (int i = 0; i < 1000; ++i) million_letters.update(piece);
    EXPECT_EQ(to_hex(million_letters.digest()), "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

TEST(Harness, DrbgGivesTheFirstSeedOfEveryNistFile) {
    NistDrbg::Seed seed{};
    std::iota(seed.begin(), seed.end(), std::uint8_t{0});
    NistDrbg drbg(seed);
    ASSERT_TRUE(drbg(seed));
    EXPECT_EQ(to_hex(seed),
              "061550234d158c5ec95595fe04ef7a25767f2e24cc2bc479d09d86dc9abcfde7056a8c266f9ef97ed08541dbd2e1ffa1");
}

}  // namespace
}  // namespace pqc::test
