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

    // The halves of `values` whose number is the wanted one, and zero in the others.
    PQC_INLINE static std::uint32_t where(std::uint32_t numbers, std::uint32_t wanted, std::uint32_t values) {
        __usub16(0, numbers ^ (wanted * 0x10001));
        return __sel(values, 0);
    }

    std::array<Pairs, columns> by_column;
    Pairs row_numbers, row_factors;
    std::uint32_t rotation;
};

static_assert(offsetof(OuterProduct, row_numbers) == 384 && offsetof(OuterProduct, row_factors) == 408);

// clang-format off

// Adds the batch to each row, from the last down. A row's factors are chosen as in `where`.
//
// r0 the words, r1 the batch, r2 the sum, r3 the rotation, r4-r6 column factors, r7-r12 row factors, lr the row twice.
[[gnu::naked, gnu::noinline, gnu::no_stack_protector, gnu::no_instrument_function]]
inline void add_rows(std::uint8_t* /*dense*/, const OuterProduct* /*batch*/, std::size_t /*rows*/,
                     std::uint32_t /*rotation*/) {
    __asm__(R"(
        .macro pqc_in_row number, factor
        eor     \number, \number, lr
        usub16  \number, r2, \number
        sel     \number, \factor, r2
        .endm

        push    {r4-r11, lr}
        subs    r2, #1
        add     r0, r0, r2, lsl #6
        orr     lr, r2, r2, lsl #16
        add     r1, r1, #384
    1:  ldm     r1!, {r7-r12}
        ldm     r1!, {r4-r6}
        movs    r2, #0
        pqc_in_row r7, r4
        pqc_in_row r8, r5
        pqc_in_row r9, r6
        ldm     r1, {r4-r6}
        sub     r1, r1, #384 + 36
        pqc_in_row r10, r4
        pqc_in_row r11, r5
        pqc_in_row r12, r6
        .rept   16
        ldm     r1!, {r4-r6}
        smuad   r2, r4, r7
        smlad   r2, r5, r8, r2
        smlad   r2, r6, r9, r2
        ldm     r1!, {r4-r6}
        smlad   r2, r4, r10, r2
        smlad   r2, r5, r11, r2
        smlad   r2, r6, r12, r2
        rors    r2, r3
        ldr     r4, [r0]
        eors    r4, r2
        str     r4, [r0], #4
        .endr
        subs    r0, #128
        subs    lr, lr, #0x10001
        bcs     1b
        pop     {r4-r11, pc}
        .purgem pqc_in_row
    )");
}

// clang-format on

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
            gf2::cortex_m4::add_rows(dense, &batch, size / row_bytes, batch.rotation);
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
