// What a policy provides for permutations: making them by sorting, and applying them to vectors.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/contracts/fq.hpp>
#include <pqc/arch/policies.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

namespace permutation {

// The images p[0..N-1], then N, N + 1, ... as padding. p acts on a vector x by (p.x)[p[j]] = x[j].
template <std::size_t N>
using Images = std::array<std::uint8_t, fq::padded(N)>;

// A permutation in the form that the policy applies fastest: the images of its inverse if `inverse_routes`, otherwise
// its own. Vector units gather, while a sorting network scatters. Only the former need to write the padding.
template <std::size_t N>
using Route = Images<N>;

template <std::size_t N>
inline constexpr Images<N> identity = [] {
    Images<N> images{};
    for (std::size_t j = 0; j < images.size(); ++j) images[j] = static_cast<std::uint8_t>(j);
    return images;
}();

template <std::size_t N>
PQC_INLINE void set_padding(Images<N>& images) {
    PQC_UNROLL(16)
    for (std::size_t j = N; j != sizeof images; ++j) images[j] = static_cast<std::uint8_t>(j);
}

// One permutation to make. `keys` holds N little-endian 16-bit words at any alignment, and is readable for padded(N).
template <std::size_t N>
struct SortJob {
    const std::uint8_t* keys;
    Route<N>* route;
};

}  // namespace permutation

// Sorting keys gives the permutation p in which p[r] is the index of the r-th smallest key. If two keys tie, p is
// unspecified. Every kernel is constant-time but the `_public` twins, which give the same results.
template <class K, std::uint32_t Q = 1021, std::size_t N = 79>
concept PermutationContract =
    requires(permutation::Images<N>& out, const permutation::Images<N>& p, const std::uint8_t* keys,
             std::span<const permutation::SortJob<N>> jobs, std::uint32_t* scratch, const permutation::Route<N>* routes,
             fq::Row<N>& state, std::span<fq::Row<N>> rows, std::span<const fq::Row<N>> addends) {
        // How many sorts run side by side, and how many permutations a caller should have in flight (a power of two).
        requires K::sort_lanes >= 1 && K::sort_lanes <= 32 && K::batch >= K::sort_lanes;
        { K::inverse_routes } -> std::convertible_to<bool>;

        // Runs 1 to `sort_lanes` jobs. Bit i of the result is set if job i has a tie; the bits past the last job are
        // unspecified. `scratch` has `scratch_words` words, is aligned to 64 bytes, and is wiped by the caller.
        { K::template scratch_words<N> } -> std::convertible_to<std::size_t>;
        { K::template sort<N>(jobs, scratch) } -> std::same_as<std::uint32_t>;
        { K::template sort_public<N>(jobs, scratch) } -> std::same_as<std::uint32_t>;

        // rows[i] += routes[i] . rows[i - 1] for each i in turn, where `state` stands before the first row.
        K::template walk<Q, N>(rows, state, routes);
        K::template walk_public<Q, N>(rows, state, routes);

        // state = routes[i] . state + addends[i] and out = routes[i] . out, for each i in turn.
        K::template fold<Q, N>(state, out, routes, addends);

        // On single permutations; `out` overlaps no input. `sort_one` returns 1 after a tie, otherwise 0.
        { K::template sort_one<N>(out, keys) } -> std::same_as<std::uint32_t>;
        K::template invert<N>(out, p);
        K::template compose<N>(out, p, p);  // out[j] = first[second[j]]
    };

template <class Policy>
struct PermutationKernels : PermutationKernels<Parent<Policy>> {};

}  // namespace pqc::detail
