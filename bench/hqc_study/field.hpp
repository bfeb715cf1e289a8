// One GF(256) product at a time, as the paper computes it and as it could be computed. All lose to packed arithmetic.
#pragma once

#include <array>
#include <cstdint>

#include <pqc/arch/barrier.hpp>
#include <pqc/arch/contracts/gf256.hpp>
#include <pqc/core/config.hpp>

namespace study {

using pqc::detail::opaque;
using pqc::detail::gf256::modulus;

// Three ways to count trailing zeros.

// Looks at all 14 bits that a polynomial here can have, without a branch.
inline unsigned zeros_by_scan(std::uint32_t value) {
    unsigned zeros = 0;
    std::uint32_t searching = 1;
    for (unsigned bit = 0; bit < 14; ++bit) {
        searching &= ~(value >> bit);
        zeros += searching;
    }
    return zeros;
}

// The paper's second technique: the lowest one, times a de Bruijn sequence, has a distinct top five bits.
inline unsigned zeros_by_de_bruijn(std::uint32_t value) {
    constexpr std::uint32_t sequence = 0x077cb531;
    static constexpr auto counts = [] {
        std::array<std::uint8_t, 32> table{};
        for (std::uint8_t zeros = 0; zeros < 32; ++zeros) table[(sequence << zeros) >> 27] = zeros;
        return table;
    }();
    if (value == 0) return 32;
    return counts[opaque((value & (0U - value)) * sequence) >> 27];  // GCC would turn the idiom into `rbit` and `clz`.
}

inline unsigned zeros_by_instruction(std::uint32_t value) { return static_cast<unsigned>(__builtin_ctz(value)); }

// Two ways to reduce a product of 15 bits.

// Finds the modulus's terms at run time, which is where the count is used.
template <unsigned (*CountZeros)(std::uint32_t)>
std::uint32_t reduce_by_counting(std::uint32_t product) {
    for (int pass = 0; pass < 2; ++pass) {
        const std::uint32_t high = product >> 8;
        product &= 0xff;
        for (std::uint32_t terms = opaque(modulus & 0xff); terms != 0; terms &= terms - 1) {
            product ^= high << CountZeros(terms);
        }
    }
    return product;
}

inline std::uint32_t reduce_by_constant(std::uint32_t product) {
    static_assert(modulus == 0x11b);
    PQC_UNROLL(2)
    for (int pass = 0; pass < 2; ++pass) {
        const std::uint32_t high = product >> 8;
        product = (product & 0xff) ^ high ^ (high << 1) ^ (high << 3) ^ (high << 4);
    }
    return product;
}

// Three carry-less products of two bytes.

inline std::uint32_t carryless_by_masks(std::uint32_t a, std::uint32_t b) {
    std::uint32_t product = 0;
    PQC_UNROLL(8)
    for (unsigned bit = 0; bit < 8; ++bit) product ^= (a << bit) & opaque(0U - ((b >> bit) & 1));
    return product;
}

// The paper's third technique: four look-ups, at secret addresses, in a table of the products of nibbles.
inline std::uint32_t carryless_by_table(std::uint32_t a, std::uint32_t b) {
    static constexpr auto products = [] {
        std::array<std::uint8_t, 256> table{};
        for (unsigned pair = 0; pair < 256; ++pair) {
            for (unsigned bit = 1; bit < 16; bit *= 2)
                table[pair] ^= static_cast<std::uint8_t>(pair / 16 * (pair & bit));
        }
        return table;
    }();
    const auto times = [](std::uint32_t x, std::uint32_t y) -> std::uint32_t { return products[16 * x + y]; };
    return times(a & 15, b & 15) ^ ((times(a >> 4, b & 15) ^ times(a & 15, b >> 4)) << 4) ^
           (times(a >> 4, b >> 4) << 8);
}

// A nibble times two bits that are four apart has no carries, so the integer multiplier can do it.
inline std::uint32_t carryless_by_multiplier(std::uint32_t a, std::uint32_t b) {
    const auto times_pair = [&](std::uint32_t pair) { return ((a & 0x0f) * (b & pair)) ^ ((a & 0xf0) * (b & pair)); };
    return times_pair(0x11) ^ times_pair(0x22) ^ times_pair(0x44) ^ times_pair(0x88);
}

}  // namespace study
