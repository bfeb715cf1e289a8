// GF(16) on the Cortex-M4: tables for public scalars, and predicated XORs for secret ones.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/gf16.hpp>
#include <pqc/arch/cortex_m4/gf16_secret.hpp>
#include <pqc/arch/cortex_m4/gf16_tables.hpp>
#include <pqc/arch/portable/gf16.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

namespace gf16::cortex_m4 {

// Tables for `Slots` words at a time, and selectors for `Rows` rows of a result.
template <std::size_t Slots, std::size_t Rows, std::size_t MaxDepth>
class TableProducts {
public:
    template <Product P, Write W>
    PQC_INLINE void multiply(View out, ConstView a, ConstView b) {
        if constexpr (P.rows > Rows) {
            multiply<Product{Rows, P.columns, P.depth}, W>(out, a, b);
            multiply<Product{P.rows - Rows, P.columns, P.depth}, W>(out.from(Rows), a.from(0, Rows), b);
        } else {
            constexpr std::size_t step = ceil_div(P.depth, ceil_div(P.depth, most_rows(P.columns)));
            constexpr std::size_t rest = P.depth % step;
            add_rows<Product{P.rows, P.columns, step}, W>(out, a, b);
            if constexpr (P.depth >= 2 * step) {
                for (std::size_t k = step; k + step <= P.depth; k += step) {
                    add_rows<Product{P.rows, P.columns, step}, Write::Add>(out, a.from(k), b.from(k));
                }
            }
            if constexpr (rest != 0) {
                add_rows<Product{P.rows, P.columns, rest}, Write::Add>(out, a.from(P.depth - rest),
                                                                       b.from(P.depth - rest));
            }
        }
    }

    template <std::size_t Rank, std::size_t BlockColumns, std::size_t Width>
    PQC_INLINE void multiply_blocks(View out, Nibbles blocks, ConstView b, std::size_t block_rows) {
        constexpr std::size_t group = std::min<std::size_t>(most_rows(Width) / Rank, 4);
        for (; block_rows >= group; block_rows -= group) add_blocks<Rank, group, BlockColumns, Width>(out, blocks, b);
        for (; block_rows != 0; --block_rows) add_blocks<Rank, 1, BlockColumns, Width>(out, blocks, b);
    }

private:
    // A strip has at most five words, which leaves registers to load a whole multiple in one run.
    static constexpr std::size_t strip_words(std::size_t columns) {
        return ceil_div(row_words(columns), ceil_div(row_words(columns), 5));
    }
    static constexpr std::size_t most_rows(std::size_t columns) {
        return std::min(MaxDepth, Slots / strip_words(columns));
    }

    template <Product P, Write W>
    PQC_INLINE void add_rows(View out, ConstView a, ConstView b) {
        select_columns<P.depth>(selectors_, a.data, a.stride, P.rows);
        add_strips<P, W>(out, b);
    }

    template <std::size_t Rank, std::size_t BlockRows, std::size_t BlockColumns, std::size_t Width>
    PQC_INLINE void add_blocks(View out, Nibbles& blocks, ConstView& b) {
        select_block_columns<Rank, BlockRows, BlockColumns>(selectors_, blocks.data + blocks.first / 2,
                                                            blocks.first % 2);
        add_strips<Product{BlockColumns * Rank, Width, BlockRows * Rank}, Write::Add>(out, b);
        blocks.first += BlockRows * BlockColumns * Rank * Rank;
        b = b.from(BlockRows * Rank);
    }

    template <Product P, Write W>
    PQC_INLINE void add_strips(View out, ConstView b) {
        constexpr std::size_t words = strip_words(P.columns);
        constexpr std::size_t rest = row_words(P.columns) % words;
        const SelectedRows job{out.stride, selectors_ + P.rows * selector_words(P.depth)};
        for (std::size_t i = 0; i < row_words(P.columns) / words; ++i, out.data += 4 * words, b.data += 4 * words) {
            tabulate(tables_.multiples, b.data, b.stride, P.depth + 256 * words);
            add_selected<words, P.depth, W>(out.data, selectors_, tables_.multiples, &job);
        }
        if constexpr (rest != 0) {
            tabulate(tables_.multiples, b.data, b.stride, P.depth + 256 * rest);
            add_selected<rest, P.depth, W>(out.data, selectors_, tables_.multiples, &job);
        }
    }

    Tables<Slots> tables_;
    std::uint32_t selectors_[Rows * selector_words(MaxDepth) + 1];
};

template <std::size_t Depth, std::size_t Width, Secrecy S>
struct Factor {
    static constexpr bool secret = S == Secrecy::Secret;
    static constexpr std::size_t padded_depth = round_up(Depth, 8);
    // The widest operand that may act as the scalars in its turn.
    static constexpr std::size_t narrow = 12;

    ConstView matrix;
    // Selectors may be made for one block more than there is.
    TableProducts<60, round_up(std::max(Depth, Width) + 5, 2), 12> products;

