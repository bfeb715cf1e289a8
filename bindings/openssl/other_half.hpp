// The half of a hybrid group that OpenSSL computes, as a key encapsulation. Every span has exactly its size.
#pragma once

#include <openssl/evp.h>

#include <memory>

#include "offer.hpp"

namespace pqc::provider::other_half {

using Secret = std::shared_ptr<EVP_PKEY>;

Secret generate(const Offer& offer);
Secret from_bytes(const Offer& offer, Bytes secret_key);
void write_secret_key(Room out, const Secret& key);
void write_public_key(Room out, const Secret& key);

void encapsulate(const Offer& offer, Room ciphertext, Room shared_secret, Bytes public_key);
void decapsulate(const Offer& offer, Room shared_secret, const Secret& key, Bytes ciphertext);

}  // namespace pqc::provider::other_half
