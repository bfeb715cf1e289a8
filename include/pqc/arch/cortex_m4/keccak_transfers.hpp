// Moves words between bytes, at any alignment, and a bit-interleaved Keccak state. Compiled loops take a third longer.
// Each function does an odd word first, and then two at a time. The exchanges are those of Halves in keccak.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

// clang-format off
#define PQC_KECCAK_EXCHANGE                                        \
    ".syntax unified\n"                                            \
    ".macro pqc_exchange low, high, widths:vararg\n"               \
    "    .irp width, \\widths\n"                                   \
    "        eor r12, \\high, \\low, lsr #\\width\n"               \
    "        and r12, r12, #(0xffffffff / ((1 << \\width) + 1))\n" \
    "        eor \\high, \\high, r12\n"                            \
    "        eor \\low, \\low, r12, lsl #\\width\n"                \
    "    .endr\n"                                                  \
    ".endm\n"
// clang-format on

namespace pqc::detail::keccak::cortex_m4 {

[[gnu::naked, gnu::noinline, gnu::no_stack_protector, gnu::no_instrument_function]] inline void add_words(
    std::uint64_t* /*words*/, const std::uint8_t* /*in*/, std::size_t /*count*/) {
    __asm__(PQC_KECCAK_EXCHANGE R"(
    .macro pqc_add_word low, high, state_low, state_high
        pkhbt lr, \low, \high, lsl #16
        pkhtb \high, \high, \low, asr #16
        pqc_exchange lr, \high, 8, 4, 2, 1
        eor \state_low, \state_low, lr
        eor \state_high, \state_high, \high
    .endm
    lsrs r2, r2, #1
    push {r4-r10, lr}
    bcc 1f
    .p2align 2
    ldr.w r4, [r1, #4]
    ldr.w r3, [r1], #8
    ldr.n r5, [r0]
    ldr.n r6, [r0, #4]
    pqc_add_word r3, r4, r5, r6
    str.w r6, [r0, #4]
    str.w r5, [r0], #8
1:  beq 3f
    .p2align 2
2:  ldr.w r4, [r1, #4]
    ldr.w r5, [r1, #8]
    ldr.w r6, [r1, #12]
    ldr.w r3, [r1], #16
    ldr.w r7, [r0]
    ldr.w r8, [r0, #4]
    ldr.w r9, [r0, #8]
    ldr.w r10, [r0, #12]
    pqc_add_word r3, r4, r7, r8
    pqc_add_word r5, r6, r9, r10
    str.w r8, [r0, #4]
    str.w r9, [r0, #8]
    str.w r10, [r0, #12]
    str.w r7, [r0], #16
    subs r2, #1
    bne 2b
3:  pop {r4-r10, pc}
    .purgem pqc_add_word
    .purgem pqc_exchange
)");
}

[[gnu::naked, gnu::noinline, gnu::no_stack_protector, gnu::no_instrument_function]] inline void read_words(
    const std::uint64_t* /*words*/, std::uint8_t* /*out*/, std::size_t /*count*/) {
    __asm__(PQC_KECCAK_EXCHANGE R"(
    @ Leaves the low half of the value in r12, and stores the high half.
    .macro pqc_read_word low, high, offset
        pqc_exchange \low, \high, 1, 2, 4, 8
        pkhbt r12, \low, \high, lsl #16
        pkhtb \high, \high, \low, asr #16
        str.w \high, [r1, #\offset + 4]
    .endm
    push {r4-r6, lr}
    lsrs r2, r2, #1
    bcc 1f
    ldm r0!, {r3, r4}
    pqc_read_word r3, r4, 0
    str.w r12, [r1], #8
1:  beq 3f
2:  ldm r0!, {r3-r6}
    pqc_read_word r5, r6, 8
    str.w r12, [r1, #8]
    pqc_read_word r3, r4, 0
    str.w r12, [r1], #16
    subs r2, #1
    bne 2b
3:  pop {r4-r6, pc}
    .purgem pqc_read_word
    .purgem pqc_exchange
)");
}

}  // namespace pqc::detail::keccak::cortex_m4

#undef PQC_KECCAK_EXCHANGE
