// GF(16) on AArch64. With the SHA3 instructions, one EOR3 adds two products.
#pragma once

#include <pqc/arch/armv8/gf16_multiples.hpp>
#include <pqc/arch/armv8/gf16_neon.hpp>
#include <pqc/arch/armv8/target.hpp>
#include <pqc/arch/contracts/gf16.hpp>

PQC_BEGIN_ARMV8_SHA3
namespace pqc::detail::gf16::neon_sha3 {

#include <pqc/arch/vector/gf16_shuffle.inc>

}  // namespace pqc::detail::gf16::neon_sha3
PQC_END_TARGET

namespace pqc::detail {

template <>
struct Gf16Kernels<arch::Armv8> : gf16::neon::Kernels {};

template <>
struct Gf16Kernels<arch::Armv8Sha3>
    : gf16::neon::WithSmallMatrices<gf16::neon_sha3::WithMultiples<gf16::neon_sha3::ShuffleKernels>> {};

}  // namespace pqc::detail
