// Reads an x86 processor's features from CPUID.
#pragma once

#include <cpuid.h>

#include <pqc/arch/features.hpp>

namespace pqc::detail::cpu {

// The register sets that the operating system saves on a task switch.
inline unsigned saved_registers() {
    unsigned low = 0;
    unsigned high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}

inline FeatureSet detect() {
    const auto all = [](unsigned word, unsigned wanted) { return (word & wanted) == wanted; };
    constexpr unsigned ymm_state = 0x06;
    constexpr unsigned zmm_state = 0xe6;

    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    if (__get_cpuid(1, &a, &b, &c, &d) == 0) return 0;
    if (!all(c, bit_OSXSAVE | bit_AVX | bit_AES | bit_PCLMUL | bit_POPCNT)) return 0;
    const unsigned saved = saved_registers();
    if (!all(saved, ymm_state) || __get_cpuid_count(7, 0, &a, &b, &c, &d) == 0) return 0;

    const bool avx512 = all(saved, zmm_state) &&
                        all(b, bit_AVX512F | bit_AVX512CD | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL) &&
                        all(c, bit_AVX512VBMI | bit_AVX512VBMI2 | bit_AVX512BITALG | bit_AVX512VPOPCNTDQ);
    return flag(Feature::Avx2, all(b, bit_AVX2 | bit_BMI | bit_BMI2)) | flag(Feature::Vaes, all(c, bit_VAES)) |
           flag(Feature::Vpclmulqdq, all(c, bit_VPCLMULQDQ)) | flag(Feature::Gfni, all(c, bit_GFNI)) |
           flag(Feature::Avx512, avx512);
}

}  // namespace pqc::detail::cpu
