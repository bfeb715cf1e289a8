// The symmetric matrix S, and the field of its polynomials u(S).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/gf16.hpp>
#include <pqc/math/gf16.hpp>
#include <pqc/math/gf16_matrix.hpp>
#include <pqc/math/gf16_packed.hpp>

namespace pqc::detail::snova {

using math::Gf16;
using math::Gf16Matrix;

template <std::size_t L, class Policy = arch::Portable>
inline constexpr auto matrix_s = Gf16Matrix<L, Policy>::generate(
    [](std::size_t i, std::size_t j) { return Gf16(i + j == 8 ? 9 : static_cast<unsigned>(8 - i - j)); });

// u(S), by Horner's rule.
template <std::size_t L, class Policy = arch::Portable>
constexpr Gf16Matrix<L, Policy> at_s(const std::uint8_t* u) {
    using Matrix = Gf16Matrix<L, Policy>;
    Matrix value = Matrix::scalar(Gf16(u[L - 1]));
    for (std::size_t a = L - 1; a-- > 0;) value = value * matrix_s<L, Policy> + Matrix::scalar(Gf16(u[a]));
    return value;
}

template <std::size_t L>
inline constexpr auto powers_of_s = [] {
    std::array<Gf16Matrix<L>, L> powers{Gf16Matrix<L>::identity()};
    for (std::size_t a = 1; a < L; ++a) powers[a] = powers[a - 1] * matrix_s<L>;
    return powers;
}();

// The matrix that maps u to row y of u(S): its row a is row y of S^a.
template <std::size_t L>
constexpr Gf16Matrix<L> row_map(std::size_t y) {
    return Gf16Matrix<L>::generate([y](std::size_t a, std::size_t z) { return powers_of_s<L>[a](y, z); });
}

// The inverse of row_map(0), by Cramer's rule: it recovers u from the first row of u(S).
template <std::size_t L>
inline constexpr auto coefficient_map = Gf16Matrix<L>::generate([](std::size_t z, std::size_t a) {
    Gf16Matrix<L> replaced = row_map<L>(0);
    const Gf16 scale = replaced.determinant().inverse();
    for (std::size_t column = 0; column < L; ++column) replaced.set(a, column, Gf16(column == z ? 1 : 0));
    return scale * replaced.determinant();
});

// Constant L x Width matrices as operands of the product kernels. `entry(index, row, column)` gives a Gf16.
template <std::size_t Count, std::size_t L, std::size_t Width = L>
class PackedConstants {
public:
    template <class Entry>
    constexpr explicit PackedConstants(Entry entry) {
        for (std::size_t row = 0; row < Count * L; ++row) {
            for (std::size_t column = 0; column < Width; ++column) {
                gf16::set_nibble(&bytes_[row * stride], column, entry(row / L, row % L, column).value());
            }
        }
    }

    constexpr gf16::ConstView operator[](std::size_t index) const { return {&bytes_[index * L * stride], stride}; }

private:
    static constexpr std::size_t stride = gf16::packed_bytes(Width);
    std::array<std::uint8_t, Count * L * stride> bytes_{};
};

template <std::size_t L>
inline constexpr PackedConstants<L, L> packed_row_maps{
    [](std::size_t y, std::size_t a, std::size_t z) { return powers_of_s<L>[a](y, z); }};

// Matrix y maps a column x to entry y of S^a x, for each a.
template <std::size_t L>
inline constexpr PackedConstants<L, L> packed_whips{
    [](std::size_t y, std::size_t z, std::size_t a) { return powers_of_s<L>[a](y, z); }};

// The same side by side, without a = 0.
template <std::size_t L>
inline constexpr PackedConstants<1, L, L*(L - 1)> packed_turns{
    [](std::size_t /*index*/, std::size_t z, std::size_t column) {
        return powers_of_s<L>[1 + column % (L - 1)](column / (L - 1), z);
    }};

}  // namespace pqc::detail::snova
