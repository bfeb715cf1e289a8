#include "bench/suite/race.hpp"

#include <algorithm>

#include "bench/support/clock.hpp"

namespace pqc::bench {
namespace {

constexpr std::size_t fewest_rounds = 9;
constexpr double turn_seconds = 200e-6;
constexpr double long_call_seconds = 3e-3;  // beside this, cold caches do not show

double time_call(const Runner& runner, double (*clock)()) {
    const double start = clock();
    runner.run();
    return clock() - start;
}

double time_turn(const Runner& runner, double warm_up_seconds) {
    runner.renew();
    const double first = time_call(runner, thread_seconds);
    if (first > long_call_seconds) return first;

    // On a busy machine most long calls are interrupted, which would count against the slower runner.
    const auto clock = first > 2 * turn_seconds ? thread_seconds : now_seconds;
    for (double spent = first; spent < warm_up_seconds;) spent += time_call(runner, clock);

    Series calls;
    for (double spent = 0; spent < turn_seconds; spent += calls.back()) calls.push_back(time_call(runner, clock));
    return median(calls);
}

}  // namespace

Timings race(const std::vector<Runner>& runners, const Budget& budget) {
    Timings timings{std::vector<Series>(runners.size()), {}};
    const double end = now_seconds() + budget.seconds;
    while (timings.cycles.size() < fewest_rounds || now_seconds() < end) {
        for (std::size_t i = 0; i < runners.size(); ++i) {
            const double seconds = time_turn(runners[i], budget.warm_up_seconds);
            timings.seconds[i].push_back(seconds);
            if (i == 0) timings.cycles.push_back(seconds * core_hertz());
        }
    }
    return timings;
}

double quantile(Series values, double fraction) {
    const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(fraction * static_cast<double>(values.size()));
    std::nth_element(values.begin(), chosen, values.end());
    return *chosen;
}

double paired_ratio(const Series& numerators, const Series& denominators) {
    Series ratios(numerators.size());
    std::transform(numerators.begin(), numerators.end(), denominators.begin(), ratios.begin(), std::divides{});
    return median(ratios);
}

Timings race_and_report(benchmark::State& state, const std::vector<Runner>& runners, const Budget& budget) {
    Timings timings;
    while (state.KeepRunning()) {
        timings = race(runners, budget);
        const double seconds = median(timings.seconds.front());
        state.SetIterationTime(seconds);
        state.counters["cycles"] = median(timings.cycles);
        state.counters["rounds"] = static_cast<double>(timings.cycles.size());
        if (time_stamp_hertz() != 0) state.counters["ticks"] = seconds * time_stamp_hertz();
    }
    return timings;
}

}  // namespace pqc::bench
