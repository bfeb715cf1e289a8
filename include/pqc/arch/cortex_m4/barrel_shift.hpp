// Shifts of a long vector by a secret distance of 0 to 1024 bits, with one sequence of addresses.
//
// With m = 2^r - 1, `umaal a, c, a, m` leaves (a << r) + c in a and the bits shifted out in c. So one instruction
// shifts a stream of words by 0 to 32 bits, and with m zero or all ones it is an optional delay of one word.
// A distance is 32 q + r, with q < 32 and r <= 32. A store that follows a load costs no cycle, so each word is stored
// after the next one is loaded. The loops fit the instruction cache, and are entered in the middle.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::gf2::cortex_m4 {

// Writes to `lead` the 32 words of bits that start at bit `Offset` of `top`, with 0 < Offset < 32.
template <std::size_t Offset>
PQC_INLINE void copy_lead(std::uint32_t* lead,  // NOLINT(readability-non-const-parameter): the assembly writes it
                          const std::uint32_t* top) {
    std::uint32_t carry = top[0] >> Offset;
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    __asm__ volatile(
        ".set .Lword, 0\n\t"
        ".rept 16\n\t"
        "ldr   %[first], [%[top], #4 * .Lword + 4]\n\t"
        "ldr   %[second], [%[top], #4 * .Lword + 8]\n\t"
        "umaal %[first], %[carry], %[first], %[mask]\n\t"
        "umaal %[second], %[carry], %[second], %[mask]\n\t"
        "str   %[first], [%[lead], #4 * .Lword]\n\t"
        "str   %[second], [%[lead], #4 * .Lword + 4]\n\t"
        ".set .Lword, .Lword + 2\n\t"
        ".endr"
        : [carry] "+&r"(carry), [first] "=&l"(first), [second] "=&l"(second)
        : [lead] "l"(lead), [top] "l"(top), [mask] "r"(0xffffffffU >> Offset)
        : "memory");
}

// clang-format off

// Delays by 4, 8 and 16 words as bits 2 to 4 of q say, in each of the four columns of `Rows` words. The first seven
// rows, and the row before them, are spoilt.
//
// r0 the column less a row, r1 its end, r2-r7 the last six words, r8-r9 masks, r10-r12 carries, lr columns left.
template <std::size_t Rows>
[[gnu::naked, gnu::noinline, gnu::no_stack_protector, gnu::no_instrument_function]]
void delay_coarsely(std::uint32_t* /*words*/, std::uint32_t /*distance*/) {
    __asm__(R"(
        .macro pqc_delay new, done, old, carry
        .if .Lrow == %c[skip]
    3:
        .endif
        ldr.w   \new, [r0, #16 * .Lrow + 16]
        str.w   \done, [r0, #16 * .Lrow]
        umaal   \new, r10, \new, r8
        umaal   \new, \carry, \new, r9
        sel     \old, \old, \new
        .set    .Lrow, .Lrow + 1
        .endm

        push    {r4-r11, lr}
        sub     r1, r1, r1, lsr #10
        sbfx    r8, r1, #7, #1
        sbfx    r9, r1, #8, #1
        sbfx    r1, r1, #9, #1
        uadd8   r1, r1, r1
        movw    r1, #%c[bytes] - 16
        add     r1, r0
        mov     lr, #4
    1:  movw    r2, #%c[bytes] + 16 * %c[skip]
        subs    r0, r1, r2
        mov     r10, #0
        mov     r11, #0
        mov     r12, #0
        b       3f
        .balign 4
    2:  .set    .Lrow, 0
        .rept   %c[unroll] / 6
        pqc_delay r2, r3, r4, r11
        pqc_delay r3, r4, r5, r12
        pqc_delay r4, r5, r6, r11
        pqc_delay r5, r6, r7, r12
        pqc_delay r6, r7, r2, r11
        pqc_delay r7, r2, r3, r12
        .endr
        add     r0, r0, #16 * %c[unroll]
        cmp     r0, r1
        bne     2b
        str     r3, [r0]
        adds    r1, #4
        subs    lr, lr, #1
        bne     1b
        pop     {r4-r11, pc}
        .purgem pqc_delay
    )" : : [bytes] "i"(16 * Rows), [unroll] "i"(36), [skip] "i"(round_up(Rows, 36) - Rows));
}

// Delays `Count` words by bits 0 and 1 of q and by r bits, reading four words before them, and adds `addend`.
// The word before them is spoilt.
//
// r0 the words less one, r1 the addend, r2 its end, r3-r5 data, r6-r9 carries, r10-r12 masks.
template <std::size_t Count>
    requires(Count % 2 == 0)
[[gnu::naked, gnu::noinline, gnu::no_stack_protector, gnu::no_instrument_function]]
void delay_finely_and_add(std::uint32_t* /*words*/, const std::uint8_t* /*addend*/, std::uint32_t /*distance*/) {
    __asm__(R"(
        .macro pqc_shift word, carry
        umaal   \word, r6, \word, r10
        umaal   \word, \carry, \word, r11
        umaal   \word, r9, \word, r12
        .endm
        .macro pqc_step new, done, carry
        .if .Lword == %c[skip]
    2:
        .endif
        ldr     \new, [r0, #4 * .Lword + 4]
        ldr     r5, [r1, #4 * .Lword]
        str     \done, [r0, #4 * .Lword]
        pqc_shift \new, \carry
        eors    \new, r5
        .set    .Lword, .Lword + 1
        .endm

        push    {r4-r11, lr}
        sub     r3, r2, r2, lsr #10
        sbfx    r10, r3, #5, #1
        sbfx    r11, r3, #6, #1
        bic     r3, r3, #31
        subs    r2, r2, r3
        movs    r3, #1
        lsls    r3, r2
        sub     r12, r3, #1
        movs    r6, #0
        movs    r7, #0
        mov     r8, r6
        mov     r9, r6
        ldmdb   r0, {r2-r5}
        pqc_shift r2, r7
        pqc_shift r3, r8
        pqc_shift r4, r7
        pqc_shift r5, r8
        movw    r2, #%c[bytes]
        add     r2, r1
        subs    r0, #4 * %c[skip] + 4
        subs    r1, #4 * %c[skip]
        b       2f
    1:  .set    .Lword, 0
        .rept   %c[unroll] / 2
        pqc_step r3, r4, r7
        pqc_step r4, r3, r8
        .endr
        adds    r0, #4 * %c[unroll]
        adds    r1, #4 * %c[unroll]
        cmp     r1, r2
        bne     1b
        str     r4, [r0]
        pop     {r4-r11, pc}
        .purgem pqc_step
        .purgem pqc_shift
    )" : : [bytes] "i"(4 * Count), [unroll] "i"(30), [skip] "i"(round_up(Count, 30) - Count));
}

// clang-format on

}  // namespace pqc::detail::gf2::cortex_m4
