// GF(16) on AVX2: 64 multiplications and additions for each byte shuffle.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/vector/gf16_shuffle_constants.hpp>
#include <pqc/arch/x86/avx2/gf16_small.hpp>
#include <pqc/arch/x86/avx2/gf16_vector.hpp>
#include <pqc/arch/x86/target.hpp>

PQC_BEGIN_AVX2
namespace pqc::detail::gf16::avx2 {
#include <pqc/arch/vector/gf16_shuffle.inc>
}  // namespace pqc::detail::gf16::avx2
PQC_END_TARGET

namespace pqc::detail {

// A kernel that an optional feature speeds up is overridden here, to test `cpu::has` and else call the base's.
template <>
struct Gf16Kernels<arch::Avx2> : gf16::avx2::ShuffleKernels {
    template <std::size_t Rank>
    static void matrix_add(std::uint8_t* out, const std::uint8_t* a, const std::uint8_t* b) {
        gf16::avx2::add_small<Rank>(out, a, b);
    }

    template <std::size_t Rank>
    static void matrix_multiply(std::uint8_t* out, const std::uint8_t* a, const std::uint8_t* b) {
        gf16::avx2::multiply_small<Rank>(out, a, b);
    }
};

}  // namespace pqc::detail
