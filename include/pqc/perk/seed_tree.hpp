// The seed trees of a group of rounds, grown level by level in one array.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/core/config.hpp>
#include <pqc/perk/hash_lanes.hpp>
#include <pqc/perk/layout.hpp>

namespace pqc::detail::perk {

// Where the ancestor of a leaf stands on a level, if `round` is counted from the start of the group.
template <class S>
constexpr std::size_t ancestor(std::size_t round, std::size_t leaf, std::size_t level) {
    return (round * S::parties + leaf) >> (S::depth - level);
}

// The nodes of a round to expand: the ancestors of some consecutive leaves, or all others.
struct Branches {
    std::uint8_t first_leaf;
    std::uint8_t last_leaf;
    bool others;
};

// Node j of a level makes nodes 2j and 2j + 1 of the next. `branches` has an entry for each round; null means all.
template <class S>
PQC_NOINLINE void grow_level(HashLanes<S>& lanes, typename S::Seed* nodes, std::size_t rounds, std::size_t level,
                             const Branches* branches) {
    using Shape = HashShape<typename S::Hash, 1 + S::seed_bytes + 1, 1, S::digest_bytes / 8>;
    const std::size_t last = (std::size_t{1} << level) - 1;
    const auto wanted = [&](std::size_t j) {
        if (!branches) return true;
        const auto [first_leaf, last_leaf, others] = branches[j >> level];
        return (ancestor<S>(0, first_leaf, level) <= (j & last) && (j & last) <= ancestor<S>(0, last_leaf, level)) !=
               others;
    };
    lanes.template hash<Shape>(rounds << level, wanted, [&](std::size_t j, auto input) {
        input.set(last + (j & last), nodes[j], Domain::Tree);
        return reinterpret_cast<std::uint8_t*>(nodes + 2 * j);
    });
}

}  // namespace pqc::detail::perk
