// Gaussian elimination over GF(16) on the Cortex-M4, with the predicated XORs of gf16_secret.hpp.
//
// The column below a pivot is gathered four rows to a word, the first in the top byte. A byte holds the row's entry,
// and in bit 4 whether the row must be added to the pivot's to make the pivot non-zero.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/barrier.hpp>
#include <pqc/arch/contracts/gf16_operands.hpp>
#include <pqc/arch/cortex_m4/gf16_macros.hpp>
#include <pqc/arch/portable/gf16_solve.hpp>
#include <pqc/arch/portable/gf16_words.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::gf16::cortex_m4 {

// Defines pqc_rows, which runs `body place` for each of lr rows. The column goes from [r2] to r1 a word at a time.
// Places 0 to 3 are those of a whole word, and place 4 serves each row that is left.
#define PQC_GF16_ROWS              \
    ".macro pqc_rows body\n"       \
    "    b 2f\n"                   \
    "    .balign 4\n"              \
    "1:  ldr r1, [r2], #4\n"       \
    "    .irp place, 0, 1, 2, 3\n" \
    "        \\body \\place\n"     \
    "    .endr\n"                  \
    "2:  subs lr, #4\n"            \
    "    bpl 1b\n"                 \
    "    adds lr, #4\n"            \
    "    beq 4f\n"                 \
    "    ldr r1, [r2]\n"           \
    "3:  \\body 4\n"               \
    "    subs lr, #1\n"            \
    "    bne 3b\n"                 \
    "4:\n"                         \
    ".endm\n"

// Adds the marked row to the pivot's, in a strip of up to four words.
// Registers: r0 the rows, r3-r6 the sums, r7-r10 a row, r12 the pivot's row.
template <std::size_t Words, std::size_t Stride>
PQC_GF16_ROUTINE void complete_pivot_row(std::uint8_t* /*strip*/, std::size_t /*below*/,
                                         const std::uint32_t* /*column*/) {
    __asm__(".syntax unified\n" PQC_GF16_ROWS R"asm(
    .macro pqc_each operation, base, offset, registers:vararg
        .set pqc_w, 0
        .irp word, \registers
            .if pqc_w < %c0
                \operation \word, [\base, #\offset + 4 * pqc_w]
            .endif
            .set pqc_w, pqc_w + 1
        .endr
    .endm
    .macro pqc_choose place
        pqc_each ldr.w, r0, (((\place&3)+1)*%c1), r7, r8, r9, r10
        .if \place & 3
            lsls r1, r1, #8
        .else
            lsls r1, r1, #4
        .endif
        .if %c0 == 1
            it cs
        .elseif %c0 == 2
            itt cs
        .elseif %c0 == 3
            ittt cs
        .else
            itttt cs
            eorcs.w r6, r6, r10
        .endif
        .if %c0 > 2
            eorcs.w r5, r5, r9
        .endif
        .if %c0 > 1
            eorcs.w r4, r4, r8
        .endif
        eorcs.w r3, r3, r7
        .if \place == 3
            addw r0, r0, #4 * %c1
        .elseif \place == 4
            addw r0, r0, #%c1
            lsls r1, r1, #4
        .endif
    .endm
    push {r4-r10, lr}
    mov lr, r1
    mov r12, r0
    pqc_each ldr, r0, 0, r3, r4, r5, r6
    pqc_rows pqc_choose
    pqc_each str, r12, 0, r3, r4, r5, r6
    pop {r4-r10, pc}
    .irp name, rows, each, choose
        .purgem pqc_\name
    .endr
    )asm" ::"i"(Words),
            "i"(Stride));
}

