// Positions from random bytes on AVX2, eight at a time. There are at least eight: the last step overlaps the one
// before.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <pqc/arch/x86/avx2/byte_lanes.hpp>
#include <pqc/arch/x86/target.hpp>
#include <pqc/core/config.hpp>

PQC_BEGIN_AVX2
namespace pqc::detail::gf2::avx2 {

PQC_INLINE __m256i each_integer(std::size_t value) { return _mm256_set1_epi32(static_cast<int>(value)); }

// Each integer is below 2^16.
PQC_INLINE void store_narrowed(std::uint16_t* positions, __m256i integers) {
    const __m128i packed = _mm_packus_epi32(_mm256_castsi256_si128(integers), _mm256_extracti128_si256(integers, 1));
    std::memcpy(positions, &packed, sizeof packed);
}

template <std::size_t N>
void scale_words(std::uint16_t* positions, const std::uint8_t* random, std::size_t count) {
    for (std::size_t next = 0; next < count; next += 8) {
        const std::size_t i = std::min(next, count - 8);
        const __m256i indices = _mm256_add_epi32(each_integer(i), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        const __m256i ranges = _mm256_sub_epi32(each_integer(N), indices);
        const __m256i words = byte_lanes::load(random + 4 * i);
        const __m256i even = _mm256_srli_epi64(_mm256_mul_epu32(words, ranges), 32);
        const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(words, 32), _mm256_srli_epi64(ranges, 32));
        store_narrowed(positions + i, _mm256_add_epi32(indices, _mm256_blend_epi32(even, odd, 0xaa)));
    }
}

// Dropping eight bits and rounding the reciprocal lose under 1/8 and 1/4, so the quotient is at most one too small.
template <std::size_t N>
void reduce_triples(std::uint16_t* positions, const std::uint8_t* random, std::size_t count) {
    static_assert(N > 2048 && N < 0xffff);
    constexpr std::size_t bound = (std::size_t{1} << 24) / N * N;
    const __m256i widen = _mm256_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1,  //
                                           4, 5, 6, -1, 7, 8, 9, -1, 10, 11, 12, -1, 13, 14, 15, -1);
    for (std::size_t next = 0; next < count; next += 8) {
        const std::size_t i = std::min(next, count - 8);
        const __m256i bytes =
            _mm256_set_m128i(byte_lanes::load_half(random + 3 * i + 8), byte_lanes::load_half(random + 3 * i));
        const __m256i values = _mm256_shuffle_epi8(bytes, widen);
        const __m256i scaled = _mm256_mullo_epi32(_mm256_srli_epi32(values, 8), each_integer((1U << 26) / N));
        const __m256i rough =
            _mm256_sub_epi32(values, _mm256_mullo_epi32(_mm256_srli_epi32(scaled, 18), each_integer(N)));
        const __m256i reduced = _mm256_min_epu32(rough, _mm256_sub_epi32(rough, each_integer(N)));
        store_narrowed(positions + i,
                       reduced | _mm256_srli_epi32(_mm256_cmpgt_epi32(values, each_integer(bound - 1)), 16));
    }
}

}  // namespace pqc::detail::gf2::avx2
PQC_END_TARGET
