// What libssl must know of the groups and the signature schemes. Both are for TLS 1.3 alone.
#include <openssl/core_names.h>
#include <openssl/objects.h>
#include <openssl/prov_ssl.h>

#include <array>
#include <string_view>

#include "offer.hpp"

namespace pqc::provider {
namespace {

struct Numbers {
    explicit Numbers(const Offer& offer)
        : code_point(offer.code_point), security_bits(static_cast<unsigned>(offer.type->security_bits)) {}

    unsigned code_point, security_bits, yes = 1;
    int since = TLS1_3_VERSION, for_ever = 0, never = -1;
};

int describe_group(const Offer& offer, OSSL_CALLBACK* receive, void* receiver) {
    Numbers numbers(offer);
    const std::array params = {
        text_param(OSSL_CAPABILITY_TLS_GROUP_NAME, offer.type->name),
        text_param(OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL, offer.type->name),
        text_param(OSSL_CAPABILITY_TLS_GROUP_ALG, offer.type->name),
        OSSL_PARAM_construct_uint(OSSL_CAPABILITY_TLS_GROUP_ID, &numbers.code_point),
        OSSL_PARAM_construct_uint(OSSL_CAPABILITY_TLS_GROUP_SECURITY_BITS, &numbers.security_bits),
        OSSL_PARAM_construct_uint(OSSL_CAPABILITY_TLS_GROUP_IS_KEM, &numbers.yes),
        OSSL_PARAM_construct_int(OSSL_CAPABILITY_TLS_GROUP_MIN_TLS, &numbers.since),
        OSSL_PARAM_construct_int(OSSL_CAPABILITY_TLS_GROUP_MAX_TLS, &numbers.for_ever),
        OSSL_PARAM_construct_int(OSSL_CAPABILITY_TLS_GROUP_MIN_DTLS, &numbers.never),
        OSSL_PARAM_construct_int(OSSL_CAPABILITY_TLS_GROUP_MAX_DTLS, &numbers.never),
        OSSL_PARAM_construct_end()};
    return receive(params.data(), receiver);
}

// The names are spelled out, so that a module built with the headers of OpenSSL 3.0 also serves 3.2 and later.
int describe_scheme(const Offer& offer, OSSL_CALLBACK* receive, void* receiver) {
    Numbers numbers(offer);
    const std::array params = {text_param("tls-sigalg-iana-name", offer.type->alias),
                               text_param("tls-sigalg-name", OBJ_nid2sn(offer.nid)),
                               text_param("tls-sigalg-oid", offer.oid.c_str()),
                               OSSL_PARAM_construct_uint("tls-sigalg-code-point", &numbers.code_point),
                               OSSL_PARAM_construct_uint("tls-sigalg-sec-bits", &numbers.security_bits),
                               OSSL_PARAM_construct_int("tls-min-tls", &numbers.since),
                               OSSL_PARAM_construct_int("tls-max-tls", &numbers.for_ever),
                               OSSL_PARAM_construct_int("tls-min-dtls", &numbers.never),
                               OSSL_PARAM_construct_int("tls-max-dtls", &numbers.never),
                               OSSL_PARAM_construct_end()};
    return receive(params.data(), receiver);
}

}  // namespace

int describe_for_tls(void* provider, const char* capability, OSSL_CALLBACK* receive, void* receiver) {
    const bool groups = std::string_view(capability) == "TLS-GROUP";
    if (!groups && std::string_view(capability) != "TLS-SIGALG") return 0;
    for (const Offer& offer : *static_cast<const Offers*>(provider)) {
        if (offer.algorithm == nullptr || offer.fault != nullptr ||
            offer.type->use != (groups ? Use::Group : Use::Signature))
            continue;
        if ((groups ? describe_group : describe_scheme)(offer, receive, receiver) == 0) return 0;
    }
    return 1;
}

}  // namespace pqc::provider
