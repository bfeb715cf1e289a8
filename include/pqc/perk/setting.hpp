// A parameter set joined with a policy: the types, kernels and batch sizes that every step shares.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <pqc/arch/fq.hpp>
#include <pqc/arch/permutation.hpp>
#include <pqc/math/fq_vector.hpp>
#include <pqc/math/permutation.hpp>
#include <pqc/perk/layout.hpp>
#include <pqc/symmetric/sponge.hpp>

namespace pqc::detail::perk {

template <class Params, class Arch>
struct Setting : Layout<Params> {
    using Policy = Arch;
    using Fq = FqKernels<Policy>;
    using Permutations = PermutationKernels<Policy>;
    static_assert(FqContract<Fq, q, Params::n> && PermutationContract<Permutations, q, Params::n>);

    using Hash = Sponge<200 - 4 * Params::seed_bytes, keccak::sha3_suffix, Policy>;
    using Xof = std::conditional_t<Params::seed_bytes == 16, Shake128<Policy>, Shake256<Policy>>;

    using Seed = std::array<std::uint8_t, Params::seed_bytes>;
    using Digest = std::array<std::uint8_t, 2 * Params::seed_bytes>;
    using Vector = math::FqVector<q, Params::n>;
    using Syndrome = math::FqVector<q, Params::m>;
    using Permutation = math::Permutation<Params::n>;
    using Row = fq::Row<Params::n>;
    using Route = permutation::Route<Params::n>;

    // Parties are taken a batch at a time, and trees a group of rounds at a time. A batch is a whole group where
    // rounds are small, and part of a single round otherwise. A run is what a batch holds of one round.
    static constexpr std::size_t batch = Permutations::batch;
    static constexpr std::size_t run = std::min(batch, Params::parties);
    static constexpr std::size_t group_parties = std::max(batch, Params::parties);
    static constexpr std::size_t group_rounds = group_parties / Params::parties;
};

// Consecutive rounds, or consecutive parties. Parties are numbered through all rounds: round * parties + i.
struct Range {
    std::size_t first;
    std::size_t count;
};

// Cuts 0..total-1 into ranges of `size`, the last of which may be shorter.
template <class Action>
void for_each_range(std::size_t total, std::size_t size, const Action& action) {
    for (std::size_t first = 0; first < total; first += size) action(Range{first, std::min(size, total - first)});
}

}  // namespace pqc::detail::perk
