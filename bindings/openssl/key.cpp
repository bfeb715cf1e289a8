#include "key.hpp"

#include <openssl/async.h>
#include <openssl/core_names.h>

#include <algorithm>
#include <array>
#include <utility>

namespace pqc::provider {

const AnyAlgorithm& Key::algorithm() const {
    if (ASYNC_get_current_job() != nullptr)
        throw Refusal(PROV_R_NOT_SUPPORTED, "the stack of an ASYNC job is too small: turn SSL_MODE_ASYNC off");
    return *offer_->algorithm;
}

const OtherHalf& Key::other() const {
    static constexpr OtherHalf none{};
    return offer_->type->other != nullptr ? *offer_->type->other : none;
}

std::size_t Key::public_key_bytes() const { return other().public_key_bytes + offer_->algorithm->public_key_bytes(); }
std::size_t Key::ciphertext_bytes() const { return other().ciphertext_bytes + offer_->algorithm->ciphertext_bytes(); }
std::size_t Key::shared_secret_bytes() const {
    return other().shared_secret_bytes + offer_->algorithm->shared_secret_bytes();
}

Room Key::start_pair(other_half::Secret other_secret) {
    public_key_.resize(public_key_bytes());
    secret_key_.resize(offer_->algorithm->secret_key_bytes());
    other_secret_ = std::move(other_secret);
    if (other_secret_) other_half::write_public_key(Room(public_key_).first(other().public_key_bytes), other_secret_);
    return Room(public_key_).subspan(other().public_key_bytes);
}

Key Key::generate(const Offer& offer) {
    Key key(offer);
    const Room ours = key.start_pair(offer.type->other != nullptr ? other_half::generate(offer) : nullptr);
    require(key.algorithm().keygen(ours, key.secret_key_, generator(offer)));
    return key;
}

Key Key::from_seed(const Offer& offer, Bytes seed) {
    if (offer.type->other != nullptr) throw Refusal(PROV_R_NOT_SUPPORTED, "a hybrid group takes no seed");
    Key key(offer);
    require_size(seed.size(), offer.algorithm->seed_bytes(), "seed", key.name());
    const Room ours = key.start_pair(nullptr);
    require(key.algorithm().keygen(ours, key.secret_key_, seed));
    return key;
}

Key Key::from_public_key(const Offer& offer, Bytes public_key) {
    Key key(offer);
    require_size(public_key.size(), key.public_key_bytes(), "public key", key.name());
    key.public_key_.assign(public_key.begin(), public_key.end());
    return key;
}

Key Key::from_secret_key(const Offer& offer, Bytes secret_key, std::optional<Bytes> public_key) {
    Key key(offer);
    const std::size_t split = key.other().secret_key_bytes;
    require_size(secret_key.size(), split + offer.algorithm->secret_key_bytes(), "secret key", key.name());
    const Room ours = key.start_pair(split != 0 ? other_half::from_bytes(offer, secret_key.first(split)) : nullptr);
    std::ranges::copy(secret_key.subspan(split), key.secret_key_.begin());
    require(key.algorithm().derive_public_key(ours, key.secret_key_));
    if (public_key && !std::ranges::equal(*public_key, key.public_key_)) require(Error::KeyMismatch);
    return key;
}

Key Key::from_params(const Offer& offer, int selection, const OSSL_PARAM* params) {
    if ((selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == 0) return Key(offer);
    const auto public_key = bytes_in(params, OSSL_PKEY_PARAM_PUB_KEY);
    const auto secret_key = bytes_in(params, OSSL_PKEY_PARAM_PRIV_KEY);
    if (secret_key && (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0)
        return from_secret_key(offer, *secret_key, public_key);
    if (!public_key) throw Refusal(PROV_R_MISSING_KEY, "neither pub nor priv is given");
    return from_public_key(offer, *public_key);
}

int Key::to_params(int selection, OSSL_CALLBACK* receive, void* receiver) const {
    std::array<OSSL_PARAM, 3> params{};
    SecretBytes secret;
    if ((selection & OSSL_KEYMGMT_SELECT_KEYPAIR) != 0 && has_public_key()) {
        params[0] = bytes_param(OSSL_PKEY_PARAM_PUB_KEY, public_key_);
        if ((selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0 && has_secret_key()) {
            secret = secret_key();
            params[1] = bytes_param(OSSL_PKEY_PARAM_PRIV_KEY, secret);
        }
    }
    return receive(params.data(), receiver);
}

Bytes Key::public_key() const {
    if (!has_public_key()) throw Refusal(PROV_R_NOT_A_PUBLIC_KEY, "the key is empty");
    return public_key_;
}

Bytes Key::our_secret_key() const {
    if (!has_secret_key()) throw Refusal(PROV_R_NOT_A_PRIVATE_KEY, "this needs a secret key");
    return secret_key_;
}

SecretBytes Key::secret_key() const {
    const Bytes ours = our_secret_key();
    const std::size_t split = other().secret_key_bytes;
    SecretBytes whole(split + ours.size());
    if (other_secret_) other_half::write_secret_key(Room(whole).first(split), other_secret_);
    std::ranges::copy(ours, Room(whole).subspan(split).begin());
    return whole;
}

// In these two, the caller gets no half of a secret unless it gets both.
void Key::encapsulate(Room ciphertext, Room shared_secret) const {
    const OtherHalf& sizes = other();
    SecretBytes secret(shared_secret.size());
    require(algorithm().encaps(ciphertext.subspan(sizes.ciphertext_bytes),
                               Room(secret).subspan(sizes.shared_secret_bytes),
                               public_key().subspan(sizes.public_key_bytes), generator(*offer_)));
    if (offer_->type->other != nullptr) {
        other_half::encapsulate(*offer_, ciphertext.first(sizes.ciphertext_bytes),
                                Room(secret).first(sizes.shared_secret_bytes),
                                public_key().first(sizes.public_key_bytes));
    }
    std::ranges::copy(secret, shared_secret.begin());
}

void Key::decapsulate(Room shared_secret, Bytes ciphertext) const {
    const OtherHalf& sizes = other();
    SecretBytes secret(shared_secret.size());
    require(algorithm().decaps(Room(secret).subspan(sizes.shared_secret_bytes), our_secret_key(),
                               ciphertext.subspan(sizes.ciphertext_bytes)));
    if (other_secret_) {
        other_half::decapsulate(*offer_, Room(secret).first(sizes.shared_secret_bytes), other_secret_,
                                ciphertext.first(sizes.ciphertext_bytes));
    }
    std::ranges::copy(secret, shared_secret.begin());
}

}  // namespace pqc::provider
