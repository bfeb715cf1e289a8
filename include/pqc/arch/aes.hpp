// The AES kernels of every policy that this target has.
#pragma once

#include <pqc/arch/contracts/aes.hpp>
#include <pqc/arch/portable/aes.hpp>
#include <pqc/core/config.hpp>

#if PQC_ARCH_X86
#include <pqc/arch/x86/avx2/aes.hpp>
#include <pqc/arch/x86/avx512/aes.hpp>
#endif
