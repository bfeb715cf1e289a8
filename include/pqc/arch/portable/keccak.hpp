// Keccak-f[1600] on 64-bit integers.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/keccak.hpp>
#include <pqc/arch/portable/keccak_constants.hpp>
#include <pqc/arch/portable/keccak_defaults.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

namespace keccak::portable {

#include <pqc/arch/portable/keccak_round.inc>

// The plain operations, for a processor that has an and-not.
struct ScalarOps {
    using Word = std::uint64_t;

    PQC_INLINE static Word parity(Word a, Word b, Word c, Word d, Word e) { return a ^ b ^ c ^ d ^ e; }
    PQC_INLINE static Word effect(Word left, Word right) { return left ^ std::rotl(right, 1); }
    PQC_INLINE static Word add_constant(Word a, const std::uint64_t* constant) { return a ^ *constant; }

    template <int R>
    PQC_INLINE static Word rotate_sum(Word a, Word column) {
        return std::rotl(a ^ column, R);
    }

    template <std::size_t>
    PQC_INLINE static Word chi(Word a, Word b, Word c) {
        return a ^ (~b & c);
    }
};

// The Keccak team's lane complementing: with these six words stored inverted, chi needs few NOTs on a processor
// that has no and-not.
constexpr bool inverted(std::size_t w) { return w == 1 || w == 2 || w == 8 || w == 12 || w == 17 || w == 20; }

// Whether the word at x, in the plane of word w, reaches chi inverted. Theta inverts columns 0 and 3.
constexpr bool arrives_inverted(std::size_t w, std::size_t x) {
    const std::size_t source = pi_source(x % 5, w / 5);
    return inverted(source) != (source % 5 == 0 || source % 5 == 3);
}

struct ComplementingOps : ScalarOps {
    template <std::size_t W>
    PQC_INLINE static Word chi(Word a, Word b, Word c) {
        constexpr bool flip = arrives_inverted(W, W) != inverted(W);
        const Word not_b = arrives_inverted(W, W + 1) ? b : ~b;
        const Word true_c = arrives_inverted(W, W + 2) ? ~c : c;
        return a ^ (flip ? ~not_b | ~true_c : not_b & true_c);
    }
};

PQC_INLINE void invert_six(std::uint64_t* state) {
    PQC_UNROLL(25)
    for (std::size_t w = 0; w < state_words; ++w) {
        if (inverted(w)) state[w] = ~state[w];
    }
}

PQC_NOINLINE inline void permute(std::uint64_t* state) {
    std::uint64_t other[state_words];
    invert_six(state);
    for (std::size_t round = 0; round < rounds; round += 2) {
        keccak_round<ComplementingOps>(other, state, &round_constants[round]);
        keccak_round<ComplementingOps>(state, other, &round_constants[round + 1]);
    }
    invert_six(state);
}

}  // namespace keccak::portable

template <>
struct KeccakKernels<arch::Portable> : keccak::Defaults<KeccakKernels<arch::Portable>> {
    static constexpr std::size_t lanes = 1;
    static constexpr std::size_t serial_lanes = 1;

    template <std::size_t L>
        requires(L == 1)
    static void permute(keccak::States<L> state) {
        keccak::portable::permute(state.data());
    }
};

}  // namespace pqc::detail
