// A key of any type: empty, public, or a pair. In each value of a hybrid group, OpenSSL's half comes first.
#pragma once

#include <openssl/rand.h>

#include <cstddef>

#include "offer.hpp"
#include "other_half.hpp"

namespace pqc::provider {

inline auto generator(const Offer& offer) {
    return [library = offer.library](Room out) { return RAND_priv_bytes_ex(library, out.data(), out.size(), 0) == 1; };
}

class Key {
public:
    explicit Key(const Offer& offer) : offer_(&offer) {
        if (offer.fault != nullptr) throw Refusal(*offer.fault);
    }
    static Key generate(const Offer& offer);
    static Key from_seed(const Offer& offer, Bytes seed);
    static Key from_public_key(const Offer& offer, Bytes public_key);
    // Refuses a public key that is not the secret key's own.
    static Key from_secret_key(const Offer& offer, Bytes secret_key, std::optional<Bytes> public_key);
    // From OpenSSL's parameters "priv" and "pub", as far as they are selected; and back.
    static Key from_params(const Offer& offer, int selection, const OSSL_PARAM* params);
    int to_params(int selection, OSSL_CALLBACK* receive, void* receiver) const;

    [[nodiscard]] const Offer& offer() const { return *offer_; }
    [[nodiscard]] const char* name() const { return offer_->type->name; }
    // Refuses where the library's stack would not fit, so every operation must get its algorithm from here.
    [[nodiscard]] const AnyAlgorithm& algorithm() const;

    [[nodiscard]] std::size_t public_key_bytes() const;
    [[nodiscard]] std::size_t ciphertext_bytes() const;
    [[nodiscard]] std::size_t shared_secret_bytes() const;

    [[nodiscard]] bool has_public_key() const { return !public_key_.empty(); }
    [[nodiscard]] bool has_secret_key() const { return !secret_key_.empty(); }
    // These refuse if that part is absent.
    [[nodiscard]] Bytes public_key() const;
    [[nodiscard]] Bytes our_secret_key() const;
    [[nodiscard]] SecretBytes secret_key() const;

    // Each span has exactly its size.
    void encapsulate(Room ciphertext, Room shared_secret) const;
    void decapsulate(Room shared_secret, Bytes ciphertext) const;

private:
    [[nodiscard]] const OtherHalf& other() const;
    // Makes room for a pair, and returns the place of our public key.
    Room start_pair(other_half::Secret other_secret);

    const Offer* offer_;
    PublicBytes public_key_;
    SecretBytes secret_key_;  // without the other half
    other_half::Secret other_secret_;
};

}  // namespace pqc::provider
