// Products of secret GF(16) elements on the Cortex-M4.
//
// A shift puts two bits of a scalar in the flags, and each bit predicates an XOR. A predicated XOR takes one cycle
// whether it acts or not, and no branch, load or store is ever predicated. An IT instruction is free after a 16-bit
// opcode, so each block ends on a low register.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/gf16_operands.hpp>
#include <pqc/arch/cortex_m4/gf16_macros.hpp>
#include <pqc/arch/portable/gf16_loops.hpp>

namespace pqc::detail::gf16::cortex_m4 {

// With `pqc_words` of 1 or 2: low ^= first and high ^= second, under a condition.
#define PQC_GF16_ADD_IF                                       \
    ".macro pqc_add_if condition, low, first, high, second\n" \
    "    .if pqc_words == 2\n"                                \
    "        itt \\condition\n"                               \
    "        eor\\condition \\high, \\second\n"               \
    "    .else\n"                                             \
    "        it \\condition\n"                                \
    "    .endif\n"                                            \
    "    eor\\condition \\low, \\first\n"                     \
    ".endm\n"

// `out` gains the sum of scalar k times piece k. The pieces lie side by side and end at `pieces_end`; the scalars fill
// the words from `scalars` to `scalars_end`. Each bit of the scalars has sums of its own, which Horner's rule joins.
// Registers: r0-r3 and r8-r11 the sums, r4-r5 a piece, r6 eight scalars, r7 the pieces, r12 the scalars, lr their
// start.
template <std::size_t Words>
PQC_GF16_ROUTINE void add_combination(std::uint8_t* /*out*/, const std::uint32_t* /*pieces_end*/,
                                      const std::uint8_t* /*scalars*/, const std::uint8_t* /*scalars_end*/) {
    __asm__(PQC_GF16_TIMES_X PQC_GF16_ADD_IF R"(
    .set pqc_words, %c0
    push {r0, r4-r11, lr}
    mov r7, r1
    mov lr, r2
    mov r12, r3
    .irp sum, r0, r1, r2, r3, r8, r9, r10, r11
        mov \sum, #0
    .endr
    .balign 4
1:  ldr r6, [r12, #-4]!
    .irp shift, 1, 2, 2, 2, 2, 2, 2, 2
        .if pqc_words == 2
            ldmdb r7!, {r4, r5}
        .else
            ldr r4, [r7, #-4]!
        .endif
        lsls r6, r6, #\shift
        pqc_add_if cs, r3, r4, r11, r5
        pqc_add_if mi, r2, r4, r10, r5
        lsls r6, r6, #2
        pqc_add_if cs, r1, r4, r9, r5
        pqc_add_if mi, r0, r4, r8, r5
    .endr
    cmp r12, lr
    bne 1b

    ldr r7, [sp]
    mov r6, #0x11111111
    .irp sum, r2, r1, r0
        pqc_times_x r3, r3, r4, r6
        eors r3, \sum
    .endr
    ldr r4, [r7]
    eors r3, r4
    str r3, [r7]
    .if pqc_words == 2
        .irp sum, r10, r9, r8
            pqc_times_x r11, r11, r4, r6
            eor r11, \sum
        .endr
        ldr r4, [r7, #4]
        eor r4, r11
        str r4, [r7, #4]
    .endif
    pop {r0, r4-r11, pc}
    .purgem pqc_times_x
    .purgem pqc_add_if
    )" ::"i"(Words));
}

// Defines pqc_rows, which runs `body count` for four rows at a time and then for single ones. lr counts the rows.
#define PQC_GF16_ROWS        \
    ".macro pqc_rows body\n" \
    "    b 2f\n"             \
    "    .balign 4\n"        \
    "1:  \\body 4\n"         \
    "2:  subs lr, #4\n"      \
    "    bpl 1b\n"           \
    "    adds lr, #4\n"      \
    "    beq 4f\n"           \
    "3:  \\body 1\n"         \
    "    subs lr, #1\n"      \
    "    bne 3b\n"           \
    "4:\n"                   \
    ".endm\n"

// Equals the portable `add_multiples`.
// Registers: r0 out, r1 a scalar, r2 the scalars, r3 and r12 the sums, r4-r7 and r8-r11 the doublings.
template <std::size_t Words, std::size_t Stride>
PQC_GF16_ROUTINE void add_scaled_rows(std::uint8_t* /*out*/, const std::uint32_t* /*doublings*/,
                                      const std::uint8_t* /*scalars*/, std::size_t /*rows*/) {
    __asm__(".syntax unified\n" PQC_GF16_ADD_IF PQC_GF16_ROWS R"asm(
    .set pqc_words, %c0
    .macro pqc_update count
        .set pqc_i, 0
        .rept \count
            ldrb.n r1, [r2, #pqc_i]
            .if pqc_words == 2
                ldr.w r12, [r0, #pqc_i * %c1 + 4]
            .endif
            ldr.w r3, [r0, #pqc_i * %c1]
            lsls r1, r1, #29
            pqc_add_if cs, r3, r7, r12, r11
            pqc_add_if mi, r3, r6, r12, r10
            lsls r1, r1, #2
            pqc_add_if cs, r3, r5, r12, r9
            pqc_add_if mi, r3, r4, r12, r8
            .if pqc_words == 2
                str.w r12, [r0, #pqc_i * %c1 + 4]
            .endif
            str r3, [r0, #pqc_i * %c1]
            .set pqc_i, pqc_i + 1
        .endr
        adds r2, #\count
        add r0, #\count * %c1
    .endm
    push {r4-r11, lr}
    mov lr, r3
    .if pqc_words == 2
        ldrd r4, r8, [r1]
        ldrd r5, r9, [r1, #8]
        ldrd r6, r10, [r1, #16]
        ldrd r7, r11, [r1, #24]
    .else
        ldm r1, {r4-r7}
    .endif
    pqc_rows pqc_update
    pop {r4-r11, pc}
    .irp name, add_if, rows, update
        .purgem pqc_\name
    .endr
    )asm" ::"i"(Words),
            "i"(Stride));
}

// Equals the portable `add_chosen`.
// Registers: r0 the rows, r1 the masks, r2 and r3 the sums, r4-r6 and r7-r9 a mask and a row in turn, r12 the first
// row.
template <std::size_t Words, std::size_t Stride>
PQC_GF16_ROUTINE void add_chosen_rows(std::uint8_t* /*first*/, const std::uint32_t* /*masks*/, std::size_t /*below*/) {
    __asm__(".syntax unified\n" PQC_GF16_ADD_IF PQC_GF16_ROWS R"asm(
    .set pqc_words, %c0
    .macro pqc_fetch row, mask, low, high
        ldr.w \mask, [r1, #4 * \row]
        ldr.w \low, [r0, #(\row + 1) * %c1]
        .if pqc_words == 2
            ldr.w \high, [r0, #(\row + 1) * %c1 + 4]
        .endif
    .endm
    .macro pqc_choose count
        .set pqc_i, 0
        .rept (\count + 1) / 2
            pqc_fetch pqc_i, r4, r5, r8
            .if \count > 1
                pqc_fetch (pqc_i+1), r6, r7, r9
                lsls r6, r6, #1
                pqc_add_if cs, r2, r7, r3, r9
            .endif
            lsls r4, r4, #1
            pqc_add_if cs, r2, r5, r3, r8
            .set pqc_i, pqc_i + 2
        .endr
        add.w r1, #4 * \count
        addw r0, r0, #\count * %c1
    .endm
    push {r4-r9, lr}
    mov lr, r2
    mov r12, r0
    ldr r2, [r0]
    ldr r3, [r0, #4 * (pqc_words - 1)]
    pqc_rows pqc_choose
    str r3, [r12, #4 * (pqc_words - 1)]
    str r2, [r12]
    pop {r4-r9, pc}
    .irp name, add_if, rows, fetch, choose
        .purgem pqc_\name
    .endr
    )asm" ::"i"(Words),
            "i"(Stride));
}

#undef PQC_GF16_ADD_IF
#undef PQC_GF16_ROWS

// The solver's loops.
struct Loops : PortableLoops {
    template <std::size_t Words, std::size_t Stride>
    static constexpr auto add_multiples = add_scaled_rows<Words, Stride>;
    template <std::size_t Words, std::size_t Stride>
    static constexpr auto add_chosen = add_chosen_rows<Words, Stride>;
};

}  // namespace pqc::detail::gf16::cortex_m4
