// Permutations on any processor: a sorting network for secrets, and indexing for public values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/contracts/permutation.hpp>
#include <pqc/arch/portable/permutation_indexed.hpp>
#include <pqc/arch/portable/permutation_network.hpp>

// Flat loops are nearly twice as fast where the compiler may use a vector unit, and slower where it may not.
#if defined(__GNUC__) && \
    (defined(__SSE2__) || defined(__ARM_NEON) || defined(__wasm_simd128__) || defined(__riscv_vector))
#include <pqc/arch/portable/permutation_layers.hpp>
namespace pqc::detail::permutation::portable {
using BestCells = LayeredCells;
}
#else
namespace pqc::detail::permutation::portable {
using BestCells = IntegerCells;
}
#endif

namespace pqc::detail {

namespace permutation::portable {

template <class Cells>
struct Kernels : SingleByNetwork<Cells> {
    static constexpr std::size_t sort_lanes = 1;
    static constexpr std::size_t batch = 4;
    static constexpr bool inverse_routes = false;

    template <std::size_t N>
    static constexpr std::size_t scratch_words = 0;

    template <std::size_t N>
    static std::uint32_t sort(std::span<const SortJob<N>> jobs, std::uint32_t* /*scratch*/) {
        return SingleByNetwork<Cells>::template sort_one<N>(*jobs[0].route, jobs[0].keys);
    }

    template <std::uint32_t Q, std::size_t N>
    static void walk(std::span<fq::Row<N>> rows, const fq::Row<N>& start, const Route<N>* routes) {
        ChainByNetwork<Cells, Q, N>::walk(rows, start, routes);
    }

    template <std::uint32_t Q, std::size_t N>
    static void fold(fq::Row<N>& state, Images<N>& tags, const Route<N>* routes, std::span<const fq::Row<N>> addends) {
        ChainByNetwork<Cells, Q, N>::fold(state, tags, routes, addends);
    }

    template <std::size_t N>
    static std::uint32_t sort_public(std::span<const SortJob<N>> jobs, std::uint32_t* /*scratch*/) {
        std::uint32_t ties = 0;
        for (std::size_t i = 0; i < jobs.size(); ++i)
            ties |= indexed::bucket_sort<N>(*jobs[i].route, jobs[i].keys) << i;
        return ties;
    }

    template <std::uint32_t Q, std::size_t N>
    static void walk_public(std::span<fq::Row<N>> rows, const fq::Row<N>& start, const Route<N>* routes) {
        indexed::walk<Q, N>(rows, start, routes);
    }
};

}  // namespace permutation::portable

template <>
struct PermutationKernels<arch::Portable> : permutation::portable::Kernels<permutation::portable::BestCells> {};

}  // namespace pqc::detail
