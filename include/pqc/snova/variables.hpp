// The tall matrices that the forms are multiplied by: the secret T, and whipped variables.
//
// Both consist of small products, one for each block. Transposing puts the block rows side by side in the columns, and
// then one wide product with a constant matrix does them all.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/gf16.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/math/gf16_packed.hpp>
#include <pqc/snova/matrix_field.hpp>
#include <pqc/snova/parameters.hpp>

namespace pqc::detail::snova {

using gf16::ConstView;
using gf16::PackedMatrix;
using gf16::Product;
using gf16::View;
using gf16::Write;

// A string in row order, and its transpose.
template <class K, std::size_t Rows, std::size_t Width>
struct TransposedString {
    gf16::PackedString<K, Rows * Width> string;
    PackedMatrix<K, Width % 2 == 0 ? 0 : Rows, Width> on_bytes;
    PackedMatrix<K, Width, Rows> transposed;

    MutableBytes bytes() { return {string.data(), gf16::packed_bytes(Rows * Width)}; }

    View transpose() {
        ConstView rows{string.data(), Width / 2};
        if constexpr (Width % 2 != 0) {
            for (std::size_t i = 0; i < Rows; ++i) {
                gf16::copy_nibbles(on_bytes.view().row(i), 0, {string.data(), i * Width}, Width + 1);
            }
            rows = on_bytes.view();
        }
        K::template transpose<Rows, Width, Write::Set>(transposed.view(), rows);
        return transposed.view();
    }
};

// Makes T, whose block (i, j) is u[i, j](S), from the string of all u.
template <class D, class K>
class OilExpander {
public:
    MutableBytes input() { return u_.bytes(); }

    void run(View t) {
        const View u = u_.transpose();
        if constexpr (D::round == Round::One) {
            for (std::size_t j = 0; j < D::o; ++j) make_nonzero(u.row(j * D::l + D::l - 1), u.row(j * D::l));
        }
        const gf16::Batch blocks{D::o, D::l * u.stride, 0, D::l * u.stride};
        for (std::size_t y = 0; y < D::l; ++y) {
            K::template multiply_public<Product{D::l, D::v, D::l}, Write::Set>(rows_.view(), packed_row_maps<D::l>[y],
                                                                               u, blocks, scratch_);
            K::template transpose<D::ol, D::v, Write::Set>(t.from(y).every(D::l), rows_.view());
        }
    }

private:
    // A last coefficient of zero becomes 16 - first, or 15 if the first is zero too.
    static void make_nonzero(std::uint8_t* last, const std::uint8_t* first) {
        constexpr std::uint32_t ones = gf16::low_bits<std::uint32_t>;
        const auto zeros = [](std::uint32_t word) { return ~(word | word >> 1 | word >> 2 | word >> 3) & ones; };
        for (std::size_t i = 0; i < gf16::row_bytes(D::v); i += 4) {
            const auto top = load_le<std::uint32_t>(last + i);
            const auto bottom = load_le<std::uint32_t>(first + i);
            store_le(last + i, top | ((~(bottom | zeros(bottom)) + ones) & 15 * zeros(top)));
        }
    }

    TransposedString<K, D::v, D::ol> u_;
    PackedMatrix<K, D::ol, D::v> rows_;
    typename K::Scratch scratch_;
};

// Makes whip(X), whose group j is [X_j | S X_j | ... | S^(l-1) X_j], from the string of X in row order.
template <class D, class K, std::size_t Groups>
class Whipper {
public:
    MutableBytes input() { return x_.bytes(); }

    void run(View whipped) {
        constexpr Product product{D::l, D::r * 8 * gf16::row_words(Groups), D::l};
        const ConstView x = x_.transpose();
        for (std::size_t y = 0; y < D::l; ++y) {
            K::template multiply_public<product, Write::Set>(rows_.view().every(D::r), packed_whips<D::l>[y],
                                                             x.every(D::r), {}, scratch_);
            K::template transpose<D::w, Groups, Write::Set>(whipped.from(y).every(D::l), rows_.view());
        }
    }

private:
    TransposedString<K, Groups, D::w> x_;
    PackedMatrix<K, D::w, Groups> rows_;
    typename K::Scratch scratch_;
};

}  // namespace pqc::detail::snova
