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

// Exchanges the upper `Bits` of each field of twice that size in `a` with the lower ones in `b`.
template <unsigned Bits>
PQC_INLINE void exchange(std::uint32_t& a, std::uint32_t& b) {
    constexpr std::uint32_t lower = 0xffffffff / ((std::uint32_t{1} << Bits) + 1);
    const std::uint32_t difference = (a >> Bits ^ b) & lower;
    a ^= difference << Bits;
    b ^= difference;
}

struct WordLayouts {
    template <std::size_t Rows, std::size_t ColumnCount, Write W>
    static void transpose(View out, ConstView in) {
        constexpr std::size_t rows = Rows / 8 * 8;
        constexpr std::size_t columns = ColumnCount / 8 * 8;
        if constexpr (rows != 0 && columns != 0) {
            for (std::size_t i = 0; i < rows; i += 8)
                transpose_tiles<8, 8, W, false>(out.from(0, i), in.from(i), columns / 8);
        }
        if constexpr (rows != 0 && columns != ColumnCount) {
            transpose_tiles<8, ColumnCount % 8, W, true>(out.from(columns), in.from(0, columns), rows / 8);
        }
        if constexpr (rows != Rows && columns != 0) {
            transpose_tiles<Rows % 8, 8, W, false>(out.from(0, rows), in.from(rows), columns / 8);
        }
        if constexpr (rows != Rows && columns != ColumnCount) {
            transpose_tiles<Rows % 8, ColumnCount % 8, W, false>(out.from(columns, rows), in.from(rows, columns), 1);
        }
    }

    // For an even rank, Rank words of blocks hold a word of each row.
    template <std::size_t Rank, std::size_t BlockColumns>
        requires(Rank % 2 == 0)
    static void from_blocks(View out, Nibbles blocks, std::size_t block_rows) {
        const std::uint8_t* in = blocks.data + blocks.first / 2;
        for (; block_rows != 0; --block_rows, in += BlockColumns * Rank * Rank / 2, out = out.from(Rank)) {
            for (std::size_t byte = 0; byte < row_bytes(BlockColumns * Rank); byte += 4) {
                PQC_UNROLL(2)
                for (std::size_t y = 0; y < Rank; y += 2) {
                    auto upper = load_le<std::uint32_t>(in + Rank * byte + 2 * y);
                    auto lower = load_le<std::uint32_t>(in + Rank * byte + 2 * y + 2 * Rank);
                    exchange<16>(upper, lower);
                    if constexpr (Rank == 2) exchange<8>(upper, lower);
                    store_le(out.row(y) + byte, upper);
                    store_le(out.row(y + 1) + byte, lower);
                }
            }
        }
    }

    template <std::size_t Rank, std::size_t BlockColumns>
        requires(Rank % 2 == 0)
    static void to_blocks(std::uint8_t* blocks, ConstView in, std::size_t block_rows) {
        for (; block_rows != 0; --block_rows, blocks += BlockColumns * Rank * Rank / 2, in = in.from(Rank)) {
            for (std::size_t byte = 0; byte < row_bytes(BlockColumns * Rank); byte += 4) {
                PQC_UNROLL(2)
                for (std::size_t y = 0; y < Rank; y += 2) {
                    auto upper = load_le<std::uint32_t>(in.row(y) + byte);
                    auto lower = load_le<std::uint32_t>(in.row(y + 1) + byte);
                    if constexpr (Rank == 2) exchange<8>(upper, lower);
                    exchange<16>(upper, lower);
                    store_le(blocks + Rank * byte + 2 * y, upper);
                    store_le(blocks + Rank * byte + 2 * y + 2 * Rank, lower);
                }
            }
        }
    }

    // For an odd rank, two blocks side by side give a whole number of bytes to each row.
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
                    pending = word >> (8 * done);
                    half ^= 1;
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

    template <unsigned Half>
    PQC_INLINE static void exchange_quarters(std::uint32_t (&tile)[8]) {
        PQC_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) {
            if ((i & Half) == 0) exchange<4 * Half>(tile[i], tile[i | Half]);
        }
    }

    // `count` tiles of up to 8 x 8, along the input's rows or down its columns.
    template <std::size_t Rows, std::size_t ColumnCount, Write W, bool Down>
    PQC_NOINLINE static void transpose_tiles(View out, ConstView in, std::size_t count) {
        // Padding is dropped, or a checker of secrets would see it spread through the exchanges.
        constexpr std::uint32_t real = 0xffffffff >> (4 * (8 - ColumnCount));
        for (; count != 0; --count, in = Down ? in.from(8) : in.from(0, 8), out = Down ? out.from(0, 8) : out.from(8)) {
            std::uint32_t tile[8] = {};
            const std::uint8_t* source = in.data;
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < Rows; ++i, source += in.stride) tile[i] = load_le<std::uint32_t>(source) & real;
            exchange_quarters<4>(tile);
            exchange_quarters<2>(tile);
            exchange_quarters<1>(tile);
            std::uint8_t* target = out.data;
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < ColumnCount; ++i, target += out.stride) {
                store_le(target, W == Write::Add ? tile[i] ^ load_le<std::uint32_t>(target) : tile[i]);
            }
        }
    }
};

}  // namespace pqc::detail::gf16
