// The tables of AES, computed from their definitions.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace pqc::detail::aes {

// Multiplies by x in the AES field.
constexpr std::uint8_t times_x(std::uint8_t a) { return static_cast<std::uint8_t>((a << 1) ^ ((a >> 7) * 0x1b)); }

// FIPS 197, 5.1.1. The powers of the generator x + 1 give the inverses.
inline constexpr std::array<std::uint8_t, 256> sbox = [] {
    std::array<std::uint8_t, 256> powers{1};
    for (std::size_t i = 1; i < 256; ++i) powers[i] = powers[i - 1] ^ times_x(powers[i - 1]);
    std::array<std::uint8_t, 256> table{0x63};
    for (std::size_t i = 0; i < 255; ++i) {
        const unsigned inverse = powers[255 - i];
        const unsigned spread = inverse ^ (inverse << 1) ^ (inverse << 2) ^ (inverse << 3) ^ (inverse << 4);
        table[powers[i]] = static_cast<std::uint8_t>(spread ^ (spread >> 8) ^ 0x63);
    }
    return table;
}();

// SubBytes and MixColumns of a byte in the given row. A column is a word with row 0 in its low byte.
template <int Row>
inline constexpr std::array<std::uint32_t, 256> round_table = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::size_t i = 0; i < 256; ++i) {
        const std::uint32_t once = sbox[i];
        const std::uint32_t twice = times_x(sbox[i]);
        table[i] = std::rotl(twice | once << 8 | once << 16 | (twice ^ once) << 24, 8 * Row);
    }
    return table;
}();

}  // namespace pqc::detail::aes