// Scales the pivot's row, and adds its multiples to the rows below, in a strip of one or two words. A shift lies
// between a row's stores and the next one's loads, which would otherwise wait. Registers: r0 the rows, r3 and r12 the
// sums, r4-r7 and r8-r11 the pivot's row times 1, x, x^2 and x^3.
template <std::size_t Words, std::size_t Stride>
PQC_GF16_ROUTINE void clear_column(std::uint8_t* /*strip*/, std::size_t /*below*/, const std::uint32_t* /*column*/,
                                   std::uint32_t /*scale*/) {
    __asm__(PQC_GF16_TIMES_X PQC_GF16_ADD_IF PQC_GF16_ROWS R"asm(
    .set pqc_words, %c0
    .macro pqc_double low, from_low, high, from_high
        pqc_times_x \low, \from_low, r1, r12
        .if pqc_words == 2
            pqc_times_x \high, \from_high, r1, r12
        .endif
    .endm
    .macro pqc_load low, high
        .if pqc_words == 2
            ldr.w \high, [r0, #4]
        .endif
        ldr.n \low, [r0]
    .endm
    .macro pqc_store low, high
        .if pqc_words == 2
            str.w \high, [r0, #4]
        .endif
        str \low, [r0], #%c1
    .endm
    .macro pqc_update place
        .if \place & 3
            lsls r1, r1, #6
            pqc_load r3, r12
        .else
            pqc_load r3, r12
            lsls r1, r1, #5
        .endif
        pqc_add_if cs, r3, r7, r12, r11
        pqc_add_if mi, r3, r6, r12, r10
        lsls r1, r1, #2
        pqc_add_if cs, r3, r5, r12, r9
        pqc_add_if mi, r3, r4, r12, r8
        pqc_store r3, r12
        .if \place == 4
            lsls r1, r1, #1
        .endif
    .endm
    push {r4-r11, lr}
    pqc_load r5, r9
    mov lr, r1
    mov r12, #0x11111111
    sbfx r1, r3, #3, #1
    and r4, r5, r1
    .if pqc_words == 2
        and r8, r9, r1
    .endif
    .irp shift, 30, 1, 1
        pqc_double r4, r4, r8, r8
        lsls r3, r3, #\shift
        pqc_add_if cs, r4, r5, r8, r9
    .endr
    pqc_store r4, r8
    pqc_double r5, r4, r9, r8
    pqc_double r6, r5, r10, r9
    pqc_double r7, r6, r11, r10
    pqc_rows pqc_update
    pop {r4-r11, pc}
    .irp name, times_x, add_if, rows, double, load, store, update
        .purgem pqc_\name
    .endr
    )asm" ::"i"(Words),
            "i"(Stride));
}

#undef PQC_GF16_ROWS

template <std::size_t Order>
class Elimination {
public:
    PQC_NOINLINE std::uint32_t run(std::uint8_t* solution, std::uint8_t* system) {
        const View rows{system, stride};
        std::uint32_t singular = 0;
        for (std::size_t c = 0; c < Order; ++c) {
            std::uint8_t* const row = rows.row(c);
            const std::size_t below = Order - 1 - c;
            const std::size_t shift = 4 * (c % 2);
            gather(row + c / 2, shift, below);
            complete(row + c / 8 * 4, words - c / 8, below);
            const std::uint32_t pivot = std::uint32_t{row[c / 2]} >> shift & 15;
            singular |= bit_mask(pivot - 1, 4);

            const std::uint32_t scale = inverse(pivot);
            std::size_t word = (c + 1) / 8;
            if ((words - word) % 2 != 0) clear_column<1, stride>(row + 4 * word++, below, column_.data(), scale);
            for (; word < words; word += 2) clear_column<2, stride>(row + 4 * word, below, column_.data(), scale);
        }
        back_.run(solution, rows);
        return singular;
    }

private:
    static constexpr std::size_t stride = system_stride(Order);
    static constexpr std::size_t words = row_words(Order + 1);
    static_assert(stride < 256, "a store can step at most 255 bytes to the next equation");

    PQC_INLINE void complete(std::uint8_t* strip, std::size_t left, std::size_t below) const {
        for (; left >= 4; left -= 4, strip += 16) complete_pivot_row<4, stride>(strip, below, column_.data());
        if (left == 3) complete_pivot_row<3, stride>(strip, below, column_.data());
        if (left == 2) complete_pivot_row<2, stride>(strip, below, column_.data());
        if (left == 1) complete_pivot_row<1, stride>(strip, below, column_.data());
    }

    // If the pivot is zero, marks one row whose entry is not.
    PQC_INLINE void gather(const std::uint8_t* entry, std::size_t shift, std::size_t below) {
        std::uint32_t missing = bit_mask((std::uint32_t{*entry} >> shift & 15) - 1, 4);
        const auto mark = [&](std::uint32_t bytes) {
            const std::uint32_t entries = bytes >> shift & 0x0f0f0f0f;
            const std::uint32_t non_zero = (entries + 0x0f0f0f0f) & 0x10101010;
            const std::uint32_t negated = opaque(0 - non_zero);
            const std::uint32_t marked = non_zero & negated & missing;
            missing &= ~bit_mask(negated, 31);
            return entries | marked;
        };
        std::uint32_t* out = column_.data();
        for (const std::uint32_t* const end = out + below / 4; out != end; ++out, entry += 4 * stride) {
            *out = mark(std::uint32_t{entry[stride]} << 24 | std::uint32_t{entry[2 * stride]} << 16 |
                        std::uint32_t{entry[3 * stride]} << 8 | entry[4 * stride]);
        }
        std::uint32_t rest = 0;
        for (std::size_t i = below % 4; i != 0; --i) rest = rest >> 8 | std::uint32_t{entry[i * stride]} << 24;
        *out = mark(rest);
    }

    std::array<std::uint32_t, ceil_div(Order, 4)> column_;
    BackSubstitution<Order> back_;
};

}  // namespace pqc::detail::gf16::cortex_m4
