// Permutations on any processor: a sorting network for secrets, and indexing for public values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/contracts/permutation.hpp>
#include <pqc/arch/portable/permutation_indexed.hpp>
#include <pqc/arch/portable/permutation_network.hpp>

namespace pqc::detail {

template <>
struct PermutationKernels<arch::Portable> : permutation::portable::ByNetwork<permutation::portable::IntegerCells> {
    static constexpr std::size_t sort_lanes = 1;
    static constexpr std::size_t batch = 4;
    static constexpr bool inverse_routes = false;

    template <std::size_t N>
    static constexpr std::size_t scratch_words = 0;

    template <std::size_t N>
    static std::uint32_t sort(std::span<const permutation::SortJob<N>> jobs, std::uint32_t* /*scratch*/) {
        return sort_one<N>(*jobs[0].route, jobs[0].keys);
    }

    template <std::size_t N>
    static std::uint32_t sort_public(std::span<const permutation::SortJob<N>> jobs, std::uint32_t* /*scratch*/) {
        std::uint32_t ties = 0;
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            ties |= permutation::indexed::radix_sort<N>(*jobs[i].route, jobs[i].keys) << i;
        }
        return ties;
    }

    template <std::uint32_t Q, std::size_t N>
    static void walk_public(std::span<fq::Row<N>> rows, const fq::Row<N>& start, const permutation::Route<N>* routes) {
        permutation::indexed::walk<Q, N>(rows, start, routes);
    }
};

}  // namespace pqc::detail
