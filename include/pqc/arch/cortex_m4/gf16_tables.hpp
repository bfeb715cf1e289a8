// Public GF(16) elements times secret rows on the Cortex-M4: each element picks one of a row's 16 multiples.
//
// The multiples of one word are 16 bytes apart, and four words share 256 bytes. A selector is a byte that holds 16
// times an element, so one UXTAB turns it into an address, and immediate offsets reach every row and word from there.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/gf16_operands.hpp>
#include <pqc/arch/cortex_m4/gf16_macros.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::gf16::cortex_m4 {

// Room for the multiples of so many words.
template <std::size_t Words>
struct Tables {
    alignas(16) std::uint32_t multiples[16 * round_up(Words, 4)];
};

// Tabulates `words` words of each of `depth` rows, in that order. The last two arguments share a register.
// Registers: r0 the table, r1 the input, r2 the gap after a row, r3 the rows left, r4-r7 the word times 1, x, x^2 and
// x^3, r8-r9 sums, r10 the low bits, r11 the words left, r12 the words of a row, lr zero.
PQC_GF16_ROUTINE void tabulate(std::uint32_t* /*tables*/, const std::uint8_t* /*in*/, std::size_t /*stride*/,
                               std::size_t /*depth + 256 words*/) {
    __asm__(PQC_GF16_TIMES_X R"(
    push {r4-r11, lr}
    lsr r12, r3, #8
    uxtb r3, r3
    sub r2, r2, r12, lsl #2
    mov r10, #0x11111111
    mov lr, #0
    .balign 4
1:  mov.w r11, r12
2:  ldr r4, [r1], #4
    str lr, [r0]
    pqc_times_x r5, r4, r8, r10
    pqc_times_x r6, r5, r8, r10
    pqc_times_x r7, r6, r8, r10
    str r4, [r0, #16]
    str r5, [r0, #32]
    str r6, [r0, #64]
    str r7, [r0, #128]
    eor r8, r4, r5
    str r8, [r0, #48]
    .set pqc_at, 64
    .rept 3
        .if pqc_at == 128
            eor r9, r7, r4
        .else
            eor r9, r6, r4
        .endif
        str r9, [r0, #pqc_at + 16]
        eor r9, r9, r8
        str r9, [r0, #pqc_at + 32]
        eor r9, r9, r4
        str r9, [r0, #pqc_at + 48]
        .if pqc_at == 128
            eor r6, r6, r7
            str r6, [r0, #192]
        .endif
        .set pqc_at, pqc_at + 64
    .endr
    adds r0, #4
    lsls r4, r0, #28
    it eq
    addeq r0, #240
    subs r11, #1
    bne 2b
    add r1, r2
    subs r3, #1
    bne 1b
    pop {r4-r11, pc}
    .purgem pqc_times_x
    )");
}

struct SelectedRows {
    std::size_t stride;
    const std::uint32_t* selectors_end;
};

// Each row of `out` gains, or becomes, the sum of the multiples that its Depth selectors pick. The selectors of a row
// start on a word. Loads come in runs, since the first of a run costs a cycle more, and no address is used at once.
// Registers: r0 out, r1 the selectors, r2 the tables, r3 four selectors, then the sums, then what is loaded.
template <std::size_t Words, std::size_t Depth, Write W>
PQC_GF16_ROUTINE void add_selected(std::uint8_t* /*out*/, const std::uint32_t* /*selectors*/,
                                   const std::uint32_t* /*tables*/, const SelectedRows* /*rows*/) {
    __asm__(R"asm(
    .syntax unified
    .set pqc_words, %c0
    .set pqc_depth, %c1
    .set pqc_run, %c2
    .set pqc_adds, %c3
    .macro pqc_register index, before, after
        .set pqc_seen, 0
        .irp name, r4, r5, r6, r7, r8, r9, r10, r11, r12, lr
            .if pqc_seen == (\index)
                \before \name \after
            .endif
            .set pqc_seen, pqc_seen + 1
        .endr
    .endm
    .macro pqc_with_two name, operation, index
        pqc_register \index, "\operation \name,"
    .endm
    .macro pqc_add sum, term
        eor.w \sum, \sum, \term
    .endm
    .macro pqc_load value, address
        ldr.w \value, [\address, #pqc_slot / 4 * 256 + (pqc_slot & 3) * 4]
    .endm
    .macro pqc_two operation, first, second
        pqc_register \first, pqc_with_two, ", \operation, \second"
    .endm
    .macro pqc_each_row first, body
        .set pqc_i, 0
        .rept pqc_run
            .if \first + pqc_i < pqc_depth
                \body (\first+pqc_i), (pqc_words*(pqc_i+1))
            .endif
            .set pqc_i, pqc_i + 1
        .endr
    .endm
    @ A row's address waits in the register of its last word.
    .macro pqc_address row, at
        pqc_register (\at+pqc_words-1), uxtab, ", r2, r3, ror #(8 * (\row & 3))"
    .endm
    .macro pqc_loads row, at
        .set pqc_w, 0
        .rept pqc_words
            .set pqc_slot, \row * pqc_words + pqc_w
            .if pqc_adds || \row
                pqc_two pqc_load, (\at+pqc_w), (\at+pqc_words-1)
            .else
                pqc_two pqc_load, pqc_w, (\at+pqc_words-1)
            .endif
            .set pqc_w, pqc_w + 1
        .endr
    .endm
    .macro pqc_add_last row, at
        .if pqc_adds || \row
            pqc_two pqc_add, (pqc_words-1), (\at+pqc_words-1)
        .endif
    .endm
    .macro pqc_add_others row, at
        .set pqc_w, 0
        .rept (pqc_words - 1) * ((pqc_adds || \row) & 1)
            pqc_two pqc_add, pqc_w, (\at+pqc_w)
            .set pqc_w, pqc_w + 1
        .endr
    .endm
    .macro pqc_each_sum operation
        .set pqc_w, 0
        .rept pqc_words
            pqc_register pqc_w, \operation, ", [r0, #4 * pqc_w]"
            .set pqc_w, pqc_w + 1
        .endr
    .endm

    push {r4-r11, lr}
    ldrd r4, r5, [r3]
    push {r4, r5}
    ldr r3, [r1]
    .balign 4
1:  pqc_each_row 0, pqc_address
    .if pqc_adds
        pqc_each_sum ldr.w
    .endif
    .set pqc_k, 0
    .rept (pqc_depth + pqc_run - 1) / pqc_run
        pqc_each_row pqc_k, pqc_loads
        .if (pqc_k + pqc_run) & 3 == 0 || pqc_k + pqc_run >= pqc_depth
            ldr.w r3, [r1, #(pqc_k / 4 + 1) * 4]
        .endif
        pqc_each_row pqc_k, pqc_add_last
        pqc_each_row (pqc_k+pqc_run), pqc_address
        pqc_each_row pqc_k, pqc_add_others
        .set pqc_k, pqc_k + pqc_run
    .endr
    add.w r1, r1, #(pqc_depth + 3) / 4 * 4
    ldr.w r12, [sp]
    ldr.w lr, [sp, #4]
    pqc_each_sum str.w
    add r0, r12
    cmp r1, lr
    bne 1b
    add sp, #8
    pop {r4-r11, pc}

    .irp name, register, with_two, add, load, two, each_row, address, loads, add_last, add_others, each_sum
        .purgem pqc_\name
    .endr
    )asm" ::"i"(Words),
            "i"(Depth), "i"(Words <= 2 ? 4 : (Words == 3 ? 2 : 1)), "i"(W == Write::Add));
}

// The selectors of one row fill whole words. One word more than all rows need is read.
constexpr std::size_t selector_words(std::size_t depth) { return ceil_div(depth, 4); }

inline constexpr std::uint32_t high_nibbles = 0xf0f0f0f0;

// `pairs` has a byte from each of four rows of a matrix. It gives selectors to two columns, `step` words apart.
PQC_INLINE void put_pairs(std::uint32_t* selectors, std::size_t step, std::uint32_t pairs) {
    selectors[0] = pairs << 4 & high_nibbles;
    selectors[step] = pairs & high_nibbles;
}

// The selectors for each column of a matrix, and for one more if their number is odd.
template <std::size_t Depth>
PQC_NOINLINE void select_columns(std::uint32_t* selectors, const std::uint8_t* in, std::size_t stride,
                                 std::size_t columns) {
    constexpr std::size_t step = selector_words(Depth);
    for (const std::uint8_t* const end = in + packed_bytes(columns); in != end; ++in, selectors += 2 * step) {
        std::uint32_t bytes[4 * step] = {};
        PQC_UNROLL(12)
        for (std::size_t k = 0; k < Depth; ++k) bytes[k] = in[k * stride];
        PQC_UNROLL(3)
        for (std::size_t i = 0; i < step; ++i) {
            put_pairs(selectors + i, step,
                      bytes[4 * i] | bytes[4 * i + 1] << 8 | bytes[4 * i + 2] << 16 | bytes[4 * i + 3] << 24);
        }
    }
}

// The same for BlockRows x BlockColumns blocks in block order. Up to one block more is read, and given selectors.
template <std::size_t Rank, std::size_t BlockRows, std::size_t BlockColumns>
PQC_NOINLINE void select_block_columns(std::uint32_t* selectors, const std::uint8_t* in, std::size_t first) {
    constexpr std::size_t step = selector_words(BlockRows * Rank);
    constexpr std::size_t length = BlockColumns * Rank * Rank;
    if constexpr (Rank == 2) {
        for (std::size_t j = 0; j < BlockColumns; j += 2, in += 4, selectors += 4 * step) {
            PQC_UNROLL(3)
            for (std::size_t i = 0; i < BlockRows; i += 2) {
                const auto upper = load_le<std::uint32_t>(in + i * length / 2);
                const auto lower = i + 1 < BlockRows ? load_le<std::uint32_t>(in + (i + 1) * length / 2) : 0;
                put_pairs(selectors + i / 2, step, pack_low_halves(upper, lower));
                put_pairs(selectors + 2 * step + i / 2, step, pack_high_halves(upper, lower));
            }
        }
    } else if constexpr (Rank == 4) {
        for (std::size_t j = 0; j < BlockColumns; ++j, in += 8, selectors += 4 * step) {
            PQC_UNROLL(3)
            for (std::size_t i = 0; i < BlockRows; ++i) {
                const auto upper = load_le<std::uint32_t>(in + i * length / 2);
                const auto lower = load_le<std::uint32_t>(in + i * length / 2 + 4);
                const std::uint32_t even = pack_low_halves(upper, lower);
                const std::uint32_t odd = pack_high_halves(upper, lower);
                const std::uint32_t difference = (even >> 8 ^ odd) & 0x00ff00ff;
                put_pairs(selectors + i, step, even ^ difference << 8);
                put_pairs(selectors + 2 * step + i, step, odd ^ difference);
            }
        }
    } else {
        // A row of a block at a time, from every second block, so that the shift stays the same.
        for (std::size_t k = 0; k < 2 * BlockRows * Rank; ++k) {
            const std::size_t row = k / 2;
            const std::size_t nibble = first + row / Rank * length + row % Rank * Rank + k % 2 * Rank * Rank;
            const std::uint8_t* source = in + nibble / 2;
            const std::size_t shift = nibble % 2 == 0 ? 4 : 0;
            std::uint8_t* out = reinterpret_cast<std::uint8_t*>(selectors + k % 2 * Rank * step) + row;
            PQC_UNROLL(2)
            for (std::size_t j = 0; j < (BlockColumns + 1) / 2; ++j, source += Rank * Rank, out += 8 * Rank * step) {
                const std::uint32_t word = load_le<std::uint32_t>(source) << shift;
                const std::uint32_t even = word & high_nibbles;
                const std::uint32_t odd = word >> 4 & high_nibbles;
                PQC_UNROLL(5)
                for (std::size_t z = 0; z < Rank; ++z) {
                    out[4 * z * step] = static_cast<std::uint8_t>((z % 2 == 0 ? even : odd) >> (z / 2 * 8));
                }
            }
        }
    }
}

}  // namespace pqc::detail::gf16::cortex_m4
