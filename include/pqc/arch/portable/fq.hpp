// Vectors over F_q, several elements to a machine word where that helps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include <pqc/arch/contracts/fq.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/core/constant_time.hpp>

namespace pqc::detail {

namespace fq::portable {

// A machine word of 16-bit elements.
using Packed = std::size_t;
inline constexpr std::size_t per_word = sizeof(Packed) / 2;
inline constexpr Packed ones = ~Packed{0} / 0xffff;

PQC_INLINE Packed load(const std::uint16_t* elements) {
    Packed word;
    std::memcpy(&word, elements, sizeof word);
    return word;
}

PQC_INLINE void store(std::uint16_t* elements, Packed word) { std::memcpy(elements, &word, sizeof word); }

// The top bit of each element that is at least Q.
template <std::uint32_t Q>
PQC_INLINE Packed too_large(Packed word) {
    return (word + (0x8000 - Q) * ones) & (0x8000 * ones);
}

// Each element must be below 2Q.
template <std::uint32_t Q>
PQC_INLINE Packed reduce_once(Packed word) {
    return word - (too_large<Q>(word) >> 15) * Q;
}

template <std::uint32_t Q>
inline constexpr std::uint32_t reciprocal = 0xffffffff / Q;

// Barrett: the quotient is at most one too small.
template <std::uint32_t Q>
PQC_INLINE std::uint16_t reduce(std::uint32_t value) {
    const auto quotient = static_cast<std::uint32_t>((std::uint64_t{value} * reciprocal<Q>) >> 32);
    return static_cast<std::uint16_t>(reduce_once<Q>(value - quotient * Q));
}

// About factor * 2^16 / Q, with which a 16-bit high product gives a quotient that is at most one too small.
template <std::uint32_t Q>
PQC_INLINE std::uint16_t scaled_factor(std::uint16_t factor) {
    return static_cast<std::uint16_t>((factor * reciprocal<Q>) >> 16);
}

// `out` may be one of the inputs.
template <std::uint32_t Q, std::size_t N>
PQC_INLINE void add(Row<N>& out, const Row<N>& a, const Row<N>& b) {
    PQC_UNROLL(4)
    for (std::size_t j = 0; j < padded(N); j += per_word) store(&out[j], reduce_once<Q>(load(&a[j]) + load(&b[j])));
}

template <std::uint32_t Q, std::size_t N>
std::size_t sample(Row<N>& out, Bytes words) {
    constexpr std::size_t group = 2 * per_word;
    const std::uint8_t* next = words.data();
    const std::uint8_t* last_start = next + words.size();  // Of the words still needed, were none to be dropped.
    if (words.size() < 2 * N) return 0;
    last_start -= 2 * N;
    std::size_t j = 0;
    for (const std::uint8_t* start = next; j < N;) {
        if constexpr (std::endian::native == std::endian::little) {
            for (; j + group <= N; j += group, next += 2 * group) {
                const Packed low = load_le<Packed>(next) & (candidate_mask<Q> * ones);
                const Packed high = load_le<Packed>(next + sizeof low) & (candidate_mask<Q> * ones);
                // Public: whether a word is dropped says nothing about the words that are kept.
                if (ct::declassify(too_large<Q>(low) | too_large<Q>(high)) != 0) break;
                store(&out[j], low);
                store(&out[j + per_word], high);
            }
        }
        for (; j < N; ++j) {
            const auto candidate = static_cast<std::uint16_t>(load_le<std::uint16_t>(next) & candidate_mask<Q>);
            next += 2;
            // Public, as above.
            if (ct::declassify(too_large<Q>(candidate)) != 0) {
                start += 2;
                if (start > last_start) return 0;
                break;
            }
            out[j] = candidate;
        }
    }
    PQC_UNROLL(16)
    for (j = N; j < padded(N); ++j) out[j] = 0;
    return static_cast<std::size_t>(next - words.data());
}

}  // namespace fq::portable

template <>
struct FqKernels<arch::Portable> {
    template <std::uint32_t Q, std::size_t N>
    static std::size_t sample(fq::Row<N>& out, Bytes words) {
        return fq::portable::sample<Q, N>(out, words);
    }

    template <std::uint32_t Q, std::size_t N>
    static void multiply(std::uint16_t* products, std::span<const fq::Row<N>> matrix, const fq::Row<N>& vector) {
        for (const fq::Row<N>& row : matrix) {
            std::uint32_t sum = 0;
            for (std::size_t j = 0; j < fq::padded(N); ++j) {
                // Signed, because more instruction sets can multiply and add pairs of those.
                sum += static_cast<std::uint32_t>(static_cast<std::int16_t>(row[j]) *
                                                  static_cast<std::int16_t>(vector[j]));
            }
            *products++ = fq::portable::reduce<Q>(sum);
        }
    }

    template <std::uint32_t Q, std::size_t N>
    static void multiply_add(fq::Row<N>& out, std::uint16_t factor, const fq::Row<N>& row) {
        using namespace fq::portable;
        const std::uint32_t scaled = scaled_factor<Q>(factor);
        for (std::size_t j = 0; j < fq::padded(N); j += per_word) {
            // Elements 0, 2, ... and 1, 3, ... in turn, so that each product has 32 bits.
            constexpr Packed low_halves = ~Packed{0} / 0x10001;
            const auto times_factor = [&](Packed half) {
                return half * factor - ((half * scaled) >> 16 & low_halves) * Q;
            };
            const Packed word = load(&row[j]);
            const Packed product = times_factor(word & low_halves) | times_factor(word >> 16 & low_halves) << 16;
            store(&out[j], reduce_once<Q>(load(&out[j]) + reduce_once<Q>(product)));
        }
    }
};

}  // namespace pqc::detail
