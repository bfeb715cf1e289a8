// Keccak on one state against lanes, and the two seed expanders.
#include <benchmark/benchmark.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/symmetric/aes_ctr.hpp>
#include <pqc/symmetric/shake_ctr.hpp>
#include <pqc/symmetric/sponge.hpp>
#include <pqc/symmetric/sponge_tasks.hpp>

#include "bench/support/policies.hpp"

namespace {

using namespace pqc::detail;

constexpr std::array<std::uint8_t, 16> seed{1, 2, 3};

// Every variant permutes eight states, so that the times compare.
template <class Policy, std::size_t L>
void permute_eight(benchmark::State& state) {
    alignas(64) std::array<std::uint64_t, keccak::state_words * L> words{};
    for (auto _ : state) {
        for (std::size_t done = 0; done < 8; done += L) KeccakKernels<Policy>::template permute<L>(words);
        benchmark::DoNotOptimize(words);
    }
}

// A long input is hashed and a long output is squeezed, 16 blocks each.
template <class Policy, bool Together>
void hash_and_squeeze(benchmark::State& state) {
    std::array<std::uint8_t, 16 * 136 - 1> in{};
    std::array<std::uint8_t, 16 * 136> out{};
    std::array<std::uint8_t, 32> digest{};
    for (auto _ : state) {
        benchmark::DoNotOptimize(in);
        Sha3_256<Policy> hash;
        Shake256<Policy> xof;
        SpongeTask hashing(hash, digest, in);
        SpongeTask squeezing(xof, out, seed);
        if constexpr (Together) run_together(hashing, squeezing);
        hashing.finish();
        squeezing.finish();
        benchmark::DoNotOptimize(digest);
        benchmark::DoNotOptimize(out);
    }
}

// 21 KiB from a new key: a whole number of batches for both expanders.
template <class Stream>
void expand(benchmark::State& state) {
    alignas(64) std::array<std::uint8_t, 128 * 168> out{};
    auto key = seed;
    for (auto _ : state) {
        benchmark::DoNotOptimize(key);
        Stream(key).generate(0, out);
        benchmark::DoNotOptimize(out);
    }
    state.SetBytesProcessed(static_cast<std::int64_t>(state.iterations()) * std::int64_t{out.size()});
}

template <class Policy>
constexpr std::size_t serial = KeccakKernels<Policy>::serial_lanes;
template <class Policy>
constexpr std::size_t widest = KeccakKernels<Policy>::lanes;

PQC_BENCHMARK_POLICIES("keccak/eight-states/one-by-one", permute_eight<Policy, 1>);
PQC_BENCHMARK_POLICIES("keccak/eight-states/serial-lanes", permute_eight<Policy, serial<Policy>>);
PQC_BENCHMARK_POLICIES("keccak/eight-states/all-lanes", permute_eight<Policy, widest<Policy>>);
PQC_BENCHMARK_POLICIES("keccak/two-sponges/one-by-one", hash_and_squeeze<Policy, false>);
PQC_BENCHMARK_POLICIES("keccak/two-sponges/together", hash_and_squeeze<Policy, true>);
PQC_BENCHMARK_POLICIES("shake128-ctr/21KiB", expand<Shake128Ctr<Policy>>);
PQC_BENCHMARK_POLICIES("aes128-ctr/21KiB", expand<Aes128Ctr<Policy>>);

}  // namespace
