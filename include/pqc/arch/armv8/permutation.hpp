// Permutations with NEON. Public values take the same constant-time path, which is also the fastest.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/armv8/fq.hpp>
#include <pqc/arch/armv8/permutation_gather.hpp>
#include <pqc/arch/armv8/target.hpp>
#include <pqc/arch/contracts/permutation.hpp>
#include <pqc/arch/portable/network_plan.hpp>
#include <pqc/arch/portable/permutation.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

namespace permutation::armv8 {

#include <pqc/arch/vector_bodies/lane_sorts.inc>

struct SortOps {
    using Vector = uint16x8_t;
    static constexpr std::size_t lanes = 8;
    static constexpr std::size_t block = 29;

    PQC_INLINE static Vector load(const void* source) { return armv8::load(source); }
    PQC_INLINE static void store(void* target, Vector a) { armv8::store(target, a); }
    PQC_INLINE static Vector repeat(std::size_t word) { return armv8::repeat(word); }
    PQC_INLINE static Vector add(Vector a, Vector b) { return vaddq_u16(a, b); }

    PQC_INLINE static Vector load_blocks(const std::uint8_t* const* rows, std::size_t offset) {
        return load(rows[0] + offset);
    }
    PQC_INLINE static void store_blocks(std::uint8_t* const* rows, std::size_t offset, Vector a) {
        store(rows[0] + offset, a);
    }

    PQC_INLINE static Vector zip_low(Vector a, Vector b) { return vzip1q_u16(a, b); }
    PQC_INLINE static Vector zip_high(Vector a, Vector b) { return vzip2q_u16(a, b); }
    PQC_INLINE static Vector even_words(Vector a, Vector b) { return vtrn1q_u16(a, b); }
    PQC_INLINE static Vector odd_words(Vector a, Vector b) { return vtrn2q_u16(a, b); }
    PQC_INLINE static Vector even_bytes(Vector a, Vector b) {
        return vreinterpretq_u16_u8(vtrn1q_u8(vreinterpretq_u8_u16(a), vreinterpretq_u8_u16(b)));
    }

    template <unsigned Bits>
    PQC_INLINE static void exchange(Vector& low, Vector& high) {
        const Vector a = low;
        const Vector b = high;
        if constexpr (Bits == 16) {
            low = vminq_u16(a, b);
            high = vmaxq_u16(a, b);
        } else {
            low = vreinterpretq_u16_u32(vminq_u32(vreinterpretq_u32_u16(a), vreinterpretq_u32_u16(b)));
            high = vreinterpretq_u16_u32(vmaxq_u32(vreinterpretq_u32_u16(a), vreinterpretq_u32_u16(b)));
        }
    }

    PQC_INLINE static std::uint32_t zero_words(Vector a) {
        return vaddvq_u16(vceqzq_u16(a) & Vector{1, 16, 2, 32, 4, 64, 8, 128});
    }
};

}  // namespace permutation::armv8

template <>
struct PermutationKernels<arch::Armv8> : PermutationKernels<arch::Portable> {
    static constexpr std::size_t sort_lanes = permutation::armv8::SortOps::lanes;
    static constexpr std::size_t batch = 256;
    static constexpr bool inverse_routes = true;

    template <std::size_t N>
    using Sorts = permutation::armv8::LaneSorts<permutation::armv8::SortOps, N>;
    template <std::size_t N>
    static constexpr std::size_t scratch_words = Sorts<N>::scratch_words;
    template <std::size_t N>
    static constexpr auto sort = Sorts<N>::run;
    template <std::size_t N>
    static constexpr auto sort_public = sort<N>;

    template <std::uint32_t Q, std::size_t N>
    static constexpr auto walk = permutation::armv8::walk<Q, N>;
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto walk_public = walk<Q, N>;
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto fold = permutation::armv8::fold<Q, N>;

    template <std::size_t N>
    static constexpr auto sort_one = permutation::armv8::sort_one<N>;
    template <std::size_t N>
    static constexpr auto invert = permutation::armv8::invert<N>;
    template <std::size_t N>
    static constexpr auto compose = permutation::armv8::compose<N>;
};

}  // namespace pqc::detail
