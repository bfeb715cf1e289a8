// Byte spans, and little-endian access to them at any alignment.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include <pqc/core/config.hpp>

namespace pqc::detail {

using Bytes = std::span<const std::uint8_t>;
using MutableBytes = std::span<std::uint8_t>;

template <std::size_t N>
using In = std::span<const std::uint8_t, N>;
template <std::size_t N>
using Out = std::span<std::uint8_t, N>;

constexpr std::size_t ceil_div(std::size_t value, std::size_t unit) { return (value + unit - 1) / unit; }
constexpr std::size_t round_up(std::size_t value, std::size_t unit) { return ceil_div(value, unit) * unit; }

template <std::unsigned_integral Word>
PQC_INLINE constexpr Word load_le(const std::uint8_t* source) {
    Word word = 0;
    if (std::endian::native == std::endian::little && !std::is_constant_evaluated()) {
        std::memcpy(&word, source, sizeof word);
    } else {
        for (std::size_t i = 0; i < sizeof word; ++i) word |= static_cast<Word>(Word{source[i]} << (8 * i));
    }
    return word;
}

template <std::unsigned_integral Word>
PQC_INLINE constexpr void store_le(std::uint8_t* target, Word word) {
    if (std::endian::native == std::endian::little && !std::is_constant_evaluated()) {
        std::memcpy(target, &word, sizeof word);
    } else {
        for (std::size_t i = 0; i < sizeof word; ++i) target[i] = static_cast<std::uint8_t>(word >> (8 * i));
    }
}

// Copies all of `source` to the start of `target`. An empty span may hold a null pointer, which memcpy must not see.
PQC_INLINE void copy_bytes(MutableBytes target, Bytes source) {
    if (!source.empty()) std::memcpy(target.data(), source.data(), source.size());
}

template <class T>
MutableBytes object_bytes(T& object) {
    return {reinterpret_cast<std::uint8_t*>(&object), sizeof object};
}

}  // namespace pqc::detail
