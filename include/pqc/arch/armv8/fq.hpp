// Vectors over F_q with NEON, eight elements at a time.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/armv8/target.hpp>
#include <pqc/arch/contracts/fq.hpp>
#include <pqc/arch/portable/fq.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/core/constant_time.hpp>

namespace pqc::detail::fq::armv8 {

PQC_INLINE uint16x8_t load(const void* source) {
    return vreinterpretq_u16_u8(vld1q_u8(static_cast<const std::uint8_t*>(source)));
}
PQC_INLINE void store(void* target, uint16x8_t words) {
    vst1q_u8(static_cast<std::uint8_t*>(target), vreinterpretq_u8_u16(words));
}
PQC_INLINE uint16x8_t repeat(std::size_t word) { return vdupq_n_u16(static_cast<std::uint16_t>(word)); }

// All ones in the first `count` elements.
PQC_INLINE uint16x8_t first_elements(std::size_t count) {
    return vcltq_u16(uint16x8_t{0, 1, 2, 3, 4, 5, 6, 7}, repeat(count));
}

// Each element must be below 2Q.
template <std::uint32_t Q>
PQC_INLINE uint16x8_t reduce_once(uint16x8_t elements) {
    return vminq_u16(elements, elements - repeat(Q));
}

// The output stays in whole vectors: a dropped word moves the rest of the input down instead.
template <std::uint32_t Q, std::size_t N>
std::size_t sample(Row<N>& out, Bytes words) {
    if (words.size() < 2 * N) return 0;
    const std::uint8_t* start = words.data();
    const std::uint8_t* const last_start = start + (words.size() - 2 * N);
    PQC_UNROLL(32)
    for (std::size_t j = 0; j < N; j += 8) {
        const uint16x8_t mask = repeat(candidate_mask<Q>) & first_elements(N - j);
        uint16x8_t candidates = load(start + 2 * j) & mask;
        for (;;) {
            const uint8x8_t too_large = vaddhn_u16(candidates, repeat(0x8000 - Q));
            const std::uint64_t top_bits = vget_lane_u64(vreinterpret_u64_u8(too_large), 0) & 0x8080808080808080;
            // Public: whether a word is dropped says nothing about the words that are kept.
            const std::uint64_t dropped = ct::declassify(top_bits);
            if (dropped == 0) [[likely]] {
                break;
            }
            start += 2;
            if (start > last_start) return 0;
            const auto kept = static_cast<std::size_t>(std::countr_zero(dropped)) / 8;
            candidates = vbslq_u16(first_elements(kept), candidates, load(start + 2 * j) & mask);
        }
        store(&out[j], candidates);
    }
    if constexpr (round_up(N, 8) != padded(N)) store(&out[padded(N) - 8], repeat(0));
    return static_cast<std::size_t>(start - words.data()) + 2 * N;
}

// Four partial sums.
template <std::size_t N>
PQC_INLINE uint32x4_t dot(const Row<N>& a, const Row<N>& b) {
    uint32x4_t low = vdupq_n_u32(0);
    uint32x4_t high = low;
    PQC_UNROLL(32)
    for (std::size_t j = 0; j < N; j += 8) {
        const uint16x8_t left = load(&a[j]);
        const uint16x8_t right = load(&b[j]);
        low = vmlal_u16(low, vget_low_u16(left), vget_low_u16(right));
        high = vmlal_high_u16(high, left, right);
    }
    return low + high;
}

template <std::uint32_t Q, std::size_t N>
void multiply(std::uint16_t* products, std::span<const Row<N>> matrix, const Row<N>& vector) {
    for (const Row<N>& row : matrix) *products++ = portable::reduce<Q>(vaddvq_u32(dot<N>(row, vector)));
}

template <std::uint32_t Q, std::size_t N>
void multiply_add(Row<N>& out, std::uint16_t factor, const Row<N>& row) {
    // The doubling high product gives a quotient that is at most one too small.
    const auto scaled = static_cast<std::int16_t>(portable::scaled_factor<Q>(factor) / 2);
    for (std::size_t j = 0; j < N; j += 8) {
        const uint16x8_t elements = load(&row[j]);
        const uint16x8_t quotients = vreinterpretq_u16_s16(vqdmulhq_n_s16(vreinterpretq_s16_u16(elements), scaled));
        const uint16x8_t products = elements * repeat(factor) - quotients * repeat(Q);
        store(&out[j], reduce_once<Q>(load(&out[j]) + reduce_once<Q>(products)));
    }
}

}  // namespace pqc::detail::fq::armv8

namespace pqc::detail {

template <>
struct FqKernels<arch::Armv8> : FqKernels<arch::Portable> {
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto sample = fq::armv8::sample<Q, N>;
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto multiply = fq::armv8::multiply<Q, N>;
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto multiply_add = fq::armv8::multiply_add<Q, N>;
};

}  // namespace pqc::detail
