#include "bench/suite/console.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "bench/suite/algorithms.hpp"

namespace pqc::bench {
namespace {

void print_counter(const benchmark::UserCounters& counters, const char* name, int width, int decimals) {
    if (const auto found = counters.find(name); found != counters.end()) {
        std::printf(" %*.*f", width, decimals, found->second.value);
    } else {
        std::printf(" %*s", width, "");
    }
}

}  // namespace

bool Console::ReportContext(const Context& context) {
    PrintBasicContext(&GetErrorStream(), context);
    std::printf("%-52s %10s %11s %11s %5s %10s %7s\n", "median of one call", "us", "cycles", "ticks", "keys", "peer us",
                "ratio");
    return true;
}

void Console::ReportRuns(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
        if (run.run_type == Run::RT_Iteration) print(run);
    }
    std::fflush(stdout);
}

void Console::print(const Run& run) {
    const std::string& name = run.run_name.function_name;
    std::printf("%-52s", name.c_str());
    if (const auto unit = run.counters.find("unit_ns"); unit != run.counters.end()) {
        std::printf(" %10.4g ns each\n", unit->second.value);
        return;
    }
    if (run.counters.contains("cycles")) {
        std::printf(" %10.2f", run.GetAdjustedRealTime());
        print_counter(run.counters, "cycles", 11, 0);
        print_counter(run.counters, "ticks", 11, 0);
        print_counter(run.counters, "rounds", 5, 0);
        print_counter(run.counters, "peer_us", 10, 2);
        print_counter(run.counters, "ratio", 7, 2);
    }
    const auto disturbed = run.counters.find("disturbed");
    const bool warn = disturbed != run.counters.end() && disturbed->second.value != 0;
    std::printf("  %s%s\n", run.report_label.c_str(), warn ? "; disturbed" : "");

    if (const auto ratio = run.counters.find("ratio"); ratio != run.counters.end()) {
        ratios_[{std::string(family_of(name)), name.substr(name.rfind('/') + 1)}].push_back(ratio->second.value);
    }
}

void Console::Finalize() {
    if (ratios_.empty()) return;
    std::printf("\nTimes as fast as the better peer (Portable: as the reference code)\n");
    std::printf("%-10s %-12s %14s %8s %11s\n", "scheme", "policy", "geometric mean", "lowest", "operations");
    for (const auto& [key, ratios] : ratios_) {
        double logarithms = 0;
        for (const double ratio : ratios) logarithms += std::log(ratio);
        std::printf("%-10s %-12s %14.2f %8.2f %11zu\n", key.first.c_str(), key.second.c_str(),
                    std::exp(logarithms / static_cast<double>(ratios.size())), std::ranges::min(ratios), ratios.size());
    }
}

}  // namespace pqc::bench
