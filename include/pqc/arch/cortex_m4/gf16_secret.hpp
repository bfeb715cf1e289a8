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

struct ScaledRows {
    std::size_t stride;
    const std::uint8_t* scalars_end;
};

// Equals the portable `add_multiples`, for one row or more.
// Registers: r0 out, r1 a scalar, r2 the scalars, r3 and r12 the sums, r4-r7 and r8-r11 the doublings, lr the stride.
template <std::size_t Words>
PQC_GF16_ROUTINE void add_scaled_rows(std::uint8_t* /*out*/, const std::uint32_t* /*doublings*/,
                                      const std::uint8_t* /*scalars*/, const ScaledRows* /*rows*/) {
    __asm__(".syntax unified\n" PQC_GF16_ADD_IF R"(
    .set pqc_words, %c0
    push {r4-r11, lr}
    ldrd lr, r3, [r3]
    push {r3}
    .if pqc_words == 2
        ldrd r4, r8, [r1]
        ldrd r5, r9, [r1, #8]
        ldrd r6, r10, [r1, #16]
        ldrd r7, r11, [r1, #24]
    .else
        ldm r1, {r4-r7}
    .endif
    .balign 4
1:  .rept 4
        ldrb r1, [r2], #1
        ldr.w r3, [r0]
        .if pqc_words == 2
            ldr r12, [r0, #4]
        .endif
        lsls r1, r1, #29
        pqc_add_if cs, r3, r7, r12, r11
        pqc_add_if mi, r3, r6, r12, r10
        lsls r1, r1, #2
        pqc_add_if cs, r3, r5, r12, r9
        pqc_add_if mi, r3, r4, r12, r8
        ldr r1, [sp]
        str r3, [r0]
        .if pqc_words == 2
            str r12, [r0, #4]
        .endif
        add r0, lr
        cmp r1, r2
        beq.w 2f
    .endr
    b 1b
2:  pop {r3-r11, pc}
    .purgem pqc_add_if
    )" ::"i"(Words));
}

#undef PQC_GF16_ADD_IF

// The solver's loops.
struct Loops : PortableLoops {
    template <std::size_t Words>
    PQC_INLINE static void add_multiples(View out, const Word* doublings, const std::uint8_t* scalars,
                                         std::size_t rows) {
        const ScaledRows job{out.stride, scalars + rows};
        if (rows != 0) add_scaled_rows<Words>(out.data, doublings, scalars, &job);
    }
};

}  // namespace pqc::detail::gf16::cortex_m4
