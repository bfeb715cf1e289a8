// The GF(256) kernels of every policy that this target has.
#pragma once

#include <pqc/arch/contracts/gf256.hpp>
#include <pqc/arch/portable/gf256.hpp>
#include <pqc/core/config.hpp>

#if PQC_ARCH_X86
#include <pqc/arch/x86/avx2/gf256.hpp>
#endif
#if PQC_ARCH_ARMV8
#include <pqc/arch/armv8/gf256.hpp>
#endif
