// Keys: a matrix H, vectors x_j, a secret permutation pi, and y_j = H (pi . x_j).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/core/status.hpp>
#include <pqc/math/fq_vector.hpp>
#include <pqc/perk/layout.hpp>
#include <pqc/perk/packing.hpp>
#include <pqc/perk/word_stream.hpp>

namespace pqc::detail::perk {

template <class S>
using Matrix = std::span<const typename S::Row, S::m>;

template <class S>
void multiply(typename S::Syndrome& out, Matrix<S> matrix, const typename S::Vector& vector) {
    S::Fq::template multiply<q, S::n>(Storage::of(out).data(), matrix, Storage::of(vector));
}

// The rows of H come first. A signer asks for more, to use once it has finished with H.
template <class S, std::size_t Rows = S::m>
struct Instance {
    alignas(32) std::array<typename S::Row, Rows> rows;
    std::array<typename S::Vector, S::t> x;
    std::array<typename S::Syndrome, S::t> y;

    [[nodiscard]] Matrix<S> matrix() const { return std::span(rows).template first<S::m>(); }

    void expand(WordStream<S>& stream, In<S::seed_bytes> public_seed) {
        stream.start(public_seed);
        for (std::size_t i = 0; i < S::m; ++i) stream.template elements<S::n>(rows[i], S::m - 1 - i);
        stream.skip_to_block();
        for (std::size_t j = 0; j < S::t; ++j) stream.template elements<S::n>(Storage::of(x[j]), S::t - 1 - j);
    }

    // As in the reference, the key's padding is not checked: the key is hashed as it stands, so it is another key.
    Status decode(WordStream<S>& stream, In<S::public_key_bytes> public_key) {
        BitReader reader(after_seed<S>(public_key));
        for (auto& syndrome : y) {
            if (!reader.get_elements({Storage::of(syndrome).data(), S::m})) return Error::InvalidKey;
        }
        expand(stream, leading_seed<S>(public_key));
        return {};
    }
};

// What an operation reads of a public key, whether that was prepared or not.
template <class S>
struct PublicView {
    template <std::size_t Rows>
    PublicView(const Instance<S, Rows>& instance, In<S::public_key_bytes> key)
        : matrix(instance.matrix()), x(instance.x), y(instance.y), bytes(key) {}

    Matrix<S> matrix;
    const std::array<typename S::Vector, S::t>& x;
    const std::array<typename S::Syndrome, S::t>& y;
    In<S::public_key_bytes> bytes;
};

template <class S>
In<S::public_key_bytes> public_half(In<S::secret_key_bytes> secret_key) {
    // Public: this part of a secret key is the public key.
    ct::declassify(after_seed<S>(secret_key));
    return after_seed<S>(secret_key);
}

template <class S>
void derive_secret(typename S::Permutation& pi, WordStream<S>& stream, In<S::seed_bytes> secret_seed) {
    stream.start(secret_seed);
    stream.permutation(pi);
}

}  // namespace pqc::detail::perk
