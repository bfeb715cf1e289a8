// The AES kernels of every policy that this target has.
#pragma once

#include <pqc/arch/contracts/aes.hpp>
#include <pqc/arch/portable/aes.hpp>
#include <pqc/core/config.hpp>

#if PQC_ARCH_X86
#include <pqc/arch/x86/avx2/aes.hpp>
#include <pqc/arch/x86/avx512/aes.hpp>
#elif PQC_ARCH_ARMV8
#include <pqc/arch/armv8/aes.hpp>
#elif PQC_ARCH_CORTEX_M4
#include <pqc/arch/cortex_m4/aes.hpp>
#endif
