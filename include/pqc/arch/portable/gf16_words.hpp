// GF(16) on integers: single elements, and words that pack one element in each nibble.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <pqc/arch/barrier.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::gf16 {

// With the bits four apart, an integer product has no carries between them and so multiplies the polynomials.
PQC_INLINE constexpr std::uint8_t times(std::uint32_t a, std::uint32_t b) {
    const auto spread = [](std::uint32_t x) { return (x | x << 3 | x << 6 | x << 9) & 0x1111U; };
    const std::uint32_t product = spread(a) * spread(b);
    const std::uint32_t reduced = (product ^ product >> 16 ^ (product >> 16) << 4) & 0x1111U;
    return static_cast<std::uint8_t>((reduced | reduced >> 3 | reduced >> 6 | reduced >> 9) & 15);
}

// Zero for zero. Each bit of the result comes from a truth table held in a constant.
PQC_INLINE constexpr std::uint8_t inverse(std::uint32_t a) {
    constexpr std::uint32_t low_pairs = 0x324bbd94;
    constexpr std::uint32_t high_pairs = 0x86735be0;
    return static_cast<std::uint8_t>((low_pairs >> (2 * a) & 3) | (high_pairs >> (2 * a) & 3) << 2);
}

// The product of a and b at [16 a + b], for public operands.
inline constexpr auto product_table = [] {
    std::array<std::uint8_t, 256> table{};
    for (std::uint32_t i = 0; i < table.size(); ++i) table[i] = times(i / 16, i % 16);
    return table;
}();

using Word = std::conditional_t<sizeof(std::size_t) >= 8, std::uint64_t, std::uint32_t>;
inline constexpr std::size_t word_elements = 2 * sizeof(Word);

template <std::unsigned_integral W>
inline constexpr W low_bits = static_cast<W>(0x1111111111111111);

template <std::unsigned_integral W>
PQC_INLINE constexpr W times_x(W word) {
    const W carries = word >> 3 & low_bits<W>;
    return (word << 1 & ~low_bits<W>)^(carries | carries << 1);
}

// All ones if that bit of `word` is set.
PQC_INLINE Word bit_mask(Word word, std::size_t bit) {
    constexpr std::size_t top = 8 * sizeof(Word) - 1;
    return opaque(static_cast<Word>(static_cast<std::make_signed_t<Word>>(word << (top - bit)) >> top));
}

// A piece of a row, of so many 32-bit words, held in as few registers as the machine allows.
template <std::size_t Words>
struct Piece {
    static constexpr std::size_t bytes = 4 * Words;
    static constexpr std::size_t size = ceil_div(bytes, sizeof(Word));
    static constexpr bool is_whole(std::size_t i) { return (i + 1) * sizeof(Word) <= bytes; }

    Word at[size];

    PQC_INLINE static Piece load(const std::uint8_t* source) {
        Piece piece;
        PQC_UNROLL(8)
        for (std::size_t i = 0; i < size; ++i, source += sizeof(Word)) {
            piece.at[i] = is_whole(i) ? load_le<Word>(source) : load_le<std::uint32_t>(source);
        }
        return piece;
    }

    PQC_INLINE void store(std::uint8_t* target) const {
        PQC_UNROLL(8)
        for (std::size_t i = 0; i < size; ++i, target += sizeof(Word)) {
            if (is_whole(i)) {
                store_le(target, at[i]);
            } else {
                store_le(target, static_cast<std::uint32_t>(at[i]));
            }
        }
    }

    PQC_INLINE void add(const Word* other) {
        PQC_UNROLL(8)
        for (std::size_t i = 0; i < size; ++i) at[i] ^= other[i];
    }

    PQC_INLINE void add_masked(const Word* other, Word mask) {
        PQC_UNROLL(8)
        for (std::size_t i = 0; i < size; ++i) at[i] ^= other[i] & mask;
    }
};

}  // namespace pqc::detail::gf16
