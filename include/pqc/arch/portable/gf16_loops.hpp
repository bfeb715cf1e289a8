// The inner loops of GF(16) products on integer registers. Each handles a strip that is `Words` 32-bit words wide.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/gf16_operands.hpp>
#include <pqc/arch/portable/gf16_words.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::gf16 {

struct PortableLoops {
    static constexpr std::size_t strip_words = sizeof(Word) == 8 ? 10 : 6;
    // How many rows are tabulated at a time, and so how many products share one update of the result.
    static constexpr std::size_t table_rows = hosted ? 8 : 5;
    static constexpr std::size_t table_words = table_rows * 16 * Piece<strip_words>::size;

    // Writes the 16 multiples of each row: multiple s of row k is piece 16 k + s.
    template <std::size_t Words>
    PQC_NOINLINE static void tabulate(Word* tables, ConstView in, std::size_t depth) {
        constexpr std::size_t size = Piece<Words>::size;
        for (std::size_t k = 0; k < depth; ++k, tables += 16 * size) {
            const auto row = Piece<Words>::load(in.row(k));
            for (std::size_t i = 0; i < size; ++i) {
                const Word x2 = times_x(row.at[i]);
                const Word x4 = times_x(x2);
                const Word x8 = times_x(x4);
                const Word low[4] = {0, row.at[i], x2, x2 ^ row.at[i]};
                const Word high[4] = {0, x4, x8, x8 ^ x4};
                PQC_UNROLL(16)
                for (std::size_t s = 0; s < 16; ++s) tables[s * size + i] = low[s % 4] ^ high[s / 4];
            }
        }
    }

    // Row i of `out` gains a[k][i] times tabulated row k, for each k. The matrix a is public.
    template <std::size_t Words, std::size_t Depth>
    PQC_INLINE static void add_lookups(View out, const Word* tables, ConstView a, std::size_t rows) {
        add_any_lookups<Words>(out, tables, a, rows, Depth);
    }

    template <std::size_t Words>
    PQC_NOINLINE static void add_any_lookups(View out, const Word* tables, ConstView a, std::size_t rows,
                                             std::size_t depth) {
        constexpr std::size_t size = Piece<Words>::size;
        for (std::size_t i = 0; i < rows; ++i) {
            auto sum = Piece<Words>::load(out.row(i));
            for (std::size_t k = 0; k < depth; ++k) sum.add(tables + (16 * k + Nibbles{a.row(k)}[i]) * size);
            sum.store(out.row(i));
        }
    }

    // The same where a is BlockRows x block_columns blocks in block order.
    template <std::size_t Words, std::size_t Rank, std::size_t BlockRows>
    PQC_NOINLINE static void add_block_lookups(View out, const Word* tables, Nibbles a, std::size_t block_columns) {
        constexpr std::size_t block = Rank * Rank;
        for (std::size_t j = 0; j < block_columns; ++j, a.first += block) {
            std::uint32_t selectors[BlockRows * Rank];
            PQC_UNROLL(8)
            for (std::size_t k = 0; k < BlockRows * Rank; ++k) {
                const std::size_t index = k / Rank * block_columns * block + k % Rank * Rank;
                selectors[k] =
                    Rank % 2 == 0 ? load_le<std::uint16_t>(a.data + a.first / 2 + index / 2) : a.window(index);
            }
            PQC_UNROLL(5)
            for (std::size_t z = 0; z < Rank; ++z, out.data += out.stride) {
                add_selected<Words>(out.data, tables, selectors, 4 * z);
            }
        }
    }

    // Writes 1, x, x^2 and x^3 times each row, as pieces 4 k to 4 k + 3.
    template <std::size_t Words>
    PQC_NOINLINE static void double_rows(Word* doublings, ConstView in, std::size_t depth) {
        constexpr std::size_t size = Piece<Words>::size;
        for (std::size_t k = 0; k < depth; ++k, doublings += 4 * size) {
            const auto row = Piece<Words>::load(in.row(k));
            for (std::size_t i = 0; i < size; ++i) {
                Word word = row.at[i];
                PQC_UNROLL(4)
                for (std::size_t bit = 0; bit < 4; ++bit, word = times_x(word)) doublings[bit * size + i] = word;
            }
        }
    }

    // Row i of `out` gains a[k][first + i] times doubled row k, for each k. The matrix a is secret.
    template <std::size_t Words>
    PQC_NOINLINE static void add_masked(View out, const Word* doublings, ConstView a, std::size_t rows,
                                        std::size_t depth) {
        for (std::size_t i = 0; i < rows; ++i) {
            auto sum = Piece<Words>::load(out.row(i));
            for (std::size_t k = 0; k < depth; ++k) {
                add_scaled(sum, doublings + 4 * k * Piece<Words>::size, Word{a.row(k)[i / 2]} >> (4 * (i % 2)));
            }
            sum.store(out.row(i));
        }
    }

    // Row i of `out` gains scalars[i], a secret, times the one doubled row.
    template <std::size_t Words, std::size_t Stride>
    PQC_NOINLINE static void add_multiples(std::uint8_t* out, const Word* doublings, const std::uint8_t* scalars,
                                           std::size_t rows) {
        Word row[4 * Piece<Words>::size];
        for (std::size_t i = 0; i < 4 * Piece<Words>::size; ++i) row[i] = doublings[i];
        for (std::size_t i = 0; i < rows; ++i, out += Stride) {
            auto sum = Piece<Words>::load(out);
            add_scaled(sum, row, scalars[i]);
            sum.store(out);
        }
    }

    // The first row gains each of those below it whose mask is all ones.
    template <std::size_t Words, std::size_t Stride>
    PQC_NOINLINE static void add_chosen(std::uint8_t* first, const Word* masks, std::size_t below) {
        auto sum = Piece<Words>::load(first);
        for (std::size_t i = 0; i < below; ++i)
            sum.add_masked(Piece<Words>::load(first + (i + 1) * Stride).at, masks[i]);
        sum.store(first);
    }

private:
    template <std::size_t Words, std::size_t Depth>
    PQC_INLINE static void add_selected(std::uint8_t* row, const Word* tables, const std::uint32_t (&selectors)[Depth],
                                        std::size_t shift) {
        auto sum = Piece<Words>::load(row);
        PQC_UNROLL(8)
        for (std::size_t k = 0; k < Depth; ++k) {
            sum.add(tables + 16 * k * Piece<Words>::size + (selectors[k] >> shift & 15) * Piece<Words>::size);
        }
        sum.store(row);
    }

    template <std::size_t Words>
    PQC_INLINE static void add_scaled(Piece<Words>& sum, const Word* doublings, Word scalar) {
        PQC_UNROLL(4)
        for (std::size_t bit = 0; bit < 4; ++bit) {
            sum.add_masked(doublings + bit * Piece<Words>::size, bit_mask(scalar, bit));
        }
    }
};

}  // namespace pqc::detail::gf16
