// Random supports of sparse binary vectors.
#pragma once

#include <pqc/arch/contracts/support.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "support/seeded_rng.hpp"

namespace pqc::test {

/// `count` distinct positions in [low, high), then arbitrary values up to a support's capacity.
inline std::vector<std::uint16_t> random_support(SeededRng& rng, std::size_t count, std::size_t low, std::size_t high) {
    std::vector<std::uint16_t> positions;
    while (positions.size() < count) {
        const auto position = static_cast<std::uint16_t>(low + rng.below(high - low));
        if (std::ranges::find(positions, position) == positions.end()) positions.push_back(position);
    }
    while (positions.size() < detail::gf2::support_capacity(count)) positions.push_back(rng.next<std::uint16_t>());
    return positions;
}

}  // namespace pqc::test
