// Reed-Muller kernels on AVX2, with one symbol in each half of a register.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/reed_muller.hpp>
#include <pqc/arch/x86/avx2/byte_lanes.hpp>
#include <pqc/arch/x86/target.hpp>
#include <pqc/core/bytes.hpp>

PQC_BEGIN_AVX2
namespace pqc::detail::reed_muller::avx2 {

using namespace byte_lanes;
using Rows = std::array<Register, 8>;

// A word's byte j is a pattern, from the symbol's low three bits, plus parity(j & the next four) plus the top bit.
template <std::size_t Copies>
void add_words(std::uint8_t* words, Bytes symbols) {
    const __m128i patterns = _mm_set1_epi64x(static_cast<std::int64_t>(0x963c5af066ccaa00));
    const __m128i parities = _mm_setr_epi8(0, -1, -1, 0, -1, 0, 0, -1, -1, 0, 0, -1, 0, -1, -1, 0);
    const __m128i byte_numbers = _mm256_castsi256_si128(counting());
    for (const std::uint8_t symbol : symbols) {
        const __m128i all = _mm_set1_epi8(static_cast<char>(symbol));
        const __m128i pattern = _mm_shuffle_epi8(patterns, _mm_and_si128(all, _mm_set1_epi8(7)));
        const __m128i parity = _mm_shuffle_epi8(parities, _mm_and_si128(_mm_srli_epi16(all, 3), byte_numbers));
        const __m128i word = _mm_xor_si128(_mm_xor_si128(pattern, parity), _mm_cmpgt_epi8(_mm_setzero_si128(), all));
        PQC_UNROLL(7)
        for (std::size_t copy = 0; copy < Copies; ++copy, words += word_bytes) {
            _mm_storeu_si128(static_cast<__m128i_u*>(static_cast<void*>(words)), _mm_xor_si128(load_half(words), word));
        }
    }
}

// Byte j of row b counts the ones at bit b of byte j. Sums are kept in 2-bit fields, then in nibbles.
template <std::size_t Copies>
PQC_INLINE void count_ones(Rows& rows, const std::uint8_t* first, const std::uint8_t* second) {
    std::array<Register, 4> nibbles{};
    PQC_UNROLL(3)
    for (std::size_t start = 0; start < Copies; start += 3) {
        __m256i even = _mm256_setzero_si256();
        __m256i odd = _mm256_setzero_si256();
        const std::size_t end = std::min(start + 3, Copies);
        PQC_UNROLL(3)
        for (std::size_t copy = start; copy < end; ++copy) {
            const __m256i bits =
                _mm256_set_m128i(load_half(second + copy * word_bytes), load_half(first + copy * word_bytes));
            even = _mm256_add_epi8(even, _mm256_and_si256(bits, splat(0x55)));
            odd = _mm256_add_epi8(odd, _mm256_and_si256(_mm256_srli_epi16(bits, 1), splat(0x55)));
        }
        PQC_UNROLL(4)
        for (std::size_t b = 0; b < 4; ++b) {
            const __m256i fields = _mm256_srli_epi16(b % 2 == 0 ? even : odd, static_cast<int>(b & 2));
            nibbles[b].bytes = _mm256_add_epi8(nibbles[b].bytes, _mm256_and_si256(fields, splat(0x33)));
        }
    }
    PQC_UNROLL(8)
    for (std::size_t b = 0; b < 8; ++b) {
        rows[b].bytes = _mm256_and_si256(_mm256_srli_epi16(nibbles[b % 4].bytes, static_cast<int>(b & 4)), splat(15));
    }
}

// The three stages of the Walsh-Hadamard transform that go across the rows.
template <bool InBytes>
PQC_INLINE void transform(Rows& rows) {
    PQC_UNROLL(3)
    for (std::size_t stage = 0; stage < 3; ++stage) {
        const std::size_t stride = std::size_t{1} << stage;
        PQC_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) {
            if ((i & stride) != 0) continue;
            const __m256i a = rows[i].bytes;
            const __m256i b = rows[i + stride].bytes;
            rows[i].bytes = InBytes ? _mm256_add_epi8(a, b) : _mm256_add_epi16(a, b);
            rows[i + stride].bytes = InBytes ? _mm256_sub_epi8(a, b) : _mm256_sub_epi16(a, b);
        }
    }
}

