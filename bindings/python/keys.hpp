// Keys and their operations. A key never changes, so threads may share one without the GIL.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <pqc/runtime/any_algorithm.hpp>

#include "buffers.hpp"
#include "catalogue.hpp"
#include "formats/failure.hpp"

namespace pqc::python {

inline const AnyAlgorithm& algorithm_named(std::string_view name) {
    if (const AnyAlgorithm* algorithm = built::find(name)) return *algorithm;
    throw formats::Failure("unknown algorithm");
}

// Zero is expected of the other kind of algorithm, which the operation then refuses.
inline void require_size(Bytes value, std::size_t expected, std::string_view what, const AnyAlgorithm& algorithm) {
    if (expected == 0 || value.size() == expected) return;
    throw formats::Failure("a ", what, " of ", algorithm.name(), " has ", std::to_string(expected), " bytes, not ",
                           std::to_string(value.size()));
}

inline std::optional<Context> context_from(nb::handle object) {
    if (object.is_none()) return std::nullopt;
    const View text(object);
    if (text.bytes().size() > Context::limit) require(Error::ContextTooLong);
    return Context(text.bytes());
}

// Whether a signature is valid. Only its length can be wrong, since a key's was checked.
inline bool verdict(Status status) {
    if (status == Error::InvalidSignature || status == Error::WrongLength) return false;
    require(status);
    return true;
}

struct PublicKey {
    static PublicKey from_bytes(std::string_view name, nb::handle data) {
        const AnyAlgorithm& algorithm = algorithm_named(name);
        const View given(data);
        require_size(given.bytes(), algorithm.public_key_bytes(), "public key", algorithm);
        return {&algorithm, Buffer(given.bytes().begin(), given.bytes().end())};
    }

    [[nodiscard]] nb::tuple encapsulate() const {
        const Output secret(algorithm->shared_secret_bytes()), ciphertext(algorithm->ciphertext_bytes());
        require(without_gil([&] { return algorithm->encaps(ciphertext.room, secret.room, bytes); }));
        return nb::make_tuple(secret.object, ciphertext.object);
    }

    [[nodiscard]] bool verify(nb::handle signature, nb::handle data, nb::handle context) const {
        const View given(signature), message(data);
        const auto purpose = context_from(context);
        return verdict(without_gil([&] {
            return purpose ? algorithm->verify(bytes, message.bytes(), given.bytes(), *purpose)
                           : algorithm->verify(bytes, message.bytes(), given.bytes());
        }));
    }

    const AnyAlgorithm* algorithm;
    Buffer bytes;
};

struct SecretKey {
    explicit SecretKey(const AnyAlgorithm& of)
        : public_key{&of, Buffer(of.public_key_bytes())}, bytes(of.secret_key_bytes()) {}

    // Deriving the public key also checks the secret one.
    SecretKey(const AnyAlgorithm& of, Bytes stored) : SecretKey(of) {
        require_size(stored, bytes.size(), "secret key", of);
        std::ranges::copy(stored, bytes.begin());
        require(without_gil([&] { return of.derive_public_key(public_key.bytes, bytes); }));
    }

    static SecretKey generate(std::string_view name) {
        SecretKey key(algorithm_named(name));
        require(without_gil([&] { return key.algorithm().keygen(key.public_key.bytes, key.bytes); }));
        return key;
    }

    static SecretKey from_seed(std::string_view name, nb::handle seed) {
        SecretKey key(algorithm_named(name));
        const View given(seed);
        require_size(given.bytes(), key.algorithm().seed_bytes(), "seed", key.algorithm());
        require(without_gil([&] { return key.algorithm().keygen(key.public_key.bytes, key.bytes, given.bytes()); }));
        return key;
    }

    static SecretKey from_bytes(std::string_view name, nb::handle data) {
        return {algorithm_named(name), View(data).bytes()};
    }

    [[nodiscard]] const AnyAlgorithm& algorithm() const { return *public_key.algorithm; }

    [[nodiscard]] bool equals(const SecretKey& other) const {
        return &algorithm() == &other.algorithm() && formats::same_secret(bytes, other.bytes);
    }

    [[nodiscard]] nb::bytes decapsulate(nb::handle ciphertext) const {
        const View given(ciphertext);
        require_size(given.bytes(), algorithm().ciphertext_bytes(), "ciphertext", algorithm());
        Output secret(algorithm().shared_secret_bytes());
        require(without_gil([&] { return algorithm().decaps(secret.room, bytes, given.bytes()); }));
        return std::move(secret.object);
    }

    [[nodiscard]] nb::bytes sign(nb::handle data, nb::handle context) const {
        const View message(data);
        const auto purpose = context_from(context);
        Output signature(algorithm().signature_bytes());
        require(without_gil([&] {
            return purpose ? algorithm().sign(signature.room, bytes, message.bytes(), *purpose)
                           : algorithm().sign(signature.room, bytes, message.bytes());
        }));
        return std::move(signature.object);
    }

    PublicKey public_key;
    Buffer bytes;
};

}  // namespace pqc::python
