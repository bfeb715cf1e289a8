// Sixteen sorts at once: the operations that vector_bodies/lane_sorts.inc needs.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/contracts/permutation.hpp>
#include <pqc/arch/portable/network_plan.hpp>
#include <pqc/arch/x86/avx2/fq.hpp>
#include <pqc/arch/x86/target.hpp>
#include <pqc/core/config.hpp>

PQC_BEGIN_AVX2
namespace pqc::detail::permutation::avx2 {

#include <pqc/arch/vector_bodies/lane_sorts.inc>

struct SortOps {
    using Vector = __m256i;
    static constexpr std::size_t lanes = 16;
    static constexpr std::size_t block = 15;

    PQC_INLINE static Vector load(const void* source) { return fq::avx2::load(source); }
    PQC_INLINE static void store(void* target, Vector a) { fq::avx2::store(target, a); }
    PQC_INLINE static Vector repeat(std::size_t word) { return fq::avx2::repeat(word); }
    PQC_INLINE static Vector add(Vector a, Vector b) { return _mm256_add_epi16(a, b); }

    PQC_INLINE static Vector load_blocks(const std::uint8_t* const* rows, std::size_t offset) {
        return _mm256_set_m128i(fq::avx2::load_half(rows[8] + offset), fq::avx2::load_half(rows[0] + offset));
    }

    PQC_INLINE static void store_blocks(std::uint8_t* const* rows, std::size_t offset, Vector a) {
        fq::avx2::store_half(rows[0] + offset, _mm256_castsi256_si128(a));
        fq::avx2::store_half(rows[8] + offset, _mm256_extracti128_si256(a, 1));
    }

    PQC_INLINE static Vector zip_low(Vector a, Vector b) { return _mm256_unpacklo_epi16(a, b); }
    PQC_INLINE static Vector zip_high(Vector a, Vector b) { return _mm256_unpackhi_epi16(a, b); }
    PQC_INLINE static Vector even_words(Vector a, Vector b) {
        return _mm256_blend_epi16(a, _mm256_slli_epi32(b, 16), 0xaa);
    }
    PQC_INLINE static Vector odd_words(Vector a, Vector b) {
        return _mm256_blend_epi16(_mm256_srli_epi32(a, 16), b, 0xaa);
    }
    PQC_INLINE static Vector even_bytes(Vector a, Vector b) { return (a & repeat(0xff)) | _mm256_slli_epi16(b, 8); }

    template <unsigned Bits>
    PQC_INLINE static void exchange(Vector& low, Vector& high) {
        const Vector least = Bits == 16 ? _mm256_min_epu16(low, high) : _mm256_min_epu32(low, high);
        high = Bits == 16 ? _mm256_max_epu16(low, high) : _mm256_max_epu32(low, high);
        low = least;
    }

    PQC_INLINE static std::uint32_t zero_words(Vector a) {
        const auto zeros = static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi16(a, repeat(0))));
        return _pext_u32(zeros, 0x11111111) | _pext_u32(zeros, 0x44444444) << 8;
    }
};

template <std::size_t N>
using SixteenSorts = LaneSorts<SortOps, N>;

}  // namespace pqc::detail::permutation::avx2
PQC_END_TARGET
