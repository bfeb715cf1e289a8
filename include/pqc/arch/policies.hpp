// The policies. Every name exists on every target; `available()` tells whether this build and processor can run it.
#pragma once

#include <string_view>

#include <pqc/arch/cpu.hpp>
#include <pqc/core/config.hpp>

namespace pqc::arch {

struct Portable {
    static constexpr std::string_view name = "Portable";
    static bool available() { return true; }
};

struct Simd {
    static constexpr std::string_view name = "Simd";
    static bool available() { return PQC_ARCH_SIMD != 0; }
};

struct Avx2 {
    static constexpr std::string_view name = "Avx2";
    static bool available() { return detail::cpu::has(detail::cpu::Feature::Avx2); }
};

struct Avx512 {
    static constexpr std::string_view name = "Avx512";
    static bool available() {
        using detail::cpu::Feature;
        using detail::cpu::has;
        return Avx2::available() && has(Feature::Avx512) && has(Feature::Gfni) && has(Feature::Vaes) &&
               has(Feature::Vpclmulqdq);
    }
};

struct Armv8 {
    static constexpr std::string_view name = "Armv8";
    static bool available() { return detail::cpu::has(detail::cpu::Feature::ArmCrypto); }
};

struct Armv8Sha3 {
    static constexpr std::string_view name = "Armv8Sha3";
    static bool available() { return Armv8::available() && detail::cpu::has(detail::cpu::Feature::ArmSha3); }
};

struct CortexM4 {
    static constexpr std::string_view name = "CortexM4";
    static bool available() { return PQC_ARCH_CORTEX_M4 != 0; }
};

// Indexes RAM by secrets, so it is safe only where that RAM has no cache. Auto never picks it.
struct CortexM4Sram {
    static constexpr std::string_view name = "CortexM4Sram";
    static bool available() { return CortexM4::available(); }
};

struct Auto {
    static constexpr std::string_view name = "Auto";
    static bool available() { return true; }
};

}  // namespace pqc::arch

namespace pqc::detail {

template <class Policy>
struct ParentOf {
    using Type = arch::Portable;
};
template <>
struct ParentOf<arch::Avx512> {
    using Type = arch::Avx2;
};
template <>
struct ParentOf<arch::Armv8Sha3> {
    using Type = arch::Armv8;
};
template <>
struct ParentOf<arch::CortexM4Sram> {
    using Type = arch::CortexM4;
};

// The policy whose kernels this one inherits where it has none of its own.
template <class Policy>
using Parent = typename ParentOf<Policy>::Type;

}  // namespace pqc::detail
