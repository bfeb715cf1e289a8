// Time, and two ways to express it in cycles.
#pragma once

#include <chrono>

namespace pqc::bench {

inline double now_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Time that this thread has run. Reading it is a system call, so it suits only long intervals.
double thread_seconds();

/// The core's clock at this moment, estimated from a chain of dependent one-cycle instructions. Takes about 30 us.
/// Hardware cycle counters would be exact, but virtual machines and macOS do not offer them to a plain process.
double core_hertz();

/// How many times slower than at its best so far the core runs a loop that fills its ports: near 1, or up to 2 while
/// another hardware thread, perhaps of another virtual machine, shares the core. Takes about 10 us.
double contention();

/// The constant rate of x86's time-stamp counter, which ignores turbo and throttling; zero on other processors.
double time_stamp_hertz();

}  // namespace pqc::bench
