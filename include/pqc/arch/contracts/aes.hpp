// What a policy provides for AES.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/policies.hpp>
#include <pqc/core/bytes.hpp>

namespace pqc::detail {

namespace aes {

inline constexpr std::size_t block_bytes = 16;
inline constexpr std::size_t rounds = 10;

// In the first round the counter's low byte reaches one column, and the other three bytes reach only the others.
// So the state after two rounds is f(low byte) ^ g(other bytes), and within a run of this many blocks, where g is
// fixed, a block costs little more than eight rounds.
inline constexpr std::uint32_t run_blocks = 256;

}  // namespace aes

// AES-128 (FIPS 197) in counter mode, for public keys only: kernels may index tables by the key and the state.
template <class K>
concept AesContract =
    requires(typename K::Schedule schedule, In<16> key, In<12> nonce, std::uint32_t first, MutableBytes out) {
        // `generate` is fastest when `first` and the number of blocks are multiples of this.
        requires K::batch_blocks >= 1;

        K::expand(schedule, key, nonce);

        // Fills `out`, a whole number of blocks, with the encryptions of nonce || be32(k), for k from `first` up.
        K::generate(schedule, first, out);
    };

template <class Policy>
struct AesKernels : AesKernels<Parent<Policy>> {};

}  // namespace pqc::detail
