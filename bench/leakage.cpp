// Looks for timing that depends on secrets, on the real processor, as dudect does: it times two classes of input, in
// pairs of random order, and reports Student's t. Beyond about 4.5 the classes differ. Each "control" leaks a few
// hundred cycles on purpose: a run that misses it shows nothing.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/support/clock.hpp"
#include "bench/support/policies.hpp"
#include "properties/trial.hpp"

namespace pqc::bench {
namespace {

// Student's t for a mean of zero, with each difference clamped to the limit.
double paired_t(const std::vector<double>& differences, double limit) {
    double count = 0, mean = 0, squares = 0;
    for (const double difference : differences) {
        const double clamped = std::clamp(difference, -limit, limit);
        const double step = clamped - mean;
        mean += step / ++count;
        squares += step * (clamped - mean);
    }
    return squares == 0 ? 0 : std::abs(mean) / std::sqrt(squares / (count - 1) / count);
}

// Interrupts make long tails that hide small differences, so the test is repeated with the tails clamped.
double largest_t(std::vector<double> differences) {
    std::ranges::sort(differences, {}, [](double difference) { return std::abs(difference); });
    double largest = 0;
    for (const std::size_t percent : {10U, 50U, 100U}) {
        const double limit = std::abs(differences[(differences.size() - 1) * percent / 100]);
        largest = std::max(largest, paired_t(differences, limit));
    }
    return largest;
}

// Decapsulation: one key, and valid ciphertexts against altered ones. Signing: one key against fresh ones, with fresh
// coins in both classes, since the number of retries is public. Both classes do the same work before the clock starts.
class Experiment {
public:
    Experiment(const test::Algorithm& algorithm, bool control) : a_(algorithm), control_(control) {}

    bool random_class() { return source_.below(std::size_t{2}) != 0; }

    // Returns nothing if an operation failed.
    std::optional<double> seconds(bool second_class) {
        const std::uint64_t mask = 0 - std::uint64_t{second_class};
        const bool kem = a_.kind == test::Kind::Kem;
        bool done = kem ? static_cast<bool>(trial_.send(a_, source_))
                        : a_.keygen(trial_.public_key, trial_.secret_key, test::SeededRng(source_.next() & mask)) &&
                              a_.prepare_secret(key_, trial_.secret_key);
        trial_.output[source_.below(trial_.output.size())] ^= static_cast<std::uint8_t>(mask & 1);

        const double start = now_seconds();
        done = done && (kem ? a_.decaps(trial_.secret, trial_.secret_key, trial_.output)
                            : a_.sign_prepared(trial_.output, key_, trial_.message, source_));
        for (std::uint64_t spin = control_ ? 300 & mask : 0; spin != 0; --spin) benchmark::ClobberMemory();
        const double elapsed = now_seconds() - start;
        return done ? std::optional(elapsed) : std::nullopt;
    }

private:
    const test::Algorithm& a_;
    bool control_;
    test::Trial trial_{a_, 1};
    test::SeededRng source_{2};
    test::PreparedKey key_;
};

// A shared machine's speed drifts by far more than any leak, and the drift cancels within a pair.
void compare_classes(benchmark::State& state, const test::Algorithm& a, bool control) {
    Experiment experiment(a, control);
    std::vector<double> differences;
    for ([[maybe_unused]] const auto iteration : state) {
        double difference = 0, total = 0;
        const bool first = experiment.random_class();
        for (const bool second_class : {first, !first}) {
            const std::optional<double> elapsed = experiment.seconds(second_class);
            if (!elapsed) {
                state.SkipWithError("the operation failed");
                return;
            }
            difference += second_class ? *elapsed : -*elapsed;
            total += *elapsed;
        }
        differences.push_back(difference);
        state.SetIterationTime(total / 2);
    }
    state.counters["t"] = largest_t(differences);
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
