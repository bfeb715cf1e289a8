// OpenSSL's key management: making, comparing, importing and describing keys.
#include <openssl/core_names.h>

#include <algorithm>
#include <optional>

#include "dispatch.hpp"
#include "key.hpp"

namespace pqc::provider {
namespace {

bool selects(int selection, int part) { return (selection & part) != 0; }

struct Generation {
    const Offer* offer;
    bool makes_pair;  // otherwise an empty key, which a TLS server fills with the client's share
    std::optional<SecretBytes> seed{};
};

// libssl names the group, which the key type already implies.
constexpr std::array<OSSL_PARAM, 3> generation_params = {listed("seed", OSSL_PARAM_OCTET_STRING),
                                                         listed(OSSL_PKEY_PARAM_GROUP_NAME, OSSL_PARAM_UTF8_STRING)};

int set_generation_params(void* generation, const OSSL_PARAM* params) {
    if (const auto seed = bytes_in(params, "seed")) as<Generation>(generation).seed.emplace(seed->begin(), seed->end());
    return 1;
}

void* start_generation(const Offer& offer, int selection, const OSSL_PARAM* params) {
    Generation generation{&offer, selects(selection, OSSL_KEYMGMT_SELECT_KEYPAIR)};
    set_generation_params(&generation, params);
    return new Generation(std::move(generation));
}

void* generate(void* state, OSSL_CALLBACK* /*progress*/, void* /*receiver*/) {
    auto& [offer, makes_pair, seed] = as<Generation>(state);
    if (!makes_pair) return new Key(*offer);
    // A seed serves once, so that a second key is never the same by accident.
    const auto given = std::exchange(seed, std::nullopt);
    return new Key(given ? Key::from_seed(*offer, *given) : Key::generate(*offer));
}

void* new_key(const Offer& offer) { return new Key(offer); }

// The reference is a decoder's key itself.
void* load(const void* reference, std::size_t size) {
    return size == sizeof(Key) ? new Key(as<Key>(reference)) : nullptr;
}

void* copy(const void* original, int selection) {
    const Key& key = as<Key>(original);
    if (selects(selection, OSSL_KEYMGMT_SELECT_PRIVATE_KEY)) return new Key(key);
    const bool keeps_public = selects(selection, OSSL_KEYMGMT_SELECT_PUBLIC_KEY) && key.has_public_key();
    return new Key(keeps_public ? Key::from_public_key(key.offer(), key.public_key()) : Key(key.offer()));
}

int has(const void* object, int selection) {
    if (object == nullptr) return 0;
    const Key& key = as<Key>(object);
    if (selects(selection, OSSL_KEYMGMT_SELECT_PRIVATE_KEY)) return key.has_secret_key() ? 1 : 0;
    return !selects(selection, OSSL_KEYMGMT_SELECT_PUBLIC_KEY) || key.has_public_key() ? 1 : 0;
}

int match(const void* first, const void* second, int selection) {
    if (!selects(selection, OSSL_KEYMGMT_SELECT_KEYPAIR)) return 1;
    const Key &a = as<Key>(first), &b = as<Key>(second);
    return a.has_public_key() && b.has_public_key() && std::ranges::equal(a.public_key(), b.public_key()) ? 1 : 0;
}

// A pair was checked when it was made. A public key is sound if its operation accepts it.
int validate(const void* object, int selection, int /*thoroughness*/) {
    if (has(object, selection) == 0) throw Refusal(PROV_R_MISSING_KEY, "the key lacks the part that is to be checked");
    const Key& key = as<Key>(object);
    if (key.has_secret_key() || !selects(selection, OSSL_KEYMGMT_SELECT_PUBLIC_KEY)) return 1;
    if (key.algorithm().is_kem()) {
        PublicBytes ciphertext(key.ciphertext_bytes());
        SecretBytes secret(key.shared_secret_bytes());
        key.encapsulate(ciphertext, secret);
    } else {
        const Status status =
            key.algorithm().verify(key.public_key(), {}, PublicBytes(key.algorithm().signature_bytes()));
        if (status != Error::InvalidSignature) require(status);
    }
    return 1;
}

constexpr std::array<OSSL_PARAM, 3> parts = {listed(OSSL_PKEY_PARAM_PUB_KEY, OSSL_PARAM_OCTET_STRING),
                                             listed(OSSL_PKEY_PARAM_PRIV_KEY, OSSL_PARAM_OCTET_STRING)};

int import_key(void* key, int selection, const OSSL_PARAM* params) {
    if (selects(selection, OSSL_KEYMGMT_SELECT_KEYPAIR))
        as<Key>(key) = Key::from_params(as<Key>(key).offer(), selection, params);
    return 1;
}

int export_key(void* key, int selection, OSSL_CALLBACK* receive, void* receiver) {
    return as<Key>(key).to_params(selection, receive, receiver);
}

constexpr std::array<OSSL_PARAM, 8> gettable = {listed(OSSL_PKEY_PARAM_BITS, OSSL_PARAM_INTEGER),
                                                listed(OSSL_PKEY_PARAM_SECURITY_BITS, OSSL_PARAM_INTEGER),
                                                listed(OSSL_PKEY_PARAM_MAX_SIZE, OSSL_PARAM_INTEGER),
                                                listed(OSSL_PKEY_PARAM_MANDATORY_DIGEST, OSSL_PARAM_UTF8_STRING),
                                                listed(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, OSSL_PARAM_OCTET_STRING),
                                                parts[0],
                                                parts[1]};

int get_params(void* object, OSSL_PARAM* params) {
    const Key& key = as<Key>(object);
    const std::size_t signature_bytes = key.offer().algorithm->signature_bytes();
    answer_number(params, OSSL_PKEY_PARAM_BITS, 8 * key.public_key_bytes());
    answer_number(params, OSSL_PKEY_PARAM_SECURITY_BITS, static_cast<std::size_t>(key.offer().type->security_bits));
    answer_number(params, OSSL_PKEY_PARAM_MAX_SIZE, signature_bytes + key.ciphertext_bytes());
    // The empty name says that the scheme hashes for itself.
    OSSL_PARAM* digest = OSSL_PARAM_locate(params, OSSL_PKEY_PARAM_MANDATORY_DIGEST);
    if (digest != nullptr && signature_bytes != 0) expect(OSSL_PARAM_set_utf8_string(digest, "") == 1);
    if (key.has_public_key()) {
        answer_bytes(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, key.public_key());
        answer_bytes(params, OSSL_PKEY_PARAM_PUB_KEY, key.public_key());
    }
    if (key.has_secret_key() && OSSL_PARAM_locate(params, OSSL_PKEY_PARAM_PRIV_KEY) != nullptr)
        answer_bytes(params, OSSL_PKEY_PARAM_PRIV_KEY, key.secret_key());
    return 1;
}

constexpr std::array<OSSL_PARAM, 2> settable = {listed(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, OSSL_PARAM_OCTET_STRING)};

int set_params(void* key, const OSSL_PARAM* params) {
    if (const auto share = bytes_in(params, OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY))
        as<Key>(key) = Key::from_public_key(as<Key>(key).offer(), *share);
    return 1;
}

}  // namespace

Implementation key_management(const Offer& offer) {
    return {OSSL_OP_KEYMGMT,
            "provider=pqcprovider",
            {entry<new_key>(OSSL_FUNC_KEYMGMT_NEW, offer),
             entry<destroy<Key>>(OSSL_FUNC_KEYMGMT_FREE),
             entry<copy>(OSSL_FUNC_KEYMGMT_DUP),
             entry<load>(OSSL_FUNC_KEYMGMT_LOAD),
             entry<start_generation>(OSSL_FUNC_KEYMGMT_GEN_INIT, offer),
             entry<set_generation_params>(OSSL_FUNC_KEYMGMT_GEN_SET_PARAMS),
             entry<listing<generation_params, void*, void*>>(OSSL_FUNC_KEYMGMT_GEN_SETTABLE_PARAMS),
             entry<generate>(OSSL_FUNC_KEYMGMT_GEN),
             entry<destroy<Generation>>(OSSL_FUNC_KEYMGMT_GEN_CLEANUP),
             entry<has>(OSSL_FUNC_KEYMGMT_HAS),
             entry<match>(OSSL_FUNC_KEYMGMT_MATCH),
             entry<validate>(OSSL_FUNC_KEYMGMT_VALIDATE),
             entry<import_key>(OSSL_FUNC_KEYMGMT_IMPORT),
             entry<listing<parts, int>>(OSSL_FUNC_KEYMGMT_IMPORT_TYPES),
             entry<export_key>(OSSL_FUNC_KEYMGMT_EXPORT),
             entry<listing<parts, int>>(OSSL_FUNC_KEYMGMT_EXPORT_TYPES),
             entry<get_params>(OSSL_FUNC_KEYMGMT_GET_PARAMS),
             entry<listing<gettable, void*>>(OSSL_FUNC_KEYMGMT_GETTABLE_PARAMS),
             entry<set_params>(OSSL_FUNC_KEYMGMT_SET_PARAMS),
             entry<listing<settable, void*>>(OSSL_FUNC_KEYMGMT_SETTABLE_PARAMS)}};
}

}  // namespace pqc::provider
