// OpenSSL's operations on keys, for tests. Each gives nothing if OpenSSL refuses.
#pragma once

#include <gtest/gtest.h>
#include <openssl/decoder.h>
#include <openssl/encoder.h>

#include <optional>
#include <string>
#include <vector>

#include "support/tls.hpp"

namespace pqc::test {

inline const std::string module_path = PQC_PROVIDER_PATH;

// Another name for the same file, under which one library context loads it a second time.
inline std::string second_path() { return std::string(module_path).insert(module_path.rfind('/'), "/."); }

inline bool openssl_is_at_least(unsigned minor) {
    return OPENSSL_version_major() > 3 || OPENSSL_version_minor() >= minor;
}

inline auto operation_on(const Library& library, const KeyPointer& key) {
    return held(EVP_PKEY_CTX_new_from_pkey(library.get(), key.get(), nullptr), EVP_PKEY_CTX_free);
}

inline Data part_of(const KeyPointer& key, const char* name) {
    std::size_t size = 0;
    if (EVP_PKEY_get_octet_string_param(key.get(), name, nullptr, 0, &size) != 1) return {};
    Data bytes(size);
    must(EVP_PKEY_get_octet_string_param(key.get(), name, bytes.data(), size, &size) == 1);
    return bytes;
}

inline KeyPointer public_key_from(const Library& library, const char* type, const Data& bytes) {
    return held(EVP_PKEY_new_raw_public_key_ex(library.get(), type, nullptr, bytes.data(), bytes.size()),
                EVP_PKEY_free);
}

inline KeyPointer secret_key_from(const Library& library, const char* type, const Data& bytes) {
    return held(EVP_PKEY_new_raw_private_key_ex(library.get(), type, nullptr, bytes.data(), bytes.size()),
                EVP_PKEY_free);
}

struct Encapsulation {
    Data ciphertext, secret;
};

inline std::optional<Encapsulation> encapsulate(const Library& library, const KeyPointer& key) {
    const auto operation = operation_on(library, key);
    std::size_t sent = 0, kept = 0;
    if (EVP_PKEY_encapsulate_init(operation.get(), nullptr) != 1 ||
        EVP_PKEY_encapsulate(operation.get(), nullptr, &sent, nullptr, &kept) != 1)
        return std::nullopt;
    Encapsulation made{Data(sent), Data(kept)};
    if (EVP_PKEY_encapsulate(operation.get(), made.ciphertext.data(), &sent, made.secret.data(), &kept) != 1)
        return std::nullopt;
    return made;
}

inline std::optional<Data> decapsulate(const Library& library, const KeyPointer& key, const Data& ciphertext) {
    const auto operation = operation_on(library, key);
    Data secret(128);
    std::size_t size = secret.size();
    if (EVP_PKEY_decapsulate_init(operation.get(), nullptr) != 1 ||
        EVP_PKEY_decapsulate(operation.get(), secret.data(), &size, ciphertext.data(), ciphertext.size()) != 1)
        return std::nullopt;
    secret.resize(size);
    return secret;
}

inline std::shared_ptr<EVP_MD_CTX> begin(const Library& library, const KeyPointer& key, bool signs,
                                         const OSSL_PARAM* params = nullptr) {
    auto operation = held(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    const auto start = signs ? EVP_DigestSignInit_ex : EVP_DigestVerifyInit_ex;
    return start(operation.get(), nullptr, nullptr, library.get(), nullptr, key.get(), params) == 1 ? operation
                                                                                                    : nullptr;
}

inline Data sign(const Library& library, const KeyPointer& key, const Data& message,
                 const OSSL_PARAM* params = nullptr) {
    Data signature(static_cast<std::size_t>(EVP_PKEY_get_size(key.get())));
    std::size_t size = signature.size();
    must(EVP_DigestSign(begin(library, key, true, params).get(), signature.data(), &size, message.data(),
                        message.size()) == 1);
    return signature;
}

inline bool verifies(const Library& library, const KeyPointer& key, const Data& message, const Data& signature,
                     const OSSL_PARAM* params = nullptr) {
    return EVP_DigestVerify(begin(library, key, false, params).get(), signature.data(), signature.size(),
                            message.data(), message.size()) == 1;
}

inline std::optional<Data> encode(const KeyPointer& key, int selection, const char* structure,
                                  const char* cipher = nullptr) {
    const auto encoder =
        held(OSSL_ENCODER_CTX_new_for_pkey(key.get(), selection, "DER", structure, nullptr), OSSL_ENCODER_CTX_free);
    if (cipher != nullptr) {
        OSSL_ENCODER_CTX_set_cipher(encoder.get(), cipher, nullptr);
        OSSL_ENCODER_CTX_set_passphrase(encoder.get(), reinterpret_cast<const unsigned char*>("open"), 4);
    }
    unsigned char* bytes = nullptr;
    std::size_t size = 0;
    if (OSSL_ENCODER_to_data(encoder.get(), &bytes, &size) != 1) return std::nullopt;
    Data der(bytes, bytes + size);
    OPENSSL_free(bytes);
    return der;
}

// `type` may be null, but naming it spares OpenSSL 3.0 a slow search.
inline KeyPointer decode(const Library& library, const Data& der, const char* type, const char* passphrase = nullptr) {
    EVP_PKEY* key = nullptr;
    const auto decoder = held(OSSL_DECODER_CTX_new_for_pkey(&key, "DER", nullptr, type, 0, library.get(), nullptr),
                              OSSL_DECODER_CTX_free);
    if (passphrase != nullptr)
        OSSL_DECODER_CTX_set_passphrase(decoder.get(), reinterpret_cast<const unsigned char*>(passphrase),
                                        std::string(passphrase).size());
    const unsigned char* bytes = der.data();
    std::size_t size = der.size();
    OSSL_DECODER_from_data(decoder.get(), &bytes, &size);
    return held(key, EVP_PKEY_free);
}

inline testing::AssertionResult queued(const std::string& cause) {
    const std::string errors = openssl_errors();
    if (errors.find(cause) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the queue holds: " << errors;
}

}  // namespace pqc::test
