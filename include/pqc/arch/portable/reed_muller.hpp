// Reed-Muller kernels in plain C++. The decoder gives each 16-bit lane of a word to one symbol.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/reed_muller.hpp>
#include <pqc/arch/portable/native_word.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/wipe.hpp>

namespace pqc::detail {

template <>
struct ReedMullerKernels<arch::Portable> {
    template <std::size_t Copies>
    static void add_words(std::uint8_t* words, Bytes symbols) {
        for (const Word symbol : symbols) {
            const auto mask = [&](std::size_t bit) {
                return static_cast<std::uint32_t>(native::mask_of_bit(symbol, bit));
            };
            const std::uint32_t first = mask(7) ^ (mask(0) & 0xaaaaaaaa) ^ (mask(1) & 0xcccccccc) ^
                                        (mask(2) & 0xf0f0f0f0) ^ (mask(3) & 0xff00ff00) ^ (mask(4) & 0xffff0000);
            const std::uint32_t second = first ^ mask(5);
            const std::array<std::uint32_t, 4> quarters{first, second, first ^ mask(6), second ^ mask(6)};
            for (std::size_t copy = 0; copy < Copies; ++copy) {
                PQC_UNROLL(4)
                for (const std::uint32_t quarter : quarters) {
                    store_le(words, load_le<std::uint32_t>(words) ^ quarter);
                    words += 4;
                }
            }
        }
    }

    template <std::size_t Copies>
    static void decode(MutableBytes symbols, const std::uint8_t* words) {
        Spectrum spectrum;
        for (std::size_t first = 0; first < symbols.size(); first += lanes) {
            const std::size_t count = std::min(lanes, symbols.size() - first);
            count_ones<Copies>(spectrum, words + first * Copies * reed_muller::word_bytes, count);
            transform(spectrum);
            spectrum[0] -= 64 * Copies * native::each_half;
            const Word peaks = find_peaks(spectrum);
            for (std::size_t lane = 0; lane < count; ++lane) {
                symbols[first + lane] = static_cast<std::uint8_t>(peaks >> (16 * lane));
            }
        }
        wipe_object(spectrum);
    }

private:
    using Word = native::Word;
    using Spectrum = std::array<Word, reed_muller::word_bits>;
    static constexpr std::size_t lanes = native::word_bytes / 2;

    // Counts are gathered in nibbles, four bits of the code word at a time.
    template <std::size_t Copies>
    static void count_ones(Spectrum& counts, const std::uint8_t* words, std::size_t symbols) {
        for (std::size_t half = 0; half < 8; ++half) {
            std::array<Word, 4> nibbles{};
            for (std::size_t copy = 0; copy < Copies; ++copy) {
                Word bits = 0;
                for (std::size_t lane = 0; lane < symbols; ++lane) {
                    const std::uint8_t* const word = words + (lane * Copies + copy) * reed_muller::word_bytes;
                    bits |= Word{load_le<std::uint16_t>(word + 2 * half)} << (16 * lane);
                }
                PQC_UNROLL(4)
                for (std::size_t i = 0; i < 4; ++i) nibbles[i] += (bits >> i) & (0x1111 * native::each_half);
            }
            PQC_UNROLL(16)
            for (std::size_t bit = 0; bit < 16; ++bit) {
                counts[16 * half + bit] = (nibbles[bit % 4] >> (bit / 4 * 4)) & (0xf * native::each_half);
            }
        }
    }

    // Negative lanes borrow from their neighbours. The transform is linear, so a bias undoes that afterwards.
    static void transform(Spectrum& values) {
        for (std::size_t i = 0; i < 64; ++i) butterfly(values[i], values[i + 64]);
        for (std::size_t stride = 16; stride > 0; stride /= 4) {
            for (std::size_t block = 0; block < values.size(); block += 4 * stride) {
                for (std::size_t i = block; i < block + stride; ++i) {
                    std::array<Word, 4> v{values[i], values[i + stride], values[i + 2 * stride],
                                          values[i + 3 * stride]};
                    butterfly(v[0], v[1]);
                    butterfly(v[2], v[3]);
                    butterfly(v[0], v[2]);
                    butterfly(v[1], v[3]);
                    PQC_UNROLL(4)
                    for (std::size_t j = 0; j < 4; ++j) values[i + j * stride] = v[j];
                }
            }
        }
    }

    PQC_INLINE static void butterfly(Word& a, Word& b) {
        const Word sum = a + b;
        b = a - b;
        a = sum;
    }

    static Word find_peaks(const Spectrum& spectrum) {
        constexpr Word tops = 0x8000 * native::each_half;
        const auto widen = [](Word top_bits) { return opaque(top_bits - (top_bits >> 15)); };
        Word highest = 0;
        Word peaks = 0;
        for (std::size_t a = 0; a < spectrum.size(); ++a) {
            const Word negated = tops - spectrum[a];
            const Word positive = ~negated & tops;
            const Word height = native::select(widen(positive), tops + spectrum[a], negated) & ~tops;
            const Word higher = widen(~((highest | tops) - height) & tops);
            highest = native::select(higher, height, highest);
            peaks = native::select(higher, (static_cast<Word>(a) * native::each_half) | (positive >> 8), peaks);
        }
        return peaks;
    }
};

}  // namespace pqc::detail
