// One signing attempt: from the vinegar V to the variables X = [V + T O; O].
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <pqc/arch/gf16.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/math/gf16_packed.hpp>
#include <pqc/snova/forms.hpp>
#include <pqc/snova/mixing.hpp>
#include <pqc/snova/oil_system.hpp>
#include <pqc/snova/phases.hpp>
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
            start(forms, k);
            for_each_band<D, K>(forms, k, [&](gf16::Nibbles band, std::size_t first_row, std::size_t rows) {
                K::template multiply_blocks<D::l, D::v, E::all>(h_.view(), factor_, band, first_row, rows);
            });
            finish(out, k);
            K::template multiply<E::t_columns, D::w, Write::Set>(out.right.of(k), factor_, h_w());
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
};

// Solves for the oil O, and assembles X.
template <class D, class K>
class OilSolver {
public:
    // Returns false if the system is singular.
    bool solve(const Substitution<D, K>& substitution, const Mixers<D>& mixers, gf16::Nibbles target) {
        for (std::size_t i = 0; i < D::m; ++i) constants_[i] = target[i];
        substitution.grams.mix(constants_, mixers, begin_phase(phase_.mix));
        system_.clear();
        for (std::size_t i = 0; i < D::m; ++i)
            gf16::set_nibble(system_.data() + i * gf16::system_stride(D::m), D::m, constants_[i]);
        begin_phase(phase_.left).run(system_.data(), substitution.left, mixers);
        begin_phase(phase_.right).run(system_.data(), substitution.right, mixers);
        const std::uint32_t singular = K::template solve<D::m>(oil_.data(), system_.data(), begin_phase(phase_.solver));
        // Public: only tells whether this attempt's system was singular.
        return ct::declassify(singular) == 0;
    }

    // Writes X in row order, with a zero padding nibble.
    void assemble(MutableBytes x, OilAndVinegar<D, K>& e) {
        // Public: the system was regular, so O is part of the signature.
        ct::declassify(Bytes(oil_.data(), gf16::packed_bytes(D::m)));
        Assembly& work = begin_phase(phase_.assembly);
        const View oil = work.x.view().from(D::vl);
        for (std::size_t f = 0; f < D::r; ++f) {
            gf16::copy_nibbles(work.oil_transposed.view().row(f), 0, {oil_.data(), f * D::ol}, D::ol);
        }
        K::template transpose<D::r, D::ol, Write::Set>(oil, work.oil_transposed.view());
        K::template transpose<D::vl, D::ol, Write::Set>(work.t_transposed.view(), e.t());
        // The first r columns of W are V.
        K::template transpose<D::vl, D::r, Write::Set>(work.sum.view(), e.w());
        K::template multiply_public<Product{D::r, D::vl, D::ol}, Write::Add>(
            work.sum.view(), oil, work.t_transposed.view(), {}, work.scratch);
        K::template transpose<D::r, D::vl, Write::Set>(work.x.view(), work.sum.view());
        for (std::size_t row = 0; row < D::nl; ++row) {
            const std::uint8_t* const source = work.x.view().row(row);
            if constexpr (D::r % 2 == 0) {
                std::memcpy(&x[row * D::r / 2], source, D::r / 2);
            } else {
                // The padding of the rows is zero, so a row's last byte has room for the start of the next.
                std::uint8_t* const out = &x[row * D::r / 2];
                PQC_UNROLL(6)
                for (std::size_t i = 0; i < (D::r + 1) / 2; ++i) {
                    out[i] = row % 2 == 0
                                 ? source[i]
                                 : static_cast<std::uint8_t>(source[i] << 4 | (i == 0 ? out[0] : source[i - 1] >> 4));
                }
            }
        }
    }

private:
    struct Assembly {
        PackedMatrix<K, D::r, D::ol> oil_transposed;
        PackedMatrix<K, D::ol, D::vl> t_transposed;
        PackedMatrix<K, D::r, D::vl> sum;
        PackedMatrix<K, D::nl, D::r> x;
        typename K::Scratch scratch;
    };

    Image<D> constants_;
    gf16::Buffer<K, D::m * gf16::system_stride(D::m)> system_;
    gf16::PackedString<K, D::m> oil_;
    union {
        typename Grams<D, K>::Memory mix;
        SystemBuilder<D, K, Side::BFirst> left;
        SystemBuilder<D, K, Side::AFirst> right;
        typename K::template SolveScratch<D::m> solver;
        Assembly assembly;
    } phase_;
};

}  // namespace pqc::detail::snova
