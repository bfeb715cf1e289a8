// What a policy provides for supports: secret lists of the positions of a sparse vector's ones.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/policies.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

namespace gf2 {

// A list of positions is stored in whole groups of 32. Kernels may read and overwrite the unused entries.
constexpr std::size_t support_capacity(std::size_t count) { return round_up(count, 32); }

// A dense vector of n bits has bit i at bit i % 8 of byte i / 8, and is stored in whole, aligned groups of 64 bytes.
constexpr std::size_t packed_bytes(std::size_t n) { return ceil_div(n, 8); }
constexpr std::size_t stored_bytes(std::size_t n) { return round_up(packed_bytes(n), 64); }
inline constexpr std::size_t alignment = hosted ? 64 : 8;

inline constexpr std::size_t largest_weight = 256;

}  // namespace gf2

// Every `count` is from 1 to `gf2::largest_weight`.
template <class K>
concept SupportContract =
    requires(std::uint8_t* dense, std::uint16_t* positions, const std::uint16_t* given, std::uint16_t* repeated,
             const std::uint8_t* random, std::size_t size, std::size_t first, std::size_t count) {
        // Flips the given bits of a stored dense vector of `size` bytes. They are distinct, and below 8 * size.
        K::flip_bits(dense, size, given, count);

        // Zero if two strings of `size` bytes, at any alignment, are equal. `size` is at least 32.
        { K::difference(random, random, size) } -> std::same_as<std::size_t>;

        // positions[i] = i + floor(t (N - i) / 2^32) for the little-endian 32-bit integers t of `random`. N is the
        // degree of a ring (here 17669). This kernel and the next read and write exactly `count` values, at any
        // alignment.
        K::template scale_words<17669>(positions, random, count);

        // positions[i] = t mod N for the 24-bit integers t of `random`, or 0xffff from the last multiple of N up.
        K::template reduce_triples<17669>(positions, random, count);

        // For i from count - 2 down to 0: sets positions[i] = i if it equals a later entry, as already updated.
        // Requires positions[i] >= i.
        K::replace_repeats(positions, count);

        // For first <= i < count: repeated[i] is nonzero if given[i] equals an earlier entry. Both lists have a
        // support's capacity, and the other entries of `repeated` are unspecified.
        K::mark_repeats(repeated, given, first, count);
    };

template <class Policy>
struct SupportKernels : SupportKernels<Parent<Policy>> {};

}  // namespace pqc::detail
