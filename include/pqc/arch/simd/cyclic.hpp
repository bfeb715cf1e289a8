// The cyclic product on xsimd, which has no carry-less multiplication: Horner's rule over the gaps of the support (see
// portable/gaps.hpp). Each lane holds one stretch of the polynomial, so a delay by whole words never crosses lanes, and
// the whole barrel shifter is one pass with its history in registers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <xsimd/xsimd.hpp>

#include <pqc/arch/contracts/cyclic.hpp>
#include <pqc/arch/portable/gaps.hpp>
#include <pqc/arch/portable/native_word.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

namespace gf2::simd {

using native::Word;
using Batch = xsimd::batch<Word>;

// A secret shift count. Given a scalar one, xsimd's NEON code branches on it; x86 has no other kind before AVX2.
// Valgrind reports such a count for PSLLQ and PSRLQ, although their time does not depend on it.
#if XSIMD_WITH_SSE2
using ShiftCount = std::int32_t;
#else
using ShiftCount = Batch;
#endif

// Delays a stream of words by less than 16 words. It is right from its ninth input on.
class Shifter {
public:
    PQC_INLINE explicit Shifter(Word bits)
        : by_eight_(mask(bits, 3)),
          by_four_(mask(bits, 2)),
          by_two_(mask(bits, 1)),
          by_one_(mask(bits, 0)),
          up_(count(bits % native::word_bits)),
          down_(count(native::word_bits - 1 - bits % native::word_bits)) {}

    // `Phase` counts the calls, modulo 4.
    template <std::size_t Phase>
    PQC_INLINE Batch next(Batch word, Batch eight_back) {
        word = select(by_eight_, eight_back, word);
        word = select(by_four_, std::exchange(four_back_[Phase], word), word);
        word = select(by_two_, std::exchange(two_back_[Phase % 2], word), word);
        word = select(by_one_, std::exchange(one_back_, word), word);
        return (word << up_) ^ std::exchange(carry_, (word >> 1) >> down_);
    }

private:
    PQC_INLINE static Batch mask(Word bits, std::size_t bit) {
        return Batch(native::mask_of_bit(bits / native::word_bits, bit));
    }
    PQC_INLINE static ShiftCount count(Word bits) { return static_cast<ShiftCount>(bits); }
    PQC_INLINE static Batch select(Batch mask, Batch if_set, Batch if_clear) {
        return if_clear ^ (mask & (if_set ^ if_clear));
    }

    Batch by_eight_, by_four_, by_two_, by_one_;
    ShiftCount up_, down_;
    Batch four_back_[4] = {Word{0}, Word{0}, Word{0}, Word{0}};
    Batch two_back_[2] = {Word{0}, Word{0}};
    Batch one_back_ = Word{0}, carry_ = Word{0};
};

// A ring element, cut into one stretch for each lane. Before each stretch lie the words that precede it in the ring.
template <std::size_t N>
struct Stretches {
    static constexpr std::size_t lanes = Batch::size;
    static constexpr std::size_t count = Words<N>::count;
    static constexpr std::size_t lead = 16;
    static constexpr std::size_t length = std::max(lead, round_up(ceil_div(count, lanes), 4));

    PQC_INLINE Word& operator[](std::size_t i) { return words[(lead + i % length) * lanes + i / length]; }
    [[nodiscard]] PQC_INLINE Batch load(std::size_t row) const { return Batch::load_aligned(&words[row * lanes]); }
    PQC_INLINE void store(std::size_t row, Batch batch) { batch.store_aligned(&words[row * lanes]); }

    PQC_INLINE void fill_leads() {
        constexpr std::size_t top_bits = Words<N>::top_bits;
        PQC_UNROLL(16)
        for (std::size_t i = 0; i < lead; ++i) {
            const std::size_t top = count - 1 - lead + i;
            words[i * lanes] = ((*this)[top] >> top_bits) | ((*this)[top + 1] << (native::word_bits - top_bits));
            for (std::size_t lane = 1; lane < lanes; ++lane) {
                words[i * lanes + lane] = words[(length + i) * lanes + lane - 1];
            }
        }
    }

    // *this = sum * X^gap + term. The first eight results are spoilt, and land in the lead.
    PQC_NOINLINE void assign_step(Stretches& sum, Word gap, const Stretches& term) {
        sum.fill_leads();
        Shifter shifter(gap);
        for (std::size_t row = lead - 8; row < lead + length; row += 4) {
            store(row, shifter.next<0>(sum.load(row), sum.load(row - 8)) ^ term.load(row));
            store(row + 1, shifter.next<1>(sum.load(row + 1), sum.load(row - 7)) ^ term.load(row + 1));
            store(row + 2, shifter.next<2>(sum.load(row + 2), sum.load(row - 6)) ^ term.load(row + 2));
            store(row + 3, shifter.next<3>(sum.load(row + 3), sum.load(row - 5)) ^ term.load(row + 3));
        }
    }

    alignas(sizeof(Batch)) std::array<Word, (lead + length) * lanes> words;
};

}  // namespace gf2::simd

template <>
struct CyclicKernels<arch::Simd> {
private:
    static constexpr std::size_t grid_words = 15;

public:
    static constexpr bool paired = false;

    template <std::size_t N, std::size_t W>
    using Multiplier = gf2::Gaps<N, W, grid_words>;

    template <std::size_t N, std::size_t Count>
    struct Scratch {
        gf2::simd::Stretches<N> factor;
        std::array<gf2::simd::Stretches<N>, 2> sums;
    };

    template <std::size_t N, std::size_t W>
    static void prepare(Multiplier<N, W>& multiplier, const std::uint16_t* support) {
        multiplier.assign(support);
    }

    template <std::size_t N, std::size_t W, std::size_t Count>
    static void multiply(std::uint8_t* product, const std::uint8_t* factor, const Multiplier<N, W>& multiplier,
                         Scratch<N, Count>& scratch) {
        using Element = gf2::Words<N>;
        constexpr std::size_t steps = Multiplier<N, W>::count;
        native::Word* const in_order = scratch.sums[1].words.data();
        Element::load(in_order, factor);
        Element::store(product, in_order);
        scratch.factor = {};
        for (std::size_t i = 0; i < Element::count; ++i) scratch.factor[i] = in_order[i];

        scratch.sums[steps % 2] = scratch.factor;
        for (std::size_t i = steps; i-- > 0;) {
            scratch.sums[i % 2].assign_step(scratch.sums[1 - i % 2], multiplier.sizes[i], scratch.factor);
        }

        for (std::size_t i = 0; i < Element::count; ++i) in_order[i] = scratch.sums[0][i];
        Element::template add_grid<grid_words>(in_order, product);
        Element::store(product, in_order);
    }
};

}  // namespace pqc::detail
