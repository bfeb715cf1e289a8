// The state of one loaded copy of the provider: each key type, as it was built and configured.
#pragma once

#include <openssl/core.h>
#include <openssl/core_dispatch.h>

#include <array>
#include <cstddef>
#include <string>

#include <pqc/runtime/any_algorithm.hpp>

#include "key_types.hpp"
#include "support.hpp"

namespace pqc::provider {

struct Offer {
    [[nodiscard]] std::size_t index() const { return static_cast<std::size_t>(type - key_types.data()); }

    const KeyType* type = nullptr;
    const AnyAlgorithm* algorithm = nullptr;  // null if this build or this OpenSSL lacks a part
    OSSL_LIB_CTX* library = nullptr;          // the program's
    OSSL_LIB_CTX* streams = nullptr;          // only for turning the core's streams into BIOs

    unsigned code_point = 0;
    std::string oid;  // empty for a group
    int nid = 0;      // the OID in OpenSSL's table
    std::string names;
    const Refusal* fault = nullptr;  // of the configuration
};

// What OpenSSL's `provctx` points to.
using Offers = std::array<Offer, key_types.size()>;

// Gives each its identifiers: those of the provider's section in openssl.cnf, or else the defaults.
void assign_identifiers(Offers& offers, const OSSL_CORE_HANDLE* core, OSSL_FUNC_core_get_params_fn* get_params);

// Tells libssl of the groups or the signature schemes.
int describe_for_tls(void* provider, const char* capability, OSSL_CALLBACK* receive, void* receiver);

}  // namespace pqc::provider
