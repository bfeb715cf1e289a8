// OpenSSL's memory, parameters and failures, in C++.
#pragma once

#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/params.h>
#include <openssl/proverr.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <pqc/core/status.hpp>

namespace pqc::provider {

// Ends a call from OpenSSL, and goes into its error queue.
class Refusal : public std::runtime_error {
public:
    Refusal(int code, const std::string& cause) : std::runtime_error(cause), reason(code) {}
    int reason;
};

// For a call of OpenSSL's, which has queued its own cause.
inline void expect(bool succeeded) {
    if (!succeeded) throw Refusal(ERR_R_OPERATION_FAIL, "a call into OpenSSL failed");
}

inline void require(Status status) {
    if (status) return;
    const bool blames_key = status == Error::InvalidKey || status == Error::KeyMismatch;
    throw Refusal(blames_key ? PROV_R_INVALID_KEY : ERR_R_OPERATION_FAIL, std::string(status.message()));
}

inline void require_size(std::size_t size, std::size_t expected, const char* what, const char* type) {
    if (size == expected) return;
    throw Refusal(PROV_R_BAD_LENGTH, std::string("a ") + what + " of " + type + " has " + std::to_string(expected) +
                                         " bytes, not " + std::to_string(size));
}

inline void require_room(std::size_t room, std::size_t needed) {
    if (room < needed) throw Refusal(PROV_R_OUTPUT_BUFFER_TOO_SMALL, std::to_string(needed) + " bytes are needed");
}

template <auto Free>
struct FreeWith {
    void operator()(auto* object) const { Free(object); }
};

template <class T, auto Free>
using Owned = std::unique_ptr<T, FreeWith<Free>>;

template <auto Free, class T>
Owned<T, Free> own(T* made) {
    expect(made != nullptr);
    return Owned<T, Free>(made);
}

// Drops what OpenSSL queues while it lives.
struct Quietly {
    Quietly() { ERR_set_mark(); }
    Quietly(const Quietly&) = delete;
    Quietly& operator=(const Quietly&) = delete;
    ~Quietly() { ERR_pop_to_mark(); }
};

// Takes from the secure heap, if the program has one, and wipes what it returns.
template <class T>
struct SecretAllocator {
    using value_type = T;

    SecretAllocator() = default;
    template <class Other>
    explicit SecretAllocator(SecretAllocator<Other> /*other*/) {}
    bool operator==(const SecretAllocator&) const = default;

    T* allocate(std::size_t count) {
        if (void* block = OPENSSL_secure_malloc(count * sizeof(T))) return static_cast<T*>(block);
        throw std::bad_alloc();
    }
    void deallocate(T* block, std::size_t count) { OPENSSL_secure_clear_free(block, count * sizeof(T)); }
};

using Bytes = std::span<const std::uint8_t>;
using Room = std::span<std::uint8_t>;
using PublicBytes = std::vector<std::uint8_t>;
using SecretBytes = std::vector<std::uint8_t, SecretAllocator<std::uint8_t>>;

inline std::optional<Bytes> bytes_in(const OSSL_PARAM* params, const char* name) {
    const OSSL_PARAM* param = OSSL_PARAM_locate_const(params, name);
    if (param == nullptr) return std::nullopt;
    if (param->data_type != OSSL_PARAM_OCTET_STRING || (param->data == nullptr && param->data_size != 0))
        throw Refusal(PROV_R_FAILED_TO_GET_PARAMETER, std::string(name) + " must be an octet string");
    return Bytes(static_cast<const std::uint8_t*>(param->data), param->data_size);
}

// OpenSSL only reads these, although it takes no const.
inline OSSL_PARAM text_param(const char* name, const char* text) {
    return OSSL_PARAM_construct_utf8_string(name, const_cast<char*>(text), 0);
}
inline OSSL_PARAM bytes_param(const char* name, Bytes bytes) {
    return OSSL_PARAM_construct_octet_string(name, const_cast<std::uint8_t*>(bytes.data()), bytes.size());
}

inline void answer_bytes(OSSL_PARAM* params, const char* name, Bytes bytes) {
    if (OSSL_PARAM* param = OSSL_PARAM_locate(params, name))
        expect(OSSL_PARAM_set_octet_string(param, bytes.data(), bytes.size()) == 1);
}
inline void answer_number(OSSL_PARAM* params, const char* name, std::size_t number) {
    if (OSSL_PARAM* param = OSSL_PARAM_locate(params, name))
        expect(OSSL_PARAM_set_int(param, static_cast<int>(number)) == 1);
}

}  // namespace pqc::provider
