// The cyclic product by shift-and-add, at about four cycles a word for each position.
//
// A position chooses where in the scratch its rotation starts. THAT ADDRESS IS SECRET, so the scratch must lie in RAM
// without a cache. The accesses are aligned whatever the position, and the factor is never read in place.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/cyclic.hpp>
#include <pqc/arch/portable/gaps.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

namespace gf2::cortex_m4 {

// clang-format off

// Adds to `sum` two windows of `Count` words of `bits`, which start at the given bits. `umaal` shifts each stream, as
// in barrel_shift.hpp.
//
// r0 the sum less a word, r1-r2 the windows, r3-r6 data, r7 the end, r8-r9 carries, r10-r11 masks.
template <std::size_t Count>
    requires(Count % 2 == 0)
[[gnu::naked, gnu::noinline, gnu::no_stack_protector, gnu::no_instrument_function]]
void add_two_windows(std::uint8_t* /*sum*/, std::uint32_t /*first*/, std::uint32_t /*second*/,
                     const std::uint32_t* /*bits*/) {
    __asm__(R"(
        .macro pqc_open window, carry, mask
        and     r4, \window, #31
        lsrs    \window, \window, #5
        add     \window, r3, \window, lsl #2
        mov     \mask, #-1
        lsr     \mask, \mask, r4
        ldr     \carry, [\window], #4
        lsr     \carry, \carry, r4
        .endm
        .macro pqc_step new, done
        ldr     r3, [r1, #4 * .Lword]
        ldr     r4, [r2, #4 * .Lword]
        ldr     \new, [r0, #4 * .Lword + 4]
        str     \done, [r0, #4 * .Lword]
        .if .Lword == %c[skip]
    2:
        .endif
        umaal   r3, r8, r3, r10
        umaal   r4, r9, r4, r11
        eors    \new, r3
        eors    \new, r4
        .set    .Lword, .Lword + 1
        .endm

        push    {r4-r11, lr}
        pqc_open r1, r8, r10
        pqc_open r2, r9, r11
        ldr     r3, [r1]
        ldr     r4, [r2]
        ldr     r5, [r0]
        movw    r7, #%c[bytes] - 4
        add     r7, r0
        subs    r0, #4 * %c[skip] + 4
        subs    r1, #4 * %c[skip]
        subs    r2, #4 * %c[skip]
        b       2f
    1:  .set    .Lword, 0
        .rept   %c[unroll] / 2
        pqc_step r5, r6
        pqc_step r6, r5
        .endr
        adds    r1, #4 * %c[unroll]
        adds    r2, #4 * %c[unroll]
        adds    r0, #4 * %c[unroll]
        cmp     r0, r7
        bne     1b
        str     r6, [r0]
        pop     {r4-r11, pc}
        .purgem pqc_step
        .purgem pqc_open
    )" : : [bytes] "i"(4 * Count), [unroll] "i"(30), [skip] "i"(round_up(Count, 30) - Count));
}

// clang-format on

}  // namespace gf2::cortex_m4

template <>
struct CyclicKernels<arch::CortexM4Sram> {
    static constexpr bool paired = false;

    template <std::size_t N, std::size_t W>
    struct Multiplier {
        std::array<std::uint16_t, W> starts;  // The bit of the doubled factor at which each rotation starts.
    };

    template <std::size_t N, std::size_t Count>
    struct Scratch {
        std::array<std::uint32_t, 2 * gf2::Words<N>::count + 2> doubled;
    };

    template <std::size_t N, std::size_t W>
    static void prepare(Multiplier<N, W>& multiplier, const std::uint16_t* support) {
        for (std::size_t i = 0; i < W; ++i) multiplier.starts[i] = static_cast<std::uint16_t>(N - support[i]);
    }

    template <std::size_t N, std::size_t W, std::size_t Count>
    PQC_NOINLINE static void multiply(std::uint8_t* product, const std::uint8_t* factor,
                                      const Multiplier<N, W>& multiplier, Scratch<N, Count>& scratch) {
        using Element = gf2::Words<N>;
        std::uint32_t* const doubled = scratch.doubled.data();
        load_twice<N>(doubled, factor);
        start_sum<Element::count, W % 2 != 0>(product, doubled, multiplier.starts[0]);
        for (std::size_t i = W % 2; i < W; i += 2) {
            gf2::cortex_m4::add_two_windows<round_up(Element::count, 2)>(product, multiplier.starts[i],
                                                                         multiplier.starts[i + 1], doubled);
        }
        std::uint8_t* const top = product + 4 * (Element::count - 1);
        store_le(top, load_le<std::uint32_t>(top) & Element::top_mask);
        std::fill(top + 4, product + gf2::stored_bytes(N), std::uint8_t{0});
    }

private:
    // factor + factor X^N, and zeros.
    template <std::size_t N>
    static void load_twice(std::uint32_t* doubled, const std::uint8_t* factor) {
        using Element = gf2::Words<N>;
        constexpr std::size_t last = Element::count - 1;
        const std::uint32_t top = Element::load_top(factor);
        std::uint32_t carry = top;
        PQC_UNROLL(4)
        for (std::size_t i = 0; i < last; ++i) {
            const auto word = load_le<std::uint32_t>(factor + 4 * i);
            doubled[i] = word;
            doubled[last + i] = carry | (word << Element::top_bits);
            carry = word >> (32 - Element::top_bits);
        }
        doubled[2 * last] = carry | (top << Element::top_bits);
        doubled[2 * last + 1] = top >> (32 - Element::top_bits);
        doubled[2 * last + 2] = doubled[2 * last + 3] = 0;
    }

    // With an odd weight the sum starts as the first window, and otherwise as zero.
    template <std::size_t Count, bool Odd>
    static void start_sum(std::uint8_t* sum, const std::uint32_t* doubled, std::uint32_t start) {
        const std::uint32_t* const window = doubled + start / 32;
        const std::uint32_t zero = opaque(std::uint32_t{0});  // Keeps the loop from becoming a bytewise memset.
        std::uint32_t low = window[0];
        PQC_UNROLL(4)
        for (std::size_t i = 0; i < Count; ++i) {
            const std::uint32_t high = window[i + 1];
            store_le(sum + 4 * i, Odd ? (low >> (start % 32)) | (high << 1 << (31 - start % 32)) : zero);
            low = high;
        }
    }
};

}  // namespace pqc::detail
