// The public binary vectors and their product.
#include <gtest/gtest.h>

#include <pqc/math/cyclic_ring.hpp>
#include <pqc/math/gf2_vector.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "support/seeded_rng.hpp"

namespace {

using pqc::math::Gf2Vector;
using pqc::math::SparseGf2Vector;

TEST(Gf2Vector, AddsVectorsAndShorterPackedOnes) {
    Gf2Vector<75> sum{};
    Gf2Vector<75> term{};
    term.bytes()[0] = 0x03;
    term.bytes()[9] = 0x04;
    sum += term;
    sum += std::span<const std::uint8_t, 2>(std::array<std::uint8_t, 2>{0x01, 0x80});
    for (std::size_t i = 0; i < Gf2Vector<75>::size; ++i) EXPECT_EQ(sum[i], i == 1 || i == 15 || i == 74) << i;
}

TEST(Gf2Vector, AProductIsASumOfRotations) {
    constexpr std::size_t n = 2053;
    Gf2Vector<n> dense{};
    pqc::test::SeededRng().fill(dense.bytes());
    SparseGf2Vector<n, 3> sparse{};
    std::ranges::copy(std::array<std::uint16_t, 3>{n - 1, 0, 700}, sparse.positions().begin());

    const Gf2Vector<n> product = pqc::math::cyclic_product(dense, sparse);
    for (std::size_t i = 0; i < n; ++i) {
        ASSERT_EQ(product[i], (dense[(i + 1) % n] != dense[i]) != dense[(i + n - 700) % n]) << i;
    }
    EXPECT_EQ(product.bytes().back() >> (n % 8), 0);
    EXPECT_TRUE(
        std::ranges::equal(pqc::math::cyclic_product<pqc::arch::Portable>(dense, sparse).bytes(), product.bytes()));
}

}  // namespace
