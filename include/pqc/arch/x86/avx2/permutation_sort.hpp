// Sixteen sorts at once, one array in each lane, so that a comparator is a minimum and a maximum with no shuffle.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/contracts/permutation.hpp>
#include <pqc/arch/vector/network_plan.hpp>
#include <pqc/arch/x86/avx2/fq.hpp>
#include <pqc/arch/x86/target.hpp>
#include <pqc/core/config.hpp>

PQC_BEGIN_AVX2
namespace pqc::detail::permutation::avx2 {

using fq::avx2::load;
using fq::avx2::load_half;
using fq::avx2::repeat;
using fq::avx2::store;
using fq::avx2::store_half;

#include <pqc/arch/vector/sorting_network.inc>

template <unsigned Bits>
struct VectorCells {
    using Cell = __m256i;
    using Word = std::uint32_t;
    static constexpr std::size_t words = 8;
    static constexpr std::size_t block = 15;
    static constexpr std::size_t window = 8;

    PQC_INLINE static Cell load(const Word* source) { return avx2::load(source); }
    PQC_INLINE static void store(Word* target, Cell cell) { avx2::store(target, cell); }

    PQC_INLINE static void exchange(Cell& low, Cell& high) {
        const Cell least = Bits == 16 ? _mm256_min_epu16(low, high) : _mm256_min_epu32(low, high);
        high = Bits == 16 ? _mm256_max_epu16(low, high) : _mm256_max_epu32(low, high);
        low = least;
    }
};

// Transposes 8 x 8 words within each half.
PQC_INLINE void transpose(__m256i (&rows)[8]) {
    PQC_UNROLL(3)
    for (int pass = 0; pass < 3; ++pass) {
        __m256i mixed[8];
        PQC_UNROLL(4)
        for (std::size_t i = 0; i < 4; ++i) {
            mixed[2 * i] = _mm256_unpacklo_epi16(rows[i], rows[i + 4]);
            mixed[2 * i + 1] = _mm256_unpackhi_epi16(rows[i], rows[i + 4]);
        }
        PQC_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) rows[i] = mixed[i];
    }
}

// Jobs 0 to 7 take the even 16-bit lanes, and jobs 8 to 15 the odd ones. Each half is sorted as key << 16 | index in
// 32-bit lanes. A second sort, of index << 8 | rank in all sixteen lanes, then inverts the permutations.
template <std::size_t N>
class SixteenSorts {
    using KeySort = Network<VectorCells<32>, N>;
    using IndexSort = Network<VectorCells<16>, N>;
    static constexpr std::size_t cells = std::max(KeySort::cells, fq::padded(N));
    static constexpr std::size_t half_words = 8 * cells;

public:
    static constexpr std::size_t scratch_words = 2 * half_words;

    static std::uint32_t run(std::span<const SortJob<N>> jobs, std::uint32_t* scratch) {
        const std::uint8_t* keys[16];
        std::uint8_t* routes[16];
        for (std::size_t lane = 0; lane < 16; ++lane) {
            const std::size_t job = lane / 2 + lane % 2 * 8;
            const bool idle = job >= jobs.size();
            keys[lane] = jobs[idle ? 0 : job].keys;
            routes[lane] = idle ? reinterpret_cast<std::uint8_t*>(scratch + half_words) : jobs[job].route->data();
        }
        load_keys(scratch, keys);
        KeySort::sort(scratch);
        if (jobs.size() > 8) KeySort::sort(scratch + half_words);
        const std::uint32_t ties = rank_indices(scratch);
        IndexSort::sort(scratch);
        store_ranks(routes, scratch);
        return _pext_u32(ties, 0x11111111) | _pext_u32(ties, 0x44444444) << 8;
    }

private:
    PQC_INLINE static void load_keys(std::uint32_t* x, const std::uint8_t* const* keys) {
        __m256i index = _mm256_setzero_si256();
        PQC_UNROLL(1)
        for (std::size_t j = 0; j < N; j += 8) {
            __m256i block[8];
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) {
                block[i] = _mm256_set_m128i(load_half(keys[i + 8] + 2 * j), load_half(keys[i] + 2 * j));
            }
            transpose(block);
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) {
                store(x + 8 * (j + i), _mm256_or_si256(_mm256_slli_epi32(block[i], 16), index));
                store(x + 8 * (j + i) + half_words, _mm256_blend_epi16(block[i], index, 0x55));
                index = _mm256_add_epi32(index, _mm256_set1_epi32(1));
            }
        }
        for (std::size_t j = N; j != KeySort::cells; ++j) {
            store(x + 8 * j, _mm256_set1_epi32(-1));
            store(x + 8 * j + half_words, _mm256_set1_epi32(-1));
        }
    }

    // Joins the two sorted halves as cells for the second sort. Returns two bits for each lane that has a tie.
    PQC_INLINE static std::uint32_t rank_indices(std::uint32_t* x) {
        __m256i ties = _mm256_setzero_si256();
        __m256i rank = _mm256_setzero_si256();
        __m256i previous = _mm256_xor_si256(keys_of(load(x), load(x + half_words)), repeat(1));
        PQC_UNROLL(4)
        for (std::size_t r = 0; r < N; ++r) {
            const __m256i even = load(x + 8 * r);
            const __m256i odd = load(x + 8 * r + half_words);
            const __m256i keys = keys_of(even, odd);
            ties = _mm256_or_si256(ties, _mm256_cmpeq_epi16(keys, previous));
            previous = keys;
            const __m256i indices = _mm256_blend_epi16(_mm256_slli_epi16(even, 8), _mm256_slli_epi32(odd, 24), 0xaa);
            store(x + 8 * r, _mm256_or_si256(indices, rank));
            rank = _mm256_add_epi16(rank, repeat(1));
        }
        for (std::size_t r = N; r != cells; ++r) store(x + 8 * r, repeat(r << 8 | r));
        return static_cast<std::uint32_t>(_mm256_movemask_epi8(ties));
    }

    PQC_INLINE static __m256i keys_of(__m256i even, __m256i odd) {
        return _mm256_blend_epi16(_mm256_srli_epi32(even, 16), odd, 0xaa);
    }

    PQC_INLINE static void store_ranks(std::uint8_t* const* routes, const std::uint32_t* x) {
        PQC_UNROLL(1)
        for (std::size_t j = 0; j < N; j += 16) {
            __m256i block[8];
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) {
                const std::uint32_t* pair = x + 8 * (j + 2 * i);
                block[i] =
                    _mm256_or_si256(_mm256_and_si256(load(pair), repeat(0xff)), _mm256_slli_epi16(load(pair + 8), 8));
            }
            transpose(block);
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) {
                store_half(routes[i] + j, _mm256_castsi256_si128(block[i]));
                store_half(routes[i + 8] + j, _mm256_extracti128_si256(block[i], 1));
            }
        }
    }
};

}  // namespace pqc::detail::permutation::avx2
PQC_END_TARGET
