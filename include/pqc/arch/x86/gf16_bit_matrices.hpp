// GF(16) as GFNI sees it: linear maps on a byte that packs two elements, and the way into the AES field and back.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/portable/gf16_words.hpp>

namespace pqc::detail::gf16 {

// The operand of GF2P8AFFINEQB for a linear map: its byte 7 - i selects the input bits that make output bit i.
template <class Map>
constexpr std::uint64_t bit_matrix(Map map) {
    std::uint64_t matrix = 0;
    for (unsigned in = 0; in < 8; ++in) {
        const unsigned image = map(1U << in);
        for (unsigned out = 0; out < 8; ++out) matrix |= std::uint64_t{image >> out & 1} << (8 * (7 - out) + in);
    }
    return matrix;
}

inline constexpr std::uint64_t identity_matrix = bit_matrix([](unsigned byte) { return byte; });
inline constexpr std::uint64_t swap_matrix = bit_matrix([](unsigned byte) { return byte % 16 * 16 + byte / 16; });

// Multiplies both elements of a byte by a power of x.
constexpr std::uint64_t power_matrix(unsigned exponent) {
    return bit_matrix([exponent](unsigned byte) {
        return unsigned{times(byte % 16, 1U << exponent)} | unsigned{times(byte / 16, 1U << exponent)} << 4;
    });
}

// The AES field has GF(16) as a subfield, with x at 0x5c. The pair (a, b) becomes a + 2 b, since 2 lies outside the
// subfield. GF2P8MULB by an element of the subfield then multiplies both.
constexpr unsigned embedded(unsigned pair) {
    constexpr std::array<unsigned, 8> images{0x01, 0x5c, 0xe0, 0x50, 0x02, 0xb8, 0xdb, 0xa0};
    unsigned image = 0;
    for (unsigned bit = 0; bit < 8; ++bit) image ^= (pair >> bit & 1) * images[bit];
    return image;
}

constexpr unsigned unembedded(unsigned image) {
    unsigned pair = 0;
    while (embedded(pair) != image) ++pair;
    return pair;
}

inline constexpr std::uint64_t embedding_matrix = bit_matrix(embedded);
inline constexpr std::uint64_t unembedding_matrix = bit_matrix(unembedded);
// From a + 2 b to a, and to b.
inline constexpr std::uint64_t first_of_pair = bit_matrix([](unsigned y) { return embedded(unembedded(y) % 16); });
inline constexpr std::uint64_t second_of_pair = bit_matrix([](unsigned y) { return embedded(unembedded(y) / 16); });

// The elimination holds a row's index in a byte.
inline constexpr std::size_t max_affine_order = 255;

// A constant vector whose byte i is entry(i).
template <std::size_t Size, class Entry>
constexpr std::array<std::uint8_t, Size> byte_map(Entry entry) {
    std::array<std::uint8_t, Size> bytes{};
    for (std::size_t i = 0; i < Size; ++i) bytes[i] = static_cast<std::uint8_t>(entry(i));
    return bytes;
}

}  // namespace pqc::detail::gf16
