// One Keccak state in five 512-bit registers: a third of the operations that it takes with a register for each word.
//
// Register r holds the diagonal y = slope * x + r, which meets every column and every row once. With the lanes
// lined up by column, theta works across the registers; lined up by row, so does chi. Pi only changes the slope,
// from 3 to 2, 4 and 1. The next slope would be 0, so every third round blends the registers back to slope 3.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <pqc/arch/contracts/keccak.hpp>
#include <pqc/arch/portable/keccak_constants.hpp>
#include <pqc/arch/x86/target.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::keccak::diagonals {

// Which word is in each lane of each register.
using Line = std::array<std::size_t, 5>;
using Layout = std::array<Line, 5>;

constexpr std::size_t word_at(std::size_t x, std::size_t y) { return x % 5 + 5 * (y % 5); }
constexpr std::size_t after_pi(std::size_t w) { return word_at(w / 5, 2 * (w % 5) + 3 * (w / 5)); }

struct Place {
    std::size_t line, lane;
};

constexpr Place find(const Layout& layout, std::size_t word) {
    std::size_t i = 0;
    while (layout[i / 5][i % 5] != word) ++i;
    return {i / 5, i % 5};
}

constexpr Layout with_slope(std::size_t slope) {
    Layout layout{};
    for (std::size_t i = 0; i < state_words; ++i) layout[i / 5][i % 5] = word_at(i % 5, slope * (i % 5) + i / 5);
    return layout;
}

struct alignas(64) Lanes {
    std::array<std::uint64_t, 8> values;
};

// Step i of a round makes chi's register i, in which each word is the right neighbour of the one in register i - 1.
// Register 4 sets the order of the lanes, so it needs no shuffle, unless the round must end in a given layout.
struct Round {
    Lanes left, right;  // The lanes of the neighbouring columns.
    std::array<Lanes, 5> rho, by_row, by_column;
    Line source, target;
    std::size_t iota_lane;  // In register 0.
    bool reorders_all;
    Layout result;
};

constexpr Round plan_round(const Layout& before, const std::optional<Layout>& wanted = std::nullopt) {
    Layout moved = before;
    for (Line& line : moved) {
        for (std::size_t& word : line) word = after_pi(word);
    }
    const Line& last = moved[find(moved, word_at(4, 0)).line];
    Layout rows{};
    for (std::size_t i = 0; i < state_words; ++i)
        rows[i / 5][i % 5] = word_at(last[i % 5] + i / 5 + 1, last[i % 5] / 5);

    Round round{};
    round.iota_lane = find(rows, 0).lane;
    round.reorders_all = wanted.has_value();
    for (std::size_t i = 0; i < 5; ++i) {
        round.left.values[i] = find(before, word_at(before[0][i] + 4, 0)).lane;
        round.right.values[i] = find(before, word_at(before[0][i] + 1, 0)).lane;
        round.source[i] = find(moved, rows[i][0]).line;
        for (std::size_t lane = 0; lane < 5; ++lane) {
            const std::size_t word = rows[i][lane];
            Place to = wanted ? find(*wanted, word) : Place{i, 0};
            while (!wanted && rows[4][to.lane] % 5 != word % 5) ++to.lane;
            round.rho[i].values[lane] = static_cast<std::uint64_t>(rho_offsets[before[round.source[i]][lane]]);
            round.by_row[i].values[lane] = find(moved, word).lane;
            round.target[i] = to.line;
            round.by_column[i].values[to.lane] = lane;
            round.result[to.line][to.lane] = word;
        }
    }
    return round;
}

inline constexpr Layout slope_one = with_slope(1);
inline constexpr Round first_round = plan_round(with_slope(3));
inline constexpr Round second_round = plan_round(first_round.result);
inline constexpr Round third_round = plan_round(second_round.result, slope_one);

// Adding to the slope moves lane x up by a number of registers. These are the lanes whose number has bit 0, 1 and 2.
struct Shear {
    std::uint8_t by_one, by_two, by_four;
};

constexpr Shear plan_shear(unsigned from, unsigned to) {
    const auto lanes_with = [&](unsigned bit) {
        unsigned lanes = 0;
        for (unsigned x = 0; x < 5; ++x) lanes |= ((to + 5 - from) * x % 5 >> bit & 1) << x;
        return static_cast<std::uint8_t>(lanes);
    };
    return {lanes_with(0), lanes_with(1), lanes_with(2)};
}

inline constexpr Shear from_rows = plan_shear(0, 3);
inline constexpr Shear between_rounds = plan_shear(1, 3);
inline constexpr Shear to_rows = plan_shear(1, 0);

}  // namespace pqc::detail::keccak::diagonals

