// What the Cortex-M4's GF(16) routines share.
#pragma once

#define PQC_GF16_ROUTINE [[gnu::naked, gnu::noinline, gnu::no_stack_protector, gnu::no_instrument_function]] inline

// Defines pqc_times_x, the portable `times_x`. `ones` holds the low bit of each nibble, and `carries` is overwritten.
#define PQC_GF16_TIMES_X                                \
    ".syntax unified\n"                                 \
    ".macro pqc_times_x out, in, carries, ones\n"       \
    "    and \\carries, \\ones, \\in, lsr #3\n"         \
    "    eor \\out, \\in, \\carries, lsl #3\n"          \
    "    add \\carries, \\carries, \\carries, lsl #1\n" \
    "    eor \\out, \\carries, \\out, lsl #1\n"         \
    ".endm\n"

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
