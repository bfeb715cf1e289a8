// Permutations on the Cortex-M4: by sorting networks, or by indexing where the user has chosen that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/cortex_m4/permutation_network.hpp>
#include <pqc/arch/portable/permutation.hpp>
#include <pqc/arch/portable/permutation_indexed.hpp>
#include <pqc/arch/portable/permutation_network.hpp>

namespace pqc::detail {

template <>
struct PermutationKernels<arch::CortexM4> : permutation::portable::Kernels<permutation::cortex_m4::IntegerCells> {
    static constexpr std::size_t sort_lanes = 2;

    template <std::size_t N>
    static constexpr std::size_t scratch_words = permutation::cortex_m4::pair_scratch_words<N>;
    template <std::size_t N>
    static constexpr auto sort = permutation::cortex_m4::sort_pair<N>;

    template <std::uint32_t Q, std::size_t N>
    static constexpr auto walk = permutation::cortex_m4::Chain<Q, N>::walk;
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto fold = permutation::cortex_m4::Chain<Q, N>::fold;
};

// Every table that these kernels index is in RAM. Sorting stays with the network, which beats a radix sort.
template <>
struct PermutationKernels<arch::CortexM4Sram> : PermutationKernels<arch::CortexM4> {
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto walk = permutation::indexed::walk<Q, N>;
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto fold = permutation::indexed::fold<Q, N>;

    template <std::size_t N>
    static constexpr auto invert = permutation::indexed::invert<N>;
    template <std::size_t N>
    static constexpr auto compose = permutation::indexed::compose<N>;
};

}  // namespace pqc::detail
