// Support kernels on AVX-512.
//
// Setting bits is a product of bit matrices, which the affine instruction computes for eight positions at once. A
// position has five fields: bit in the byte, byte in the word, word in the vector, vector in a block of eight, and
// block.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <pqc/arch/contracts/support.hpp>
#include <pqc/arch/x86/target.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

PQC_BEGIN_AVX512
namespace pqc::detail::gf2::avx512 {

// A mask of the first `count` of `width` entries.
PQC_INLINE std::uint64_t first_entries(std::size_t count, std::size_t width) {
    return _bzhi_u64(~std::uint64_t{0}, static_cast<unsigned>(std::min(count, width)));
}

PQC_INLINE __m512i each_word(std::uint64_t word) { return _mm512_set1_epi64(static_cast<std::int64_t>(word)); }
PQC_INLINE __m512i each_byte(std::size_t byte) { return _mm512_set1_epi8(static_cast<char>(byte)); }

PQC_INLINE __m512i opaque_vector(__m512i a) {
    __asm__("" : "+v"(a));
    return a;
}

// 0, 1, ... 63.
PQC_INLINE __m512i counting() {
    return _mm512_setr_epi64(0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x1716151413121110, 0x1f1e1d1c1b1a1918,
                             0x2726252423222120, 0x2f2e2d2c2b2a2928, 0x3736353433323130, 0x3f3e3d3c3b3a3938);
}

// Up to 64 positions, in groups of eight. A set of a group's positions is a byte.
class Groups {
public:
    static constexpr std::size_t capacity = 64;

    void assign(const std::uint16_t* positions, std::size_t count) {
        const std::uint64_t present = first_entries(count, capacity);
        const __m512i first = _mm512_loadu_si512(positions);
        const __m512i second = _mm512_loadu_si512(positions + (count > 32 ? 32 : 0));
        const __m512i even_bytes = _mm512_add_epi8(counting(), counting());
        const __m512i low = _mm512_permutex2var_epi8(first, even_bytes, second);
        const __m512i high = _mm512_permutex2var_epi8(first, even_bytes | each_byte(1), second);
        const __m512i middle = (_mm512_srli_epi16(low, 6) & each_byte(3)) | (_mm512_slli_epi16(high, 2) & each_byte(4));

        // Each field as one bit of a byte. A group's eight bytes are then a matrix, which picks sets by value.
        const __m512i weights = each_word(ascending);
        const __m512i fields[4] = {low, _mm512_srli_epi16(low, 3), middle, _mm512_srli_epi16(high, 1)};
        PQC_UNROLL(4)
        for (std::size_t i = 0; i < 4; ++i) {
            _mm512_store_si512(one_hot_[i].data(), _mm512_permutexvar_epi8(fields[i], weights));
        }
        const __m512i block = _mm512_permutexvar_epi8(_mm512_srli_epi16(high, 4), weights);
        const std::uint64_t upper = _mm512_movepi8_mask(high);
        _mm512_store_si512(by_block_[0].data(), pick(weights, _mm512_maskz_mov_epi8(present & ~upper, block)));
        _mm512_store_si512(by_block_[1].data(), pick(weights, _mm512_maskz_mov_epi8(present & upper, block)));

        count_ = round_up(ceil_div(std::min(count, capacity), 8), 2);
        const __m512i by_word = _mm512_permutexvar_epi8(_mm512_srli_epi16(counting(), 3), weights);
        for (std::size_t g = 0; g < count_; ++g) {
            const __m512i bits = pick(each_word(descending), each_word(one_hot_[0][g]));
            const __m512i bytes = pick(weights, each_word(one_hot_[1][g]));
            _mm512_store_si512(by_byte_[g].data(), bytes & pick(by_word, each_word(one_hot_[2][g])));
            _mm512_store_si512(matrices_[g].data(), bits & pick(by_word, each_word(one_hot_[3][g])));
        }
    }

