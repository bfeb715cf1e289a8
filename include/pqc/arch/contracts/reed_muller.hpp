// What a policy provides for the Reed-Muller code RM(1, 7), with each word repeated.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/policies.hpp>
#include <pqc/core/bytes.hpp>

namespace pqc::detail {

namespace reed_muller {

inline constexpr std::size_t word_bytes = 16;
inline constexpr std::size_t word_bits = 128;
inline constexpr std::size_t most_copies = 7;  // Counts fit three bits.

}  // namespace reed_muller

// Bit j of the word of a symbol b is parity(b & j) ^ (b >> 7), and lies at bit j % 8 of byte j / 8. Symbol i owns
// Copies words (here 3) from byte 16 * Copies * i of `words`, which is 8-byte aligned. Everything is secret.
template <class K>
concept ReedMullerContract = requires(std::uint8_t* words, const std::uint8_t* noisy, Bytes in, MutableBytes out) {
    // XORs the symbols' words into `words`.
    K::template add_words<3>(words, in);

    // For each symbol, let N[j] count the ones at bit j, and F[a] be the sum of (-1)^parity(a & j) * N[j], less
    // 64 * Copies if a = 0. Takes the lowest a with the largest |F[a]|, plus 128 if F[a] > 0.
    K::template decode<3>(out, noisy);
};

template <class Policy>
struct ReedMullerKernels : ReedMullerKernels<Parent<Policy>> {};

}  // namespace pqc::detail
