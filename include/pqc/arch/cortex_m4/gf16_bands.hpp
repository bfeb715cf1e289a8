// Six rows of public blocks of rank 4 times secret rows of five words, with four look-ups for six elements.
//
// Table g has the 64 sums of row g of each block row, in a page for each word. One bit from each of six elements picks
// a sum, and Horner's rule joins the four bits. A selector is a byte that holds four times those six bits.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/barrier.hpp>
#include <pqc/arch/contracts/gf16_operands.hpp>
#include <pqc/arch/cortex_m4/gf16_macros.hpp>
#include <pqc/arch/cortex_m4/gf16_tables.hpp>
#include <pqc/arch/portable/gf16_layouts.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::gf16::cortex_m4 {

// Adds to one row of `out` for each block column. The selector for bit t and table g is byte 2 (g % 2) + Byte of word
// 8 (g / 2) + t, among the column's 16. Offsets reach only 16 pages, so the base moves up by four for the last table,
// and the tables are visited back and forth.
// Registers: r0-r3 and r8 the sums, r4-r7 and r9 what is loaded, r9 first its address, r10 the base, r11 a word of
// selectors, r12 the selectors, lr out.
template <std::size_t Byte>
PQC_GF16_ROUTINE void add_band_rows(std::uint8_t* /*out*/, const std::uint32_t* /*selectors*/,
                                    const std::uint32_t* /*tables*/, const SelectedRows* /*rows*/) {
    __asm__(PQC_GF16_TIMES_X R"asm(
    .macro pqc_each_word operation, base, offset, step, registers:vararg
        .set pqc_w, 0
        .irp word, \registers
            \operation \word, [\base, #\offset + \step * pqc_w]
            .set pqc_w, pqc_w + 1
        .endr
    .endm
    .macro pqc_add_low_words
        eors r0, r4
        eors r1, r5
        eors r2, r6
        eors r3, r7
    .endm
    @ Adds a sum from `table`, and finds the address in table `next` for bit `bit`.
    .macro pqc_look_up table, next, bit, first=0
        .set pqc_offset, 1280 * \table - pqc_moved
        .if \first
            pqc_each_word ldr.w, r9, pqc_offset, 256, r0, r1, r2, r3, r8
        .else
            pqc_each_word ldr.w, r9, pqc_offset, 256, r4, r5, r6, r7, r9
        .endif
        .if \bit < 0
            ldr r11, [r12, #76]
        .elseif \next == \table || \next / 2 != \table / 2
            ldr r11, [r12, #32 * (\next / 2) + 4 * \bit]
        .endif
        .if !\first
            eor r8, r9
        .endif
        .if \next == 3 && \table == 2
            add r10, r10, #1024
            .set pqc_moved, 1024
        .elseif \next == 0 && \table == 1
            sub r10, r10, #1024
            .set pqc_moved, 0
        .endif
        .if \bit >= 0
            uxtab r9, r10, r11, ror #(16 * (\next & 1) + 8 * %c0)
        .endif
        .if !\first
            pqc_add_low_words
        .endif
    .endm
    .macro pqc_double
        mov r5, #0x11111111
        .irp sum, r0, r1, r2, r3, r8
            pqc_times_x \sum, \sum, r4, r5
        .endr
    .endm
    .macro pqc_back_and_forth bit, first
        pqc_look_up 0, 1, \bit, \first
        pqc_look_up 1, 2, \bit
        pqc_look_up 2, 3, \bit
        pqc_look_up 3, 3, (\bit-1)
        pqc_double
        pqc_look_up 3, 2, (\bit-1)
        pqc_look_up 2, 1, (\bit-1)
        pqc_look_up 1, 0, (\bit-1)
        pqc_look_up 0, 0, (\bit-2)
    .endm

    push {r4-r11, lr}
    ldrd r4, r5, [r3]
    push {r4, r5}
    mov lr, r0
    mov r12, r1
    mov r10, r2
    ldr r11, [r1, #12]
    uxtab r9, r10, r11, ror #(8 * %c0)
    .set pqc_moved, 0
    .balign 4
1:  pqc_back_and_forth 3, 1
    pqc_double
    pqc_back_and_forth 1, 0
    pqc_each_word ldr.w, lr, 0, 4, r4, r5, r6, r7, r9
    eor r8, r9
    pqc_add_low_words
    uxtab r9, r10, r11, ror #(8 * %c0)
    add r12, r12, #64
    ldr.n r4, [sp]
    ldr.n r5, [sp, #4]
    pqc_each_word str.w, lr, 0, 4, r0, r1, r2, r3, r8
    add lr, r4
    cmp r12, r5
    bne 1b
    add sp, #8
    pop {r4-r11, pc}

    .irp name, times_x, each_word, add_low_words, look_up, double, back_and_forth
        .purgem pqc_\name
    .endr
    )asm" ::"i"(Byte));
}

template <std::size_t MaxBlockColumns>
class BandProducts {
public:
    static constexpr std::size_t rank = 4;
    static constexpr std::size_t block_rows = 6;
    static constexpr std::size_t words = 5;

    // out += blocks^T b.
    template <std::size_t BlockColumns>
    void add(View out, const std::uint8_t* blocks, ConstView b) {
        static_assert(BlockColumns <= MaxBlockColumns);
        select<BlockColumns>(blocks);
        for (std::size_t g = 0; g < rank; ++g) tabulate(tables_ + g * words * page_words, b.from(g).every(rank));
        for (std::size_t column = 0; column < rank; ++column) {
            const std::uint32_t* const first = selectors_ + 4 * (column % 2);
            const SelectedRows job{rank * out.stride, first + 16 * BlockColumns};
            (column < 2 ? add_band_rows<0> : add_band_rows<1>)(out.row(column), first, tables_, &job);
        }
    }

private:
    // Transposes the bits of each byte across the six block rows, with two rows of zeros for the factor of four.
    template <std::size_t BlockColumns>
    PQC_NOINLINE void select(const std::uint8_t* in) {
        for (std::uint32_t* out = selectors_; out != selectors_ + 16 * BlockColumns; out += 8, in += 4) {
            std::uint32_t tile[8] = {};
            PQC_UNROLL(6)
            for (std::size_t y = 0; y < block_rows; ++y)
                tile[2 + y] = load_le<std::uint32_t>(in + y * 8 * BlockColumns);
            exchange_across<1>(tile);
            exchange_across<2>(tile);
            exchange_across<4>(tile);
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < 8; ++i) out[i] = tile[i];
        }
    }

    template <unsigned Bits>
    PQC_INLINE static void exchange_across(std::uint32_t (&tile)[8]) {
        PQC_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) {
            if ((i & Bits) == 0) exchange<Bits>(tile[i], tile[i | Bits]);
        }
    }

    // In the order of a Gray code, each sum takes one XOR.
    PQC_NOINLINE static void tabulate(std::uint32_t* page, ConstView in) {
        for (std::size_t word = 0; word < words; ++word, page += page_words, in.data += 4) {
            std::uint32_t rows[block_rows];
            PQC_UNROLL(6)
            for (std::size_t y = 0; y < block_rows; ++y) rows[y] = load_le<std::uint32_t>(in.row(y));
            std::uint32_t sum = page[0] = 0;
            PQC_UNROLL(64)
            for (unsigned i = 1; i < page_words; ++i) page[i ^ i >> 1] = sum = opaque(sum ^ rows[std::countr_zero(i)]);
        }
    }

    std::uint32_t tables_[rank * words * page_words];
    // The first selector of one more column is read.
    std::uint32_t selectors_[16 * MaxBlockColumns + 8];
};

}  // namespace pqc::detail::gf16::cortex_m4
