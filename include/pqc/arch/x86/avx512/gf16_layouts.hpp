// Rearranging packed GF(16) elements with 512-bit permutations.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/gf16_operands.hpp>
#include <pqc/arch/x86/avx512/gf16_vectors.hpp>
#include <pqc/arch/x86/target.hpp>

PQC_BEGIN_AVX512
namespace pqc::detail::gf16::gfni512 {

// The pairs of rows stand in for a tile's sums.
template <std::size_t Rows, std::size_t Lanes, Write W>
PQC_NOINLINE void transpose_tile(View out, ConstView in) {
    Tile<Lanes, Rows, 1> tile;
    PQC_UNROLL(24)
    for (std::size_t i = 0; i < Rows / 2; ++i) tile.sums[0][i] = Ops::pair_rows<1>(in.row(2 * i), in.row(2 * i + 1));
    if constexpr (Rows % 2 != 0) {
        tile.sums[0][Rows / 2] = Ops::pair_rows<1>(in.row(Rows - 1), in.row(Rows - 1)) & Ops::splat(15);
    }
    TileBuffer buffer;
    tile.template write_rows<W, InOrder>(out, buffer);
}

template <std::size_t Rows, std::size_t ColumnCount, Write W>
PQC_INLINE void transpose(View out, ConstView in) {
    constexpr std::size_t rows = Rows <= Ops::tile_columns ? Rows : 32;
    constexpr std::size_t lanes = std::min(ColumnCount, Ops::bytes);
    constexpr std::size_t done = ColumnCount / lanes * lanes;
    for (std::size_t i = 0; i + rows <= Rows; i += rows) {
        for (std::size_t j = 0; j < done; j += lanes) transpose_tile<rows, lanes, W>(out.from(j, i), in.from(i, j));
        if constexpr (done < ColumnCount)
            transpose_tile<rows, ColumnCount - done, W>(out.from(done, i), in.from(i, done));
    }
    if constexpr (constexpr std::size_t rest = Rows % rows; rest != 0) {
        transpose<rest, ColumnCount, W>(out.from(0, Rows - rest), in.from(Rows - rest));
    }
}

}  // namespace pqc::detail::gf16::gfni512
PQC_END_TARGET