    // To vectors `first` and up of a block.
    template <std::size_t Vectors>
    PQC_INLINE void add_to(std::uint8_t* dense, std::size_t block, std::size_t first) const {
        std::uint8_t* const at = dense + 64 * (8 * block + first);
        const std::uint8_t* const in_block = &by_block_[block / 8][block % 8];
        __m512i sums[Vectors];
        PQC_UNROLL(8)
        for (std::size_t v = 0; v < Vectors; ++v) sums[v] = _mm512_loadu_si512(at + 64 * v);
        for (std::size_t g = 0; g < count_; g += 2) {
            const __m512i sets = _mm512_load_si512(by_byte_[g].data()) & each_byte(in_block[8 * g]);
            const __m512i more = _mm512_load_si512(by_byte_[g + 1].data()) & each_byte(in_block[8 * g + 8]);
            PQC_UNROLL(8)
            for (std::size_t v = 0; v < Vectors; ++v) {
                sums[v] ^=
                    pick(sets, each_word(matrices_[g][first + v])) ^ pick(more, each_word(matrices_[g + 1][first + v]));
            }
        }
        PQC_UNROLL(8)
        for (std::size_t v = 0; v < Vectors; ++v) _mm512_storeu_si512(at + 64 * v, sums[v]);
    }

private:
    static constexpr std::uint64_t ascending = 0x8040201008040201;
    static constexpr std::uint64_t descending = 0x0102040810204080;  // The order of a matrix's rows.

    // The barrier keeps the matrix in a register: Clang 19 encodes a wrong offset for a broadcast from memory here.
    PQC_INLINE static __m512i pick(__m512i bytes, __m512i matrices) {
        return _mm512_gf2p8affine_epi64_epi8(bytes, opaque_vector(matrices), 0);
    }

    alignas(64) std::array<std::array<std::uint64_t, 8>, 4> one_hot_;
    std::array<std::array<std::uint8_t, 64>, 2> by_block_;  // Byte 8g + b: group g's set in block b, or in 8 + b.
    std::array<std::array<std::uint8_t, 64>, 8> by_byte_;   // For each group, the set at each byte of a vector.
    std::array<std::array<std::uint64_t, 8>, 8> matrices_;  // For each group and vector of a block: sets to bits.
    std::size_t count_;
};

inline void flip_bits(std::uint8_t* dense, std::size_t size, const std::uint16_t* positions, std::size_t count) {
    const std::size_t blocks = size / 512;
    Groups groups;
    for (std::size_t first = 0; first < count; first += Groups::capacity) {
        groups.assign(positions + first, count - first);
        for (std::size_t block = 0; block < blocks; ++block) groups.add_to<8>(dense, block, 0);
        for (std::size_t v = 0; v < size / 64 % 8; ++v) groups.add_to<1>(dense, blocks, v);
    }
}

// Compares 32 positions with two others at a time, whose broadcast is a plain load.
class Search {
public:
    PQC_INLINE explicit Search(const std::uint16_t* positions)
        : block_(_mm512_loadu_si512(positions)),
          swapped_(_mm512_rol_epi32(block_, 16)),
          straight_(each_byte(0xff)),
          crossed_(each_byte(0xff)) {}

    // Entries where `ignored` is all ones match nothing.
    PQC_INLINE void compare(std::uint32_t pair, __m512i ignored) {
        const __m512i others = _mm512_set1_epi32(static_cast<int>(pair));
        straight_ = _mm512_min_epu16(straight_, (block_ ^ others) | ignored);
        crossed_ = _mm512_min_epu16(crossed_, (swapped_ ^ others) | ignored);
    }

    // `neighbours` names the entries that are also compared with the other one of their pair.
    [[nodiscard]] PQC_INLINE std::uint32_t found(std::uint32_t neighbours) const {
        const __m512i closest = _mm512_min_epu16(straight_, _mm512_rol_epi32(crossed_, 16));
        return _mm512_testn_epi16_mask(closest, closest) | (_mm512_cmpeq_epi16_mask(block_, swapped_) & neighbours);
    }

private:
    __m512i block_, swapped_;
    __m512i straight_, crossed_;
};

PQC_INLINE std::uint32_t pair_at(const std::uint16_t* positions) {
    std::uint32_t pair = 0;
    std::memcpy(&pair, positions, sizeof pair);
    return pair;
}

// Which of the first 32 of `count` positions equal a later one.
PQC_INLINE std::uint64_t equal_to_later(const std::uint16_t* positions, std::size_t count) {
    Search search(positions);
    __m512i ignored = each_byte(0xff);
    PQC_UNROLL(2)
    for (std::size_t i = 2; i + 1 < count; i += 2) {
        ignored = _mm512_alignr_epi32(ignored, _mm512_setzero_si512(), 15);
        search.compare(pair_at(positions + i), ignored);
    }
    if (count % 2 != 0 && count > 1) {
        search.compare(positions[count - 1] * 0x10001U, _mm512_alignr_epi32(ignored, _mm512_setzero_si512(), 15));
    }
    return search.found(0x55555555 & static_cast<std::uint32_t>(first_entries(count - 1, 32)));
}

// The same for the first 64.
PQC_NOINLINE inline std::uint64_t equal_to_later_64(const std::uint16_t* positions, std::size_t count) {
    return equal_to_later(positions, count) | (count > 32 ? equal_to_later(positions + 32, count - 32) << 32 : 0);
}

inline void mark_repeats(std::uint16_t* repeated, const std::uint16_t* positions, std::size_t first,
                         std::size_t count) {
    for (std::size_t start = first / 32 * 32; start < count; start += 32) {
        Search search(positions + start);
        __m512i ignored = _mm512_setzero_si512();
        PQC_UNROLL(2)
        for (std::size_t i = 0; i < start; i += 2) search.compare(pair_at(positions + i), ignored);
        for (std::size_t i = start; i + 2 < std::min(count, start + 32); i += 2) {
            ignored = _mm512_alignr_epi32(ignored, each_byte(0xff), 15);
            search.compare(pair_at(positions + i), ignored);
        }
        _mm512_storeu_si512(repeated + start, _mm512_movm_epi16(search.found(0xaaaaaaaa)));
    }
}

// A table of 256 bytes in registers.
PQC_INLINE __m512i look_up(const __m512i (&table)[4], __m512i indices) {
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(indices), _mm512_permutex2var_epi8(table[0], indices, table[1]),
                                  _mm512_permutex2var_epi8(table[2], indices, table[3]));
}

