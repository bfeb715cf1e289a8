// The operations of libpqc that take one call.
#include <pqc/core/wipe.hpp>

#include "c/arguments.hpp"

using namespace pqc::c;
using pqc::AnyAlgorithm;
using pqc::Context;

void pqc_wipe(void* secret, size_t size) {
    if (secret != nullptr) pqc::detail::wipe({static_cast<uint8_t*>(secret), size});
}

pqc_status pqc_random(uint8_t* out, size_t size) {
    if (Out{out, size}.is_missing()) return PQC_ERROR_NULL_POINTER;
    if (pqc::SystemRng()({out, size})) return PQC_OK;
    pqc_wipe(out, size);
    return PQC_ERROR_RNG_FAILURE;
}

pqc_status pqc_keygen(const pqc_algorithm* algorithm, uint8_t* public_key, size_t public_key_size, uint8_t* secret_key,
                      size_t secret_key_size, const pqc_rng* rng) {
    const auto call = [rng](const AnyAlgorithm& a, auto... spans) { return a.keygen(spans..., generator(rng)); };
    return run(algorithm, call, Out{public_key, public_key_size}, Out{secret_key, secret_key_size});
}

pqc_status pqc_keygen_from_seed(const pqc_algorithm* algorithm, uint8_t* public_key, size_t public_key_size,
                                uint8_t* secret_key, size_t secret_key_size, const uint8_t* seed, size_t seed_size) {
    const auto call = [](const AnyAlgorithm& a, auto... spans) { return a.keygen(spans...); };
    return run(algorithm, call, Out{public_key, public_key_size}, Out{secret_key, secret_key_size},
               In{seed, seed_size});
}

pqc_status pqc_derive_public_key(const pqc_algorithm* algorithm, uint8_t* public_key, size_t public_key_size,
                                 const uint8_t* secret_key, size_t secret_key_size) {
    const auto call = [](const AnyAlgorithm& a, auto... spans) { return a.derive_public_key(spans...); };
    return run(algorithm, call, Out{public_key, public_key_size}, In{secret_key, secret_key_size});
}

pqc_status pqc_check_secret_key(const pqc_algorithm* algorithm, const uint8_t* secret_key, size_t secret_key_size) {
    const auto call = [](const AnyAlgorithm& a, auto key) { return a.check(key); };
    return run(algorithm, call, In{secret_key, secret_key_size});
}

pqc_status pqc_check_key_pair(const pqc_algorithm* algorithm, const uint8_t* public_key, size_t public_key_size,
                              const uint8_t* secret_key, size_t secret_key_size) {
    const auto call = [](const AnyAlgorithm& a, auto... spans) { return a.check(spans...); };
    return run(algorithm, call, In{public_key, public_key_size}, In{secret_key, secret_key_size});
}

pqc_status pqc_encaps(const pqc_algorithm* algorithm, uint8_t* ciphertext, size_t ciphertext_size, uint8_t* secret,
                      size_t secret_size, const uint8_t* public_key, size_t public_key_size, const pqc_rng* rng) {
    const auto call = [rng](const AnyAlgorithm& a, auto... spans) { return a.encaps(spans..., generator(rng)); };
    return run(algorithm, call, Out{ciphertext, ciphertext_size}, Out{secret, secret_size},
               In{public_key, public_key_size});
}

pqc_status pqc_decaps(const pqc_algorithm* algorithm, uint8_t* secret, size_t secret_size, const uint8_t* secret_key,
                      size_t secret_key_size, const uint8_t* ciphertext, size_t ciphertext_size) {
    const auto call = [](const AnyAlgorithm& a, auto... spans) { return a.decaps(spans...); };
    return run(algorithm, call, Out{secret, secret_size}, In{secret_key, secret_key_size},
               In{ciphertext, ciphertext_size});
}

pqc_status pqc_sign(const pqc_algorithm* algorithm, uint8_t* signature, size_t signature_size,
                    const uint8_t* secret_key, size_t secret_key_size, const uint8_t* message, size_t message_size,
                    const pqc_rng* rng) {
    const auto call = [rng](const AnyAlgorithm& a, auto... spans) { return a.sign(spans..., generator(rng)); };
    return run(algorithm, call, Out{signature, signature_size}, In{secret_key, secret_key_size},
               In{message, message_size});
}

pqc_status pqc_sign_in_context(const pqc_algorithm* algorithm, uint8_t* signature, size_t signature_size,
                               const uint8_t* secret_key, size_t secret_key_size, const uint8_t* message,
                               size_t message_size, const uint8_t* context, size_t context_size, const pqc_rng* rng) {
    const auto call = [rng](const AnyAlgorithm& a, auto purpose, auto... spans) {
        return a.sign(spans..., Context(purpose), generator(rng));
    };
    return run(algorithm, call, In{context, context_size}, Out{signature, signature_size},
               In{secret_key, secret_key_size}, In{message, message_size});
}

pqc_status pqc_verify(const pqc_algorithm* algorithm, const uint8_t* public_key, size_t public_key_size,
                      const uint8_t* message, size_t message_size, const uint8_t* signature, size_t signature_size) {
    const auto call = [](const AnyAlgorithm& a, auto... spans) { return a.verify(spans...); };
    return run(algorithm, call, In{public_key, public_key_size}, In{message, message_size},
               In{signature, signature_size});
}

pqc_status pqc_verify_in_context(const pqc_algorithm* algorithm, const uint8_t* public_key, size_t public_key_size,
                                 const uint8_t* message, size_t message_size, const uint8_t* signature,
                                 size_t signature_size, const uint8_t* context, size_t context_size) {
    const auto call = [](const AnyAlgorithm& a, auto purpose, auto... spans) {
        return a.verify(spans..., Context(purpose));
    };
    return run(algorithm, call, In{context, context_size}, In{public_key, public_key_size}, In{message, message_size},
               In{signature, signature_size});
}
