// The constants of Keccak-f[1600], computed from their definitions.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/keccak.hpp>

namespace pqc::detail::keccak {

// The constants of iota (FIPS 202, algorithms 5 and 6).
inline constexpr std::array<std::uint64_t, rounds> round_constants = [] {
    std::array<std::uint64_t, rounds> constants{};
    unsigned lfsr = 1;
    for (std::uint64_t& constant : constants) {
        for (unsigned j = 0; j < 7; ++j) {
            constant |= std::uint64_t{lfsr & 1U} << ((1U << j) - 1);
            lfsr = (lfsr << 1) ^ ((lfsr >> 7) * 0x171);
        }
    }
    return constants;
}();

// How far rho rotates word x + 5y (FIPS 202, algorithm 2).
inline constexpr std::array<int, state_words> rho_offsets = [] {
    std::array<int, state_words> offsets{};
    std::size_t x = 1;
    std::size_t y = 0;
    for (int t = 0; t < 24; ++t) {
        offsets[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        const std::size_t next_y = (2 * x + 3 * y) % 5;
        x = y;
        y = next_y;
    }
    return offsets;
}();

// The word that pi moves to (x, y) (FIPS 202, algorithm 3).
constexpr std::size_t pi_source(std::size_t x, std::size_t y) { return (x + 3 * y) % 5 + 5 * x; }

}  // namespace pqc::detail::keccak
