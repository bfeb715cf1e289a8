// The processor features that policies and kernels ask about.
#pragma once

#include <cstdint>

namespace pqc::detail::cpu {

enum class Feature : std::uint8_t {
    Avx2,  // with BMI1, BMI2, POPCNT, AES-NI and PCLMUL
    Vaes,
    Vpclmulqdq,
    Gfni,
    Avx512,     // F, CD, BW, DQ, VL, VBMI, VBMI2, BITALG and VPOPCNTDQ
    ArmCrypto,  // AES and PMULL
    ArmSha3,
    ArmDit,
};

using FeatureSet = std::uint32_t;

constexpr FeatureSet flag(Feature feature, bool present = true) {
    return present ? FeatureSet{1} << static_cast<unsigned>(feature) : 0;
}

}  // namespace pqc::detail::cpu
