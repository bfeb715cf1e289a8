// Looks for timing that depends on secrets, on the real processor, as dudect does: it times two classes of input in a
// random order, and reports Welch's t. Beyond about 4.5 the classes differ. Each "control" leaks a few hundred cycles
// on purpose, to show what the run could have seen.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "bench/support/clock.hpp"
#include "bench/support/policies.hpp"
#include "properties/trial.hpp"

namespace pqc::bench {
namespace {

using Times = std::array<std::vector<double>, 2>;

double welch_t(const Times& times, double longest) {
    double difference = 0;
    double variance = 0;
    for (const std::vector<double>& samples : times) {
        double count = 0, mean = 0, squares = 0;
        for (const double time : samples) {
            if (time > longest) continue;
            const double step = time - mean;
            mean += step / ++count;
            squares += step * (time - mean);
        }
        if (count < 2) return 0;
        difference = mean - difference;
        variance += squares / (count - 1) / count;
    }
    return std::abs(difference) / std::sqrt(variance);
}

// Interrupts make a long tail that hides small differences, so the test is repeated with the tail cut off.
double largest_t(const Times& times) {
    std::vector<double> all = times[0];
    all.insert(all.end(), times[1].begin(), times[1].end());
    std::ranges::sort(all);
    double largest = 0;
    for (const std::size_t percent : {50U, 90U, 100U}) {
        largest = std::max(largest, welch_t(times, all[(all.size() - 1) * percent / 100]));
    }
    return largest;
}

// Decapsulation: one key, and valid ciphertexts against altered ones. Signing: one key against fresh ones, with fresh
// coins in both classes, since the number of retries is public. Both classes do the same work before the clock starts.
void compare_classes(benchmark::State& state, const test::Algorithm& a, bool control) {
    test::Trial trial(a, 1);
    test::SeededRng source(2);
    test::PreparedKey key;
    Times times;
    for ([[maybe_unused]] const auto iteration : state) {
        const std::size_t odd = source.below(std::size_t{2});
        const std::uint64_t mask = 0 - std::uint64_t{odd};
        bool done = a.kind == test::Kind::Kem
                        ? static_cast<bool>(trial.send(a, source))
                        : a.keygen(trial.public_key, trial.secret_key, test::SeededRng(source.next() & mask)) &&
                              a.prepare_secret(key, trial.secret_key);
        trial.output[source.below(trial.output.size())] ^= static_cast<std::uint8_t>(odd);

        const double start = now_seconds();
        done = done && (a.kind == test::Kind::Kem ? a.decaps(trial.secret, trial.secret_key, trial.output)
                                                  : a.sign_prepared(trial.output, key, trial.message, source));
        for (std::uint64_t spin = control ? 300 & mask : 0; spin != 0; --spin) benchmark::ClobberMemory();
        const double elapsed = now_seconds() - start;

        if (!done) {
            state.SkipWithError("the operation failed");
            return;
        }
        times[odd].push_back(elapsed);
        state.SetIterationTime(elapsed);
    }
    state.counters["t"] = largest_t(times);
}

}  // namespace
}  // namespace pqc::bench

int main(int count, char** arguments) {
    using namespace pqc;
    benchmark::Initialize(&count, arguments);
    if (benchmark::ReportUnrecognizedArguments(count, arguments)) return 2;
    for (const test::Algorithm* a : test::registry()) {
        if (a->policy == "Auto") continue;
        const std::string name = std::string(a->name) + (a->kind == test::Kind::Kem ? "/decaps" : "/sign");
        for (const bench::Variant& variant : bench::variants_of(a->policy, a->available)) {
            for (const bool control : {false, true}) {
                const auto body = [a, control](benchmark::State& state) { bench::compare_classes(state, *a, control); };
                bench::register_variant(control ? name + "-control" : name, variant, body)->UseManualTime();
            }
        }
    }
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
