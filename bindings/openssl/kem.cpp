// OpenSSL's key encapsulation, for HQC keys and the TLS groups. A call with no output asks for the sizes.
#include <optional>

#include "dispatch.hpp"
#include "key.hpp"

namespace pqc::provider {
namespace {

using Operation = std::optional<Key>;

void* new_operation(void* /*provider*/) { return new Operation; }

template <bool NeedsSecret>
int start(void* operation, void* object, const OSSL_PARAM* /*params*/) {
    const Key& key = as<Key>(object);
    static_cast<void>(NeedsSecret ? key.our_secret_key() : key.public_key());
    as<Operation>(operation) = key;
    return 1;
}

int encapsulate(void* operation, unsigned char* ciphertext, std::size_t* ciphertext_size, unsigned char* secret,
                std::size_t* secret_size) {
    const Key& key = as<Operation>(operation).value();
    if (ciphertext != nullptr) {
        require_room(ciphertext_size != nullptr ? *ciphertext_size : 0, key.ciphertext_bytes());
        require_room(secret != nullptr && secret_size != nullptr ? *secret_size : 0, key.shared_secret_bytes());
        key.encapsulate({ciphertext, key.ciphertext_bytes()}, {secret, key.shared_secret_bytes()});
    }
    if (ciphertext_size != nullptr) *ciphertext_size = key.ciphertext_bytes();
    if (secret_size != nullptr) *secret_size = key.shared_secret_bytes();
    return 1;
}

int decapsulate(void* operation, unsigned char* secret, std::size_t* secret_size, const unsigned char* ciphertext,
                std::size_t ciphertext_size) {
    const Key& key = as<Operation>(operation).value();
    if (secret != nullptr) {
        require_size(ciphertext_size, key.ciphertext_bytes(), "ciphertext", key.name());
        require_room(secret_size != nullptr ? *secret_size : 0, key.shared_secret_bytes());
        key.decapsulate({secret, key.shared_secret_bytes()}, {ciphertext, ciphertext_size});
    }
    if (secret_size != nullptr) *secret_size = key.shared_secret_bytes();
    return 1;
}

}  // namespace

Implementation key_encapsulation() {
    return {OSSL_OP_KEM,
            "provider=pqcprovider",
            {entry<new_operation>(OSSL_FUNC_KEM_NEWCTX), entry<destroy<Operation>>(OSSL_FUNC_KEM_FREECTX),
             entry<duplicate<Operation>>(OSSL_FUNC_KEM_DUPCTX), entry<start<false>>(OSSL_FUNC_KEM_ENCAPSULATE_INIT),
             entry<encapsulate>(OSSL_FUNC_KEM_ENCAPSULATE), entry<start<true>>(OSSL_FUNC_KEM_DECAPSULATE_INIT),
             entry<decapsulate>(OSSL_FUNC_KEM_DECAPSULATE)}};
}

}  // namespace pqc::provider