    alignas(4) std::uint8_t transposed[secret ? Width * row_bytes(Depth) : 1];
    alignas(4) std::uint8_t narrow_transposed[secret ? narrow * row_bytes(Depth) : 1];
    alignas(4) std::uint8_t narrow_product[secret ? narrow * row_bytes(Width) : 1];
    std::uint32_t strip[secret ? 2 * padded_depth : 1];
};

}  // namespace gf16::cortex_m4

template <>
struct Gf16Kernels<arch::CortexM4> : gf16::WordKernels<gf16::cortex_m4::Loops> {
    using View = gf16::View;
    using ConstView = gf16::ConstView;
    using Write = gf16::Write;

    // Selectors are made for whole pairs of blocks.
    static constexpr std::size_t slack = 16;
    static constexpr std::size_t band_rows = 24;

    using Scratch = gf16::cortex_m4::TableProducts<24, 64, 8>;
    template <std::size_t Depth, std::size_t Width, gf16::Secrecy S>
    using Factor = gf16::cortex_m4::Factor<Depth, Width, S>;

    template <gf16::Columns C, std::size_t Depth, std::size_t Width, gf16::Secrecy S>
    static void prepare(Factor<Depth, Width, S>& factor, ConstView matrix) {
        factor.matrix = matrix;
        if constexpr (S == gf16::Secrecy::Secret) {
            transpose<Depth, C.count, Write::Set>(View{factor.transposed, gf16::row_bytes(Depth)}.from(C.first),
                                                  matrix.from(0, C.first));
        }
    }

    template <gf16::Columns C, std::size_t Lanes, Write W, std::size_t Depth, std::size_t Width, gf16::Secrecy S>
    static void multiply(View out, Factor<Depth, Width, S>& factor, ConstView in) {
        constexpr std::size_t stride = gf16::row_bytes(Depth);
        const ConstView columns = factor.matrix.from(0, C.first);
        if constexpr (S == gf16::Secrecy::Public) {
            factor.products.template multiply<gf16::Product{C.count, Lanes, Depth}, W>(out, columns, in);
        } else if constexpr (Lanes <= Factor<Depth, Width, S>::narrow &&
                             (Lanes + 1) * gf16::row_words(C.count) < C.count * gf16::row_words(Lanes)) {
            // The operand leaves much of its words empty, so the transposed product is cheaper.
            const View product{factor.narrow_product, gf16::row_bytes(C.count)};
            transpose<Depth, Lanes, Write::Set>({factor.narrow_transposed, stride}, in);
            clear(product, Lanes, gf16::row_words(C.count));
            combine(product, Lanes, gf16::row_words(C.count), factor.narrow_transposed, columns, Depth, factor.strip);
            transpose<Lanes, C.count, W>(out, product);
        } else {
            if constexpr (W == Write::Set) clear(out, C.count, gf16::row_words(Lanes));
            combine(out, C.count, gf16::row_words(Lanes), factor.transposed + C.first * stride, in, Depth,
                    factor.strip);
        }
    }

    template <std::size_t Rank, std::size_t BlockColumns, gf16::Columns C, std::size_t Depth, std::size_t Width,
              gf16::Secrecy S>
    PQC_NOINLINE static void multiply_blocks(View out, Factor<Depth, Width, S>& factor, gf16::Nibbles blocks,
                                             std::size_t first_row, std::size_t block_rows) {
        factor.products.template multiply_blocks<Rank, BlockColumns, C.count>(
            out, blocks, factor.matrix.from(first_row * Rank, C.first), block_rows);
    }

    template <gf16::Product P, Write W>
    static void multiply_public(View out, ConstView a, ConstView b, gf16::Batch batch, Scratch& scratch) {
        for (std::size_t n = 0; n < batch.count; ++n) {
            scratch.multiply<P, W>(out, a, b);
            out.data += batch.out_step;
            a.data += batch.a_step;
            b.data += batch.b_step;
        }
    }

private:
    // out += scalars in, two words of `in` at a time. The rows of scalars are padded with zeros.
    PQC_NOINLINE static void combine(View out, std::size_t rows, std::size_t words, const std::uint8_t* scalars,
                                     ConstView in, std::size_t depth, std::uint32_t* strip) {
        using namespace gf16::cortex_m4;
        const std::size_t stride = gf16::row_bytes(depth);
        for (std::size_t word = 0; word < words; word += 2) {
            const std::size_t size = std::min<std::size_t>(words - word, 2);
            // A lone word is copied twice.
            for (std::size_t k = 0; k < depth; ++k) {
                const std::uint8_t* const piece = in.row(k) + 4 * word;
                const auto first = load_le<std::uint32_t>(piece);
                strip[k * size + size - 1] = load_le<std::uint32_t>(piece + 4 * (size - 1));
                strip[k * size] = first;
            }
            const auto add = size == 2 ? add_combination<2> : add_combination<1>;
            for (std::size_t i = 0; i < rows; ++i) {
                add(out.row(i) + 4 * word, strip + 2 * stride * size, scalars + i * stride, scalars + (i + 1) * stride);
            }
        }
    }
};

}  // namespace pqc::detail
