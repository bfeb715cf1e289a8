#include "other_half.hpp"

namespace pqc::provider::other_half {
namespace {

auto public_key_from(const Offer& offer, Bytes bytes) {
    return own<EVP_PKEY_free>(
        EVP_PKEY_new_raw_public_key_ex(offer.library, offer.type->other->name, nullptr, bytes.data(), bytes.size()));
}

auto operation_on(const Offer& offer, EVP_PKEY* key) {
    return own<EVP_PKEY_CTX_free>(EVP_PKEY_CTX_new_from_pkey(offer.library, key, nullptr));
}

// OpenSSL refuses a point of small order here, as TLS requires.
void agree(const Offer& offer, Room shared_secret, const Secret& key, Bytes peer) {
    const auto operation = operation_on(offer, key.get());
    std::size_t size = shared_secret.size();
    expect(EVP_PKEY_derive_init(operation.get()) == 1 &&
           EVP_PKEY_derive_set_peer(operation.get(), public_key_from(offer, peer).get()) == 1 &&
           EVP_PKEY_derive(operation.get(), shared_secret.data(), &size) == 1 && size == shared_secret.size());
}

}  // namespace

Secret generate(const Offer& offer) {
    const auto operation =
        own<EVP_PKEY_CTX_free>(EVP_PKEY_CTX_new_from_name(offer.library, offer.type->other->name, nullptr));
    EVP_PKEY* key = nullptr;
    expect(EVP_PKEY_keygen_init(operation.get()) == 1 && EVP_PKEY_keygen(operation.get(), &key) == 1);
    return own<EVP_PKEY_free>(key);
}

Secret from_bytes(const Offer& offer, Bytes secret_key) {
    return own<EVP_PKEY_free>(EVP_PKEY_new_raw_private_key_ex(offer.library, offer.type->other->name, nullptr,
                                                              secret_key.data(), secret_key.size()));
}

void write_secret_key(Room out, const Secret& key) {
    std::size_t size = out.size();
    expect(EVP_PKEY_get_raw_private_key(key.get(), out.data(), &size) == 1 && size == out.size());
}

void write_public_key(Room out, const Secret& key) {
    std::size_t size = 0;
    expect(EVP_PKEY_get_octet_string_param(key.get(), "encoded-pub-key", out.data(), out.size(), &size) == 1 &&
           size == out.size());
}

void encapsulate(const Offer& offer, Room ciphertext, Room shared_secret, Bytes public_key) {
    if (!offer.type->other->is_kem) {
        const Secret fresh = generate(offer);
        write_public_key(ciphertext, fresh);
        agree(offer, shared_secret, fresh, public_key);
        return;
    }
    const auto operation = operation_on(offer, public_key_from(offer, public_key).get());
    std::size_t sent = ciphertext.size(), kept = shared_secret.size();
    expect(EVP_PKEY_encapsulate_init(operation.get(), nullptr) == 1 &&
           EVP_PKEY_encapsulate(operation.get(), ciphertext.data(), &sent, shared_secret.data(), &kept) == 1 &&
           sent == ciphertext.size() && kept == shared_secret.size());
}

void decapsulate(const Offer& offer, Room shared_secret, const Secret& key, Bytes ciphertext) {
    if (!offer.type->other->is_kem) {
        agree(offer, shared_secret, key, ciphertext);
        return;
    }
    const auto operation = operation_on(offer, key.get());
    std::size_t size = shared_secret.size();
    expect(EVP_PKEY_decapsulate_init(operation.get(), nullptr) == 1 &&
           EVP_PKEY_decapsulate(operation.get(), shared_secret.data(), &size, ciphertext.data(), ciphertext.size()) ==
               1 &&
           size == shared_secret.size());
}

}  // namespace pqc::provider::other_half
