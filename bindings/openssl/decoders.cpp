// OpenSSL's decoders, from DER. Its own take off the PEM and the encryption before.
#include <openssl/core_names.h>
#include <openssl/core_object.h>

#include "dispatch.hpp"
#include "encoding.hpp"

namespace pqc::provider {
namespace {

struct Decoder {
    const Offer* offer;
};

void* new_decoder(const Offer& offer) { return new Decoder{&offer}; }

// Succeeding with no key passes the input on to the next decoder.
template <auto Read>
int decode(void* decoder, OSSL_CORE_BIO* in, int /*selection*/, OSSL_CALLBACK* receive, void* receiver,
           OSSL_PASSPHRASE_CALLBACK* /*ask*/, void* /*asked*/) {
    const Offer& offer = *as<Decoder>(decoder).offer;
    std::optional<Key> key = Read(offer, open_stream(offer, in).get());
    if (!key) return 1;
    int kind = OSSL_OBJECT_PKEY;
    const std::array params = {
        OSSL_PARAM_construct_int(OSSL_OBJECT_PARAM_TYPE, &kind), text_param(OSSL_OBJECT_PARAM_DATA_TYPE, key->name()),
        OSSL_PARAM_construct_octet_string(OSSL_OBJECT_PARAM_REFERENCE, &*key, sizeof(Key)), OSSL_PARAM_construct_end()};
    return receive(params.data(), receiver);
}

// For another provider's key management.
int export_key(void* /*decoder*/, const void* reference, std::size_t size, OSSL_CALLBACK* receive, void* receiver) {
    return size == sizeof(Key) ? as<Key>(reference).to_params(OSSL_KEYMGMT_SELECT_ALL, receive, receiver) : 0;
}

template <auto Read, int Part>
Implementation decoder(const Offer& offer, const char* properties) {
    return {OSSL_OP_DECODER,
            properties,
            {entry<new_decoder>(OSSL_FUNC_DECODER_NEWCTX, offer), entry<destroy<Decoder>>(OSSL_FUNC_DECODER_FREECTX),
             entry<does_selection<Part>>(OSSL_FUNC_DECODER_DOES_SELECTION),
             entry<decode<Read>>(OSSL_FUNC_DECODER_DECODE), entry<export_key>(OSSL_FUNC_DECODER_EXPORT_OBJECT)}};
}

}  // namespace

std::vector<Implementation> decoders(const Offer& offer) {
    return {decoder<read_private_key_info, OSSL_KEYMGMT_SELECT_PRIVATE_KEY>(
                offer, "provider=pqcprovider,input=der,structure=PrivateKeyInfo"),
            decoder<read_public_key_info, OSSL_KEYMGMT_SELECT_PUBLIC_KEY>(
                offer, "provider=pqcprovider,input=der,structure=SubjectPublicKeyInfo")};
}

}  // namespace pqc::provider
