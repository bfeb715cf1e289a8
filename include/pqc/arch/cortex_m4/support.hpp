// Support kernels on the Cortex-M4.
#pragma once

#include <arm_acle.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/support.hpp>
#include <pqc/arch/portable/native_word.hpp>
#include <pqc/arch/portable/support.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/core/wipe.hpp>

namespace pqc::detail {

namespace gf2::cortex_m4 {

// Twelve positions as an outer product. The words form rows of 16, and a position's bit is the product of two signed
// halfwords, -2^i * -2^j: one that is zero outside its row, and one that is zero outside its column. So `smlad` sets
// two positions at once. No such product is 2^31, but twelve positions leave some bit of a word unused, and the words
// are rotated to make that the top one.
struct OuterProduct {
    static constexpr std::size_t pairs = 6;
    static constexpr std::size_t columns = 16;
    using Pairs = std::array<std::uint32_t, pairs>;

    void assign(const std::uint16_t* positions, std::size_t count) {
        std::uint32_t used = 0;
        for (std::size_t i = 0; i < count; ++i) used |= std::uint32_t{1} << (positions[i] % 32);
        rotation = static_cast<std::uint32_t>(__builtin_clz(~used));
        for (std::size_t pair = 0; pair < pairs; ++pair) {
            std::uint32_t column_numbers = 0;
            std::uint32_t column_factors = 0;
            row_numbers[pair] = row_factors[pair] = 0;
            for (std::size_t half = 0; half < 2 && 2 * pair + half < count; ++half) {
                const std::uint32_t position = positions[2 * pair + half];
                const std::uint32_t bit = (position + rotation) % 32;
                row_numbers[pair] |= position / (32 * columns) << (16 * half);
                row_factors[pair] |= ((0xffffU << (bit / 2)) & 0xffff) << (16 * half);
                column_numbers |= position / 32 % columns << (16 * half);
                column_factors |= ((0xffffU << (bit - bit / 2)) & 0xffff) << (16 * half);
            }
            PQC_UNROLL(16)
            for (std::uint32_t c = 0; c < columns; ++c) by_column[c][pair] = where(column_numbers, c, column_factors);
        }
    }

    PQC_INLINE void add_to_row(std::uint8_t* words, std::uint32_t row) const {
        const auto factors = [&](std::size_t pair) { return where(row_numbers[pair], row, row_factors[pair]); };
        const std::uint32_t* table = by_column.front().data();
        std::uint32_t sum = 0;
        __asm__ volatile(
            ".rept 16\n\t"
            "ldm   %[table]!, {r4-r6}\n\t"
            "smuad %[sum], r4, %[f0]\n\t"
            "smlad %[sum], r5, %[f1], %[sum]\n\t"
            "smlad %[sum], r6, %[f2], %[sum]\n\t"
            "ldm   %[table]!, {r4-r6}\n\t"
            "smlad %[sum], r4, %[f3], %[sum]\n\t"
            "smlad %[sum], r5, %[f4], %[sum]\n\t"
            "smlad %[sum], r6, %[f5], %[sum]\n\t"
            "ror   %[sum], %[sum], %[rotation]\n\t"
            "ldr   r4, [%[words]]\n\t"
            "eor   r4, r4, %[sum]\n\t"
            "str   r4, [%[words]], #4\n\t"
            ".endr"
            : [table] "+&r"(table), [words] "+&r"(words), [sum] "=&r"(sum)
            : [f0] "r"(factors(0)), [f1] "r"(factors(1)), [f2] "r"(factors(2)), [f3] "r"(factors(3)),
              [f4] "r"(factors(4)), [f5] "r"(factors(5)), [rotation] "r"(rotation)
            : "r4", "r5", "r6", "memory");
    }

    // The halves of `values` whose number is the wanted one, and zero in the others.
    PQC_INLINE static std::uint32_t where(std::uint32_t numbers, std::uint32_t wanted, std::uint32_t values) {
        __usub16(0, numbers ^ (wanted * 0x10001));
        return __sel(values, 0);
    }

    std::array<Pairs, columns> by_column;
    Pairs row_numbers, row_factors;
    std::uint32_t rotation;
};

}  // namespace gf2::cortex_m4

template <>
struct SupportKernels<arch::CortexM4> : SupportKernels<arch::Portable> {
    PQC_NOINLINE static void flip_bits(std::uint8_t* dense, std::size_t size, const std::uint16_t* positions,
                                       std::size_t count) {
        using gf2::cortex_m4::OuterProduct;
        constexpr std::size_t row_bytes = 4 * OuterProduct::columns;
        OuterProduct batch;
        for (std::size_t first = 0; first < count; first += 2 * OuterProduct::pairs) {
            batch.assign(positions + first, std::min(2 * OuterProduct::pairs, count - first));
            for (std::uint32_t row = 0; row < size / row_bytes; ++row) batch.add_to_row(dense + row * row_bytes, row);
        }
        wipe_object(batch);
    }
};

template <>
struct SupportKernels<arch::CortexM4Sram> : SupportKernels<arch::CortexM4> {
    // The address is secret, so the vector must lie in RAM without a cache.
    static void flip_bits(std::uint8_t* dense, std::size_t /*size*/, const std::uint16_t* positions,
                          std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            dense[positions[i] / 8] ^= static_cast<std::uint8_t>(1U << (positions[i] % 8));
        }
    }
};

}  // namespace pqc::detail
