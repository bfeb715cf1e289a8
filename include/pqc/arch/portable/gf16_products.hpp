// GF(16) matrix products on integer registers, around a set of inner loops.
//
// A public element picks one of a row's 16 tabulated multiples. A secret one masks the row's four doublings.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/gf16_operands.hpp>
#include <pqc/arch/portable/gf16_words.hpp>
#include <pqc/core/bytes.hpp>

namespace pqc::detail::gf16 {

template <class Loops>
struct WordProducts {
    struct Scratch {
        alignas(hosted ? 16 : alignof(Word)) std::array<Word, Loops::table_words> tables;
    };

    template <std::size_t Depth, std::size_t Width, Secrecy>
    struct Factor {
        ConstView matrix;
        Scratch scratch;
    };

    template <Columns, std::size_t Depth, std::size_t Width, Secrecy S>
    static void prepare(Factor<Depth, Width, S>& factor, ConstView matrix) {
        factor.matrix = matrix;
    }

    template <Columns C, std::size_t Lanes, Write W, std::size_t Depth, std::size_t Width, Secrecy S>
    static void multiply(View out, Factor<Depth, Width, S>& factor, ConstView in) {
        const ConstView a = factor.matrix.from(0, C.first);
        if constexpr (S == Secrecy::Public) {
            multiply_public<Product{C.count, Lanes, Depth}, W>(out, a, in, {}, factor.scratch);
        } else {
            if constexpr (W == Write::Set) clear(out, C.count, row_words(Lanes));
            Word* const doublings = factor.scratch.tables.data();
            for_each_strip<Lanes>([&]<std::size_t Words>(std::size_t column) {
                constexpr std::size_t step = Loops::table_words / (4 * Piece<Words>::size);
                for (std::size_t k = 0; k < Depth; k += step) {
                    const std::size_t depth = std::min(step, Depth - k);
                    Loops::template double_rows<Words>(doublings, in.from(k, column), depth);
                    Loops::template add_masked<Words>(out.from(0, column), doublings, a.from(k), C.count, depth);
                }
            });
        }
    }

    template <std::size_t Rank, std::size_t BlockColumns, Columns C, std::size_t Depth, std::size_t Width, Secrecy S>
    static void multiply_blocks(View out, Factor<Depth, Width, S>& factor, Nibbles blocks, std::size_t first_row,
                                std::size_t block_rows) {
        constexpr std::size_t group = Loops::table_rows / Rank;
        Word* const tables = factor.scratch.tables.data();
        for_each_strip<C.count>([&]<std::size_t Words>(std::size_t column) {
            for (std::size_t i = 0; i < block_rows;) {
                const std::size_t count = block_rows - i >= group ? group : 1;
                Loops::template tabulate<Words>(tables, factor.matrix.from((first_row + i) * Rank, C.first + column),
                                                count * Rank);
                const auto add = count == group ? Loops::template add_block_lookups<Words, Rank, group>
                                                : Loops::template add_block_lookups<Words, Rank, 1>;
                add(out.from(0, column), tables, blocks.from(i * BlockColumns * Rank * Rank), BlockColumns);
                i += count;
            }
        });
    }

    template <Product P, Write W>
    static void multiply_public(View out, ConstView a, ConstView b, Batch batch, Scratch& scratch) {
        constexpr std::size_t step = ceil_div(P.depth, ceil_div(P.depth, Loops::table_rows));
        constexpr std::size_t rest = P.depth % step;
        Word* const tables = scratch.tables.data();
        for (std::size_t n = 0; n < batch.count; ++n) {
            if constexpr (W == Write::Set) clear(out, P.rows, row_words(P.columns));
            for_each_strip<P.columns>([&]<std::size_t Words>(std::size_t column) {
                std::size_t k = 0;
                for (; k + step <= P.depth; k += step) {
                    Loops::template tabulate<Words>(tables, b.from(k, column), step);
                    Loops::template add_lookups<Words, step>(out.from(0, column), tables, a.from(k), P.rows);
                }
                if constexpr (rest != 0) {
                    Loops::template tabulate<Words>(tables, b.from(k, column), rest);
                    Loops::template add_lookups<Words, rest>(out.from(0, column), tables, a.from(k), P.rows);
                }
            });
            out.data += batch.out_step;
            a.data += batch.a_step;
            b.data += batch.b_step;
        }
    }

protected:
    // Cuts the columns into strips of nearly equal width that fit the registers.
    template <std::size_t ColumnCount, class Visit>
    PQC_INLINE static void for_each_strip(Visit visit) {
        constexpr std::size_t total = row_words(ColumnCount);
        constexpr std::size_t even = ceil_div(total, ceil_div(total, Loops::strip_words));
        constexpr std::size_t words = std::min(total, round_up(even, sizeof(Word) / 4));
        for (std::size_t i = 0; i < total / words; ++i) visit.template operator()<words>(8 * words * i);
        if constexpr (total % words != 0) visit.template operator()<total % words>(8 * (total - total % words));
    }

    PQC_INLINE static void clear(View out, std::size_t rows, std::size_t words) {
        // An opaque zero keeps this from becoming calls of memset, which small C libraries run a byte at a time.
        const std::uint32_t zero = opaque(std::uint32_t{0});
        for (std::size_t i = 0; i < rows; ++i) {
            for (std::size_t w = 0; w < words; ++w) store_le(out.row(i) + 4 * w, zero);
        }
    }
};

}  // namespace pqc::detail::gf16
