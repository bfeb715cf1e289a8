// `flip_bits` with GFNI, as a product of bit matrices.
//
// A position names a row of eight vectors, a vector, a byte and a bit. In a group of eight positions, a set of them is
// a byte. Each byte of a vector gets the set that names it and its row, and an affine map turns the set into the bits
// of those members that also name the vector.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/barrier.hpp>
#include <pqc/arch/contracts/support.hpp>
#include <pqc/arch/x86/avx2/byte_lanes.hpp>
#include <pqc/arch/x86/target.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/core/wipe.hpp>

PQC_BEGIN_AVX2_GFNI
namespace pqc::detail::gf2::avx2::gfni {

using namespace byte_lanes;

PQC_INLINE __m256i each_word(std::uint64_t word) { return _mm256_set1_epi64x(static_cast<std::int64_t>(word)); }

// The barrier keeps the matrix in a register: with AVX-512 enabled, Clang 19 encodes a wrong offset for its broadcast.
PQC_INLINE __m256i apply(__m256i matrix, __m256i bytes) {
    PQC_PIN_VECTOR("+x", matrix);
    return _mm256_gf2p8affine_epi64_epi8(bytes, matrix, 0);
}

struct Group {
    static constexpr std::size_t members = 8;

    // The positions from `count` up are in no row. Member j is bit 7 - j of a set.
    PQC_INLINE void assign(const std::uint16_t* positions, std::size_t count) {
        const __m256i given = _mm256_broadcastsi128_si256(load_half(positions));
        const __m256i ascending = each_word(0x8040201008040201);
        const __m256i by_word = _mm256_shuffle_epi8(ascending, _mm256_srli_epi16(counting(), 3) & splat(3));

        // With a field of each member as one bit of a byte, the matrix maps a value's bit to the members that have it.
        const auto field = [&](int shift, std::uint8_t mask) {
            const __m256i values = _mm256_shuffle_epi8(_mm256_srli_epi16(given, shift), each_word(0x0e0c0a0806040200));
            return _mm256_shuffle_epi8(ascending, values & splat(mask));
        };
        const auto present = static_cast<std::uint8_t>(0xff00U >> std::min(count, members));
        store(by_byte.data(), apply(field(3, 7), ascending) & apply(field(6, 3), by_word));
        store(by_row.data(), apply(field(11, 7), ascending) & apply(field(14, 3), by_word) & splat(present));

        const __m256i by_bit = apply(field(0, 7), each_word(0x0102040810204080));  // In the order of a matrix's rows.
        const __m256i vectors = field(8, 7);
        store(matrices.data(), by_bit & apply(vectors, by_word));
        store(&matrices[4], by_bit & apply(vectors, _mm256_slli_epi16(by_word, 4)));
    }

    alignas(32) std::array<std::uint8_t, 32> by_byte;
    std::array<std::uint8_t, 32> by_row;
    std::array<std::uint64_t, 8> matrices;  // For each vector of a row.
};

// To `Vectors` vectors of a row, from number `first`.
template <std::size_t Vectors>
PQC_INLINE void add_groups(std::uint8_t* dense, std::size_t row, std::size_t first, std::span<const Group> groups) {
    std::uint8_t* const at = dense + 32 * (8 * row + first);
    std::array<Register, Vectors> sums;
    PQC_UNROLL(8)
    for (std::size_t v = 0; v < Vectors; ++v) sums[v].bytes = load(at + 32 * v);
    for (const Group& group : groups) {
        const __m256i sets = load(group.by_byte.data()) & splat(group.by_row[row]);
        PQC_UNROLL(8)
        for (std::size_t v = 0; v < Vectors; ++v) sums[v].bytes ^= apply(each_word(group.matrices[first + v]), sets);
    }
    PQC_UNROLL(8)
    for (std::size_t v = 0; v < Vectors; ++v) store(at + 32 * v, sums[v].bytes);
}

inline void flip_bits(std::uint8_t* dense, std::size_t size, const std::uint16_t* positions, std::size_t count) {
    std::array<Group, largest_weight / Group::members> room;
    const auto groups = std::span(room).first(ceil_div(count, Group::members));
    for (std::size_t i = 0; i < count; i += Group::members) groups[i / Group::members].assign(positions + i, count - i);

    const std::size_t rows = size / 256;
    for (std::size_t row = 0; row < rows; ++row) add_groups<8>(dense, row, 0, groups);
    for (std::size_t v = 0; v < size / 32 % 8; v += 2) add_groups<2>(dense, rows, v, groups);
    wipe(object_bytes(room).first(groups.size_bytes()));
}

}  // namespace pqc::detail::gf2::avx2::gfni
PQC_END_TARGET
