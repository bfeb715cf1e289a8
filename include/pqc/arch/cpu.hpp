// The running processor's features, detected once.
#pragma once

#include <initializer_list>

#include <pqc/arch/features.hpp>
#include <pqc/core/config.hpp>

#if PQC_ARCH_X86
#include <pqc/arch/x86/detect.hpp>
#elif PQC_ARCH_ARMV8
#include <pqc/arch/armv8/detect.hpp>
#endif

namespace pqc::detail::cpu {

#if PQC_ARCH_X86 || PQC_ARCH_ARMV8

// The library's only mutable global. Threads that race on first use all store the same value.
inline FeatureSet cached_features = 0;

inline void set_features(FeatureSet features) { __atomic_store_n(&cached_features, features, __ATOMIC_RELAXED); }

PQC_NOINLINE inline FeatureSet detect_and_cache() {
    constexpr FeatureSet detected = FeatureSet{1} << 31;
    const FeatureSet features = detect() | detected;
    set_features(features);
    return features;
}

inline FeatureSet features() {
    const FeatureSet cached = __atomic_load_n(&cached_features, __ATOMIC_RELAXED);
    return cached != 0 ? cached : detect_and_cache();
}

#else

inline void set_features(FeatureSet /*features*/) {}
inline FeatureSet features() { return 0; }

#endif

inline bool has(Feature feature) { return (features() & flag(feature)) != 0; }

// Hides features for a while, so that tests and benchmarks reach the slower paths. Use it from one thread, and do not
// carry a prepared key across its ends: the key's layout may depend on the features.
class ScopedDisable {
public:
    explicit ScopedDisable(FeatureSet hidden) : before_(features()) { set_features(before_ & ~hidden); }
    ScopedDisable(std::initializer_list<Feature> hidden) : before_(features()) {
        for (const Feature feature : hidden) set_features(features() & ~flag(feature));
    }
    ScopedDisable(const ScopedDisable&) = delete;
    ScopedDisable& operator=(const ScopedDisable&) = delete;
    ~ScopedDisable() { set_features(before_); }

private:
    FeatureSet before_;
};

}  // namespace pqc::detail::cpu
