// Gaussian elimination over GF(16) on integer registers, in constant time.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/gf16_operands.hpp>
#include <pqc/arch/portable/gf16_words.hpp>
#include <pqc/core/bytes.hpp>

namespace pqc::detail::gf16 {

// Solves a system whose matrix is upper triangular with ones on the diagonal. What lies below it is ignored.
template <std::size_t Order>
struct BackSubstitution {
    static constexpr std::size_t words = ceil_div(Order + 1, word_elements);

    // For each bit, the nibbles of the unknowns that have it set. The right-hand side counts as an unknown of value 1.
    std::array<std::array<Word, 4>, words> known;

    void run(std::uint8_t* solution, ConstView system) {
        known = {};
        learn(Order, 1);
        Word pair = 0;
        for (std::size_t i = Order; i-- > 0;) {
            const Word value = dot(system.row(i), i / word_elements);
            learn(i, value);
            pair = pair << 4 | value;
            solution[i / 2] = static_cast<std::uint8_t>(pair);
        }
    }

private:
    PQC_INLINE void learn(std::size_t index, Word value) {
        const Word nibble = Word{15} << (4 * (index % word_elements));
        PQC_UNROLL(4)
        for (std::size_t bit = 0; bit < 4; ++bit) known[index / word_elements][bit] |= nibble & bit_mask(value, bit);
    }

    PQC_INLINE Word dot(const std::uint8_t* row, std::size_t first_word) const {
        Word sums[4] = {};
        for (std::size_t w = first_word; w < words; ++w) {
            const Word word = load_le<Word>(row + w * sizeof(Word));
            PQC_UNROLL(4)
            for (std::size_t bit = 0; bit < 4; ++bit) sums[bit] ^= word & known[w][bit];
        }
        Word sum = sums[0] ^ times_x(sums[1] ^ times_x(sums[2] ^ times_x(sums[3])));
        PQC_UNROLL(4)
        for (std::size_t shift = 4 * sizeof(Word); shift >= 4; shift /= 2) sum ^= sum >> shift;
        return sum & 15;
    }
};

template <class Loops>
struct WordSolver {
    template <std::size_t Order>
    struct SolveScratch {
        std::array<Word, Order> masks;
        std::array<std::uint8_t, Order> column;
        std::array<Word, 8> doublings;
        BackSubstitution<Order> back;
    };

    template <std::size_t Order>
    static std::uint32_t solve(std::uint8_t* solution, std::uint8_t* system, SolveScratch<Order>& scratch) {
        const View rows{system, system_stride(Order)};
        Word singular = 0;
        for (std::size_t c = 0; c < Order; ++c) {
            // While the pivot is zero, the rows below are added to its row.
            const std::size_t below = Order - 1 - c;
            const std::size_t shift = 4 * (c % 2);
            Word pivot = Word{rows.row(c)[c / 2]} >> shift & 15;
            PQC_UNROLL(2)
            for (std::size_t i = 0; i < below; ++i) {
                const Word entry = Word{rows.row(c + 1 + i)[c / 2]} >> shift & 15;
                const Word missing = bit_mask(pivot - 1, 4);
                scratch.column[i] = static_cast<std::uint8_t>(entry);
                scratch.masks[i] = missing;
                pivot ^= entry & missing;
            }
            singular |= bit_mask(pivot - 1, 4);

            const std::uint8_t scale = inverse(static_cast<std::uint32_t>(pivot));
            constexpr std::size_t end = ceil_div(Order + 1, word_elements);
            std::size_t word = (c + 1) / word_elements;
            if ((end - word) % 2 != 0) eliminate<1>(rows.from(c, word_elements * word++), below, scale, scratch);
            for (; word < end; word += 2) eliminate<2>(rows.from(c, word_elements * word), below, scale, scratch);
        }
        scratch.back.run(solution, rows);
        return static_cast<std::uint32_t>(singular);
    }

private:
    // Completes and scales a strip of the pivot row, which is the first, and clears the column below it.
    template <std::size_t Size, std::size_t Order>
    static void eliminate(View strip, std::size_t below, std::uint8_t scale, SolveScratch<Order>& scratch) {
        constexpr std::size_t words = Size * sizeof(Word) / 4;
        Word* const doublings = scratch.doublings.data();
        constexpr std::size_t stride = system_stride(Order);
        Loops::template add_chosen<words, stride>(strip.data, scratch.masks.data(), below);
        Piece<words> row = Piece<words>::load(strip.data);
        PQC_UNROLL(2)
        for (std::size_t i = 0; i < Size; ++i) {
            Word scaled = 0;
            PQC_UNROLL(4)
            for (std::size_t bit = 0; bit < 4; ++bit) scaled = times_x(scaled) ^ (row.at[i] & bit_mask(scale, 3 - bit));
            row.at[i] = scaled;
            PQC_UNROLL(4)
            for (std::size_t bit = 0; bit < 4; ++bit, scaled = times_x(scaled)) doublings[bit * Size + i] = scaled;
        }
        row.store(strip.data);
        Loops::template add_multiples<words, stride>(strip.row(1), doublings, scratch.column.data(), below);
    }
};

}  // namespace pqc::detail::gf16
