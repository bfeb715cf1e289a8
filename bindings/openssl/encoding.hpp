// Keys as SubjectPublicKeyInfo and PKCS#8. docs/guide/openssl.md has their layout.
#pragma once

#include <openssl/x509.h>

#include <optional>

#include "key.hpp"

namespace pqc::provider {

PublicBytes algorithm_identifier(const Offer& offer);

Owned<X509_PUBKEY, X509_PUBKEY_free> public_key_info(const Key& key);
Owned<PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free> private_key_info(const Key& key);

// Each reads one DER value. It gives nothing if that is no key of this type, and refuses one that is but is malformed.
std::optional<Key> read_public_key_info(const Offer& offer, BIO* in);
std::optional<Key> read_private_key_info(const Offer& offer, BIO* in);

inline auto open_stream(const Offer& offer, OSSL_CORE_BIO* stream) {
    return own<BIO_free>(BIO_new_from_core_bio(offer.streams, stream));
}

}  // namespace pqc::provider
