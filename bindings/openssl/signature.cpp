// OpenSSL's signatures, for SNOVA. Whatever OpenSSL passes is the message itself, as for Ed25519 and ML-DSA.
#include <openssl/core_names.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <optional>

#include "dispatch.hpp"
#include "encoding.hpp"
#include "key.hpp"

namespace pqc::provider {
namespace {

// A message in pieces. OpenSSL finishes a copy of an operation, but a signer cannot be copied: so copies share this,
// none may add to it meanwhile, and only one can finish it.
struct Progress {
    std::shared_ptr<const Key> key;
    PublicBytes signature;  // OpenSSL gives it last, which is as soon as SNOVA's verifier reads it
    AnySigner signer;
    AnyVerifier verifier;
    std::atomic<bool> finished = false;
};

struct Operation {
    std::shared_ptr<const Key> key;
    bool signs = false;
    std::optional<Context> context{};
    PublicBytes signature{};  // for the functions of OpenSSL 3.4, which take it as a parameter
    std::shared_ptr<Progress> progress{};
};

std::shared_ptr<Progress> begin_message(const Operation& operation) {
    auto progress = std::make_shared<Progress>();
    progress->key = operation.key;
    const Key& key = *operation.key;
    const auto start = [&](const auto&... context) {
        if (operation.signs)
            return progress->signer.start(key.algorithm(), key.our_secret_key(), context..., generator(key.offer()));
        progress->signature.resize(key.algorithm().signature_bytes());
        return progress->verifier.start(key.algorithm(), key.public_key(), progress->signature, context...);
    };
    require(operation.context ? start(*operation.context) : start());
    return progress;
}

Refusal finished_already() { return {PROV_R_INVALID_STATE, "the message was finished: start again"}; }

Progress& finish_message(Operation& operation) {
    if (!operation.progress) operation.progress = begin_message(operation);
    if (operation.progress->finished.exchange(true)) throw finished_already();
    return *operation.progress;
}

constexpr std::array<OSSL_PARAM, 3> settable = {listed("context-string", OSSL_PARAM_OCTET_STRING),
                                                listed("signature", OSSL_PARAM_OCTET_STRING)};

int set_params(void* state, const OSSL_PARAM* params) {
    auto& operation = as<Operation>(state);
    if (const auto context = bytes_in(params, "context-string")) {
        if (context->size() > Context::limit) require(Error::ContextTooLong);
        if (operation.progress) throw Refusal(PROV_R_INVALID_STATE, "the context must come before the message");
        operation.context.emplace(*context);
    }
    if (const auto signature = bytes_in(params, "signature"))
        operation.signature.assign(signature->begin(), signature->end());
    return 1;
}

constexpr std::array<OSSL_PARAM, 2> gettable = {listed(OSSL_SIGNATURE_PARAM_ALGORITHM_ID, OSSL_PARAM_OCTET_STRING)};

int get_params(void* state, OSSL_PARAM* params) {
    const auto& key = as<Operation>(state).key;
    if (key) answer_bytes(params, OSSL_SIGNATURE_PARAM_ALGORITHM_ID, algorithm_identifier(key->offer()));
    return 1;
}

void* new_operation(void* /*provider*/, const char* /*properties*/) { return new Operation; }

// With no key, it keeps the last.
template <bool Signs>
int start(void* state, void* object, const OSSL_PARAM* params) {
    auto& operation = as<Operation>(state);
    const auto key = object != nullptr ? std::make_shared<const Key>(as<Key>(object)) : operation.key;
    if (!key) throw Refusal(PROV_R_MISSING_KEY, "no key is set");
    static_cast<void>(Signs ? key->our_secret_key() : key->public_key());
    operation = {key, Signs};
    return set_params(state, params);
}

template <bool Signs>
int start_with_digest(void* state, const char* digest, void* key, const OSSL_PARAM* params) {
    if (digest != nullptr && *digest != '\0')
        throw Refusal(PROV_R_INVALID_DIGEST, "SNOVA hashes for itself: name no digest");
    return start<Signs>(state, key, params);
}

int update(void* state, const unsigned char* piece, std::size_t size) {
    auto& operation = as<Operation>(state);
    if (!operation.progress) operation.progress = begin_message(operation);
    Progress& progress = *operation.progress;
    if (operation.progress.use_count() != 1)
        throw Refusal(PROV_R_INVALID_STATE, "a message cannot grow while it has a copy");
    if (progress.finished) throw finished_already();
    if (operation.signs) {
        progress.signer.update({piece, size});
    } else {
        progress.verifier.update({piece, size});
    }
    return 1;
}

// With no output, it gives the size.
int finish_signing(void* state, unsigned char* signature, std::size_t* size, std::size_t room) {
    auto& operation = as<Operation>(state);
    const std::size_t needed = operation.key->algorithm().signature_bytes();
    if (signature != nullptr) {
        require_room(room, needed);
        require(finish_message(operation).signer.finish({signature, needed}));
    }
    *size = needed;
    return 1;
}

int finish_verifying(void* state, const unsigned char* signature, std::size_t size) {
    auto& operation = as<Operation>(state);
    require_size(size, operation.key->algorithm().signature_bytes(), "signature", operation.key->name());
    Progress& progress = finish_message(operation);
    std::copy_n(signature, size, progress.signature.begin());
    const Status status = progress.verifier.finish();
    if (status == Error::InvalidSignature) return 0;
    require(status);
    return 1;
}

int finish_with_given_signature(void* state) {
    const PublicBytes& signature = as<Operation>(state).signature;
    return finish_verifying(state, signature.data(), signature.size());
}

// One start serves any number of whole messages.
Operation for_whole_message(void* state) {
    const auto& operation = as<Operation>(state);
    if (operation.progress) throw Refusal(PROV_R_INVALID_STATE, "a message in pieces was begun: start again");
    return operation;
}

int sign(void* state, unsigned char* signature, std::size_t* size, std::size_t room, const unsigned char* message,
         std::size_t message_size) {
    Operation once = for_whole_message(state);
    if (signature != nullptr) update(&once, message, message_size);
    return finish_signing(&once, signature, size, room);
}

int verify(void* state, const unsigned char* signature, std::size_t size, const unsigned char* message,
           std::size_t message_size) {
    Operation once = for_whole_message(state);
    update(&once, message, message_size);
    return finish_verifying(&once, signature, size);
}

// OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT and those after it, which OpenSSL before 3.4 neither names nor calls.
constexpr int sign_message_init = 27, sign_message_update = 28, sign_message_final = 29;
constexpr int verify_message_init = 30, verify_message_update = 31, verify_message_final = 32;

}  // namespace

Implementation signing() {
    return {OSSL_OP_SIGNATURE,
            "provider=pqcprovider",
            {entry<new_operation>(OSSL_FUNC_SIGNATURE_NEWCTX),
             entry<destroy<Operation>>(OSSL_FUNC_SIGNATURE_FREECTX),
             entry<duplicate<Operation>>(OSSL_FUNC_SIGNATURE_DUPCTX),
             entry<set_params>(OSSL_FUNC_SIGNATURE_SET_CTX_PARAMS),
             entry<listing<settable, void*, void*>>(OSSL_FUNC_SIGNATURE_SETTABLE_CTX_PARAMS),
             entry<get_params>(OSSL_FUNC_SIGNATURE_GET_CTX_PARAMS),
             entry<listing<gettable, void*, void*>>(OSSL_FUNC_SIGNATURE_GETTABLE_CTX_PARAMS),
             entry<start<true>>(OSSL_FUNC_SIGNATURE_SIGN_INIT),
             entry<sign>(OSSL_FUNC_SIGNATURE_SIGN),
             entry<start<false>>(OSSL_FUNC_SIGNATURE_VERIFY_INIT),
             entry<verify>(OSSL_FUNC_SIGNATURE_VERIFY),
             entry<start_with_digest<true>>(OSSL_FUNC_SIGNATURE_DIGEST_SIGN_INIT),
             entry<update>(OSSL_FUNC_SIGNATURE_DIGEST_SIGN_UPDATE),
             entry<finish_signing>(OSSL_FUNC_SIGNATURE_DIGEST_SIGN_FINAL),
             entry<sign>(OSSL_FUNC_SIGNATURE_DIGEST_SIGN),
             entry<start_with_digest<false>>(OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_INIT),
             entry<update>(OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_UPDATE),
             entry<finish_verifying>(OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_FINAL),
             entry<verify>(OSSL_FUNC_SIGNATURE_DIGEST_VERIFY),
             entry<start<true>>(sign_message_init),
             entry<update>(sign_message_update),
             entry<finish_signing>(sign_message_final),
             entry<start<false>>(verify_message_init),
             entry<update>(verify_message_update),
             entry<finish_with_given_signature>(verify_message_final)}};
}

}  // namespace pqc::provider
