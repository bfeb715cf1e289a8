// An algorithm chosen at run time, with its operations on spans.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <pqc/core/random.hpp>
#include <pqc/core/standing.hpp>
#include <pqc/core/status.hpp>
#include <pqc/runtime/stream.hpp>
#include <pqc/runtime/table.hpp>

namespace pqc {

class AnyAlgorithm;

template <class Algorithm>
const AnyAlgorithm& any_algorithm();

// Signs a message that arrives in pieces. The key is not copied: it must stay as it is until `finish`.
class AnySigner : public detail::runtime::AnyStream<detail::runtime::SignerTable> {
public:
    template <Rng R = SystemRng>
    Status start(const AnyAlgorithm& algorithm, std::span<const std::uint8_t> secret_key, R&& rng = {});
    Status finish(std::span<std::uint8_t> signature) { return close(signature); }
};

// Verifies a message that arrives in pieces. The key and the signature must stay as they are until `finish`.
class AnyVerifier : public detail::runtime::AnyStream<detail::runtime::VerifierTable> {
public:
    Status start(const AnyAlgorithm& algorithm, std::span<const std::uint8_t> public_key,
                 std::span<const std::uint8_t> signature);
    Status finish() { return close(); }
};

// Every span must have exactly its size. The other kind's sizes are zero, and its operations fail with WrongKind.
class AnyAlgorithm {
    using Input = std::span<const std::uint8_t>;
    using Output = std::span<std::uint8_t>;

public:
    AnyAlgorithm(const AnyAlgorithm&) = delete;
    AnyAlgorithm& operator=(const AnyAlgorithm&) = delete;
    ~AnyAlgorithm() = default;

    [[nodiscard]] std::string_view name() const { return table_.name; }
    [[nodiscard]] Standing standing() const { return table_.standing; }
    [[nodiscard]] bool is_kem() const { return table_.encaps != nullptr; }
    [[nodiscard]] bool is_signature() const { return !is_kem(); }

    [[nodiscard]] std::size_t public_key_bytes() const { return table_.public_key_bytes; }
    [[nodiscard]] std::size_t secret_key_bytes() const { return table_.secret_key_bytes; }
    [[nodiscard]] std::size_t ciphertext_bytes() const { return table_.ciphertext_bytes; }
    [[nodiscard]] std::size_t shared_secret_bytes() const { return table_.shared_secret_bytes; }
    [[nodiscard]] std::size_t signature_bytes() const { return table_.signature_bytes; }

    template <Rng R = SystemRng>
    Status keygen(Output public_key, Output secret_key, R&& rng = {}) const {
        return table_.keygen(public_key, secret_key, detail::as_object(rng), {});
    }

    Status check(Input secret_key) const { return table_.check(secret_key); }
    Status check(Input public_key, Input secret_key) const { return table_.check_pair(public_key, secret_key, {}); }

    template <Rng R = SystemRng>
    Status encaps(Output ciphertext, Output secret, Input public_key, R&& rng = {}) const {
        if (!is_kem()) return detail::zero_on_failure(Error::WrongKind, ciphertext, secret);
        return table_.encaps(ciphertext, secret, public_key, detail::as_object(rng), {});
    }

    Status decaps(Output secret, Input secret_key, Input ciphertext) const {
        if (!is_kem()) return detail::zero_on_failure(Error::WrongKind, secret);
        return table_.decaps(secret, secret_key, ciphertext, {});
    }

    template <Rng R = SystemRng>
    Status sign(Output signature, Input secret_key, Input message, R&& rng = {}) const {
        AnySigner signer;
        if (signer.start(*this, secret_key, rng)) signer.update(message);
        return signer.finish(signature);
    }

    // True only for a valid signature.
    Status verify(Input public_key, Input message, Input signature) const {
        AnyVerifier verifier;
        if (verifier.start(*this, public_key, signature)) verifier.update(message);
        return verifier.finish();
    }

private:
    friend AnySigner;
    friend AnyVerifier;
    template <class Algorithm>
    friend const AnyAlgorithm& any_algorithm();

    constexpr explicit AnyAlgorithm(const detail::runtime::Table& table) : table_(table) {}

    detail::runtime::Table table_;
};

// Compiles the algorithm. To do that in one source file alone, declare it `extern template` in the others.
template <class Algorithm>
const AnyAlgorithm& any_algorithm() {
    static constexpr AnyAlgorithm algorithm(detail::runtime::make_table<Algorithm>());
    return algorithm;
}

template <Rng R>
Status AnySigner::start(const AnyAlgorithm& algorithm, std::span<const std::uint8_t> secret_key, R&& rng) {
    return open(algorithm.table_.signer, secret_key, detail::RngRef(detail::as_object(rng)));
}

inline Status AnyVerifier::start(const AnyAlgorithm& algorithm, std::span<const std::uint8_t> public_key,
                                 std::span<const std::uint8_t> signature) {
    return open(algorithm.table_.verifier, public_key, signature);
}

}  // namespace pqc
