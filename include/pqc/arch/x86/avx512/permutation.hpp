// Permutations with AVX-512. Public values take the same constant-time path, which is also the fastest.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/contracts/permutation.hpp>
#include <pqc/arch/portable/network_plan.hpp>
#include <pqc/arch/x86/avx2/fq.hpp>
#include <pqc/arch/x86/avx2/permutation.hpp>
#include <pqc/arch/x86/avx512/permutation_bytes.hpp>
#include <pqc/arch/x86/avx512/permutation_gather.hpp>
#include <pqc/arch/x86/target.hpp>
#include <pqc/core/config.hpp>

PQC_BEGIN_AVX512
namespace pqc::detail::permutation::avx512 {

#include <pqc/arch/vector_bodies/lane_sorts.inc>

struct SortOps {
    using Vector = __m512i;
    static constexpr std::size_t lanes = 32;
    static constexpr std::size_t block = 29;

    PQC_INLINE static Vector load(const void* source) { return _mm512_loadu_si512(source); }
    PQC_INLINE static void store(void* target, Vector a) { _mm512_storeu_si512(target, a); }
    PQC_INLINE static Vector repeat(std::size_t word) { return avx512::repeat(word); }
    PQC_INLINE static Vector add(Vector a, Vector b) { return _mm512_add_epi16(a, b); }

    PQC_INLINE static Vector load_blocks(const std::uint8_t* const* rows, std::size_t offset) {
        Vector a = _mm512_castsi128_si512(fq::avx2::load_half(rows[0] + offset));
        a = _mm512_inserti32x4(a, fq::avx2::load_half(rows[8] + offset), 1);
        a = _mm512_inserti32x4(a, fq::avx2::load_half(rows[16] + offset), 2);
        return _mm512_inserti32x4(a, fq::avx2::load_half(rows[24] + offset), 3);
    }

    PQC_INLINE static void store_blocks(std::uint8_t* const* rows, std::size_t offset, Vector a) {
        fq::avx2::store_half(rows[0] + offset, _mm512_castsi512_si128(a));
        fq::avx2::store_half(rows[8] + offset, _mm512_extracti32x4_epi32(a, 1));
        fq::avx2::store_half(rows[16] + offset, _mm512_extracti32x4_epi32(a, 2));
        fq::avx2::store_half(rows[24] + offset, _mm512_extracti32x4_epi32(a, 3));
    }

    PQC_INLINE static Vector zip_low(Vector a, Vector b) { return _mm512_unpacklo_epi16(a, b); }
    PQC_INLINE static Vector zip_high(Vector a, Vector b) { return _mm512_unpackhi_epi16(a, b); }
    PQC_INLINE static Vector even_words(Vector a, Vector b) {
        return _mm512_mask_mov_epi16(a, 0xaaaaaaaa, _mm512_slli_epi32(b, 16));
    }
    PQC_INLINE static Vector odd_words(Vector a, Vector b) {
        return _mm512_mask_mov_epi16(b, 0x55555555, _mm512_srli_epi32(a, 16));
    }
    PQC_INLINE static Vector even_bytes(Vector a, Vector b) { return (a & repeat(0xff)) | _mm512_slli_epi16(b, 8); }

    // 512-bit minima and maxima share one port, so the maximum is found by ternary logic on the other.
    template <unsigned Bits>
    PQC_INLINE static void exchange(Vector& low, Vector& high) {
        const Vector least = Bits == 16 ? _mm512_min_epu16(low, high) : _mm512_min_epu32(low, high);
        high = _mm512_ternarylogic_epi32(high, low, least, 0x96);
        low = least;
    }

    PQC_INLINE static std::uint32_t zero_words(Vector a) {
        const std::uint32_t zeros = _mm512_testn_epi16_mask(a, a);
        return _pext_u32(zeros, 0x55555555) | _pext_u32(zeros, 0xaaaaaaaa) << 16;
    }
};

}  // namespace pqc::detail::permutation::avx512
PQC_END_TARGET

namespace pqc::detail {

template <>
struct PermutationKernels<arch::Avx512> : PermutationKernels<arch::Avx2> {
    static constexpr std::size_t sort_lanes = permutation::avx512::SortOps::lanes;

    template <std::size_t N>
    using Sorts = permutation::avx512::LaneSorts<permutation::avx512::SortOps, N>;
    template <std::size_t N>
    static constexpr std::size_t scratch_words = Sorts<N>::scratch_words;
    template <std::size_t N>
    static constexpr auto sort = Sorts<N>::run;
    template <std::size_t N>
    static constexpr auto sort_public = sort<N>;

    template <std::uint32_t Q, std::size_t N>
    static constexpr auto walk = permutation::avx512::walk<Q, N>;
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto walk_public = walk<Q, N>;
    template <std::uint32_t Q, std::size_t N>
    static void fold(fq::Row<N>& row, permutation::Images<N>& tags, const permutation::Route<N>* routes,
                     std::span<const fq::Row<N>> addends) {
        if (cpu::x86::has_ice_lake()) return permutation::ice_lake::fold<Q, N>(row, tags, routes, addends);
        permutation::avx512::fold<Q, N>(row, tags, routes, addends);
    }

    template <std::size_t N>
    static void invert(permutation::Images<N>& out, const permutation::Images<N>& p) {
        if (cpu::x86::has_ice_lake()) return permutation::ice_lake::invert<N>(out, p);
        permutation::avx2::invert<N>(out, p);
    }

    template <std::size_t N>
    static void compose(permutation::Images<N>& out, const permutation::Images<N>& first,
                        const permutation::Images<N>& second) {
        if (cpu::x86::has_ice_lake()) return permutation::ice_lake::compose<N>(out, first, second);
        permutation::avx2::compose<N>(out, first, second);
    }

    template <std::size_t N>
    static constexpr auto sort_one = permutation::avx512::sort_one<N, invert<N>>;
};

}  // namespace pqc::detail
