// What the processor contributes to handling secrets: `SecretTimingMode`, held during every secret operation, and
// `wipe_large`, the fastest way to erase kilobytes.
#pragma once

#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/core/wipe.hpp>

#if PQC_ARCH_ARMV8
#include <pqc/arch/armv8/timing_mode.hpp>
#elif PQC_ARCH_CORTEX_M4
#include <pqc/arch/cortex_m4/wipe.hpp>
#endif

namespace pqc::detail {

#if !PQC_ARCH_ARMV8
struct SecretTimingMode {};
#endif

#if !PQC_ARCH_CORTEX_M4
inline void wipe_large(MutableBytes bytes) { wipe(bytes); }
#endif

}  // namespace pqc::detail
