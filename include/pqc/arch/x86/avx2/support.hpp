// Support kernels on AVX2.
//
// Setting bits is a product of bit matrices. Split a position into a row of 256 bytes, a byte in the row and a bit in
// the byte. For a few positions at once, each byte of a row gets the set of those that name it, and a map that depends
// on the row turns such a set into bits: a shuffle for four positions, or with GFNI an affine map for eight.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/support.hpp>
#include <pqc/arch/cpu.hpp>
#include <pqc/arch/x86/avx2/byte_lanes.hpp>
#include <pqc/arch/x86/target.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/wipe.hpp>

PQC_BEGIN_AVX2
namespace pqc::detail::gf2::avx2 {

using namespace byte_lanes;

// Eight positions, and for each of their fields the set of those that have each value, as one bit for each.
class Octet {
public:
    // The positions from `count` up are in no set.
    PQC_INLINE Octet(const std::uint16_t* positions, std::size_t count) {
        const __m128i all = load_half(positions);
        const auto field = [&](int shift, short mask) {
            return _mm_and_si128(_mm_srli_epi16(all, shift), _mm_set1_epi16(mask));
        };
        const __m256i bit_and_column = _mm256_broadcastsi128_si256(_mm_packus_epi16(field(0, 7), field(3, 31)));
        const __m256i vector_and_row = _mm256_broadcastsi128_si256(_mm_packus_epi16(field(8, 7), field(11, 31)));
        // The small fields share a vector: the bit in bytes 7 down to 0 of each half, and the vector in bytes 8 to 15.
        const __m256i small = _mm256_unpacklo_epi64(bit_and_column, vector_and_row);
        const __m256i small_values =
            _mm256_broadcastsi128_si256(_mm_set_epi64x(0x0706050403020100, 0x0001020304050607));
        const __m256i field_starts = _mm256_broadcastsi128_si256(_mm_set_epi64x(0x0808080808080808, 0));

        __m256i rows = _mm256_setzero_si256();
        __m256i smalls = _mm256_setzero_si256();
        columns_ = _mm256_setzero_si256();
        PQC_UNROLL(8)
        for (char i = 7; i >= 0; --i) {
            const __m256i large_index = _mm256_set1_epi8(static_cast<char>(8 + i));
            columns_ = append(columns_, _mm256_shuffle_epi8(bit_and_column, large_index), counting());
            rows = append(rows, _mm256_shuffle_epi8(vector_and_row, large_index), counting());
            smalls = append(smalls, _mm256_shuffle_epi8(small, _mm256_add_epi8(field_starts, _mm256_set1_epi8(i))),
                            small_values);
        }
        const auto present = static_cast<char>((1U << std::min(count, std::size_t{8})) - 1);
        rows_ = _mm256_and_si256(rows, _mm256_set1_epi8(present));
        smalls_ = smalls;
    }

    // Byte r: the positions in row r.
    [[nodiscard]] PQC_INLINE __m256i by_row() const { return rows_; }
    // Byte 7 - b of each word: the positions at bit b of their byte.
    [[nodiscard]] PQC_INLINE __m256i by_bit() const { return _mm256_unpacklo_epi64(smalls_, smalls_); }
    // Byte c: the positions at byte c of this vector of their row.
    [[nodiscard]] PQC_INLINE __m256i by_byte(std::size_t vector) const {
        const __m256i in_vector = _mm256_shuffle_epi8(smalls_, _mm256_set1_epi8(static_cast<char>(8 + vector)));
        return _mm256_and_si256(columns_, in_vector);
    }

private:
    PQC_INLINE static __m256i append(__m256i sets, __m256i field, __m256i values) {
        return _mm256_sub_epi8(_mm256_add_epi8(sets, sets), _mm256_cmpeq_epi8(field, values));
    }

    __m256i columns_, rows_, smalls_;
};

// Four positions at a time. The table for a row is the table of all their subsets, seen through the row's set.
struct ByShuffle {
    static constexpr std::size_t passes = 2;

