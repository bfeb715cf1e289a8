// Round 1's mixing constants: drawn for each key from the end of the public stream, and shared by all output blocks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/gf16.hpp>
#include <pqc/math/gf16_matrix.hpp>
#include <pqc/math/gf16_packed.hpp>
#include <pqc/snova/matrix_field.hpp>
#include <pqc/snova/mixer.hpp>

namespace pqc::detail::snova {

template <class D>
class KeyedMixers {
public:
    static constexpr std::size_t l = D::l;
    // The stream has A, B, c and d. An expanded key has A, B, c(S) and d(S), all repaired.
    static constexpr std::size_t raw_nibbles = 2 * D::terms * (D::block + l);
    static constexpr std::size_t expanded_nibbles = 4 * D::terms * D::block;

    [[nodiscard]] const TermMatrices<D>& matrices(std::size_t /*block*/) const { return matrices_; }
    [[nodiscard]] const TermWeights<D>& weights(std::size_t /*form*/) const { return weights_; }

    template <class Policy, class Forms>
    void load(Forms& forms) {
        weights_ = {};
        for_each_term<Policy>(forms.mixing_constants(),
                              [this](std::size_t t, const auto& a, const auto& b, const auto& c, const auto& d) {
                                  matrices_.set(t, a, b);
                                  weights_.set(t, c, d);
                              });
    }

    template <class Policy>
    static void expand(std::uint8_t* out, gf16::Nibbles raw) {
        for_each_term<Policy>(raw, [out](std::size_t t, const auto& a, const auto& b, const auto& c, const auto& d) {
            std::size_t at = t * D::block;
            for (const auto& matrix : {a, b, at_s<l, Policy>(c), at_s<l, Policy>(d)}) {
                for (std::size_t e = 0; e < D::block; ++e) gf16::set_nibble(out, at + e, matrix(e / l, e % l).value());
                at += D::terms * D::block;
            }
        });
    }

    void load_expanded(gf16::Nibbles expanded) {
        weights_ = {};
        for (std::size_t t = 0; t < D::terms; ++t) {
            const auto matrix = [&](std::size_t kind) {
                const gf16::Nibbles rows = expanded.from((kind * D::terms + t) * D::block);
                return [rows](std::size_t x, std::size_t y) { return Gf16(rows[x * l + y]); };
            };
            matrices_.set(t, matrix(0), matrix(1));
            weights_.set(t, recover(matrix(2)), recover(matrix(3)));
        }
    }

private:
    template <class Policy, class Visit>
    static void for_each_term(gf16::Nibbles raw, Visit visit) {
        // The constants start on a byte unless the rank is odd, and saying so saves a shift for each element.
        const gf16::Nibbles all_a{raw.data + raw.first / 2, l % 2 == 0 ? 0 : raw.first % 2};
        const gf16::Nibbles all_c = all_a.from(2 * D::terms * D::block);
        for (std::size_t t = 0; t < D::terms; ++t) {
            visit(t, repaired<l, Policy>(all_a.from(t * D::block)),
                  repaired<l, Policy>(all_a.from((D::terms + t) * D::block)), nonzero(all_c.from(t * l)),
                  nonzero(all_c.from((D::terms + t) * l)));
        }
    }

    static Coefficients<l> nonzero(gf16::Nibbles string) {
        Coefficients<l> u = coefficients<l>(string);
        if (u[l - 1] == 0) u[l - 1] = static_cast<std::uint8_t>(u[0] == 0 ? 15 : 16 - u[0]);
        return u;
    }

    template <class Entry>
    static Coefficients<l> recover(Entry polynomial_of_s) {
        Coefficients<l> u{};
        PQC_UNROLL(16)
        for (std::size_t i = 0; i < D::block; ++i) {
            u[i % l] ^= public_product(coefficient_map<l>(i / l, i % l).value(), polynomial_of_s(0, i / l).value());
        }
        return u;
    }

    TermMatrices<D> matrices_;
    TermWeights<D> weights_;
};

}  // namespace pqc::detail::snova
