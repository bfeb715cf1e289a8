// The signer's pass over the forms, with the vinegar V in place of the variables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include <pqc/arch/gf16.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/math/gf16_packed.hpp>
#include <pqc/snova/forms.hpp>
#include <pqc/snova/mixing.hpp>
#include <pqc/snova/oil_system.hpp>
#include <pqc/snova/trapdoor.hpp>
#include <pqc/snova/variables.hpp>

namespace pqc::detail::snova {

// E = [T | W], where W = whip(V). Setting T spoils W.
template <class D, class K>
struct OilAndVinegar {
    static constexpr Columns t_columns{0, D::ol};
    static constexpr Columns w_columns{round_up(D::ol, 2), D::w};
    static constexpr Columns all{0, w_columns.first + D::w};

    PackedMatrix<K, D::vl, w_columns.first + 2 * gf16::row_bytes(D::w)> matrix;

    View t() { return matrix.view(); }
    View w() { return matrix.view().from(0, w_columns.first); }
};

// All that the system needs from the forms.
template <class D, class K>
struct Substitution {
    Grams<D, K> grams;
    CrossTerms<D, K> left, right;
};

// Puts the vinegar into each form: G = W^T P11 W, L = F21 W and R = F12^T W.
template <class D, class K>
class Substituter {
    using E = OilAndVinegar<D, K>;

public:
    // From the public forms, without ever forming F12: R = T^T (P11^T W) + P12^T W.
    template <class Forms>
    void from_public(Substitution<D, K>& out, E& e, Forms& forms) {
        K::template prepare<E::all>(factor_, e.t());
        for (std::size_t k = 0; k < D::forms; ++k) {
            if constexpr (both_sides) {
                multiply_both_sides(out, forms, k);
            } else {
                start(forms, k);
                for_each_band<D, K>(forms, k, [&](gf16::Nibbles band, std::size_t first_row, std::size_t rows) {
                    K::template multiply_blocks<D::l, D::v, E::all>(h_.view(), factor_, band, first_row, rows);
                });
                finish(out, k);
                K::template multiply<E::t_columns, D::w, Write::Set>(out.right.of(k), factor_, h_w());
            }
            K::template multiply_blocks<D::l, D::o, E::w_columns>(out.right.of(k), factor_,
                                                                  whole<D, Part::P12>(forms, k), 0, D::v);
        }
    }

    // From P11, F12 and F21.
    template <class Forms>
    void from_expanded(Substitution<D, K>& out, E& e, Forms& forms) {
        K::template prepare<E::w_columns>(factor_, e.t());
        for (std::size_t k = 0; k < D::forms; ++k) {
            start(forms, k);
            for_each_band<D, K>(forms, k, [&](gf16::Nibbles band, std::size_t first_row, std::size_t rows) {
                K::template multiply_blocks<D::l, D::v, E::w_columns>(h_w(), factor_, band, first_row, rows);
            });
            finish(out, k);
            const View f12{h_.data(), gf16::row_bytes(D::ol)};
            K::template from_blocks<D::l, D::o>(f12, whole<D, Part::P12>(forms, k), D::v);
            K::template multiply<E::w_columns, D::ol, Write::Set>(product_.view(), factor_, f12);
            K::template transpose<D::w, D::ol, Write::Set>(out.right.of(k), product_.view());
        }
    }

private:
    // Where T is much wider than W, it is cheaper to transpose P11 and multiply it by W twice than once by T.
    static constexpr bool both_sides = K::cheap_secret_products && band_blocks<D, K> == D::v && D::ol > 2 * D::w;
    static constexpr std::size_t side = round_up(D::w, 2);
    static constexpr std::size_t square = both_sides ? D::vl : 0;

    // [R | L] = T^T [P11^T W | P11 W] + [0 | P21 W], still without R's share of P12.
    template <class Forms>
    void multiply_both_sides(Substitution<D, K>& out, Forms& forms, std::size_t form) {
        const View sides = sides_.view();
        K::template from_blocks<D::l, D::v>(p11_.view(), whole<D, Part::P11>(forms, form), D::v);
        K::template transpose<D::vl, D::vl, Write::Set>(p11_transposed_.view(), p11_.view());
        K::template multiply<E::w_columns, D::vl, Write::Set>(sides, factor_, p11_.view());
        K::template multiply<E::w_columns, D::vl, Write::Set>(sides.from(side), factor_, p11_transposed_.view());
        const View h{h_.data(), gf16::row_bytes(2 * side)};
        K::template transpose<side + D::w, D::vl, Write::Set>(h, sides);

        K::template multiply<E::w_columns, D::w, Write::Set>(product_.view(), factor_, h);
        out.grams.store(form, product_.view());
        const View right_and_left{p11_.data(), gf16::row_bytes(2 * side)};
        K::template multiply<E::t_columns, 2 * side, Write::Set>(right_and_left, factor_, h);
        for (std::size_t i = 0; i < D::ol; ++i) {
            std::memcpy(out.right.of(form).row(i), right_and_left.row(i), side / 2);
            std::memcpy(out.left.of(form).row(i), right_and_left.row(i) + side / 2, side / 2);
        }

        const View p21_transposed{h_.data(), gf16::row_bytes(D::ol)};
        load_transposed_p21<D, K>(p21_transposed, forms, form, p21_);
        K::template multiply<E::w_columns, D::ol, Write::Set>(product_.view(), factor_, p21_transposed);
        K::template transpose<D::w, D::ol, Write::Add>(out.left.of(form), product_.view());
    }

    View h_w() { return h_.view().from(0, E::w_columns.first); }

    template <class Forms>
    void start(Forms& forms, std::size_t form) {
        h_.clear();
        load_transposed_p21<D, K>(h_.view(), forms, form, p21_);
    }

    // H is now [F21^T | P11^T W], and so W^T H = [L^T | G^T].
    void finish(Substitution<D, K>& out, std::size_t form) {
        K::template multiply<E::w_columns, E::all.count, Write::Set>(product_.view(), factor_, h_.view());
        K::template transpose<D::w, D::ol, Write::Set>(out.left.of(form), product_.view());
        out.grams.store(form, product_.view().from(0, E::w_columns.first));
    }

    typename K::template Factor<D::vl, E::all.count, Secrecy::Secret> factor_;
    decltype(E::matrix) h_;
    PackedMatrix<K, D::ol, D::vl> p21_;
    PackedMatrix<K, D::w, E::all.count> product_;

    PackedMatrix<K, square, D::vl> p11_, p11_transposed_;
    PackedMatrix<K, 2 * side, square> sides_;
};

}  // namespace pqc::detail::snova
