// Schoolbook GF(16) matrices, and packed copies of them for the kernels under test.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include <pqc/arch/gf16.hpp>

#include "support/seeded_rng.hpp"

namespace pqc::test::gf16 {

using namespace pqc::detail::gf16;

inline std::uint8_t schoolbook_times(unsigned a, unsigned b) {
    unsigned product = 0;
    for (; b != 0; b >>= 1, a = (a << 1) ^ ((a & 8) != 0 ? 0x13U : 0U)) product ^= (b & 1) * a;
    return static_cast<std::uint8_t>(product);
}

struct Dense {
    std::size_t rows, columns;
    std::vector<std::uint8_t> entries = std::vector<std::uint8_t>(rows * columns);

    static Dense random(std::size_t rows, std::size_t columns, SeededRng& rng) {
        Dense matrix{rows, columns};
        for (auto& entry : matrix.entries) entry = rng.below<std::uint8_t>(16);
        return matrix;
    }

    std::uint8_t& at(std::size_t i, std::size_t j) { return entries[i * columns + j]; }
    std::uint8_t at(std::size_t i, std::size_t j) const { return entries[i * columns + j]; }

    Dense part(std::size_t first_row, std::size_t height, std::size_t first_column, std::size_t width) const {
        Dense out{height, width};
        for (std::size_t i = 0; i < height * width; ++i)
            out.entries[i] = at(first_row + i / width, first_column + i % width);
        return out;
    }

    Dense transposed() const {
        Dense out{columns, rows};
        for (std::size_t i = 0; i < entries.size(); ++i) out.at(i % columns, i / columns) = entries[i];
        return out;
    }

    Dense operator+(Dense other) const {
        for (std::size_t i = 0; i < entries.size(); ++i) other.entries[i] ^= entries[i];
        return other;
    }

    Dense operator*(const Dense& other) const {
        Dense out{rows, other.columns};
        for (std::size_t i = 0; i < out.entries.size(); ++i) {
            for (std::size_t k = 0; k < columns; ++k) {
                out.entries[i] ^= schoolbook_times(at(i / out.columns, k), other.at(k, i % out.columns));
            }
        }
        return out;
    }

    /// The entries in block order, as one row after `skipped` zeros.
    Dense blocks(std::size_t rank, std::size_t skipped = 0) const {
        Dense out{1, skipped + entries.size()};
        for (std::size_t i = 0; i < rows; ++i) {
            for (std::size_t j = 0; j < columns; ++j) {
                out.entries[skipped + ((i / rank * (columns / rank) + j / rank) * rank + i % rank) * rank + j % rank] =
                    at(i, j);
            }
        }
        return out;
    }
};

/// A packed matrix at an odd address, with random padding, a gap after each row, and exactly `slack` bytes at the end.
class Packed {
public:
    Packed(const Dense& matrix, std::size_t slack, SeededRng& rng, std::size_t stride = 0)
        : rows_(matrix.rows),
          columns_(matrix.columns),
          stride_(stride != 0 ? stride : row_bytes(columns_) + 3),
          bytes_(rng.bytes(1 + (rows_ - 1) * stride_ + (stride != 0 ? stride : row_bytes(columns_)) + slack)) {
        for (std::size_t i = 0; i < matrix.entries.size(); ++i) {
            std::uint8_t& byte = view().row(i / columns_)[i % columns_ / 2];
            const unsigned entry = matrix.entries[i];
            byte =
                static_cast<std::uint8_t>(i % columns_ % 2 == 0 ? (byte & 0xf0U) | entry : (byte & 0x0fU) | entry << 4);
        }
        original_ = bytes_;
    }

    View view() { return {bytes_.data() + 1, stride_}; }

    void expect(const Dense& matrix) {
        Dense found{rows_, columns_};
        for (std::size_t i = 0; i < found.entries.size(); ++i)
            found.entries[i] = Nibbles{view().row(i / columns_)}[i % columns_];
        EXPECT_EQ(found.entries, matrix.entries) << rows_ << " x " << columns_;
    }

    /// Also that nothing changed outside the words of the rows.
    void expect_only(const Dense& matrix) {
        expect(matrix);
        std::size_t changed = bytes_[0] != original_[0] ? 1 : 0;
        for (std::size_t i = 1; i < bytes_.size(); ++i) {
            const bool owned = (i - 1) / stride_ < rows_ && (i - 1) % stride_ < row_bytes(columns_);
            if (!owned && bytes_[i] != original_[i]) ++changed;
        }
        EXPECT_EQ(changed, 0U) << rows_ << " x " << columns_;
    }

private:
    std::size_t rows_, columns_, stride_;
    std::vector<std::uint8_t> bytes_, original_;
};

}  // namespace pqc::test::gf16
