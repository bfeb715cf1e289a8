// The seed trees of a group of rounds, grown level by level in one array.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/perk/hash_lanes.hpp>
#include <pqc/perk/layout.hpp>

namespace pqc::detail::perk {

// Where the ancestor of a leaf stands on a level, if `round` is counted from the start of the group.
template <class S>
constexpr std::size_t ancestor(std::size_t round, std::size_t leaf, std::size_t level) {
    return (round * S::parties + leaf) >> (S::depth - level);
}

// Turns `rounds` roots into rounds * parties leaves. Node j of a level makes nodes 2j and 2j + 1 of the next, if
// `wanted(level, j)`. The hook `reached(level)` can read or replace the nodes of levels 1 to `depth`.
template <class S, class Wanted, class Reached>
void grow_trees(HashLanes<S>& lanes, typename S::Seed* nodes, std::size_t rounds, const Wanted& wanted,
                const Reached& reached) {
    using Shape = HashShape<typename S::Hash, 1 + S::seed_bytes + 1, 1, S::digest_bytes / 8>;
    for (std::size_t level = 0; level < S::depth; ++level) {
        const std::size_t last = (std::size_t{1} << level) - 1;
        lanes.template hash<Shape>(
            rounds << level, [&](std::size_t j) { return wanted(level, j); },
            [&](std::size_t j, auto input) {
                input.set(last + (j & last), nodes[j], Domain::Tree);
                return reinterpret_cast<std::uint8_t*>(nodes + 2 * j);
            });
        reached(level + 1);
    }
}

}  // namespace pqc::detail::perk
