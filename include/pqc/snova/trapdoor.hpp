// What follows from the public forms and T: the public P22, and an expanded key's F12 and F21.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/gf16.hpp>
#include <pqc/math/gf16_packed.hpp>
#include <pqc/snova/forms.hpp>
#include <pqc/snova/parameters.hpp>
#include <pqc/snova/variables.hpp>

namespace pqc::detail::snova {

using gf16::Columns;
using gf16::Secrecy;

// out = P21^T, with zeros as padding.
template <class D, class K, class Forms>
void load_transposed_p21(View out, Forms& forms, std::size_t form, PackedMatrix<K, D::ol, D::vl>& rows) {
    K::template from_blocks<D::l, D::v>(rows.view(), whole<D, Part::P21>(forms, form), D::o);
    K::template transpose<D::ol, D::vl, Write::Set>(out, rows.view());
}

template <class D, class K, bool Expands>
class Trapdoor {
public:
    void set_oil(ConstView t) { K::template prepare<all>(t_, t); }

    // Computes F21 = T^T P11 + P21. If it expands, `write(first, nibbles, count)` gets P11, F12 and F21 in pieces, in
    // block order, with their places in the stream.
    template <class Forms, class Writer>
    void derive(Forms& forms, std::size_t form, [[maybe_unused]] Writer write) {
        load_transposed_p21<D, K>(f21_transposed_.view(), forms, form, wide_);
        p12_ = whole<D, Part::P12>(forms, form);
        for_each_band<D, K>(forms, form, [&](gf16::Nibbles band, std::size_t first_row, std::size_t rows) {
            K::template multiply_blocks<D::l, D::v, all>(f21_transposed_.view(), t_, band, first_row, rows);
            if constexpr (Expands) expand_band(form, band, first_row, rows, write);
        });
        if constexpr (Expands) {
            K::template transpose<D::vl, D::ol, Write::Set>(wide_.view(), f21_transposed_.view());
            K::template to_blocks<D::l, D::v>(blocks_.data(), wide_.view(), D::o);
            write(D::offset(Part::P21, form), gf16::Nibbles{blocks_.data()}, D::nibbles(Part::P21));
        }
    }

    // P22 = F21 T + T^T P12, in block order, for the form last derived.
    gf16::Nibbles p22() {
        K::template multiply<all, D::ol, Write::Set>(p22_transposed_.view(), t_, f21_transposed_.view());
        K::template multiply_blocks<D::l, D::o, all>(p22_transposed_.view(), t_, p12_, 0, D::v);
        const View rows{wide_.data(), gf16::row_bytes(D::ol)};
        K::template transpose<D::ol, D::ol, Write::Set>(rows, p22_transposed_.view());
        K::template to_blocks<D::l, D::o>(blocks_.data(), rows, D::o);
        return {blocks_.data()};
    }

private:
    static constexpr Columns all{0, D::ol};
    static constexpr std::size_t band_rows = Expands ? band_blocks<D, K> * D::l : 0;

    // F12 = P11 T + P12. The factor stands on the left, so this goes by way of the transposes.
    template <class Writer>
    void expand_band(std::size_t form, gf16::Nibbles band, std::size_t first_row, std::size_t rows, Writer write) {
        constexpr std::size_t p11_row = D::v * D::block;
        constexpr std::size_t p12_row = D::o * D::block;
        write(D::offset(Part::P11, form) + first_row * p11_row, band, rows * p11_row);
        K::template from_blocks<D::l, D::v>(band_.view(), band, rows);
        K::template transpose<band_rows, D::vl, Write::Set>(band_transposed_.view(), band_.view());
        K::template multiply<all, band_rows, Write::Set>(product_.view(), t_, band_transposed_.view());
        K::template from_blocks<D::l, D::o>(f12_.view(), p12_.from(first_row * p12_row), rows);
        K::template transpose<D::ol, band_rows, Write::Add>(f12_.view(), product_.view());
        K::template to_blocks<D::l, D::o>(blocks_.data(), f12_.view(), rows);
        write(D::offset(Part::P12, form) + first_row * p12_row, gf16::Nibbles{blocks_.data()}, rows * p12_row);
    }

    typename K::template Factor<D::vl, D::ol, Secrecy::Secret> t_;
    gf16::Nibbles p12_;
    PackedMatrix<K, D::vl, D::ol> f21_transposed_;
    PackedMatrix<K, D::ol, D::vl> wide_;
    PackedMatrix<K, D::ol, D::ol> p22_transposed_;
    gf16::PackedString<K, D::nibbles(Expands ? Part::P21 : Part::P22)> blocks_;

    PackedMatrix<K, band_rows, D::vl> band_;
    PackedMatrix<K, D::vl, band_rows> band_transposed_;
    PackedMatrix<K, D::ol, band_rows> product_;
    PackedMatrix<K, band_rows, D::ol> f12_;
};

}  // namespace pqc::detail::snova
