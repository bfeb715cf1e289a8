// GF(16) on the Cortex-M4: tables for public scalars, and predicated XORs for secret ones.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

#include <pqc/arch/contracts/gf16.hpp>
#include <pqc/arch/cortex_m4/gf16_public.hpp>
#include <pqc/arch/cortex_m4/gf16_secret.hpp>
#include <pqc/arch/portable/gf16.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

namespace gf16::cortex_m4 {

template <std::size_t Depth, std::size_t Width, Secrecy S>
struct Factor {
    // The widest operand that may take the factor's place as the scalars.
    static constexpr std::size_t narrow = 12;

    // Selectors may be made for one block more than there is.
    using Public = TableProducts<5, 12, round_up(std::max(Depth, Width) + 5, 2)>;

    struct Secret {
        alignas(4) std::uint8_t scalars[std::max(narrow, Width) * row_bytes(Depth)];
        alignas(4) std::uint8_t transposed_product[narrow * row_bytes(Width)];
        std::uint32_t strip[2 * round_up(Depth, 8)];
    };

    ConstView matrix;
    union {
        Public for_public;
        std::conditional_t<S == Secrecy::Secret, Secret, std::uint8_t> for_secret;
    };

    Public& public_work() {
        Public& work = *::new (&for_public) Public;
        work.reset();
        return work;
    }
    Secret& secret_work() { return *::new (&for_secret) Secret; }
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

    using Scratch = gf16::cortex_m4::TableProducts<4, 10, 64>;
    template <std::size_t Depth, std::size_t Width, gf16::Secrecy S>
    using Factor = gf16::cortex_m4::Factor<Depth, Width, S>;

    template <gf16::Columns C, std::size_t Depth, std::size_t Width, gf16::Secrecy S>
    static void prepare(Factor<Depth, Width, S>& factor, ConstView matrix) {
        factor.matrix = matrix;
    }

    template <gf16::Columns C, std::size_t Lanes, Write W, std::size_t Depth, std::size_t Width, gf16::Secrecy S>
    static void multiply(View out, Factor<Depth, Width, S>& factor, ConstView in) {
        constexpr std::size_t stride = gf16::row_bytes(Depth);
        const ConstView columns = factor.matrix.from(0, C.first);
        if constexpr (S == gf16::Secrecy::Public) {
            factor.public_work().template multiply<gf16::Product{C.count, Lanes, Depth}, W>(out, columns, in);
        } else if constexpr (Lanes <= Factor<Depth, Width, S>::narrow &&
                             Lanes * gf16::row_words(C.count) < C.count * gf16::row_words(Lanes)) {
            // The operand leaves much of its words empty, so the transposed product is cheaper.
            auto& work = factor.secret_work();
            const View product{work.transposed_product, gf16::row_bytes(C.count)};
            transpose<Depth, Lanes, Write::Set>({work.scalars, stride}, in);
            clear(product, Lanes, gf16::row_words(C.count));
            combine(product, Lanes, gf16::row_words(C.count), work.scalars, columns, Depth, work.strip);
            transpose<Lanes, C.count, W>(out, product);
        } else {
            auto& work = factor.secret_work();
            transpose<Depth, C.count, Write::Set>({work.scalars, stride}, columns);
            if constexpr (W == Write::Set) clear(out, C.count, gf16::row_words(Lanes));
            combine(out, C.count, gf16::row_words(Lanes), work.scalars, in, Depth, work.strip);
        }
    }

    template <std::size_t Rank, std::size_t BlockColumns, gf16::Columns C, std::size_t Depth, std::size_t Width,
              gf16::Secrecy S>
    PQC_NOINLINE static void multiply_blocks(View out, Factor<Depth, Width, S>& factor, gf16::Nibbles blocks,
                                             std::size_t first_row, std::size_t block_rows) {
        factor.public_work().template multiply_blocks<Rank, BlockColumns, C.count>(
            out, blocks, factor.matrix.from(first_row * Rank, C.first), block_rows);
    }

    template <gf16::Product P, Write W>
    static void multiply_public(View out, ConstView a, ConstView b, gf16::Batch batch, Scratch& scratch) {
        scratch.reset();
        for (std::size_t n = 0; n < batch.count; ++n) {
            scratch.multiply<P, W>(out, a, b);
            out.data += batch.out_step;
            a.data += batch.a_step;
            b.data += batch.b_step;
        }
    }

private:
    // out += scalars in, two words of `in` at a time. The rows of scalars are padded with zeros.
    static void combine(View out, std::size_t rows, std::size_t words, const std::uint8_t* scalars, ConstView in,
                        std::size_t depth, std::uint32_t* strip) {
        for (std::size_t word = 0; word < words; word += 2) {
            const auto add = word + 1 < words ? combine_strip<2> : combine_strip<1>;
            add(out.from(0, 8 * word), rows, scalars, in.from(0, 8 * word), depth, strip);
        }
    }

    template <std::size_t Words>
    static void combine_strip(View out, std::size_t rows, const std::uint8_t* scalars, ConstView in, std::size_t depth,
                              std::uint32_t* strip) {
        PQC_UNROLL(2)
        for (std::size_t k = 0; k < depth; ++k) {
            const auto piece = gf16::Piece<Words>::load(in.row(k));
            strip[k * Words] = piece.at[0];
            strip[k * Words + Words - 1] = piece.at[Words - 1];
        }
        const std::size_t stride = gf16::row_bytes(depth);
        for (std::size_t i = 0; i < rows; ++i, scalars += stride) {
            gf16::cortex_m4::add_combination<Words>(out.row(i), strip + 2 * stride * Words, scalars, scalars + stride);
        }
    }
};

}  // namespace pqc::detail
