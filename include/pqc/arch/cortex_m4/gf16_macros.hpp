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
