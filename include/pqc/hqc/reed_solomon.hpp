// The outer code: shortened Reed-Solomon over the AES field, whose generator has the roots alpha^1 to alpha^(2 delta).
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/gf256.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/core/wipe.hpp>
#include <pqc/math/gf256.hpp>

namespace pqc::detail::hqc {

// Encoding, syndromes and evaluation are each a vector times one of these constant matrices.
template <std::size_t Length, std::size_t K>
class ReedSolomonMatrices {
    using Gf256 = math::Gf256;
    template <std::size_t Rows, std::size_t Columns>
    using Matrix = std::array<std::uint8_t, Rows * gf256::capacity(Columns)>;

    static constexpr std::size_t checks = Length - K;
    static constexpr std::size_t delta = checks / 2;

    static constexpr auto powers = [] {
        std::array<Gf256, 255> list{Gf256{1}};
        for (std::size_t i = 1; i < list.size(); ++i) list[i] = list[i - 1] * Gf256::generator();
        return list;
    }();

    template <std::size_t Rows, std::size_t Columns>
    static constexpr auto of_powers(auto exponent) {
        Matrix<Rows, Columns> matrix{};
        for (std::size_t row = 0; row < Rows; ++row) {
            std::uint8_t* const entries = &matrix[row * gf256::capacity(Columns)];
            for (std::size_t column = 0; column < Columns; ++column) {
                entries[column] = powers[exponent(row, column) % 255].bits;
            }
        }
        return matrix;
    }

    // Row i holds z^(first + i * step) for z = alpha^-j, at each position j of the message.
    template <std::size_t Rows>
    static constexpr auto at_message(std::size_t first, std::size_t step) {
        return of_powers<Rows, K>(
            [=](std::size_t i, std::size_t j) { return (first + i * step) * (255 - checks - j); });
    }

    // Row i is x^(2 delta + i) modulo the generator.
    static constexpr auto remainders() {
        std::array<Gf256, checks + 1> generator{Gf256{1}};
        for (std::size_t root = 1; root <= checks; ++root) {
            for (std::size_t i = root; i > 0; --i) generator[i] = generator[i - 1] + generator[i] * powers[root];
            generator[0] = generator[0] * powers[root];
        }
        Matrix<K, checks> matrix{};
        std::array<Gf256, checks + 1> remainder = generator;
        for (std::size_t row = 0; row < K; ++row) {
            for (std::size_t i = 0; i < checks; ++i) matrix[row * gf256::capacity(checks) + i] = remainder[i].bits;
            const Gf256 overflow = remainder[checks - 1];
            for (std::size_t i = checks - 1; i > 0; --i) remainder[i] = remainder[i - 1] + overflow * generator[i];
            remainder[0] = overflow * generator[0];
        }
        return matrix;
    }

public:
    alignas(32) static constexpr auto parity = remainders();
    alignas(32) static constexpr auto syndromes = of_powers<Length, checks>([](std::size_t j, std::size_t i) {
        return (i + 1) * j;
    });
    alignas(32) static constexpr auto even_terms = at_message<delta / 2 + 1>(0, 2);
    alignas(32) static constexpr auto odd_terms = at_message<(delta + 1) / 2>(1, 2);
    alignas(32) static constexpr auto evaluator_terms = at_message<delta>(checks + 1, 1);
};

// A word is 2 delta check symbols, then the K symbols of the message.
template <std::size_t Length, std::size_t K, class Policy>
class ReedSolomon {
    using Kernels = Gf256Kernels<Policy>;
    using Matrices = ReedSolomonMatrices<Length, K>;
    static_assert(Gf256Contract<Kernels>);

public:
    static constexpr std::size_t checks = Length - K;
    static constexpr std::size_t delta = checks / 2;
    using Message = gf256::Vector<K>;
    using Word = gf256::Vector<Length>;

    static void encode(Word& word, const Message& message) {
        word = {};
        Kernels::combine(word.data(), Matrices::parity.data(), checks, Bytes(message).first(K));
        std::copy_n(message.begin(), K, word.begin() + checks);
    }

    // Corrects up to delta wrong symbols. With more, the message is unspecified.
    PQC_NOINLINE static void decode(Message& message, const Word& word) {
        struct {
            gf256::Vector<3 * delta + 1> polynomials;  // The syndromes; then the evaluator and the locator.
            std::array<std::uint8_t, delta / 2 + 1> coefficients;
            Message even, odd;
        } work{};
        auto& [polynomials, coefficients, even, odd] = work;

        Kernels::combine(polynomials.data(), Matrices::syndromes.data(), checks, Bytes(word).first(Length));
        std::fill(polynomials.begin() + checks, polynomials.end(), std::uint8_t{0});
        polynomials[3 * delta] = 1;
        Kernels::template berlekamp_massey<delta>(polynomials.data());

        // Forney: the error at a root of the locator is the evaluator over the locator's odd terms.
        for (std::size_t i = 0; i <= delta / 2; ++i) coefficients[i] = polynomials[delta + 2 * i];
        Kernels::combine(even.data(), Matrices::even_terms.data(), K, coefficients);
        for (std::size_t i = 0; i < (delta + 1) / 2; ++i) coefficients[i] = polynomials[delta + 2 * i + 1];
        Kernels::combine(odd.data(), Matrices::odd_terms.data(), K, Bytes(coefficients).first((delta + 1) / 2));
        message = {};
        Kernels::combine(message.data(), Matrices::evaluator_terms.data(), K, Bytes(polynomials).first(delta));
        Kernels::divide(message.data(), odd.data(), K);

        for (std::size_t j = 0; j < K; ++j) {
            const auto is_root = ct::Mask<unsigned>::is_equal(even[j], odd[j]);
            message[j] = static_cast<std::uint8_t>(word[checks + j] ^ is_root.keep(message[j]));
        }
        wipe_object(work);
    }
};

}  // namespace pqc::detail::hqc