// Of 16-bit entries, in each half: three perfect shuffles.
PQC_INLINE void transpose(Rows& rows) {
    PQC_UNROLL(3)
    for (std::size_t stage = 0; stage < 3; ++stage) {
        const Rows before = rows;
        PQC_UNROLL(4)
        for (std::size_t i = 0; i < 4; ++i) {
            rows[2 * i].bytes = _mm256_unpacklo_epi16(before[i].bytes, before[i + 4].bytes);
            rows[2 * i + 1].bytes = _mm256_unpackhi_epi16(before[i].bytes, before[i + 4].bytes);
        }
    }
}

// Finishes the transform for the a whose bit 3 is `Odd`, and returns in each lane the largest of the keys
// 128 |F[a]| + 2 (127 - a) + (F[a] > 0). All F[a] have one parity, so the height decides before the index does.
template <std::size_t Copies, bool Odd>
PQC_INLINE __m256i best_keys(const Rows& pairs, __m256i& parity) {
    Rows rows;
    PQC_UNROLL(8)
    for (std::size_t i = 0; i < 8; ++i) {
        const __m256i pair = Odd ? _mm256_sign_epi8(pairs[i].bytes, _mm256_set1_epi16(-0xff)) : pairs[i].bytes;
        rows[i].bytes = _mm256_maddubs_epi16(splat(1), pair);
    }
    transform<false>(rows);
    if constexpr (!Odd) {
        rows[0].bytes = _mm256_sub_epi16(rows[0].bytes, _mm256_setr_epi64x(64 * Copies, 0, 64 * Copies, 0));
        parity = _mm256_and_si256(rows[0].bytes, _mm256_set1_epi16(1));
    }
    __m256i best = _mm256_setzero_si256();
    PQC_UNROLL(8)
    for (std::size_t i = 0; i < 8; ++i) {
        const __m256i height = _mm256_slli_epi16(_mm256_abs_epi16(rows[i].bytes), 7);
        const __m256i index = _mm256_set1_epi16(static_cast<short>(2 * (120 - 16 * i - (Odd ? 8 : 0))));
        const __m256i positive = _mm256_cmpgt_epi16(rows[i].bytes, _mm256_setzero_si256());
        best = _mm256_max_epu16(best, _mm256_sub_epi16(_mm256_add_epi16(height, index), positive));
    }
    return best;
}

// The symbol of the largest key, given the keys' complements.
PQC_INLINE std::uint8_t symbol_of(__m128i complements) {
    const auto lowest = static_cast<unsigned>(_mm_cvtsi128_si32(_mm_minpos_epu16(complements)));
    return static_cast<std::uint8_t>(((lowest >> 1) & 127) | (~lowest << 7));
}

template <std::size_t Copies>
void decode(MutableBytes symbols, const std::uint8_t* words) {
    const __m256i lane_indices = _mm256_broadcastsi128_si256(_mm_setr_epi16(14, 12, 10, 8, 6, 4, 2, 0));
    for (std::size_t first = 0; first < symbols.size(); first += 2) {
        const std::size_t second = std::min(first + 1, symbols.size() - 1);
        Rows rows;
        count_ones<Copies>(rows, words + first * Copies * word_bytes, words + second * Copies * word_bytes);
        transform<true>(rows);
        transpose(rows);
        __m256i parity = _mm256_setzero_si256();
        const __m256i even_keys = best_keys<Copies, false>(rows, parity);
        __m256i keys = _mm256_max_epu16(even_keys, best_keys<Copies, true>(rows, parity));
        keys = _mm256_sub_epi16(_mm256_add_epi16(keys, lane_indices), _mm256_slli_epi16(parity, 7));
        keys = _mm256_xor_si256(keys, splat(0xff));
        symbols[first] = symbol_of(_mm256_castsi256_si128(keys));
        symbols[second] = symbol_of(_mm256_extracti128_si256(keys, 1));
    }
}

}  // namespace pqc::detail::reed_muller::avx2
PQC_END_TARGET

namespace pqc::detail {

template <>
struct ReedMullerKernels<arch::Avx2> {
    template <std::size_t Copies>
    static void add_words(std::uint8_t* words, Bytes symbols) {
        reed_muller::avx2::add_words<Copies>(words, symbols);
    }
    template <std::size_t Copies>
    static void decode(MutableBytes symbols, const std::uint8_t* words) {
        reed_muller::avx2::decode<Copies>(symbols, words);
    }
};

}  // namespace pqc::detail
