#include "encoding.hpp"

#include <openssl/asn1t.h>

#include <algorithm>

namespace pqc::provider {
namespace {

// OpenSSL's own type for this would call the decoders, and so come back here.
struct PublicKeyInfo {
    X509_ALGOR* algorithm;
    ASN1_BIT_STRING* key;
};

// clang-format off
ASN1_SEQUENCE(PublicKeyInfo) = {
    ASN1_SIMPLE(PublicKeyInfo, algorithm, X509_ALGOR),
    ASN1_SIMPLE(PublicKeyInfo, key, ASN1_BIT_STRING),
} ASN1_SEQUENCE_END(PublicKeyInfo)

void free_info(PublicKeyInfo* info) { ASN1_item_free(reinterpret_cast<ASN1_VALUE*>(info), PublicKeyInfo_it()); }
// clang-format on

using Octets = Owned<ASN1_OCTET_STRING, ASN1_STRING_clear_free>;

PublicBytes der_of(const void* value, const ASN1_ITEM* type) {
    const auto* item = static_cast<const ASN1_VALUE*>(value);
    const int size = ASN1_item_i2d(item, nullptr, type);
    expect(size > 0);
    PublicBytes der(static_cast<std::size_t>(size));
    unsigned char* end = der.data();
    expect(ASN1_item_i2d(item, &end, type) == size);
    return der;
}

Bytes content_of(const ASN1_STRING* string) {
    return {ASN1_STRING_get0_data(string), static_cast<std::size_t>(ASN1_STRING_length(string))};
}

Refusal malformed(const Offer& offer, const char* fault) {
    return {PROV_R_BAD_ENCODING, std::string("this key of ") + offer.type->name + " " + fault};
}

bool names_type(const X509_ALGOR* algorithm, const Offer& offer) {
    const ASN1_OBJECT* oid = nullptr;
    int parameters = V_ASN1_UNDEF;
    X509_ALGOR_get0(&oid, &parameters, nullptr, algorithm);
    if (OBJ_obj2nid(oid) != offer.nid) return false;
    if (parameters != V_ASN1_UNDEF) throw malformed(offer, "must have no parameters");
    return true;
}

}  // namespace

PublicBytes algorithm_identifier(const Offer& offer) {
    const auto algorithm = own<X509_ALGOR_free>(X509_ALGOR_new());
    expect(X509_ALGOR_set0(algorithm.get(), OBJ_nid2obj(offer.nid), V_ASN1_UNDEF, nullptr) == 1);
    return der_of(algorithm.get(), ASN1_ITEM_rptr(X509_ALGOR));
}

Owned<X509_PUBKEY, X509_PUBKEY_free> public_key_info(const Key& key) {
    const Bytes bytes = key.public_key();
    auto info = own<X509_PUBKEY_free>(X509_PUBKEY_new());
    auto* copy = static_cast<unsigned char*>(OPENSSL_memdup(bytes.data(), bytes.size()));
    const bool taken = copy != nullptr && X509_PUBKEY_set0_param(info.get(), OBJ_nid2obj(key.offer().nid), V_ASN1_UNDEF,
                                                                 nullptr, copy, static_cast<int>(bytes.size())) == 1;
    if (!taken) OPENSSL_free(copy);
    expect(taken);
    return info;
}

Owned<PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free> private_key_info(const Key& key) {
    SecretBytes content = key.secret_key();
    if (key.offer().type->use == Use::Signature)
        content.insert(content.end(), key.public_key().begin(), key.public_key().end());
    const Octets octets = own<ASN1_STRING_clear_free>(ASN1_OCTET_STRING_new());
    expect(ASN1_OCTET_STRING_set(octets.get(), content.data(), static_cast<int>(content.size())) == 1);

    auto info = own<PKCS8_PRIV_KEY_INFO_free>(PKCS8_PRIV_KEY_INFO_new());
    unsigned char* der = nullptr;
    const int size = i2d_ASN1_OCTET_STRING(octets.get(), &der);
    expect(size > 0);
    const bool taken =
        PKCS8_pkey_set0(info.get(), OBJ_nid2obj(key.offer().nid), 0, V_ASN1_UNDEF, nullptr, der, size) == 1;
    if (!taken) OPENSSL_clear_free(der, static_cast<std::size_t>(size));
    expect(taken);
    return info;
}

std::optional<Key> read_public_key_info(const Offer& offer, BIO* in) {
    Owned<PublicKeyInfo, free_info> info;
    {
        const Quietly quietly;
        info.reset(static_cast<PublicKeyInfo*>(ASN1_item_d2i_bio(PublicKeyInfo_it(), in, nullptr)));
    }
    if (!info || !names_type(info->algorithm, offer)) return std::nullopt;
    Key key = Key::from_public_key(offer, content_of(info->key));
    if (der_of(info.get(), PublicKeyInfo_it()) != der_of(public_key_info(key).get(), ASN1_ITEM_rptr(X509_PUBKEY)))
        throw malformed(offer, "must have no unused bits");
    return key;
}

std::optional<Key> read_private_key_info(const Offer& offer, BIO* in) {
    Owned<PKCS8_PRIV_KEY_INFO, PKCS8_PRIV_KEY_INFO_free> info;
    {
        const Quietly quietly;
        info.reset(d2i_PKCS8_PRIV_KEY_INFO_bio(in, nullptr));
    }
    const X509_ALGOR* algorithm = nullptr;
    const unsigned char* der = nullptr;
    int size = 0;
    if (!info || PKCS8_pkey_get0(nullptr, &der, &size, &algorithm, info.get()) != 1 || !names_type(algorithm, offer))
        return std::nullopt;

    const unsigned char* end = der;
    const Octets octets(d2i_ASN1_OCTET_STRING(nullptr, &end, size));
    if (!octets || end - der != size) throw malformed(offer, "must hold one OCTET STRING");
    const Bytes content = content_of(octets.get());
    const std::size_t secret_bytes = offer.algorithm->secret_key_bytes();
    if (offer.type->use == Use::Signature && content.size() == secret_bytes + offer.algorithm->public_key_bytes())
        return Key::from_secret_key(offer, content.first(secret_bytes), content.subspan(secret_bytes));
    return Key::from_secret_key(offer, content, std::nullopt);
}

}  // namespace pqc::provider
