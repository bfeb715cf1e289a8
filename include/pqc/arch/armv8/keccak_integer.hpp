// Keccak-f[1600] on AArch64's integer units. EOR and BIC rotate an operand, so rho need not be carried out: each word
// is kept owing a left rotation, which the instruction that next reads it pays. The debts are the same in every round.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <pqc/arch/contracts/keccak.hpp>
#include <pqc/arch/portable/keccak_constants.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::keccak::integer {

// A column's parity owes what its word in plane 0 does, and theta's effect on the next column owes the same.
// The effect on column 0 breaks the cycle by paying.
constexpr int effect_debt(std::size_t column) {
    int debt = 0;
    for (std::size_t x = 0; x < column; ++x) debt += rho_offsets[pi_source(x, 0)];
    return debt;
}

// Word w owes this after rho and pi, and still after chi.
constexpr int debt(std::size_t w) {
    const std::size_t source = pi_source(w % 5, w / 5);
    return effect_debt(source % 5) + rho_offsets[source];
}

inline constexpr std::array<int, state_words> debts = [] {
    std::array<int, state_words> table{};
    for (std::size_t w = 0; w < state_words; ++w) table[w] = debt(w);
    return table;
}();

// a ^ b and a & ~b, where a owes A and b owes B. The result owes A. In assembly, or compilers move the rotations.
template <int A, int B>
PQC_INLINE std::uint64_t add(std::uint64_t a, std::uint64_t b) {
    __asm__("eor %0, %1, %2, ror %3" : "=r"(a) : "r"(a), "r"(b), "n"((A - B) & 63));
    return a;
}

template <int A, int B>
PQC_INLINE std::uint64_t and_not(std::uint64_t a, std::uint64_t b) {
    __asm__("bic %0, %1, %2, ror %3" : "=r"(a) : "r"(a), "r"(b), "n"((A - B) & 63));
    return a;
}

template <std::size_t X>
PQC_INLINE std::uint64_t parity(const std::uint64_t* in) {
    const std::uint64_t upper = add<debt(X), debt(X + 5)>(in[X], in[X + 5]);
    const std::uint64_t lower = add<debt(X + 10), debt(X + 15)>(in[X + 10], in[X + 15]);
    return add<debt(X), debt(X + 20)>(add<debt(X), debt(X + 10)>(upper, lower), in[X + 20]);
}

template <std::size_t W>
PQC_INLINE std::uint64_t theta_pi(const std::uint64_t* in, const std::uint64_t* effects) {
    constexpr std::size_t source = pi_source(W % 5, W / 5);
    return add<effect_debt(source % 5), debt(source)>(effects[source % 5], in[source]);
}

template <std::size_t Y, std::size_t... X>
PQC_INLINE void plane(std::uint64_t* out, const std::uint64_t* in, const std::uint64_t* effects,
                      std::index_sequence<X...>) {
    const std::uint64_t b[] = {theta_pi<5 * Y + X>(in, effects)...};
    ((out[5 * Y + X] = add<debt(5 * Y + X), debt(5 * Y + (X + 2) % 5)>(
          b[X], and_not<debt(5 * Y + (X + 2) % 5), debt(5 * Y + (X + 1) % 5)>(b[(X + 2) % 5], b[(X + 1) % 5]))),
     ...);
}

// I is 0 to 4, for the columns and then for the planes.
template <std::size_t... I>
PQC_INLINE void round(std::uint64_t* out, const std::uint64_t* in, std::uint64_t constant,
                      std::index_sequence<I...> five) {
    const std::uint64_t c[] = {parity<I>(in)...};
    std::uint64_t effects[] = {add<debt((I + 4) % 5), debt((I + 1) % 5) + 1>(c[(I + 4) % 5], c[(I + 1) % 5])...};
    effects[0] = std::rotl(effects[0], debts[4]);
    (plane<I>(out, in, effects, five), ...);
    out[0] ^= constant;
}

PQC_NOINLINE inline void permute(std::uint64_t* words) {
    std::uint64_t state[state_words];
    std::uint64_t other[state_words];
    PQC_UNROLL(25)
    for (std::size_t w = 0; w < state_words; ++w) state[w] = std::rotr(words[w], debts[w]);
    PQC_UNROLL(1)
    for (std::size_t i = 0; i < rounds; i += 2) {
        round(other, state, round_constants[i], std::make_index_sequence<5>());
        round(state, other, round_constants[i + 1], std::make_index_sequence<5>());
    }
    PQC_UNROLL(25)
    for (std::size_t w = 0; w < state_words; ++w) words[w] = std::rotl(state[w], debts[w]);
}

}  // namespace pqc::detail::keccak::integer
