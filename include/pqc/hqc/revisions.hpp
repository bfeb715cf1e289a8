// Where the revisions differ below the KEM transform. The transforms are kem.hpp and kem_round4.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/hqc/parameters.hpp>

namespace pqc::detail::hqc {

using pqc::hqc::Revision;

template <std::uint8_t Byte>
inline constexpr std::array<std::uint8_t, 1> domain{Byte};

template <Revision>
struct Rules;

template <>
struct Rules<Revision::Oqs> {
    static constexpr std::size_t seed_bytes = 32;
    static constexpr auto stream_suffix = domain<1>;  // Follows the seed of a stream.
    static constexpr std::size_t read_unit = 1;       // A read from a stream skips to a multiple of this.
    static constexpr bool key_by_rejection = true;    // Draws y, then x, by rejection; or else x, then y, as noise.
    static constexpr bool noise_by_remainder = false;
    static constexpr std::size_t r2_read = 0, e_read = 1, r1_read = 2;
    static constexpr bool aes_field = false;  // Symbols are modulo 0x11b, or else 0x11d.
    static constexpr bool top_bit_first = false;
    static constexpr bool key_is_seed = false;
};

template <>
struct Rules<Revision::V5_1> : Rules<Revision::Oqs> {
    static constexpr std::array<std::uint8_t, 0> stream_suffix{};
    static constexpr bool aes_field = true;
    static constexpr bool top_bit_first = true;
    static constexpr bool key_is_seed = true;
};

template <>
struct Rules<Revision::Round4> : Rules<Revision::Oqs> {
    static constexpr std::size_t seed_bytes = 40;
    static constexpr auto stream_suffix = domain<2>;
    static constexpr std::size_t read_unit = 8;
    static constexpr bool key_by_rejection = false;
    static constexpr bool noise_by_remainder = true;
    static constexpr std::size_t r1_read = 0, r2_read = 1, e_read = 2;
};

template <class Params>
using RulesOf = Rules<Params::revision>;

}  // namespace pqc::detail::hqc
