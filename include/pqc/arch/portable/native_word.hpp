// The widest integer that the processor handles in one instruction, and constants for using it as several lanes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <pqc/arch/barrier.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::native {

// Wider words would be shifted by library code, which may branch on the count.
using Word = std::conditional_t<sizeof(std::size_t) >= 8, std::uint64_t, std::uint32_t>;

inline constexpr std::size_t word_bytes = sizeof(Word);
inline constexpr std::size_t word_bits = 8 * word_bytes;

// Multiplying by these copies a value into every lane.
inline constexpr Word each_byte = ~Word{0} / 0xff;
inline constexpr Word each_half = ~Word{0} / 0xffff;

// All ones if a < b, for values below half the word's range.
PQC_INLINE Word mask_less(Word a, Word b) { return opaque(Word{0} - (opaque(a - b) >> (word_bits - 1))); }
PQC_INLINE Word mask_equal(Word a, Word b) { return mask_less(a ^ b, 1); }
PQC_INLINE Word mask_of_bit(Word value, std::size_t bit) { return opaque(Word{0} - ((value >> bit) & 1)); }
PQC_INLINE Word select(Word mask, Word if_set, Word if_clear) { return if_clear ^ (mask & (if_set ^ if_clear)); }

}  // namespace pqc::detail::native
