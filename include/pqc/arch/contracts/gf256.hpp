// What a policy provides for vectors over GF(256), modulo x^8 + x^4 + x^3 + x + 1 as in AES.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/policies.hpp>
#include <pqc/core/bytes.hpp>

namespace pqc::detail {

namespace gf256 {

inline constexpr unsigned modulus = 0x11b;

// A vector is stored in whole groups of 32 bytes, all initialised. Kernels may read and overwrite the unused ones.
constexpr std::size_t capacity(std::size_t size) { return round_up(size, 32); }
template <std::size_t Size>
using Vector = std::array<std::uint8_t, capacity(Size)>;

// A GF(2)-linear map of bytes, as the images of bits 0 to 7.
using ByteMap = std::array<std::uint8_t, 8>;

}  // namespace gf256

// Matrices and maps are public, and all else is secret. A `size` is from 1 to 256.
template <class K>
concept Gf256Contract = requires(std::uint8_t* out, const std::uint8_t* in, const std::uint8_t* rows, Bytes scalars,
                                 std::size_t size, const gf256::ByteMap& map) {
    // out = the sum of scalars[i] * (row i). The rows are vectors of `size` elements, stored one after another.
    K::combine(out, rows, size, scalars);

    // out[i] /= in[i], which gives zero where in[i] is zero.
    K::divide(out, in, size);

    // out[i] = map(out[i]).
    K::map_bytes(out, size, map);

    // Berlekamp-Massey for T errors (here 15), without inversions or sums across the vector. `out` is D, of 3T + 1
    // elements: the 2T syndromes, T zeros and a one, with zeros in its unused bytes. Let B = D, b = 1 and L = 0. For
    // each step s < 2T, take d = D[0] and E = D moved down one place; set D = b * E + d * B; and if d != 0 and
    // 2L <= s, set B = E, b = d and L = s + 1 - L. D then starts with the evaluator (T elements) and the locator.
    K::template berlekamp_massey<15>(out);
};

template <class Policy>
struct Gf256Kernels : Gf256Kernels<Parent<Policy>> {};

}  // namespace pqc::detail
