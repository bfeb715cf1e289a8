#include <benchmark/benchmark.h>

#include <vector>

namespace {

// `cycles` is computed as an inverted rate, which the stock reporter would print with the unit of seconds.
class Reporter : public benchmark::ConsoleReporter {
public:
    Reporter() : ConsoleReporter(OO_Tabular) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        std::vector<Run> shown = runs;
        for (Run& run : shown) {
            const auto cycles = run.counters.find("cycles");
            if (cycles != run.counters.end()) cycles->second.flags = benchmark::Counter::kDefaults;
        }
        ConsoleReporter::ReportRuns(shown);
    }
};

}  // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    benchmark::AddCustomContext("cycles", "core cycles, estimated from the time and a chain of one-cycle instructions");
    Reporter reporter;
    const auto matched = benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
    return matched == 0 ? 1 : 0;
}
