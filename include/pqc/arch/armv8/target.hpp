// The AArch64 target regions. Each lists no more than arch/armv8/detect.hpp tests for.
#pragma once

#include <arm_neon.h>

#include <pqc/arch/target.hpp>

#if defined(__clang__)
#define PQC_BEGIN_ARMV8 PQC_BEGIN_TARGET("aes")
#define PQC_BEGIN_ARMV8_SHA3 PQC_BEGIN_TARGET("aes,sha3")
#else
#define PQC_BEGIN_ARMV8 PQC_BEGIN_TARGET("+crypto")
// GCC 12 offers the SHA3 intrinsics from ARMv8.2 on, which every processor that has them implements.
#define PQC_BEGIN_ARMV8_SHA3 PQC_BEGIN_TARGET("arch=armv8.2-a+crypto+sha3")
#endif
