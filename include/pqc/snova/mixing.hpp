// Mixing: the sums over an output block's terms, which give both the public map and the signer's linear system.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <pqc/arch/gf16.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/math/gf16_packed.hpp>
#include <pqc/snova/forms.hpp>
#include <pqc/snova/mixer.hpp>
#include <pqc/snova/variables.hpp>

namespace pqc::detail::snova {

// Which of a term's two matrices meets the input first.
enum class Side : std::uint8_t { BFirst, AFirst };

// Every step multiplies whole segments of `Lanes` secret elements by public constants. The input has l^2 rows of r
// segments. For each term, the weights reduce it to r segments, and its first matrix reduces those to `inner`.
// The result has a row for each entry of the second matrix: the sum, over the terms, of the entry times those segments.
template <class D, class K, std::size_t Lanes>
class TermSums {
public:
    static constexpr std::size_t segment = gf16::row_bytes(Lanes);

    template <Side S>
    class Result {
    public:
        static constexpr std::size_t inner = S == Side::BFirst ? D::l : D::r;
        static constexpr std::size_t outer = round_up(S == Side::BFirst ? D::r : D::l, 2);

        // Segment `index` of the row for entry (f, column) of A transposed, or of B.
        [[nodiscard]] const std::uint8_t* at(std::size_t f, std::size_t column, std::size_t index) const {
            return sums_.view().row(f * outer + column) + index * segment;
        }

    private:
        friend class TermSums;
        PackedMatrix<K, D::r * outer, 2 * inner * segment> sums_;
    };

    typename K::Scratch& scratch() { return scratch_; }

    // `input(group)` gives the input for the terms of that group.
    template <Side S, class Input>
    void run(Result<S>& result, const Mixer<D>& mixer, Input input) {
        constexpr std::size_t inner = Result<S>::inner;
        constexpr std::size_t lanes = 2 * segment;
        const ConstView a{mixer.a_transposed.data(), Mixer<D>::a_stride};
        const ConstView b{mixer.b.data(), Mixer<D>::b_stride};
        const ConstView first = S == Side::BFirst ? b : a;
        const ConstView second = (S == Side::BFirst ? a : b).every(D::r);
        const ConstView weights{mixer.weights[S == Side::BFirst ? 0 : 1].data(), Mixer<D>::weight_stride};
        const View reduced{reduced_.data(), inner * segment};

        if constexpr (held_groups < D::groups) result.sums_.clear();
        for (std::size_t group = 0; group < D::groups; ++group) {
            const std::size_t term = group * D::group_terms;
            K::template multiply_public<Product{D::group_terms, D::r * lanes, D::block}, Write::Set>(
                weighted_.view(), weights.from(group * D::block), {input(group), D::r * segment}, {}, scratch_);
            K::template multiply_public<Product{inner, lanes, D::r}, Write::Set>(
                {reduced.row(held_groups == 1 ? 0 : term), segment}, first.from(term * D::r),
                {weighted_.data(), segment}, {D::group_terms, reduced.stride, D::r * first.stride, D::r * segment},
                scratch_);
            if (held_groups == 1 || group + 1 == D::groups) {
                constexpr Product sum{D::r * Result<S>::outer, inner * lanes, held_groups * D::group_terms};
                K::template multiply_public<sum, (held_groups < D::groups ? Write::Add : Write::Set)>(
                    result.sums_.view(), second.from(held_groups == 1 ? term : 0), reduced, {}, scratch_);
            }
        }
    }

private:
    static constexpr std::size_t held_groups = K::lean ? 1 : D::groups;

    PackedMatrix<K, D::group_terms, 2 * D::r * segment> weighted_;
    gf16::Buffer<K, held_groups * D::group_terms * D::r * segment> reduced_;
    typename K::Scratch scratch_;
};

// The m elements of the public map, one in each byte.
template <class D>
using Image = std::array<std::uint8_t, D::m>;

// The Gram matrices G = W^T P W of all forms, and their mix.
template <class D, class K>
class Grams {
    // Round 1's output blocks share their constants, so all its forms go side by side and are mixed at once.
    static constexpr std::size_t abreast = D::round == Round::One ? D::forms : 1;
    static constexpr std::size_t pitch = gf16::packed_bytes(D::r);
    using Sums = TermSums<D, K, 2 * abreast * pitch>;
    static constexpr std::size_t input_bytes = D::block * D::r * Sums::segment;

public:
    struct Memory {
        Sums sums;
        typename Sums::template Result<Side::BFirst> result;
    };

    // Row (b, g) and column (a, f) of the transposed G go to row (a, b), segment g, element f.
    void store(std::size_t form, ConstView transposed) {
        std::uint8_t* const out = inputs_.data() + form / abreast * input_bytes + form % abreast * pitch;
        for (std::size_t row = 0; row < D::w; ++row) {
            PQC_UNROLL(5)
            for (std::size_t a = 0; a < D::l; ++a) {
                const std::uint8_t* const source = transposed.row(row) + a * D::r / 2;
                std::uint8_t* const target = out + (a * D::w + row) * Sums::segment;
                if (a * D::r % 2 == 0) {
                    std::memcpy(target, source, pitch);
                } else {
                    std::array<std::uint8_t, 8> shifted;
                    store_le(shifted.data(), load_le<std::uint64_t>(source) >> 4);
                    std::memcpy(target, shifted.data(), pitch);
                }
            }
        }
    }

    void mix(Image<D>& image, const Mixers<D>& mixers, Memory& memory) const {
        for (std::size_t i = 0; i < D::o; i += abreast) {
            memory.sums.run(memory.result, mixers[i], [&](std::size_t group) {
                return inputs_.data() + D::form_of(i, group) / abreast * input_bytes;
            });
            // Entry (x, y) of a block is the sum over f of element f in the row for A[x][f].
            for (std::size_t entry = 0; entry < D::w; ++entry) {
                for (std::size_t k = 0; k < abreast; ++k) {
                    unsigned sum = 0;
                    PQC_UNROLL(8)
                    for (std::size_t f = 0; f < D::r; ++f) {
                        sum ^= unsigned{memory.result.at(f, entry / D::l, entry % D::l)[k * pitch + f / 2]} >>
                               (4 * (f % 2));
                    }
                    image[(i + k) * D::w + entry] = sum & 15;
                }
            }
        }
    }

private:
    gf16::Buffer<K, D::forms / abreast * input_bytes> inputs_;
};

}  // namespace pqc::detail::snova
