// The signer's linear system M O = target + mix(G). Unknown O_j[e][f] is column (f, j, e): the solution is O
// transposed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/gf16.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/math/gf16_packed.hpp>
#include <pqc/snova/matrix_field.hpp>
#include <pqc/snova/mixing.hpp>

namespace pqc::detail::snova {

// One (o l) x w matrix for each form, side by side: all L = (T^T P11 + P21) W, or all R = (P11 T + P12)^T W.
template <class D, class K>
struct CrossTerms : PackedMatrix<K, D::ol, D::forms * 2 * gf16::row_bytes(D::w)> {
    static constexpr std::size_t pitch = 2 * gf16::row_bytes(D::w);

    View of(std::size_t form) { return this->view().from(0, form * pitch); }
    [[nodiscard]] ConstView of(std::size_t form) const { return this->view().from(0, form * pitch); }
};

template <class D, class K>
class SystemBuilder {
public:
    void run(View system, const CrossTerms<D, K>& left, const CrossTerms<D, K>& right, const Image<D>& constants,
             const Mixers<D>& mixers) {
        if constexpr (!K::lean) {
            whip(whipped_[0].data(), left.of(0));
            whip(whipped_[1].data(), right.of(0));
        }
        for (std::size_t i = 0; i < D::o; ++i) {
            sums_.run(from_left_, mixers[i], [&](std::size_t group) { return input(0, left, D::form_of(i, group)); });
            sums_.run(from_right_, mixers[i], [&](std::size_t group) { return input(1, right, D::form_of(i, group)); });
            for (std::size_t entry = 0; entry < D::w; ++entry) {
                std::uint8_t* const row = system.row(i * D::w + entry);
                write_equation(row, entry / D::l, entry % D::l);
                gf16::set_nibble(row, D::m, constants[i * D::w + entry]);
            }
        }
    }

private:
    using Sums = TermSums<D, K, D::ol>;
    using Word = gf16::Word;
    static constexpr std::size_t held_forms = K::lean ? 1 : D::forms;
    static constexpr std::size_t pitch = CrossTerms<D, K>::pitch;
    static constexpr std::size_t input_bytes = D::l * D::w * Sums::segment;

    // Row (a, c) of a form's output is column c of its input, with S^a applied to each group of l elements.
    void whip(std::uint8_t* out, ConstView in) {
        const View turned = turned_.view();
        for (std::size_t a = 0; a < D::l; ++a) {
            if (a != 0) {
                K::template multiply_public<Product{D::l, held_forms * pitch, D::l}, Write::Set>(
                    turned, packed_powers<D::l>[a], in, { D::o, D::l *turned.stride, 0, D::l *in.stride },
                    sums_.scratch());
            }
            for (std::size_t k = 0; k < held_forms; ++k) {
                K::template transpose<D::ol, D::w, Write::Set>(
                    View{out + k * input_bytes, Sums::segment}.from(a * D::w),
                    (a == 0 ? in : turned).from(0, k * pitch));
            }
        }
    }

    const std::uint8_t* input(std::size_t side, const CrossTerms<D, K>& terms, std::size_t form) {
        if constexpr (!K::lean) return whipped_[side].data() + form * input_bytes;
        whip(whipped_[0].data(), terms.of(form));
        return whipped_[0].data();
    }

    // Each segment runs over its end, into what is written next.
    PQC_INLINE void write_equation(std::uint8_t* row, std::size_t x, std::size_t y) const {
        PQC_UNROLL(8)
        for (std::size_t f = 0; f < D::r; ++f) {
            const std::uint8_t* const left = from_left_.at(f, x, y);
            const std::uint8_t* const right = from_right_.at(f, y, x);
            std::uint8_t* const out = row + f * D::ol / 2;
            const bool shifted = f * D::ol % 2 != 0;
            Word carry = shifted ? out[0] & 15U : 0;
            PQC_UNROLL(4)
            for (std::size_t i = 0; i < (D::ol + 1) / 2; i += sizeof(Word)) {
                const Word word = load_le<Word>(left + i) ^ load_le<Word>(right + i);
                store_le(out + i, shifted ? word << 4 | carry : word);
                carry = word >> (8 * sizeof(Word) - 4);
            }
        }
    }

    std::array<gf16::Buffer<K, held_forms * input_bytes>, K::lean ? 1 : 2> whipped_;
    PackedMatrix<K, D::ol, held_forms * pitch> turned_;
    Sums sums_;
    typename Sums::template Result<Side::BFirst> from_left_;
    typename Sums::template Result<Side::AFirst> from_right_;
};

}  // namespace pqc::detail::snova
