// The cyclic product on PCLMULQDQ, or on VPCLMULQDQ where present, with two products in the two lanes.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/cyclic.hpp>
#include <pqc/arch/cpu.hpp>
#include <pqc/arch/vector/clmul_plan.hpp>
#include <pqc/arch/x86/avx2/clmul_vectors.hpp>
#include <pqc/arch/x86/avx2/support.hpp>
#include <pqc/arch/x86/target.hpp>

PQC_BEGIN_AVX2
namespace pqc::detail::clmul::pclmul {
#include <pqc/arch/vector/clmul_plan.inc>
}  // namespace pqc::detail::clmul::pclmul
PQC_END_TARGET

PQC_BEGIN_AVX2_VAES
namespace pqc::detail::clmul::vpclmul {
#include <pqc/arch/vector/clmul_plan.inc>
}  // namespace pqc::detail::clmul::vpclmul
PQC_END_TARGET

namespace pqc::detail {

template <>
struct CyclicKernels<arch::Avx2> {
    static constexpr bool paired = true;

    template <std::size_t N, std::size_t W>
    using Multiplier = clmul::Multiplier<N>;
    template <std::size_t N, std::size_t Count>
    using Scratch = clmul::Scratch<N, Count, 2>;

    template <std::size_t N, std::size_t W>
    static void prepare(Multiplier<N, W>& multiplier, const std::uint16_t* support) {
        multiplier.template assign<SupportKernels<arch::Avx2>>(support, W);
    }

    template <std::size_t N, std::size_t W, std::size_t Count>
    static void multiply(std::uint8_t* product, const std::uint8_t* factor, const Multiplier<N, W>& multiplier,
                         Scratch<N, Count>& scratch) {
        const auto run = has_wide_multiplier() ? Wide<N>::multiply : Narrow<N>::multiply;
        run(product, factor, multiplier.bytes.data(), scratch.bytes.data());
    }

    template <std::size_t N, std::size_t W>
    static void multiply_pair(std::uint8_t* first_product, std::uint8_t* second_product, const std::uint8_t* first,
                              const std::uint8_t* second, const Multiplier<N, W>& multiplier, Scratch<N, 2>& scratch) {
        const auto run = has_wide_multiplier() ? Wide<N>::multiply_pair : Narrow<N>::multiply_pair;
        run(first_product, second_product, first, second, multiplier.bytes.data(), scratch.bytes.data());
    }

private:
    template <std::size_t N>
    using Narrow = clmul::pclmul::Cyclic<N, clmul::Xmm, clmul::Ymm, clmul::Ymm>;
    template <std::size_t N>
    using Wide = clmul::vpclmul::Cyclic<N, clmul::Xmm, clmul::MultiplyingYmm, clmul::MultiplyingYmm>;

    static bool has_wide_multiplier() { return cpu::has(cpu::Feature::Vpclmulqdq) && cpu::has(cpu::Feature::Vaes); }
};

}  // namespace pqc::detail