PQC_BEGIN_AVX512
namespace pqc::detail::keccak::diagonals {

using State = __m512i[5];

// Keeps the operations in the order written, which is a few percent faster than the order that compilers choose.
PQC_INLINE __m512i in_order(__m512i a) {
    __asm__ volatile("" : "+v"(a));
    return a;
}

PQC_INLINE __m512i load(const Lanes& lanes) { return _mm512_load_si512(&lanes); }
PQC_INLINE __m512i shuffle(__m512i a, const Lanes& lanes) { return in_order(_mm512_permutexvar_epi64(load(lanes), a)); }
PQC_INLINE __m512i rotate(__m512i a, const Lanes& bits) { return in_order(_mm512_rolv_epi64(a, load(bits))); }
PQC_INLINE __m512i add(__m512i a, __m512i b, __m512i c) { return in_order(_mm512_ternarylogic_epi64(a, b, c, 0x96)); }
PQC_INLINE __m512i chi(__m512i a, __m512i b, __m512i c) { return in_order(_mm512_ternarylogic_epi64(a, b, c, 0xd2)); }

PQC_INLINE void blend(State& a, __mmask8 lanes, std::size_t distance) {
    const State old = {a[0], a[1], a[2], a[3], a[4]};
    PQC_UNROLL(5)
    for (std::size_t r = 0; r < 5; ++r)
        a[r] = in_order(_mm512_mask_blend_epi64(lanes, old[r], old[(r + distance) % 5]));
}

PQC_INLINE void shear(State& a, Shear lanes) {
    blend(a, lanes.by_one, 1);
    blend(a, lanes.by_two, 2);
    blend(a, lanes.by_four, 4);
}

// A shear keeps the columns, so it can run while their parities are on the way.
PQC_INLINE void run_round(State& a, const Round& round, std::uint64_t constant, const Shear* first = nullptr) {
    const __m512i parities = add(add(a[4], a[0], a[1]), a[2], a[3]);
    const __m512i right = shuffle(in_order(_mm512_rol_epi64(parities, 1)), round.right);
    const __m512i left = shuffle(parities, round.left);
    if (first) shear(a, *first);

    State b;
    PQC_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) b[i] = rotate(add(a[round.source[i]], left, right), round.rho[i]);
    PQC_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) b[i] = shuffle(b[i], round.by_row[i]);
    b[4] = rotate(add(a[round.source[4]], left, right), round.rho[4]);

    const __m512i iota = _mm512_set1_epi64(static_cast<long long>(constant));
    const auto iota_lane = static_cast<__mmask8>(1U << round.iota_lane);
    const __m512i chi_0 = chi(b[0], b[1], b[2]);
    a[round.target[0]] = shuffle(in_order(_mm512_mask_xor_epi64(chi_0, iota_lane, chi_0, iota)), round.by_column[0]);
    a[round.target[1]] = shuffle(chi(b[1], b[2], b[3]), round.by_column[1]);
    const __m512i chi_2 = chi(b[2], b[3], b[4]);
    const __m512i chi_3 = chi(b[3], b[4], b[0]);
    a[round.target[2]] = shuffle(chi_2, round.by_column[2]);
    a[round.target[3]] = shuffle(chi_3, round.by_column[3]);
    const __m512i chi_4 = chi(b[4], b[0], b[1]);
    a[round.target[4]] = round.reorders_all ? shuffle(chi_4, round.by_column[4]) : chi_4;
}

// Register y holds row y, before and after.
PQC_INLINE void permute(State& a) {
    run_round(a, first_round, round_constants[0], &from_rows);
    PQC_UNROLL(1)
    for (std::size_t i = 1; i < rounds; i += 3) {
        run_round(a, second_round, round_constants[i]);
        run_round(a, third_round, round_constants[i + 1]);
        if (i + 2 == rounds) break;
        run_round(a, first_round, round_constants[i + 2], &between_rounds);
    }
    shear(a, to_rows);
}

// See StreamDefaults.
PQC_NOINLINE inline void stream(std::uint64_t* words, std::size_t rate, const std::uint8_t* in, std::uint8_t* out,
                                std::size_t size) {
    constexpr __mmask8 whole_row = 0x1f;
    const std::uint32_t in_block = (1U << rate / 8) - 1;
    State a;
    PQC_UNROLL(5)
    for (std::size_t y = 0; y < 5; ++y) a[y] = _mm512_maskz_loadu_epi64(whole_row, words + 5 * y);
    for (std::size_t done = 0; done != size; done += rate) {
        PQC_UNROLL(5)
        for (std::size_t y = 0; y < 5; ++y) {
            if (!in || 40 * y >= rate) break;
            a[y] ^= _mm512_maskz_loadu_epi64(in_block >> 5 * y & whole_row, in + done + 40 * y);
        }
        permute(a);
        PQC_UNROLL(5)
        for (std::size_t y = 0; y < 5; ++y) {
            if (!out || 40 * y >= rate) break;
            _mm512_mask_storeu_epi64(out + done + 40 * y, in_block >> 5 * y & whole_row, a[y]);
        }
    }
    PQC_UNROLL(5)
    for (std::size_t y = 0; y < 5; ++y) _mm512_mask_storeu_epi64(words + 5 * y, whole_row, a[y]);
}

}  // namespace pqc::detail::keccak::diagonals
PQC_END_TARGET
