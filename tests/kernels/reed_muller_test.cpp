// Each policy's Reed-Muller kernels against the code's definition.
#include <pqc/arch/reed_muller.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "support/policies.hpp"
#include "support/seeded_rng.hpp"

namespace {

using namespace pqc::detail;
using pqc::test::SeededRng;
using ByteVector = std::vector<std::uint8_t>;

int parity(std::size_t bits) { return std::popcount(bits) % 2; }

void add_by_definition(ByteVector& words, const ByteVector& symbols, std::size_t copies) {
    for (std::size_t bit = 0; bit < 8 * words.size(); ++bit) {
        const std::size_t symbol = symbols[bit / 128 / copies];
        words[bit / 8] ^= static_cast<std::uint8_t>(parity(symbol & (bit % 128 + 128)) << (bit % 8));
    }
}

std::uint8_t decode_by_definition(const std::uint8_t* words, std::size_t copies) {
    std::vector<int> ones(128);
    for (std::size_t bit = 0; bit < 128 * copies; ++bit) ones[bit % 128] += (words[bit / 8] >> (bit % 8)) & 1;
    int highest = 0;
    std::size_t symbol = 0;
    for (std::size_t a = 0; a < 128; ++a) {
        int value = a == 0 ? -64 * static_cast<int>(copies) : 0;
        for (std::size_t j = 0; j < 128; ++j) value += parity(a & j) == 0 ? ones[j] : -ones[j];
        if (std::abs(value) > highest) {
            highest = std::abs(value);
            symbol = a + (value > 0 ? 128 : 0);
        }
    }
    return static_cast<std::uint8_t>(symbol);
}

template <class Policy, std::size_t Copies>
void expect_every_symbol_survives() {
    using Kernels = ReedMullerKernels<Policy>;
    static_assert(ReedMullerContract<Kernels>);
    ByteVector symbols(257);
    std::iota(symbols.begin(), symbols.end(), std::uint8_t{0});
    const ByteVector noise = SeededRng().bytes(symbols.size() * Copies * 16);
    ByteVector words = noise;
    ByteVector expected = noise;
    Kernels::template add_words<Copies>(words.data(), symbols);
    add_by_definition(expected, symbols, Copies);
    ASSERT_EQ(words, expected);

    for (std::size_t i = 0; i < words.size(); ++i) words[i] ^= noise[i];
    ByteVector decoded(symbols.size());
    Kernels::template decode<Copies>(decoded, words.data());
    EXPECT_EQ(decoded, symbols);
}

// Pure noise has many ties. So has the AND of two code words, which is equally near to four.
template <class Policy, std::size_t Copies>
void expect_definition_on_noise() {
    SeededRng rng(Copies);
    for (const std::size_t count : {1U, 3U, 46U, 90U}) {
        ByteVector tied(count * Copies * 16);
        ByteVector other(tied.size());
        add_by_definition(tied, rng.bytes(count), Copies);
        add_by_definition(other, rng.bytes(count), Copies);
        for (std::size_t i = 0; i < tied.size(); ++i) tied[i] &= other[i];
        for (const ByteVector& words : {rng.bytes(tied.size()), tied}) {
            ByteVector decoded(count);
            ReedMullerKernels<Policy>::template decode<Copies>(decoded, words.data());
            for (std::size_t i = 0; i < count; ++i) {
                ASSERT_EQ(decoded[i], decode_by_definition(&words[i * Copies * 16], Copies)) << i << " of " << count;
            }
        }
    }
}

PQC_POLICY_SUITE(ReedMuller);

TYPED_TEST(ReedMuller, EncodesAndDecodesEverySymbol) {
    pqc::test::for_each_feature_set<TypeParam>([] {
        expect_every_symbol_survives<TypeParam, 2>();
        expect_every_symbol_survives<TypeParam, 3>();
        expect_every_symbol_survives<TypeParam, 5>();
        expect_every_symbol_survives<TypeParam, 7>();
    });
}

TYPED_TEST(ReedMuller, TakesTheLowestOfTheHighestPeaks) {
    pqc::test::for_each_feature_set<TypeParam>([] {
        expect_definition_on_noise<TypeParam, 2>();
        expect_definition_on_noise<TypeParam, 3>();
        expect_definition_on_noise<TypeParam, 5>();
        expect_definition_on_noise<TypeParam, 7>();
    });
}

}  // namespace
