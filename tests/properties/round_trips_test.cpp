// Many seeded round trips, in which every policy must make the same bytes and accept them. Rare seeds are what break
// one back end alone. The environment variable PQC_ROUND_TRIPS sets their number for each scheme.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "for_every.hpp"
#include "support/built_policies.hpp"

namespace pqc::test {
namespace {

void expect_agreement(std::string_view name, std::uint64_t seed) {
    const auto policies = under_each_policy(name);
    const Trial expected(*policies.front(), seed);
    for (const Algorithm* algorithm : policies) {
        CAPTURE(name, algorithm->policy, seed);
        const auto variants = feature_variants(algorithm->policy);
        const detail::cpu::ScopedDisable disabled(variants[seed % variants.size()].hidden);
        const Trial trial = algorithm == policies.front() ? expected : Trial(*algorithm, seed);
        REQUIRE((trial.completed && trial == expected));
        REQUIRE(trial.accepted_by(*algorithm));
    }
}

TEST_CASE("seeded round trips agree across policies") {
    const char* const setting = std::getenv("PQC_ROUND_TRIPS");
    const std::uint64_t trips = setting != nullptr ? std::stoul(setting) : 50;
    std::uint64_t made = 0;
    for (const std::string_view scheme : {"hqc", "snova", "perk"}) {
        const auto algorithms = runnable_algorithms(scheme, "Auto");
        for (std::uint64_t seed = 0; seed < trips && !algorithms.empty(); ++seed, ++made) {
            // PERK's first set takes a hundredth of the time of its last, so it gets most of the trips.
            const bool first = scheme == "perk" && seed % 19 != 0;
            expect_agreement(algorithms[first ? 0 : SeededRng(seed).below(algorithms.size())]->name, seed);
        }
    }
    CHECK(made >= trips);
}

}  // namespace
}  // namespace pqc::test
