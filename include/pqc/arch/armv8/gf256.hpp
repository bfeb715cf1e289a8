// GF(256) kernels on NEON's 8-bit carry-less products. Sums of products are reduced once.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/armv8/target.hpp>
#include <pqc/arch/contracts/gf256.hpp>
#include <pqc/arch/portable/gf256.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::gf256::neon {

// Sixteen polynomials of 15 bits.
struct Unreduced {
    uint8x16_t first, second;

    PQC_INLINE static Unreduced product(uint8x16_t a, uint8x16_t b) {
        const poly8x16_t x = vreinterpretq_p8_u8(a);
        const poly8x16_t y = vreinterpretq_p8_u8(b);
        return {vreinterpretq_u8_p16(vmull_p8(vget_low_p8(x), vget_low_p8(y))),
                vreinterpretq_u8_p16(vmull_high_p8(x, y))};
    }

    PQC_INLINE Unreduced operator+(const Unreduced& other) const {
        return {first ^ other.first, second ^ other.second};
    }

    // The high byte times x^8 overflows again, by an amount that its top three bits decide.
    PQC_INLINE uint8x16_t reduce() const {
        const uint8x16_t overflows{0x00, 0x1b, 0x2d, 0x36, 0x5a, 0x41, 0x77, 0x6c};
        const uint8x16_t high = vuzp2q_u8(first, second);
        const poly8x16_t folded = vmulq_p8(vreinterpretq_p8_u8(high), vdupq_n_p8(modulus & 0xff));
        return vuzp1q_u8(first, second) ^ vreinterpretq_u8_p8(folded) ^ vqtbl1q_u8(overflows, high >> 4);
    }
};

PQC_INLINE uint8x16_t multiply(uint8x16_t a, uint8x16_t b) { return Unreduced::product(a, b).reduce(); }

}  // namespace pqc::detail::gf256::neon

namespace pqc::detail {

template <>
struct Gf256Kernels<arch::Armv8> : Gf256Kernels<arch::Portable> {
    static void combine(std::uint8_t* out, const std::uint8_t* rows, std::size_t size, Bytes scalars) {
        const std::size_t stride = gf256::capacity(size);
        for (std::size_t column = 0; column < stride; column += 32) {
            Unreduced left{};
            Unreduced right{};
            const std::uint8_t* row = rows + column;
            for (const std::uint8_t& scalar : scalars) {
                const uint8x16_t all = vld1q_dup_u8(&scalar);
                left = left + Unreduced::product(vld1q_u8(row), all);
                right = right + Unreduced::product(vld1q_u8(row + 16), all);
                row += stride;
            }
            vst1q_u8(out + column, left.reduce());
            vst1q_u8(out + column + 16, right.reduce());
        }
    }

    // The inverse is the power 254 = 2 + 4 + ... + 128. The squares and the running product are separate chains.
    static void divide(std::uint8_t* out, const std::uint8_t* divisors, std::size_t size) {
        for (std::size_t i = 0; i < size; i += 16) {
            uint8x16_t power = vld1q_u8(divisors + i);
            uint8x16_t quotient = vld1q_u8(out + i);
            for (int step = 0; step < 7; ++step) {
                power = gf256::neon::multiply(power, power);
                quotient = gf256::neon::multiply(quotient, power);
            }
            vst1q_u8(out + i, quotient);
        }
    }

    // The scalars stay in vector registers, in every byte. The length is at most 2T, which fits one.
    template <std::size_t T>
    static void berlekamp_massey(std::uint8_t* state) {
        constexpr std::size_t count = ceil_div(3 * T + 1, 16);
        uint8x16_t current[count + 1] = {};
        uint8x16_t saved[count];
        PQC_UNROLL(16)
        for (std::size_t i = 0; i < count; ++i) current[i] = saved[i] = vld1q_u8(state + 16 * i);

        uint8x16_t last_discrepancy = vdupq_n_u8(1);
        uint8x16_t length = vdupq_n_u8(0);
        uint8x16_t round = vdupq_n_u8(0);
        for (std::size_t left = 2 * T; left > 0; --left) {
            const uint8x16_t discrepancy = vdupq_laneq_u8(current[0], 0);
            const uint8x16_t grows = vtstq_u8(discrepancy, discrepancy) & vcleq_u8(length, round >> 1);
            PQC_UNROLL(16)
            for (std::size_t i = 0; i < count; ++i) {
                const uint8x16_t moved = vextq_u8(current[i], current[i + 1], 1);
                current[i] =
                    (Unreduced::product(moved, last_discrepancy) + Unreduced::product(saved[i], discrepancy)).reduce();
                saved[i] = vbslq_u8(grows, moved, saved[i]);
            }
            round += vdupq_n_u8(1);
            last_discrepancy = vbslq_u8(grows, discrepancy, last_discrepancy);
            length = vbslq_u8(grows, round - length, length);
        }
        PQC_UNROLL(16)
        for (std::size_t i = 0; i < count; ++i) vst1q_u8(state + 16 * i, current[i]);
    }

private:
    using Unreduced = gf256::neon::Unreduced;
};

}  // namespace pqc::detail
