// The mixing constants, laid out as operands of the product kernels. All of this is public.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/gf16.hpp>
#include <pqc/core/config.hpp>
#include <pqc/math/gf16_matrix.hpp>
#include <pqc/snova/matrix_field.hpp>

namespace pqc::detail::snova {

PQC_INLINE constexpr std::uint8_t public_product(std::uint32_t a, std::uint32_t b) {
    return gf16::product_table[16 * a + b];
}

// Adds 1 S, 2 S, 3 S and so on until the matrix is invertible.
template <std::size_t L, class Policy>
constexpr Gf16Matrix<L, Policy> repaired(gf16::Nibbles rows) {
    using Matrix = Gf16Matrix<L, Policy>;
    Matrix matrix = Matrix::generate([rows](std::size_t x, std::size_t y) { return Gf16(rows[x * L + y]); });
    const auto multiply = [table = gf16::product_table.data()](std::uint32_t a, std::uint32_t b) {
        return table[16 * a + b];
    };
    for (unsigned f = 1; f < 16 && gf16::determinant<L>(matrix.nibbles().data(), multiply) == 0; ++f) {
        matrix = matrix + Matrix::scalar(Gf16(f)) * matrix_s<L, Policy>;
    }
    return matrix;
}

template <std::size_t L>
constexpr Coefficients<L> coefficients(gf16::Nibbles string) {
    Coefficients<L> u;
    PQC_UNROLL(5)
    for (std::size_t a = 0; a < L; ++a) u[a] = string[a];
    return u;
}

// A term is A (sum of c[a] d[b] G<a, b>) B. These are the matrices of an output block's terms, group after group.
template <class D>
struct TermMatrices {
    static constexpr std::size_t slots = D::groups * D::group_terms;
    static constexpr std::size_t a_stride = gf16::packed_bytes(D::r);
    static constexpr std::size_t b_stride = gf16::packed_bytes(D::l);

    std::array<std::uint8_t, slots * D::r * a_stride> a_transposed;
    std::array<std::uint8_t, slots * D::r * b_stride> b;

    // `term_a` and `term_b` give a Gf16 for a row and a column.
    template <class A, class B>
    constexpr void set(std::size_t slot, const A& term_a, const B& term_b) {
        pack<D::r>(&a_transposed[slot * D::r * a_stride], [&](std::size_t f, std::size_t x) { return term_a(x, f); });
        pack<D::l>(&b[slot * D::r * b_stride], term_b);
    }

private:
    template <std::size_t Width, class Entry>
    PQC_INLINE static constexpr void pack(std::uint8_t* out, const Entry& entry) {
        PQC_UNROLL(4)
        for (std::size_t row = 0; row < D::r; ++row) {
            PQC_UNROLL(2)
            for (std::size_t column = 0; column < Width; column += 2) {
                const unsigned high = column + 1 < Width ? entry(row, column + 1).value() : 0;
                *out++ = static_cast<std::uint8_t>(entry(row, column).value() | high << 4);
            }
        }
    }
};

// The weights c[a] d[b] of the terms that use a form, with a column for each term, output block after output block.
template <class D>
struct TermWeights {
    static constexpr std::size_t slots = D::blocks_per_form * D::group_terms;
    static constexpr std::size_t stride = gf16::packed_bytes(slots);

    std::array<std::uint8_t, D::block * stride> rows_ab;
    std::array<std::uint8_t, D::block * stride> rows_ba;

    // The weights start as zeros.
    constexpr void set(std::size_t slot, const Coefficients<D::l>& c, const Coefficients<D::l>& d) {
        std::uint8_t* const ab = &rows_ab[slot / 2];
        std::uint8_t* const ba = &rows_ba[slot / 2];
        PQC_UNROLL(25)
        for (std::size_t i = 0; i < D::block; ++i) {
            const auto both = static_cast<std::uint8_t>(ab[i * stride] | public_product(c[i / D::l], d[i % D::l])
                                                                             << (4 * (slot % 2)));
            ab[i * stride] = both;
            ba[(i % D::l * D::l + i / D::l) * stride] = both;
        }
    }
};

}  // namespace pqc::detail::snova
