// The Reed-Muller decoder with the Cortex-M4's packed arithmetic: five stages of the transform on bytes, two on halves.
#pragma once

#include <arm_acle.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/reed_muller.hpp>
#include <pqc/arch/portable/reed_muller.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/core/wipe.hpp>

namespace pqc::detail {

template <>
struct ReedMullerKernels<arch::CortexM4> : ReedMullerKernels<arch::Portable> {
    template <std::size_t Copies>
    static void decode(MutableBytes symbols, const std::uint8_t* words) {
        Spectrum spectrum;
        for (std::uint8_t& symbol : symbols) {
            for (std::size_t quarter = 0; quarter < 4; ++quarter) {
                start_quarter<Copies>(spectrum[quarter], words + 4 * quarter);
            }
            symbol = finish(spectrum);
            words += Copies * reed_muller::word_bytes;
        }
        wipe_object(spectrum);
    }

private:
    // Byte l of word b of quarter q stands for the index 32 q + 8 l + b.
    using Quarter = std::array<std::uint32_t, 8>;
    using Spectrum = std::array<Quarter, 4>;

    static std::int32_t as_signed(std::uint32_t packed) { return static_cast<std::int32_t>(packed); }
    static std::uint32_t as_unsigned(std::int32_t packed) { return static_cast<std::uint32_t>(packed); }

    template <std::size_t Size>
    PQC_INLINE static void transform_bytes(std::array<std::uint32_t, Size>& values) {
        PQC_UNROLL(3)
        for (std::size_t stage = 0; stage < Size / 4 + 1; ++stage) {
            const std::size_t stride = std::size_t{1} << stage;
            PQC_UNROLL(8)
            for (std::size_t i = 0; i < Size; ++i) {
                if ((i & stride) != 0) continue;
                const std::uint32_t sum = __uadd8(values[i], values[i + stride]);
                values[i + stride] = __usub8(values[i], values[i + stride]);
                values[i] = sum;
            }
        }
    }

    // Counts the ones, and transforms over b. Taking the bias out here keeps five stages within signed bytes.
    template <std::size_t Copies>
    PQC_INLINE static void start_quarter(Quarter& out, const std::uint8_t* word) {
        std::array<std::uint32_t, 4> nibbles{};
        PQC_UNROLL(7)
        for (std::size_t copy = 0; copy < Copies; ++copy) {
            const auto bits = load_le<std::uint32_t>(word + copy * reed_muller::word_bytes);
            PQC_UNROLL(4)
            for (std::size_t b = 0; b < 4; ++b) nibbles[b] += (bits >> b) & 0x11111111;
        }
        Quarter counts;
        PQC_UNROLL(8)
        for (std::size_t b = 0; b < 8; ++b) counts[b] = (nibbles[b % 4] >> (b & 4)) & 0x0f0f0f0f;
        transform_bytes(counts);
        counts[0] = __usub8(counts[0], 4 * Copies * 0x01010101);
        PQC_UNROLL(8)
        for (std::size_t b = 0; b < 8; ++b) out[b] = counts[b];
    }

    // In each half: the largest key 128 |F[a]| + 127 - a so far, and its F[a].
    struct Peaks {
        std::uint32_t keys = 0;
        std::uint32_t values = 0;

        PQC_INLINE void consider(std::uint32_t two_values, std::uint32_t complements_of_a) {
            const std::uint32_t negated = as_unsigned(__ssub16(0, as_signed(two_values)));
            const std::uint32_t two_keys = (__sel(negated, two_values) << 7) + complements_of_a;
            __usub16(keys, two_keys);
            keys = __sel(keys, two_keys);
            values = __sel(values, two_values);
        }
    };

    PQC_NOINLINE static std::uint8_t finish(const Spectrum& spectrum) {
        constexpr std::uint32_t both = 0x10001;
        Peaks peaks;
        for (std::uint32_t b = 0; b < 8; ++b) {
            std::array<std::uint32_t, 4> column{spectrum[0][b], spectrum[1][b], spectrum[2][b], spectrum[3][b]};
            transform_bytes(column);
            std::uint32_t complements = (127 - b) * both - 16;  // `sasx` puts the difference in the low half.
            PQC_UNROLL(4)
            for (const std::uint32_t bytes : column) {
                const std::int32_t even = __sxtb16(as_signed(bytes));
                const std::int32_t odd = __sxtb16(as_signed(bytes >> 8));
                const std::int32_t sums = __sadd16(even, odd);
                const std::int32_t differences = __ssub16(even, odd);
                peaks.consider(as_unsigned(__sasx(sums, sums)), complements);
                peaks.consider(as_unsigned(__sasx(differences, differences)), complements - 8 * both);
                complements -= 32 * both;
            }
        }
        __usub16(peaks.keys, peaks.keys >> 16);
        const std::uint32_t key = __sel(peaks.keys, peaks.keys >> 16);
        const std::uint32_t value = __sel(peaks.values, peaks.values >> 16);
        return static_cast<std::uint8_t>((~key & 127) | (((0U - value) >> 8) & 128));
    }
};

}  // namespace pqc::detail
