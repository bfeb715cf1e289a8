// AES-128 in counter mode on the Cortex-M4, by table look-up: for public keys only.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/barrier.hpp>
#include <pqc/arch/contracts/aes.hpp>
#include <pqc/arch/portable/aes.hpp>
#include <pqc/core/bytes.hpp>

namespace pqc::detail {

namespace aes::cortex_m4 {

// The table is copied to RAM, because flash has wait states that its small data cache cannot hide. It is the one for
// row 2, whose low bytes are the S-box.
struct Schedule {
    RoundKeys keys;
    std::array<std::uint32_t, 256> table;
};

// The blocks to write, all in one run.
struct Job {
    Columns second_state;
    std::uint32_t first_column;
    std::uint32_t key_byte;  // The one that meets the low byte of the counter.
    std::uint32_t low_byte;
    std::uint8_t* out;
    std::uint8_t* end;
};
static_assert(offsetof(Schedule, table) == 176 && sizeof(Job) == 36);

// Equals the inner loop of the portable `generate`, and fits the 1 KB instruction cache of an STM32F407.
// Registers: r0-r3 and r4-r7 the state in turn, r8-r11 look-ups, r12 the table, lr the round key. Every opcode is
// 32 bits wide, since loads pipeline only while they are aligned.
[[gnu::naked, gnu::noinline, gnu::no_stack_protector, gnu::no_instrument_function]] inline void write_blocks(
    const std::uint32_t* /*table*/, const Job* /*job*/) {
    __asm__(R"(
    .syntax unified
    .macro pqc_look_up last, indices:vararg
        .irp index, \indices
            .if \last
                ldrb.w \index, [r12, \index, lsl #2]
            .else
                ldr.w \index, [r12, \index, lsl #2]
            .endif
        .endr
    .endm
    .macro pqc_add last, column, value, row
        .if \last
            eor.w \column, \column, \value, lsl #(8 * \row)
        .elseif \row == 2
            eor.w \column, \column, \value
        .else
            eor.w \column, \column, \value, ror #((48 - 8 * \row) & 31)
        .endif
    .endm
    .macro pqc_split column, row0, row1, row2
        uxtb.w \row0, \column
        ubfx \row1, \column, #8, #8
        ubfx \row2, \column, #16, #8
        lsr.w \column, \column, #24
    .endm
    .macro pqc_add_column last, row0, row1, row2, row3, to0, to1, to2, to3
        pqc_add \last, \to0, \row0, 0
        pqc_add \last, \to1, \row1, 1
        pqc_add \last, \to2, \row2, 2
        pqc_add \last, \to3, \row3, 3
    .endm
    @ From the columns s to the columns n, in three runs of loads.
    .macro pqc_round last, key, s0, s1, s2, s3, n0, n1, n2, n3
        pqc_split \s0, r8, r9, r10
        pqc_look_up \last, r8, r9, r10, \s0
        ldr \n0, [lr, #\key]
        ldr \n1, [lr, #\key + 4]
        ldr \n2, [lr, #\key + 8]
        ldr \n3, [lr, #\key + 12]
        pqc_add_column \last, r8, r9, r10, \s0, \n0, \n3, \n2, \n1
        pqc_split \s1, r8, r9, r10
        uxtb.w r11, \s2
        ubfx \s0, \s2, #8, #8
        pqc_look_up \last, r8, r9, r10, \s1, r11, \s0
        pqc_add_column \last, r8, r9, r10, \s1, \n1, \n0, \n3, \n2
        pqc_add \last, \n2, r11, 0
        pqc_add \last, \n1, \s0, 1
        pqc_split \s3, r8, r9, r10
        ubfx r11, \s2, #16, #8
        lsr.w \s2, \s2, #24
        pqc_look_up \last, r8, r9, r10, \s3, r11, \s2
        .if \last
            ldr.w \s0, [sp, #28]
            ldr.w \s1, [sp, #32]
        .endif
        pqc_add_column \last, r8, r9, r10, \s3, \n3, \n2, \n1, \n0
        pqc_add \last, \n0, r11, 2
        pqc_add \last, \n3, \s2, 3
    .endm

    push {r4-r11, lr}
    mov r12, r0
    ldm r1, {r0-r8}
    push {r0-r8}
    .p2align 2
1:  @ Rounds 1 and 2, from the job's first_column (r4), key_byte (r5) and low_byte (r6).
    eor.w r5, r5, r6
    add.w r6, r6, #1
    ldr.w r5, [r12, r5, lsl #2]
    str.w r6, [sp, #24]
    pqc_add 0, r4, r5, 3
    pqc_split r4, r8, r9, r10
    pqc_look_up 0, r8, r9, r10, r4
    ldr.w r0, [sp]
    ldr.w r1, [sp, #4]
    ldr.w r2, [sp, #8]
    ldr.w r3, [sp, #12]
    pqc_add_column 0, r8, r9, r10, r4, r0, r3, r2, r1
    sub.w lr, r12, #96
2:  @ Rounds 3 to 8. The keys end where the table starts, and lr runs 32 bytes ahead.
    pqc_round 0, -32, r0, r1, r2, r3, r4, r5, r6, r7
    pqc_round 0, -16, r4, r5, r6, r7, r0, r1, r2, r3
    add.w lr, lr, #32
    cmp.w lr, r12
    bne.w 2b
    pqc_round 0, -32, r0, r1, r2, r3, r4, r5, r6, r7
    pqc_round 1, -16, r4, r5, r6, r7, r0, r1, r2, r3
    str.w r1, [r4, #4]
    str.w r2, [r4, #8]
    str.w r3, [r4, #12]
    str.w r0, [r4], #16
    str.w r4, [sp, #28]
    cmp.w r4, r5
    ldr.w r4, [sp, #16]
    ldr.w r5, [sp, #20]
    ldr.w r6, [sp, #24]
    bne.w 1b
    add sp, #36
    pop {r4-r11, pc}

    .irp name, look_up, add, split, add_column, round
        .purgem pqc_\name
    .endr
)");
}

}  // namespace aes::cortex_m4

template <>
struct AesKernels<arch::CortexM4> {
    static constexpr std::size_t batch_blocks = 1;
    using Schedule = aes::cortex_m4::Schedule;

    static void expand(Schedule& schedule, In<16> key, In<12> nonce) {
        aes::expand_key(schedule.keys, key, nonce);
        // Opaque, or this becomes a memcpy that may copy single bytes.
        PQC_UNROLL(4)
        for (std::size_t i = 0; i < schedule.table.size(); ++i) schedule.table[i] = opaque(aes::round_table<2>[i]);
    }

    PQC_NOINLINE static void generate(const Schedule& schedule, std::uint32_t counter, MutableBytes out) {
        while (!out.empty()) {
            const std::uint32_t low_byte = counter % aes::run_blocks;
            const std::size_t size = std::min<std::size_t>(out.size(), (aes::run_blocks - low_byte) * aes::block_bytes);
            const auto run = aes::TableRounds<false>::start_run(schedule.keys, counter);
            const aes::cortex_m4::Job job{run.second_state, run.first_column, schedule.keys[0][3] >> 24,
                                          low_byte,         out.data(),       out.data() + size};
            aes::cortex_m4::write_blocks(schedule.table.data(), &job);
            counter += aes::run_blocks - low_byte;
            out = out.subspan(size);
        }
    }
};

}  // namespace pqc::detail
