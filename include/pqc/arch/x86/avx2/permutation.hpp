// Permutations with AVX2. Public values take the same constant-time path, which is also the fastest.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/portable/permutation.hpp>
#include <pqc/arch/x86/avx2/permutation_gather.hpp>
#include <pqc/arch/x86/avx2/permutation_sort.hpp>

namespace pqc::detail {

template <>
struct PermutationKernels<arch::Avx2> : PermutationKernels<arch::Portable> {
    static constexpr std::size_t sort_lanes = 16;
    static constexpr std::size_t batch = 256;
    static constexpr bool inverse_routes = true;

    template <std::size_t N>
    static constexpr std::size_t scratch_words = permutation::avx2::SixteenSorts<N>::scratch_words;
    template <std::size_t N>
    static constexpr auto sort = permutation::avx2::SixteenSorts<N>::run;
    template <std::size_t N>
    static constexpr auto sort_public = sort<N>;

    template <std::uint32_t Q, std::size_t N>
    static constexpr auto walk = permutation::avx2::walk<Q, N>;
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto walk_public = walk<Q, N>;
    template <std::uint32_t Q, std::size_t N>
    static constexpr auto fold = permutation::avx2::fold<Q, N>;

    template <std::size_t N>
    static constexpr auto sort_one = permutation::avx2::sort_one<N>;
    template <std::size_t N>
    static constexpr auto invert = permutation::avx2::invert<N>;
    template <std::size_t N>
    static constexpr auto compose = permutation::avx2::compose<N>;
};

}  // namespace pqc::detail
