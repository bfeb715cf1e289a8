// Rearranging packed GF(16) elements on integer registers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <pqc/arch/contracts/gf16_operands.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::gf16 {

struct WordLayouts {
    template <std::size_t Rows, std::size_t ColumnCount, Write W>
    static void transpose(View out, ConstView in) {
        transpose_tiles<W>(out, in, Rows, ColumnCount);
    }

    // Two blocks side by side give a whole number of bytes to each row.
    template <std::size_t Rank, std::size_t BlockColumns>
    static void from_blocks(View out, Nibbles blocks, std::size_t block_rows) {
        using Pair = std::conditional_t<(Rank > 4), std::uint64_t, std::uint32_t>;
        constexpr std::size_t block = Rank * Rank;
        for (std::size_t row = 0; row < block_rows * Rank; ++row) {
            const std::size_t first = blocks.first + row / Rank * BlockColumns * block + row % Rank * Rank;
            Nibbles source{blocks.data + first / 2, first % 2};
            std::uint8_t* target = out.row(row);
            for (std::size_t j = 0; j < BlockColumns / 2; ++j, source.data += block, target += Rank) {
                store_le(target, run<Rank>(source, 0) | Pair{source.window(block)} << (4 * Rank));
            }
            if constexpr (BlockColumns % 2 != 0) store_le(target, source.window(0));
        }
    }

    template <std::size_t Rank, std::size_t BlockColumns>
    static void to_blocks(std::uint8_t* blocks, ConstView in, std::size_t block_rows) {
        std::uint32_t pending = 0;
        std::size_t half = 0;
        for (std::size_t i = 0; i < block_rows; ++i, in = in.from(Rank)) {
            for (std::size_t j = 0; j < BlockColumns; ++j) {
                PQC_UNROLL(5)
                for (std::size_t y = 0; y < Rank; ++y) {
                    const std::uint32_t word = pending | run<Rank>({in.row(y)}, j * Rank) << (4 * half);
                    store_le(blocks, word);
                    const std::size_t done = (half + Rank) / 2;
                    blocks += done;
                    if constexpr (Rank % 2 != 0) {
                        pending = word >> (8 * done);
                        half ^= 1;
                    }
                }
            }
        }
    }

    static void pack_halves(std::uint8_t* packed, const std::uint8_t* bytes, unsigned shift, std::size_t count) {
        std::size_t i = 0;
        for (; i + 8 <= count; i += 8) {
            std::uint64_t word = load_le<std::uint64_t>(bytes + i) >> shift & halves;
            word = (word | word >> 4) & 0x00ff00ff00ff00ff;
            word = (word | word >> 8) & 0x0000ffff0000ffff;
            store_le(packed + i / 2, static_cast<std::uint32_t>(word | word >> 16));
        }
        for (; i < count; ++i) {
            const unsigned element = bytes[i] >> shift & 15U;
            packed[i / 2] = static_cast<std::uint8_t>(i % 2 == 0 ? element : packed[i / 2] | element << 4);
        }
    }

    static void unpack_halves(std::uint8_t* bytes, const std::uint8_t* packed, unsigned shift, std::size_t count) {
        const std::uint64_t kept = ~(halves << shift);
        std::size_t i = 0;
        for (; i + 8 <= count; i += 8) {
            std::uint64_t word = load_le<std::uint32_t>(packed + i / 2);
            word = (word | word << 16) & 0x0000ffff0000ffff;
            word = (word | word << 8) & 0x00ff00ff00ff00ff;
            word = (word | word << 4) & halves;
            store_le(bytes + i, (load_le<std::uint64_t>(bytes + i) & kept) | word << shift);
        }
        for (; i < count; ++i) {
            bytes[i] = static_cast<std::uint8_t>((bytes[i] & kept) | std::uint64_t{Nibbles{packed}[i]} << shift);
        }
    }

private:
    static constexpr std::uint64_t halves = 0x0f0f0f0f0f0f0f0f;

    template <std::size_t Count>
    PQC_INLINE static std::uint32_t run(Nibbles source, std::size_t index) {
        return source.window(index) & ((std::uint32_t{1} << (4 * Count)) - 1);
    }

    // Exchanges the off-diagonal quarters of each square of 2 Half elements.
    template <std::size_t Half, std::uint32_t Mask>
    PQC_INLINE static void exchange(std::uint32_t (&tile)[8]) {
        PQC_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) {
            if ((i & Half) != 0) continue;
            const std::uint32_t difference = (tile[i] >> (4 * Half) ^ tile[i | Half]) & Mask;
            tile[i] ^= difference << (4 * Half);
            tile[i | Half] ^= difference;
        }
    }

    template <Write W>
    PQC_INLINE static void transpose_tile(View out, ConstView in, std::size_t rows, std::size_t columns) {
        std::uint32_t tile[8];
        PQC_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) tile[i] = i < rows ? load_le<std::uint32_t>(in.row(i)) : 0;
        exchange<4, 0x0000ffff>(tile);
        exchange<2, 0x00ff00ff>(tile);
        exchange<1, 0x0f0f0f0f>(tile);
        PQC_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) {
            if (i >= columns) break;
            store_le(out.row(i), W == Write::Add ? tile[i] ^ load_le<std::uint32_t>(out.row(i)) : tile[i]);
        }
    }

    template <Write W>
    PQC_NOINLINE static void transpose_tiles(View out, ConstView in, std::size_t rows, std::size_t columns) {
        for (std::size_t i = 0; i < rows; i += 8) {
            std::size_t j = 0;
            for (; i + 8 <= rows && j + 8 <= columns; j += 8) transpose_tile<W>(out.from(j, i), in.from(i, j), 8, 8);
            for (; j < columns; j += 8) transpose_tile<W>(out.from(j, i), in.from(i, j), rows - i, columns - j);
        }
    }
};

}  // namespace pqc::detail::gf16