// A position is replaced if it equals a later one as given, or is the index of one that is replaced. So each points
// at the entry that decides for it, and doubling the pointers finds the end of every chain with no serial scan.
inline void replace_repeats(std::uint16_t* positions, std::size_t count) {
    const __m512i even_bytes = _mm512_add_epi8(counting(), counting());
    const __m512i limit = _mm512_set1_epi16(static_cast<short>(count));
    __m512i repeats[4] = {};
    __m512i deciders[4] = {};
    PQC_UNROLL(4)
    for (std::size_t v = 0; v < 4; ++v) {
        if (64 * v >= count) continue;
        const std::size_t second = 64 * v + 32 < count ? 64 * v + 32 : 64 * v;
        const __m512i low = _mm512_loadu_si512(positions + 64 * v);
        const __m512i high = _mm512_loadu_si512(positions + second);
        const std::uint64_t repeated = equal_to_later_64(positions + 64 * v, count - 64 * v);
        const std::uint64_t is_index =
            _mm512_kunpackd(_mm512_cmplt_epu16_mask(high, limit), _mm512_cmplt_epu16_mask(low, limit));
        repeats[v] = _mm512_movm_epi8(repeated);
        deciders[v] = _mm512_mask_blend_epi8(is_index & ~repeated, counting() | each_byte(64 * v),
                                             _mm512_permutex2var_epi8(low, even_bytes, high));
    }
    for (std::size_t reach = 1; reach < count; reach *= 2) {
        PQC_UNROLL(4)
        for (std::size_t v = 0; v < 4; ++v) {
            if (64 * v < count) deciders[v] = look_up(deciders, deciders[v]);
        }
    }
    __m512i indices = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(counting()));
    PQC_UNROLL(4)
    for (std::size_t v = 0; v < 4; ++v) {
        if (64 * v >= count) continue;
        std::uint64_t replaced = _mm512_movepi8_mask(look_up(repeats, deciders[v]));
        for (std::size_t at = 64 * v; at < std::min(count, 64 * v + 64); at += 32, replaced >>= 32) {
            // Not a masked store, whose timing may depend on its mask. The barrier keeps compilers from making one.
            const __m512i chosen = opaque_vector(_mm512_movm_epi16(static_cast<__mmask32>(replaced)));
            const __m512i given = _mm512_loadu_si512(positions + at);
            _mm512_storeu_si512(positions + at, given ^ (chosen & (given ^ indices)));
            indices = _mm512_add_epi16(indices, _mm512_set1_epi16(32));
        }
    }
}

}  // namespace pqc::detail::gf2::avx512
PQC_END_TARGET

namespace pqc::detail {

template <>
struct SupportKernels<arch::Avx512> {
    static void flip_bits(std::uint8_t* dense, std::size_t size, const std::uint16_t* positions, std::size_t count) {
        gf2::avx512::flip_bits(dense, size, positions, count);
    }
    static void replace_repeats(std::uint16_t* positions, std::size_t count) {
        gf2::avx512::replace_repeats(positions, count);
    }
    static void mark_repeats(std::uint16_t* repeated, const std::uint16_t* positions, std::size_t first,
                             std::size_t count) {
        gf2::avx512::mark_repeats(repeated, positions, first, count);
    }
};

}  // namespace pqc::detail
