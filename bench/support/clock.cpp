#include "bench/support/clock.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <ctime>
#include <limits>

#include <pqc/core/config.hpp>

namespace pqc::bench {

double thread_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

double core_hertz() {
    constexpr int trials = 5;
    constexpr int blocks = 256;
    constexpr int pairs = 32;
    double shortest = std::numeric_limits<double>::max();
    for (int trial = 0; trial < trials; ++trial) {
        std::uintptr_t value = 1;
        std::uintptr_t operand = 3;
        const double start = now_seconds();
        for (int block = 0; block < blocks; ++block) {
            // The operand stays in a register because some cores fold chains of constant additions while renaming.
            PQC_UNROLL(32)
            for (int pair = 0; pair < pairs; ++pair) {
                value += operand;
                asm volatile("" : "+r"(value), "+r"(operand));
                value ^= operand;
                asm volatile("" : "+r"(value), "+r"(operand));
            }
        }
        shortest = std::min(shortest, now_seconds() - start);
    }
    return 2.0 * blocks * pairs / shortest;
}

double contention() {
    static std::array<volatile std::uint8_t, 256> from;
    static std::array<volatile std::uint8_t, 256> to;
    static double best = std::numeric_limits<double>::max();
    double shortest = std::numeric_limits<double>::max();
    for (int trial = 0; trial < 3; ++trial) {
        const double start = now_seconds();
        for (int pass = 0; pass < 32; ++pass) {
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < from.size(); ++i) to[from[i]] = static_cast<std::uint8_t>(i);
        }
        shortest = std::min(shortest, now_seconds() - start);
    }
    best = std::min(best, shortest);
    return shortest / best;
}

double time_stamp_hertz() {
#if defined(__x86_64__)
    static const double hertz = [] {
        const double start = now_seconds();
        const std::uint64_t first = __builtin_ia32_rdtsc();
        double elapsed = 0;
        while (elapsed < 0.02) elapsed = now_seconds() - start;
        return static_cast<double>(__builtin_ia32_rdtsc() - first) / elapsed;
    }();
    return hertz;
#else
    return 0;
#endif
}

}  // namespace pqc::bench