    PQC_INLINE static __m256i part(__m256i sets, std::size_t pass) {
        return _mm256_and_si256(_mm256_srli_epi16(sets, static_cast<int>(4 * pass)), _mm256_set1_epi8(15));
    }
    PQC_INLINE static __m256i whole_map(const Octet& /*octet*/, const std::uint16_t* positions, std::size_t pass) {
        const __m256i four = _mm256_broadcastq_epi64(_mm_loadu_si64(positions + 4 * pass));
        const __m256i bits = _mm256_shuffle_epi8(bit_weights(), _mm256_and_si256(four, _mm256_set1_epi8(7)));
        // Entry x takes position j's bit where bit j of x is set, and zero elsewhere.
        const auto pick = [&](std::int64_t low, std::int64_t high) {
            return _mm256_shuffle_epi8(bits, _mm256_setr_epi64x(low, high, low, high));
        };
        const __m256i first = pick(0x0080008000800080, 0x0080008000800080);
        const __m256i second = pick(0x0202808002028080, 0x0202808002028080);
        const __m256i third = pick(0x0404040480808080, 0x0404040480808080);
        return _mm256_xor_si256(_mm256_xor_si256(first, second), _mm256_xor_si256(third, pick(-1, 0x0606060606060606)));
    }
    PQC_INLINE static __m256i restricted(__m256i map, __m256i row_set) {
        return _mm256_shuffle_epi8(map, _mm256_and_si256(row_set, counting()));
    }
    PQC_INLINE static __m256i apply(__m256i map, __m256i sets) { return _mm256_shuffle_epi8(map, sets); }
};

namespace shuffle {
using Method = ByShuffle;
#include <pqc/arch/x86/avx2/flip_bits.inc>
}  // namespace shuffle

// Going down, each position is final when its turn comes, and replaces the earlier ones that equal it. A replaced
// position i is below every later one, so comparing it again does no harm.
inline void replace_repeats(std::uint16_t* positions, std::size_t count) {
    const __m256i lane_numbers = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    for (std::size_t first = (count - 1) / 16 * 16;; first -= 16) {
        const __m256i indices = _mm256_add_epi16(lane_numbers, _mm256_set1_epi16(static_cast<short>(first)));
        __m256i block = load(positions + first);
        __m256i repeated = _mm256_setzero_si256();
        PQC_UNROLL(4)
        for (std::size_t later = first + 16; later < count; ++later) {
            const __m256i value = _mm256_set1_epi16(static_cast<short>(positions[later]));
            repeated = _mm256_or_si256(repeated, _mm256_cmpeq_epi16(block, value));
        }
        block = _mm256_blendv_epi8(block, indices, repeated);

        for (std::size_t lane = std::min(count - first, std::size_t{16}) - 1; lane > 0; --lane) {
            const __m256i pair = _mm256_permutevar8x32_epi32(block, _mm256_set1_epi32(static_cast<int>(lane / 2)));
            const __m256i value = _mm256_shuffle_epi8(pair, _mm256_set1_epi16(lane % 2 == 0 ? 0x0100 : 0x0302));
            const __m256i earlier = _mm256_cmpgt_epi16(_mm256_set1_epi16(static_cast<short>(lane)), lane_numbers);
            const __m256i excess = _mm256_and_si256(earlier, _mm256_sub_epi16(block, indices));
            block = _mm256_sub_epi16(block, _mm256_and_si256(excess, _mm256_cmpeq_epi16(block, value)));
        }
        store(positions + first, block);
        if (first == 0) return;
    }
}

inline void mark_repeats(std::uint16_t* repeated, const std::uint16_t* positions, std::size_t first,
                         std::size_t count) {
    const __m256i lane_numbers = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    for (std::size_t start = first / 16 * 16; start < count; start += 16) {
        const __m256i block = load(positions + start);
        const auto equals = [&](std::size_t i) {
            return _mm256_cmpeq_epi16(block, _mm256_set1_epi16(static_cast<short>(positions[i])));
        };
        __m256i found = _mm256_setzero_si256();
        PQC_UNROLL(4)
        for (std::size_t i = 0; i < start; ++i) found = _mm256_or_si256(found, equals(i));
        __m256i distance = lane_numbers;
        for (std::size_t i = start; i < std::min(count, start + 15); ++i) {
            const __m256i later = _mm256_cmpgt_epi16(distance, _mm256_setzero_si256());
            found = _mm256_or_si256(found, _mm256_and_si256(later, equals(i)));
            distance = _mm256_sub_epi16(distance, _mm256_set1_epi16(1));
        }
        store(repeated + start, found);
    }
}

}  // namespace pqc::detail::gf2::avx2
PQC_END_TARGET

PQC_BEGIN_AVX2_GFNI
namespace pqc::detail::gf2::avx2::gfni {

// Eight positions at a time. The sets by bit are the very matrix that the affine instruction wants.
struct Method {
    static constexpr std::size_t passes = 1;

    PQC_INLINE static __m256i part(__m256i sets, std::size_t /*pass*/) { return sets; }
    PQC_INLINE static __m256i whole_map(const Octet& octet, const std::uint16_t* /*positions*/, std::size_t /*pass*/) {
        return octet.by_bit();
    }
    PQC_INLINE static __m256i restricted(__m256i map, __m256i row_set) { return _mm256_and_si256(map, row_set); }
    PQC_INLINE static __m256i apply(__m256i map, __m256i sets) { return _mm256_gf2p8affine_epi64_epi8(sets, map, 0); }
};

#include <pqc/arch/x86/avx2/flip_bits.inc>

}  // namespace pqc::detail::gf2::avx2::gfni
PQC_END_TARGET

namespace pqc::detail {

template <>
struct SupportKernels<arch::Avx2> {
    static void flip_bits(std::uint8_t* dense, std::size_t size, const std::uint16_t* positions, std::size_t count) {
        const auto run = cpu::has(cpu::Feature::Gfni) ? gf2::avx2::gfni::flip_bits : gf2::avx2::shuffle::flip_bits;
        run(dense, size, positions, count);
    }
    static void replace_repeats(std::uint16_t* positions, std::size_t count) {
        gf2::avx2::replace_repeats(positions, count);
    }
    static void mark_repeats(std::uint16_t* repeated, const std::uint16_t* positions, std::size_t first,
                             std::size_t count) {
        gf2::avx2::mark_repeats(repeated, positions, first, count);
    }
};

}  // namespace pqc::detail
