// Each policy's GF(256) kernels against scalar arithmetic.
#include <pqc/arch/gf256.hpp>
#include <pqc/math/gf256.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "support/policies.hpp"
#include "support/seeded_rng.hpp"

namespace {

using namespace pqc::detail;
using pqc::math::Gf256;
using pqc::test::for_each_feature_set;
using pqc::test::SeededRng;
using ByteVector = std::vector<std::uint8_t>;

std::uint8_t times(std::uint8_t a, std::uint8_t b) { return (Gf256{a} * Gf256{b}).bits; }

TEST(Gf256Scalar, IsTheFieldOfFips197) {
    static_assert(Gf256{0x57} * Gf256{0x83} == Gf256{0xc1});
    EXPECT_EQ(times(0x57, 0x13), 0xfe);
    EXPECT_EQ((Gf256{0x57} + Gf256{0x83}).bits, 0xd4);
    EXPECT_EQ(Gf256{0}.inverse().bits, 0);
    for (unsigned exponent = 1; exponent < 255; ++exponent) {
        const Gf256 element = Gf256::generator().pow(exponent);
        EXPECT_NE(element.bits, 1);
        EXPECT_EQ((element * element.inverse()).bits, 1);
    }
}

PQC_POLICY_SUITE(Gf256Vectors);

TYPED_TEST(Gf256Vectors, CombinesRows) {
    static_assert(Gf256Contract<Gf256Kernels<TypeParam>>);
    for_each_feature_set<TypeParam>([] {
        SeededRng rng;
        for (const std::size_t size : {1U, 16U, 24U, 30U, 32U, 33U, 58U, 170U}) {
            for (const std::size_t count : {1U, 7U, 46U, 255U}) {
                const std::size_t stride = gf256::capacity(size);
                const ByteVector rows = rng.bytes(count * stride);
                const ByteVector scalars = rng.bytes(count);
                ByteVector expected(size);
                for (std::size_t i = 0; i < count; ++i) {
                    for (std::size_t j = 0; j < size; ++j) expected[j] ^= times(scalars[i], rows[i * stride + j]);
                }
                ByteVector out = rng.bytes(stride);
                Gf256Kernels<TypeParam>::combine(out.data(), rows.data(), size, scalars);
                out.resize(size);
                ASSERT_EQ(out, expected) << count << " rows of " << size;
            }
        }
    });
}

TYPED_TEST(Gf256Vectors, DividesByEveryElement) {
    for_each_feature_set<TypeParam>([] {
        ByteVector divisors(256);
        std::iota(divisors.begin(), divisors.end(), std::uint8_t{0});
        const ByteVector dividends = SeededRng().bytes(256);
        ByteVector quotients = dividends;
        Gf256Kernels<TypeParam>::divide(quotients.data(), divisors.data(), 256);
        EXPECT_EQ(quotients[0], 0);
        for (std::size_t i = 1; i < 256; ++i) ASSERT_EQ(times(quotients[i], divisors[i]), dividends[i]) << i;
    });
}

TYPED_TEST(Gf256Vectors, MapsEveryByte) {
    for_each_feature_set<TypeParam>([] {
        const auto map = SeededRng().array<std::uint8_t, 8>();
        ByteVector bytes(256);
        std::iota(bytes.begin(), bytes.end(), std::uint8_t{0});
        Gf256Kernels<TypeParam>::map_bytes(bytes.data(), bytes.size(), map);
        for (unsigned byte = 0; byte < 256; ++byte) {
            unsigned image = 0;
            for (unsigned bit = 0; bit < 8; ++bit) image ^= ((byte >> bit) & 1) * map[bit];
            ASSERT_EQ(bytes[byte], image) << byte;
        }
    });
}

ByteVector berlekamp_massey_by_definition(ByteVector current, std::size_t t) {
    ByteVector saved = current;
    std::uint8_t last = 1;
    std::size_t length = 0;
    for (std::size_t step = 0; step < 2 * t; ++step) {
        const std::uint8_t discrepancy = current[0];
        ByteVector moved(current.begin() + 1, current.end());
        moved.push_back(0);
        for (std::size_t i = 0; i < moved.size(); ++i)
            current[i] = times(last, moved[i]) ^ times(discrepancy, saved[i]);
        if (discrepancy != 0 && 2 * length <= step) {
            saved = moved;
            last = discrepancy;
            length = step + 1 - length;
        }
    }
    return current;
}

// Leading zeros give zero discrepancies and long jumps of the length.
template <class Policy, std::size_t T>
void expect_berlekamp_massey() {
    SeededRng rng(T);
    for (std::size_t zeros = 0; zeros <= 2 * T; ++zeros) {
        gf256::Vector<3 * T + 1> state{};
        rng.fill(MutableBytes(state).subspan(zeros, 2 * T - zeros));
        state[3 * T] = 1;
        const ByteVector expected = berlekamp_massey_by_definition({state.data(), state.data() + 3 * T + 1}, T);
        Gf256Kernels<Policy>::template berlekamp_massey<T>(state.data());
        ASSERT_TRUE(std::equal(expected.begin(), expected.end(), state.begin())) << "T " << T << ", zeros " << zeros;
    }
}

TYPED_TEST(Gf256Vectors, BerlekampMasseyFollowsItsDefinition) {
    for_each_feature_set<TypeParam>([] {
        expect_berlekamp_massey<TypeParam, 1>();
        expect_berlekamp_massey<TypeParam, 15>();
        expect_berlekamp_massey<TypeParam, 16>();
        expect_berlekamp_massey<TypeParam, 21>();
        expect_berlekamp_massey<TypeParam, 29>();
    });
}

}  // namespace
