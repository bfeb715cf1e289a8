// What the Cortex-M4's GF(16) routines share.
#pragma once

#include <cstdint>

#include <pqc/core/config.hpp>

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

namespace pqc::detail::gf16::cortex_m4 {

// The low halves of both words, or their high halves. GCC does not find these instructions itself.
PQC_INLINE std::uint32_t pack_low_halves(std::uint32_t a, std::uint32_t b) {
    std::uint32_t packed;
    __asm__("pkhbt %0, %1, %2, lsl #16" : "=r"(packed) : "r"(a), "r"(b));
    return packed;
}

PQC_INLINE std::uint32_t pack_high_halves(std::uint32_t a, std::uint32_t b) {
    std::uint32_t packed;
    __asm__("pkhtb %0, %2, %1, asr #16" : "=r"(packed) : "r"(a), "r"(b));
    return packed;
}

}  // namespace pqc::detail::gf16::cortex_m4
