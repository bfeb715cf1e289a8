// The cyclic product on the Cortex-M4 without secret addresses: Horner's rule over the gaps of the support (see
// portable/gaps.hpp), at about twelve cycles a word for each gap.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/cyclic.hpp>
#include <pqc/arch/cortex_m4/barrel_shift.hpp>
#include <pqc/arch/portable/gaps.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

template <>
struct CyclicKernels<arch::CortexM4> {
private:
    static constexpr std::size_t grid_words = 32;
    static constexpr std::size_t lead = grid_words + 4;  // The rotation's reach, and a row that may be spoilt.

    template <std::size_t N>
    static constexpr std::size_t length = round_up(gf2::Words<N>::count, 4);

public:
    static constexpr bool paired = false;

    template <std::size_t N, std::size_t W>
    using Multiplier = gf2::Gaps<N, W, grid_words>;

    template <std::size_t N, std::size_t Count>
    struct Scratch {
        std::array<std::uint32_t, lead + length<N>> sum;
    };

    template <std::size_t N, std::size_t W>
    static void prepare(Multiplier<N, W>& multiplier, const std::uint16_t* support) {
        multiplier.assign(support);
    }

    // The product's place holds the aligned factor until the end.
    template <std::size_t N, std::size_t W, std::size_t Count>
    PQC_NOINLINE static void multiply(std::uint8_t* product, const std::uint8_t* factor,
                                      const Multiplier<N, W>& multiplier, Scratch<N, Count>& scratch) {
        using Element = gf2::Words<N>;
        std::uint32_t* const sum = scratch.sum.data() + lead;
        Element::load(sum, factor);
        Element::store(product, sum);
        for (std::size_t i = multiplier.sizes.size(); i-- > 0;) {
            // With the top bits copied before the sum, a shift is a rotation.
            gf2::cortex_m4::copy_lead<Element::top_bits>(sum - grid_words, sum + Element::count - 1 - grid_words);
            gf2::cortex_m4::delay_coarsely<(grid_words + length<N>) / 4>(sum - grid_words, multiplier.sizes[i]);
            gf2::cortex_m4::delay_finely_and_add<round_up(Element::count, 2)>(sum, product, multiplier.sizes[i]);
        }
        Element::template add_grid<grid_words>(sum, product);
        Element::store(product, sum);
    }
};

}  // namespace pqc::detail
