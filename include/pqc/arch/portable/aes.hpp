// AES-128 in counter mode by table look-up, for public keys only.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/aes.hpp>
#include <pqc/arch/portable/aes_tables.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

namespace aes {

using Columns = std::array<std::uint32_t, 4>;

// The first key has the nonce added, so that it lacks only the counter to be the input of round 1.
using RoundKeys = std::array<Columns, rounds + 1>;

// SubBytes of row 0 of a, row 1 of b, row 2 of c and row 3 of d.
PQC_INLINE std::uint32_t substitute(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    return std::uint32_t{sbox[a & 0xff]} | std::uint32_t{sbox[b >> 8 & 0xff]} << 8 |
           std::uint32_t{sbox[c >> 16 & 0xff]} << 16 | std::uint32_t{sbox[d >> 24]} << 24;
}

inline std::uint32_t substitute_word(std::uint32_t word) { return substitute(word, word, word, word); }

// FIPS 197, 5.2.
template <std::uint32_t (*SubstituteWord)(std::uint32_t) = substitute_word>
void expand_key(RoundKeys& keys, In<16> key, In<12> nonce) {
    for (std::size_t c = 0; c < 4; ++c) keys[0][c] = load_le<std::uint32_t>(key.data() + 4 * c);
    std::uint8_t constant = 1;
    for (std::size_t round = 1; round <= rounds; ++round, constant = times_x(constant)) {
        std::uint32_t word = SubstituteWord(std::rotr(keys[round - 1][3], 8)) ^ constant;
        for (std::size_t c = 0; c < 4; ++c) keys[round][c] = word ^= keys[round - 1][c];
    }
    for (std::size_t c = 0; c < 3; ++c) keys[0][c] ^= load_le<std::uint32_t>(nonce.data() + 4 * c);
}

// The last column of a counter block, without the low byte of the counter.
constexpr std::uint32_t run_column(std::uint32_t counter) {
    return counter >> 24 | (counter >> 8 & 0xff00) | (counter << 8 & 0xff0000);
}

// Rounds by look-up, in four tables of 1 KiB or in one with rotations.
template <bool FourTables>
struct TableRounds {
    template <int Row>
    PQC_INLINE static std::uint32_t look_up(std::uint32_t column) {
        const std::uint32_t byte = column >> (8 * Row) & 0xff;
        if constexpr (FourTables) {
            return round_table<Row>[byte];
        } else {
            return std::rotl(round_table<2>[byte], 8 * (Row - 2));
        }
    }

    PQC_INLINE static Columns round(const Columns& s, const Columns& key) {
        return {key[0] ^ look_up<0>(s[0]) ^ look_up<1>(s[1]) ^ look_up<2>(s[2]) ^ look_up<3>(s[3]),
                key[1] ^ look_up<0>(s[1]) ^ look_up<1>(s[2]) ^ look_up<2>(s[3]) ^ look_up<3>(s[0]),
                key[2] ^ look_up<0>(s[2]) ^ look_up<1>(s[3]) ^ look_up<2>(s[0]) ^ look_up<3>(s[1]),
                key[3] ^ look_up<0>(s[3]) ^ look_up<1>(s[0]) ^ look_up<2>(s[1]) ^ look_up<3>(s[2])};
    }

    // What a run of counters shares: rounds 1 and 2 without the five look-ups that the low byte reaches.
    struct Run {
        std::uint32_t first_column;
        Columns second_state;
    };

    PQC_INLINE static Run start_run(const RoundKeys& keys, std::uint32_t counter) {
        Columns input = keys[0];
        input[3] ^= run_column(counter);
        const Columns first = round(input, keys[1]);
        return {first[0] ^ look_up<3>(input[3]), add_column(round(first, keys[2]), first[0])};
    }

    // Adds or removes what column 0 contributes to the next round.
    PQC_INLINE static Columns add_column(const Columns& s, std::uint32_t column) {
        return {s[0] ^ look_up<0>(column), s[1] ^ look_up<3>(column), s[2] ^ look_up<2>(column),
                s[3] ^ look_up<1>(column)};
    }
};

}  // namespace aes

template <>
struct AesKernels<arch::Portable> {
    static constexpr std::size_t batch_blocks = 1;
    using Schedule = aes::RoundKeys;

    static void expand(Schedule& keys, In<16> key, In<12> nonce) { aes::expand_key(keys, key, nonce); }

    PQC_NOINLINE static void generate(const Schedule& keys, std::uint32_t counter, MutableBytes out) {
        using Rounds = aes::TableRounds<true>;
        while (!out.empty()) {
            const Rounds::Run run = Rounds::start_run(keys, counter);
            do {
                const std::uint32_t column = run.first_column ^ Rounds::look_up<3>(keys[0][3] ^ counter << 24);
                aes::Columns s = Rounds::add_column(run.second_state, column);
                PQC_UNROLL(7)
                for (std::size_t round = 3; round < aes::rounds; ++round) s = Rounds::round(s, keys[round]);
                PQC_UNROLL(4)
                for (std::size_t c = 0; c < 4; ++c) {
                    const std::uint32_t last = aes::substitute(s[c], s[(c + 1) % 4], s[(c + 2) % 4], s[(c + 3) % 4]);
                    store_le(out.data() + 4 * c, last ^ keys[aes::rounds][c]);
                }
                out = out.subspan(aes::block_bytes);
            } while (++counter % aes::run_blocks != 0 && !out.empty());
        }
    }
};

}  // namespace pqc::detail
