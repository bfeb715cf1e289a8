// The F_q kernels against their definitions.
#include <pqc/arch/fq.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/policies.hpp"
#include "support/seeded_rng.hpp"

namespace {

using namespace pqc::detail;
using pqc::test::SeededRng;

PQC_POLICY_SUITE(Fq);

template <std::uint32_t Q, std::size_t N>
fq::Row<N> make_row(SeededRng& rng, bool largest) {
    fq::Row<N> row{};
    for (std::size_t j = 0; j < N; ++j) row[j] = static_cast<std::uint16_t>(largest ? Q - 1 : rng.below(Q));
    return row;
}

// Samples from the first `count` words; the others are there to be overread.
template <class K, std::uint32_t Q, std::size_t N>
void expect_sample(const std::vector<std::uint16_t>& words, std::size_t count) {
    fq::Row<N> expected{};
    std::size_t kept = 0;
    std::size_t used = 0;
    for (; used < count && kept < N; ++used) {
        const auto candidate = static_cast<std::uint16_t>(words[used] % std::bit_ceil(Q));
        if (candidate < Q) expected[kept++] = candidate;
    }
    std::vector<std::uint8_t> bytes(1 + 2 * count + fq::sample_overread_bytes);
    for (std::size_t i = 0; 2 * i + 2 < bytes.size(); ++i) store_le(&bytes[1 + 2 * i], words[i % words.size()]);
    fq::Row<N> row;
    row.fill(0xffff);
    const std::size_t result = K::template sample<Q, N>(row, {&bytes[1], 2 * count});
    ASSERT_EQ(result, kept == N ? 2 * used : 0);
    if (kept == N) {
        ASSERT_EQ(row, expected);
    }
}

template <class K, std::uint32_t Q, std::size_t N>
void check_sample() {
    SeededRng rng(N);
    for (std::size_t place = 0; place <= N + 1; ++place) {
        // The largest word that is kept everywhere, and then the smallest that is not in one place.
        std::vector<std::uint16_t> words(N + 2, static_cast<std::uint16_t>(0x8000 + Q - 1));
        words[place] = Q;
        for (const std::size_t count : {N - 1, N, N + 1, N + 2}) expect_sample<K, Q, N>(words, count);
    }
    for (std::uint32_t trial = 0; trial < 300; ++trial) {
        auto words = rng.vector<std::uint16_t>(3 * N);
        for (auto& word : words) word = rng.below(100U) < trial % 60 ? std::uint16_t{0xffff} : word;
        expect_sample<K, Q, N>(words, N + rng.below(2 * N));
    }
}

template <class K, std::uint32_t Q, std::size_t N>
void check_products() {
    SeededRng rng(N);
    for (std::size_t rows = 0; rows <= 20; ++rows) {
        const bool largest = rows == 9;
        const auto vector = make_row<Q, N>(rng, largest);
        std::vector<fq::Row<N>> matrix(rows);
        std::vector<std::uint16_t> expected(rows + 1, 7);
        for (std::size_t i = 0; i < rows; ++i) {
            matrix[i] = make_row<Q, N>(rng, largest);
            std::uint64_t sum = 0;
            for (std::size_t j = 0; j < N; ++j) sum += std::uint64_t{matrix[i][j]} * vector[j];
            expected[i] = static_cast<std::uint16_t>(sum % Q);
        }
        std::vector<std::uint16_t> products(rows + 1, 7);
        K::template multiply<Q, N>(products.data(), matrix, vector);
        ASSERT_EQ(products, expected);
    }
    for (std::uint32_t factor = 0; factor < Q; ++factor) {
        auto row = make_row<Q, N>(rng, false);
        auto sum = make_row<Q, N>(rng, false);
        row[0] = sum[0] = Q - 1;
        auto expected = sum;
        for (std::size_t j = 0; j < N; ++j) {
            expected[j] = static_cast<std::uint16_t>((sum[j] + factor * row[j]) % Q);
        }
        K::template multiply_add<Q, N>(sum, static_cast<std::uint16_t>(factor), row);
        ASSERT_EQ(sum, expected) << factor;
    }
}

TYPED_TEST(Fq, SampleKeepsTheFirstWordsBelowTheModulus) {
    using K = FqKernels<TypeParam>;
    static_assert(FqContract<K>);
    check_sample<K, 1021, 3>();
    check_sample<K, 1021, 79>();
    check_sample<K, 1021, 112>();
    check_sample<K, 1021, 150>();
    check_sample<K, 3329, 255>();
}

TYPED_TEST(Fq, ProductsMatchPlainArithmetic) {
    using K = FqKernels<TypeParam>;
    check_products<K, 2, 1>();
    check_products<K, 1021, 79>();
    check_products<K, 1021, 146>();
    check_products<K, 4093, 255>();
    check_products<K, 4096, 255>();
}

}  // namespace
