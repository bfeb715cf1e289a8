// What a policy provides for vectors over a small prime field F_q.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include <pqc/arch/policies.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

namespace fq {

// With these limits a dot product fits 32 bits, and an index, a tag and an element fit 28.
inline constexpr std::uint32_t largest_modulus = 4096;
inline constexpr std::size_t longest_row = 255;

// Rows are padded so that kernels need no partial vectors. They have no special alignment.
inline constexpr std::size_t row_unit = 16;
constexpr std::size_t padded(std::size_t size) { return round_up(size, row_unit); }

// N elements below Q, then zeros.
template <std::size_t N>
using Row = std::array<std::uint16_t, padded(N)>;

template <std::size_t N>
PQC_INLINE void clear_padding(Row<N>& row) {
    PQC_UNROLL(16)
    for (std::size_t j = N; j != sizeof row / 2; ++j) row[j] = 0;
}

// Assignment would call memcpy, which moves single bytes in the small C libraries of microcontrollers.
template <class Element, std::size_t Size>
PQC_INLINE void copy_row(std::array<Element, Size>& target, const std::array<Element, Size>& source) {
    static_assert(Size % row_unit == 0);
    PQC_UNROLL(32)
    for (std::size_t j = 0; j < Size; j += row_unit) std::memcpy(&target[j], &source[j], row_unit * sizeof(Element));
}

template <std::uint32_t Q>
inline constexpr std::uint16_t candidate_mask = static_cast<std::uint16_t>(std::bit_ceil(Q) - 1);

// How far past its words `sample` may read. What it finds there does not matter.
inline constexpr std::size_t sample_overread_bytes = 64;

}  // namespace fq

// Every kernel is constant-time, except that `sample` reveals which words it dropped.
template <class K, std::uint32_t Q = 1021, std::size_t N = 79>
concept FqContract = requires(fq::Row<N>& out, const fq::Row<N>& row, std::span<const fq::Row<N>> matrix,
                              std::uint16_t* products, std::uint16_t factor, Bytes words) {
    // Cuts little-endian 16-bit words to `candidate_mask`, and fills `out` with the first N that are below Q.
    // Returns the number of bytes up to the last word kept, or 0 if there are too few.
    { K::template sample<Q, N>(out, words) } -> std::same_as<std::size_t>;

    // products[i] is the dot product of matrix[i] and `row`.
    K::template multiply<Q, N>(products, matrix, row);

    // out += factor * row, for a factor below Q.
    K::template multiply_add<Q, N>(out, factor, row);
};

template <class Policy>
struct FqKernels : FqKernels<Parent<Policy>> {};

}  // namespace pqc::detail
