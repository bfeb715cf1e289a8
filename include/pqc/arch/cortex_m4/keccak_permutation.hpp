// Keccak-f[1600] in Thumb-2. It equals keccak::portable::permute on bit-interleaved words.
//
// A word is two halves, its even and its odd bits, so a rotation by r is a rotation of each half by about r / 2.
// No rotation is carried out: each half is stored owing a left rotation, which the shifted operand of the next EOR or
// BIC pays. The debts are the same in every round, and the assembler computes them (.Lpqc_owes_*).
//
// Rounds alternate between two copies of the state on the stack, where loads and stores have 16-bit opcodes. Plane 0
// comes last and stays in registers, to become the column parities C. A store costs nothing straight after a load, so
// each run of loads ends with one that was held back.
//
//           r0-r3      r4     r5     r6     r7     r8     r9     r10    r11    r12    lr
//   parity  loads      C4[1]  C3[1]  C2[0]  C3[0]  C0[0]  C0[1]  C1[0]  C1[1]  C4[0]  C2[1]
//   planes  half a plane      chi    D2[*]  D3[*]  D0[0]  D0[1]  D1[0]  D1[1]  D4[0]  D4[1]
#pragma once

#include <cstdint>

namespace pqc::detail::keccak::cortex_m4 {

// `constants` has the 24 round constants, interleaved.
[[gnu::naked, gnu::noinline, gnu::no_stack_protector, gnu::no_instrument_function]] inline void permute(
    std::uint64_t* /*state*/, const std::uint64_t* /*constants*/) {
    __asm__(R"(
    .syntax unified
    @ The frame: two states, the halves of D2 and D3, and then the pushed registers.
    .set .Lpqc_d2, 400
    .set .Lpqc_d3, 408
    .set .Lpqc_end, 416
    .set .Lpqc_state, 420
    .set .Lpqc_next, 424

    @ For half h of word (x, y): which half of the source pi brings there, and what it owes after rho.
    .macro pqc_derive_half x, y, h, source, column, rho
        .set .Lpqc_half_\x\y\h, \h ^ (\rho & 1)
        .set .Lpqc_source_\x\y\h, 8 * \source + 4 * .Lpqc_half_\x\y\h
        .if .Lpqc_half_\x\y\h
            .set .Lpqc_effect_\x\y\h, .Lpqc_owes_d\column\()1
        .else
            .set .Lpqc_effect_\x\y\h, .Lpqc_owes_d\column\()0
        .endif
        .set .Lpqc_owes_\x\y\h, .Lpqc_effect_\x\y\h + (\rho + 1 - \h) / 2
    .endm
    .macro pqc_derive x, y, column, rho
        pqc_derive_half \x, \y, 0, (\column+5*\x), \column, \rho
        pqc_derive_half \x, \y, 1, (\column+5*\x), \column, \rho
    .endm
    @ C[x] owes what word (x, 0) does, and D[x + 1] what C[x] does. D0 breaks the cycle by paying.
    .macro pqc_derive_first_plane x, next, rho
        pqc_derive \x, 0, \x, \rho
        .set .Lpqc_owes_d\next\()0, .Lpqc_owes_\x\()00
        .set .Lpqc_owes_d\next\()1, .Lpqc_owes_\x\()01
    .endm
    .macro pqc_derive_plane y, c0, c1, c2, c3, c4, rho0, rho1, rho2, rho3, rho4
        pqc_derive 0, \y, \c0, \rho0
        pqc_derive 1, \y, \c1, \rho1
        pqc_derive 2, \y, \c2, \rho2
        pqc_derive 3, \y, \c3, \rho3
        pqc_derive 4, \y, \c4, \rho4
    .endm
    .set .Lpqc_owes_d00, 0
    .set .Lpqc_owes_d01, 0
    pqc_derive_first_plane 0, 1, 0
    pqc_derive_first_plane 1, 2, 44
    pqc_derive_first_plane 2, 3, 43
    pqc_derive_first_plane 3, 4, 21
    pqc_derive 4, 0, 4, 14
    pqc_derive_plane 1,  3, 4, 0, 1, 2,  28, 20,  3, 45, 61
    pqc_derive_plane 2,  1, 2, 3, 4, 0,   1,  6, 25,  8, 18
    pqc_derive_plane 3,  4, 0, 1, 2, 3,  27, 36, 10, 15, 56
    pqc_derive_plane 4,  2, 3, 4, 0, 1,  62, 55, 39, 41,  2

    @ d = a op b, where a and b owe these rotations. d owes what a does.
    .macro pqc_op op, d, a, a_owes, b, b_owes
        .if (\a_owes - \b_owes) & 31
            \op \d, \a, \b, ror #((\a_owes - \b_owes) & 31)
        .else
            \op \d, \a, \b
        .endif
    .endm
    .macro pqc_rotate_left d, a, bits
        .if \bits & 31
            ror \d, \a, #((0 - \bits) & 31)
        .else
            .ifnc \d, \a
                mov \d, \a
            .endif
        .endif
    .endm

    @ Theta's effects D, from the parities. C2[0] is in r3 here.
    .macro pqc_effect d, left, left_half, right, right_half, carry
        pqc_op eor, \d, \left, .Lpqc_owes_\left_half, \right, (.Lpqc_owes_\right_half+\carry)
    .endm
    .macro pqc_effects
        pqc_effect r0, r12, 400, r11, 101, 1
        pqc_effect r1, r4, 401, r10, 100, 0
        pqc_effect r2, lr, 201, r12, 400, 0
        str r2, [sp, #.Lpqc_d3 + 4]
        pqc_effect r12, r7, 300, r9, 001, 1
        pqc_effect r2, r10, 100, r5, 301, 1
        str r2, [sp, #.Lpqc_d2]
        pqc_effect r10, r8, 000, lr, 201, 1
        pqc_effect lr, r5, 301, r8, 000, 0
        pqc_effect r6, r11, 101, r7, 300, 0
        pqc_effect r11, r9, 001, r3, 200, 0
        pqc_effect r7, r3, 200, r4, 401, 1
        str r7, [sp, #.Lpqc_d3]
        pqc_rotate_left r8, r0, .Lpqc_owes_400
        pqc_rotate_left r9, r1, .Lpqc_owes_401
    .endm

    @ The steps of half h of plane y, in r0-r4. The word for position x comes from row x of the given column.
    .macro pqc_load from, y, h
        ldr r0, [sp, #\from + .Lpqc_source_0\y\h]
        ldr r1, [sp, #\from + .Lpqc_source_1\y\h]
        ldr r2, [sp, #\from + .Lpqc_source_2\y\h]
        ldr r3, [sp, #\from + .Lpqc_source_3\y\h]
        ldr r4, [sp, #\from + .Lpqc_source_4\y\h]
    .endm
    .macro pqc_theta x, y, h, column, effect
        .if .Lpqc_half_\x\y\h
            pqc_op eor, r\x, \effect, .Lpqc_effect_\x\y\h, r\x, .Lpqc_owes_\column\x\()1
        .else
            pqc_op eor, r\x, \effect, .Lpqc_effect_\x\y\h, r\x, .Lpqc_owes_\column\x\()0
        .endif
    .endm
    .macro pqc_chi d, temporary, y, h, x, next, after
        pqc_op bic, \temporary, r\after, .Lpqc_owes_\after\y\h, r\next, .Lpqc_owes_\next\y\h
        pqc_op eor, \d, r\x, .Lpqc_owes_\x\y\h, \temporary, .Lpqc_owes_\after\y\h
    .endm
    .macro pqc_store a, to, x, y, h
        str \a, [sp, #\to + 8 * \x + 40 * \y + 4 * \h]
    .endm
    @ Leaves the last result in r5, for the caller to store after its next loads.
    .macro pqc_half_plane to, y, h, c0, d0, c1, d1, c2, d2, c3, d3, c4, d4
        pqc_theta 0, \y, \h, \c0, \d0
        pqc_theta 1, \y, \h, \c1, \d1
        pqc_theta 2, \y, \h, \c2, \d2
        pqc_theta 3, \y, \h, \c3, \d3
        pqc_theta 4, \y, \h, \c4, \d4
        pqc_chi r5, r5, \y, \h, 0, 1, 2
        pqc_store r5, \to, 0, \y, \h
        pqc_chi r5, r5, \y, \h, 1, 2, 3
        pqc_store r5, \to, 1, \y, \h
        pqc_chi r5, r5, \y, \h, 2, 3, 4
        pqc_store r5, \to, 2, \y, \h
        pqc_chi r5, r5, \y, \h, 3, 4, 0
        pqc_store r5, \to, 3, \y, \h
        pqc_chi r5, r5, \y, \h, 4, 0, 1
    .endm

    @ A round without iota. The order of the halves keeps the changes of r6 and r7 few.
    .macro pqc_round from, to
        pqc_effects
        pqc_load \from, 1, 0
        str r6, [sp, #.Lpqc_d2 + 4]
        pqc_half_plane \to, 1, 0,  3, r7,  4, r12,  0, r9,  1, r11,  2, r6
        pqc_load \from, 2, 1
        pqc_store r5, \to, 4, 1, 0
        pqc_half_plane \to, 2, 1,  1, r10,  2, r6,  3, r7,  4, lr,  0, r9
        pqc_load \from, 3, 0
        pqc_store r5, \to, 4, 2, 1
        pqc_half_plane \to, 3, 0,  4, lr,  0, r8,  1, r10,  2, r6,  3, r7
        pqc_load \from, 4, 1
        pqc_store r5, \to, 4, 3, 0
        pqc_half_plane \to, 4, 1,  2, r6,  3, r7,  4, r12,  0, r8,  1, r11

        ldr r6, [sp, #.Lpqc_d2]
        ldr r7, [sp, #.Lpqc_d3 + 4]
        pqc_load \from, 1, 1
        pqc_store r5, \to, 4, 4, 1
        pqc_half_plane \to, 1, 1,  3, r7,  4, lr,  0, r8,  1, r10,  2, r6
        pqc_load \from, 2, 0
        pqc_store r5, \to, 4, 1, 1
        pqc_half_plane \to, 2, 0,  1, r11,  2, r6,  3, r7,  4, r12,  0, r8
        pqc_load \from, 3, 1
        pqc_store r5, \to, 4, 2, 0
        pqc_half_plane \to, 3, 1,  4, r12,  0, r9,  1, r11,  2, r6,  3, r7
        pqc_load \from, 4, 0
        pqc_store r5, \to, 4, 3, 1
        pqc_half_plane \to, 4, 0,  2, r6,  3, r7,  4, lr,  0, r9,  1, r10

        ldr r6, [sp, #.Lpqc_d2 + 4]
        pqc_load \from, 0, 0
        pqc_store r5, \to, 4, 4, 0
        pqc_theta 0, 0, 0, 0, r8
        pqc_theta 1, 0, 0, 1, r10
        pqc_theta 2, 0, 0, 2, r6
        pqc_theta 3, 0, 0, 3, r7
        pqc_theta 4, 0, 0, 4, r12
        pqc_chi r8, r5, 0, 0, 0, 1, 2
        pqc_chi r10, r5, 0, 0, 1, 2, 3
        pqc_chi r6, r5, 0, 0, 2, 3, 4
        pqc_chi r7, r5, 0, 0, 3, 4, 0
        pqc_chi r12, r5, 0, 0, 4, 0, 1

        ldr r5, [sp, #.Lpqc_d2]
        pqc_load \from, 0, 1
        pqc_theta 2, 0, 1, 2, r5
        ldr r5, [sp, #.Lpqc_d3]
        pqc_theta 0, 0, 1, 0, r9
        pqc_theta 1, 0, 1, 1, r11
        pqc_theta 3, 0, 1, 3, r5
        pqc_theta 4, 0, 1, 4, lr
        pqc_chi r9, r5, 0, 1, 0, 1, 2
        pqc_chi r11, r5, 0, 1, 1, 2, 3
        pqc_chi lr, r5, 0, 1, 2, 3, 4
        pqc_chi r5, r5, 0, 1, 3, 4, 0
        pqc_chi r4, r1, 0, 1, 4, 0, 1
    .endm

    @ Calls `step` for each half of plane 0, with its register and that of the parity. r6 comes last.
    .macro pqc_each_column step, base
        \step \base, 0, 0, r8, r8
        \step \base, 0, 1, r9, r9
        \step \base, 1, 0, r10, r10
        \step \base, 1, 1, r11, r11
        \step \base, 2, 1, lr, lr
        \step \base, 4, 0, r12, r12
        \step \base, 3, 0, r7, r7
        \step \base, 3, 1, r5, r5
        \step \base, 4, 1, r4, r4
        \step \base, 2, 0, r6, r3
    .endm
    .macro pqc_sum_column x, h, first, parity
        pqc_op eor, \first, \first, .Lpqc_owes_\x\()0\h, r0, .Lpqc_owes_\x\()1\h
        pqc_op eor, \first, \first, .Lpqc_owes_\x\()0\h, r1, .Lpqc_owes_\x\()2\h
        pqc_op eor, \first, \first, .Lpqc_owes_\x\()0\h, r2, .Lpqc_owes_\x\()3\h
        pqc_op eor, \parity, \first, .Lpqc_owes_\x\()0\h, r3, .Lpqc_owes_\x\()4\h
    .endm
    .macro pqc_load_column pointer, base, x, h
        .irp row, 0, 1, 2, 3
            ldr r\row, [\pointer, #\base + 8 * \x + 40 * (\row + 1) + 4 * \h]
        .endr
    .endm
    .macro pqc_parity base, x, h, first, parity
        pqc_load_column sp, \base, \x, \h
        pqc_store \first, \base, \x, 0, \h
        pqc_sum_column \x, \h, \first, \parity
    .endm

    @ On entry, with the caller's state in r6, each half takes on its debt. On exit it pays.
    .macro pqc_borrow a, x, y, h
        pqc_rotate_left \a, \a, (0-.Lpqc_owes_\x\y\h)
        pqc_store \a, 0, \x, \y, \h
    .endm
    .macro pqc_enter base, x, h, first, parity
        pqc_load_column r6, 0, \x, \h
        ldr \first, [r6, #8 * \x + 4 * \h]
        pqc_borrow \first, \x, 0, \h
        pqc_borrow r0, \x, 1, \h
        pqc_borrow r1, \x, 2, \h
        pqc_borrow r2, \x, 3, \h
        pqc_borrow r3, \x, 4, \h
        pqc_sum_column \x, \h, \first, \parity
    .endm
    .macro pqc_leave base, x, h, first, parity
        pqc_rotate_left \first, \first, .Lpqc_owes_\x\()0\h
        str \first, [r0, #8 * \x + 4 * \h]
    .endm
    .macro pqc_pay_word even, odd, x, y
        pqc_rotate_left \even, \even, .Lpqc_owes_\x\y\()0
        pqc_rotate_left \odd, \odd, .Lpqc_owes_\x\y\()1
    .endm
    .macro pqc_leave_plane y
        ldm r1!, {r2-r11}
        pqc_pay_word r2, r3, 0, \y
        pqc_pay_word r4, r5, 1, \y
        pqc_pay_word r6, r7, 2, \y
        pqc_pay_word r8, r9, 3, \y
        pqc_pay_word r10, r11, 4, \y
        stm r0!, {r2-r11}
    .endm

    push {r0, r1, r4-r11, lr}
    sub sp, #.Lpqc_state
    add r1, #24 * 8
    str r1, [sp, #.Lpqc_end]
    mov r6, r0
    pqc_each_column pqc_enter, 0
1:
    pqc_round 0, 200
    ldr r2, [sp, #.Lpqc_next]
    ldr.w r0, [r2]  @ Wide, to align the wide stores below: misaligned, they do not pipeline.
    ldr r1, [r2, #4]
    eor r8, r8, r0
    eor r9, r9, r1
    pqc_each_column pqc_parity, 200

    pqc_round 200, 0
    ldr r2, [sp, #.Lpqc_next]
    ldr r3, [sp, #.Lpqc_end]
    ldr r0, [r2, #8]
    ldr r1, [r2, #12]
    adds r2, #16
    str r2, [sp, #.Lpqc_next]
    eor r8, r8, r0
    eor r9, r9, r1
    cmp r2, r3
    beq 2f
    pqc_each_column pqc_parity, 0
    b 1b
2:
    ldr r0, [sp, #.Lpqc_state]
    pqc_each_column pqc_leave, 0
    add r1, sp, #40
    adds r0, #40
    .irp y, 1, 2, 3, 4
        pqc_leave_plane \y
    .endr
    add sp, #.Lpqc_state + 8
    pop {r4-r11, pc}

    .irp name, derive_half, derive, derive_first_plane, derive_plane, op, rotate_left, effect, effects, load, theta
        .purgem pqc_\name
    .endr
    .irp name, chi, store, half_plane, round, each_column, sum_column, load_column, parity, borrow, enter, leave
        .purgem pqc_\name
    .endr
    .purgem pqc_pay_word
    .purgem pqc_leave_plane
)");
}

}  // namespace pqc::detail::keccak::cortex_m4
