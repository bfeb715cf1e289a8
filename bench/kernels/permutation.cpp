// Sorting one array against one in each lane, the chains that apply permutations, and the F_q kernels.
// Each iteration handles 32 arrays or matrix rows, so that policies can be compared.
#include <pqc/arch/fq.hpp>
#include <pqc/arch/permutation.hpp>

#include <benchmark/benchmark.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "bench/support/policies.hpp"
#include "support/seeded_rng.hpp"

namespace {

using namespace pqc::detail;

constexpr std::uint32_t q = 1021;
constexpr std::size_t arrays = 32;

template <class Policy, std::size_t N>
struct Inputs {
    using K = PermutationKernels<Policy>;

    std::array<std::array<std::uint8_t, 2 * N + 32 + fq::sample_overread_bytes>, arrays> words{};
    alignas(64) std::array<fq::Row<N>, arrays> rows{};
    std::array<permutation::Route<N>, arrays> routes{};
    std::array<permutation::SortJob<N>, arrays> jobs{};
    alignas(64) std::array<std::uint32_t, K::template scratch_words<N>> scratch{};
    fq::Row<N> state{};
    permutation::Images<N> tags = permutation::identity<N>;

    Inputs() {
        pqc::test::SeededRng rng;
        for (std::size_t i = 0; i < arrays; ++i) {
            do rng.fill(words[i]);
            while (K::template sort_one<N>(routes[i], words[i].data()) != 0);
            jobs[i] = {words[i].data(), &routes[i]};
        }
        sample();
    }

    void sort_singly() {
        for (const auto& job : jobs) benchmark::DoNotOptimize(K::template sort_one<N>(*job.route, job.keys));
    }

    void sort_in_lanes() {
        for (std::size_t i = 0; i < arrays; i += K::sort_lanes) {
            benchmark::DoNotOptimize(K::template sort<N>(std::span(jobs).subspan(i, K::sort_lanes), scratch.data()));
        }
    }

    void sort_public() {
        for (std::size_t i = 0; i < arrays; i += K::sort_lanes) {
            const auto batch = std::span(jobs).subspan(i, K::sort_lanes);
            benchmark::DoNotOptimize(K::template sort_public<N>(batch, scratch.data()));
        }
    }

    void walk() { K::template walk<q, N>(rows, state, routes.data()); }
    void fold() { K::template fold<q, N>(state, tags, routes.data(), rows); }

    void sample() {
        for (std::size_t i = 0; i < arrays; ++i) {
            benchmark::DoNotOptimize(FqKernels<Policy>::template sample<q, N>(rows[i], {words[i].data(), 2 * N + 32}));
        }
    }

    void multiply() {
        std::array<std::uint16_t, arrays> products;
        FqKernels<Policy>::template multiply<q, N>(products.data(), rows, rows[0]);
        benchmark::DoNotOptimize(products);
    }
};

template <class In, void (In::*Kernel)()>
void run(benchmark::State& state) {
    In inputs;
    benchmark::DoNotOptimize(inputs);
    for ([[maybe_unused]] auto _ : state) {
        (inputs.*Kernel)();
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * std::int64_t{arrays});
}

#define PQC_BENCHMARK_KERNEL(family, kernel, n) \
    PQC_BENCHMARK_POLICIES(family "/" #kernel "/" #n, run<Inputs<Policy, n>, &Inputs<Policy, n>::kernel>)

PQC_BENCHMARK_KERNEL("permutation", sort_singly, 79);
PQC_BENCHMARK_KERNEL("permutation", sort_in_lanes, 79);
PQC_BENCHMARK_KERNEL("permutation", sort_public, 79);
PQC_BENCHMARK_KERNEL("permutation", walk, 79);
PQC_BENCHMARK_KERNEL("permutation", fold, 79);
PQC_BENCHMARK_KERNEL("permutation", sort_singly, 146);
PQC_BENCHMARK_KERNEL("permutation", sort_in_lanes, 146);
PQC_BENCHMARK_KERNEL("permutation", walk, 146);
PQC_BENCHMARK_KERNEL("fq", sample, 79);
PQC_BENCHMARK_KERNEL("fq", multiply, 79);

}  // namespace
