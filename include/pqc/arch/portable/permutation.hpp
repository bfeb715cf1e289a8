// Permutations on any processor: a sorting network for secrets, and indexing for public values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/contracts/permutation.hpp>
#include <pqc/arch/portable/permutation_indexed.hpp>
#include <pqc/arch/portable/permutation_network.hpp>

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
    static constexpr auto walk = ChainByNetwork<Cells, Q, N>::walk;
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto fold = ChainByNetwork<Cells, Q, N>::fold;

    template <std::size_t N>
    static constexpr auto sort_public = indexed::sort<N>;
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto walk_public = indexed::walk<Q, N>;
};

}  // namespace permutation::portable

template <>
struct PermutationKernels<arch::Portable> : permutation::portable::Kernels<permutation::portable::IntegerCells> {};

}  // namespace pqc::detail
