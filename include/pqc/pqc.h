/* libpqc: the algorithms by name, for C and for other languages. Link with -lpqc.
 *
 *     const pqc_algorithm* kem = pqc_algorithm_named("x25519-hqc-1-v5.1");
 *     pqc_status status = pqc_keygen(kem, public_key, sizeof public_key, secret_key, sizeof secret_key, NULL);
 *
 * The operations are those of <pqc/firmware.h>, with the algorithm in front and a generator in the workspace's place.
 * Every buffer is a pointer and its exact size. After a failure every output is zero. Any thread may call any function,
 * but only one at a time may use a signer or verifier. */
#ifndef PQC_PQC_H
#define PQC_PQC_H

/* NOLINTBEGIN(modernize-*, *-enum-size, *-use-enum-class): this is also C. */
#include <stddef.h>
#include <stdint.h>

#include <pqc/sizes.h>
#include <pqc/status.h>

#if defined(PQC_C_BUILDING) && defined(_WIN32)
#define PQC_C_EXPORTED __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define PQC_C_EXPORTED __attribute__((visibility("default")))
#else
#define PQC_C_EXPORTED
#endif
#define PQC_C_API PQC_C_FUNCTION PQC_C_EXPORTED
#define PQC_C_OPERATION PQC_C_API PQC_C_MUST_USE pqc_status

/* That of the library that was loaded, such as "0.3.0". */
PQC_C_API const char* pqc_version(void);

/* The cause in words. */
PQC_C_API const char* pqc_status_message(pqc_status status);

/* An algorithm lives as long as the library. */
typedef struct pqc_algorithm pqc_algorithm;

/* Null if the library has no algorithm of exactly this name. An operation then gives PQC_ERROR_UNKNOWN_ALGORITHM, and
 * the functions below give zero or null. */
PQC_C_API const pqc_algorithm* pqc_algorithm_named(const char* name);
/* Null after the last. */
PQC_C_API const pqc_algorithm* pqc_algorithm_at(size_t index);

enum {
    PQC_STANDING_SELECTED = 1,
    PQC_STANDING_CANDIDATE = 2,
    PQC_STANDING_SUPERSEDED = 3,
    PQC_STANDING_DROPPED = 4,
    PQC_STANDING_ATTACKED = 5
};

PQC_C_API const char* pqc_algorithm_name(const pqc_algorithm* algorithm);
PQC_C_API int pqc_algorithm_standing(const pqc_algorithm* algorithm);
PQC_C_API int pqc_algorithm_is_kem(const pqc_algorithm* algorithm);
PQC_C_API int pqc_algorithm_is_signature(const pqc_algorithm* algorithm);
PQC_C_API int pqc_algorithm_is_hybrid(const pqc_algorithm* algorithm);

/* Zero for a value of the other kind of algorithm. */
PQC_C_API size_t pqc_seed_bytes(const pqc_algorithm* algorithm);
PQC_C_API size_t pqc_public_key_bytes(const pqc_algorithm* algorithm);
PQC_C_API size_t pqc_secret_key_bytes(const pqc_algorithm* algorithm);
PQC_C_API size_t pqc_ciphertext_bytes(const pqc_algorithm* algorithm);
PQC_C_API size_t pqc_shared_secret_bytes(const pqc_algorithm* algorithm);
PQC_C_API size_t pqc_signature_bytes(const pqc_algorithm* algorithm);

/* A generator of your own; `fill` returns 0 for success. A null pointer to one stands for the system's. */
typedef struct pqc_rng {
    int (*fill)(void* state, uint8_t* out, size_t size);
    void* state;
} pqc_rng;

/* Draws from the system's generator. */
PQC_C_OPERATION pqc_random(uint8_t* out, size_t size);
/* Zeroes a secret in a way that no optimiser drops. */
PQC_C_API void pqc_wipe(void* secret, size_t size);

PQC_C_OPERATION pqc_keygen(const pqc_algorithm* algorithm, uint8_t* public_key, size_t public_key_size,
                           uint8_t* secret_key, size_t secret_key_size, const pqc_rng* rng);
PQC_C_OPERATION pqc_keygen_from_seed(const pqc_algorithm* algorithm, uint8_t* public_key, size_t public_key_size,
                                     uint8_t* secret_key, size_t secret_key_size, const uint8_t* seed,
                                     size_t seed_size);
PQC_C_OPERATION pqc_derive_public_key(const pqc_algorithm* algorithm, uint8_t* public_key, size_t public_key_size,
                                      const uint8_t* secret_key, size_t secret_key_size);
/* Whether a stored secret key is consistent; the second also whether the public key is its own. */
PQC_C_OPERATION pqc_check_secret_key(const pqc_algorithm* algorithm, const uint8_t* secret_key, size_t secret_key_size);
PQC_C_OPERATION pqc_check_key_pair(const pqc_algorithm* algorithm, const uint8_t* public_key, size_t public_key_size,
                                   const uint8_t* secret_key, size_t secret_key_size);

PQC_C_OPERATION pqc_encaps(const pqc_algorithm* algorithm, uint8_t* ciphertext, size_t ciphertext_size, uint8_t* secret,
                           size_t secret_size, const uint8_t* public_key, size_t public_key_size, const pqc_rng* rng);
/* A bad ciphertext is no error: it gives the rejection secret, which the sender does not share. */
PQC_C_OPERATION pqc_decaps(const pqc_algorithm* algorithm, uint8_t* secret, size_t secret_size,
                           const uint8_t* secret_key, size_t secret_key_size, const uint8_t* ciphertext,
                           size_t ciphertext_size);

/* Only a valid signature gives PQC_OK. A context has up to 255 bytes, and an empty one differs from none. */
PQC_C_OPERATION pqc_sign(const pqc_algorithm* algorithm, uint8_t* signature, size_t signature_size,
                         const uint8_t* secret_key, size_t secret_key_size, const uint8_t* message, size_t message_size,
                         const pqc_rng* rng);
PQC_C_OPERATION pqc_sign_in_context(const pqc_algorithm* algorithm, uint8_t* signature, size_t signature_size,
                                    const uint8_t* secret_key, size_t secret_key_size, const uint8_t* message,
                                    size_t message_size, const uint8_t* context, size_t context_size,
                                    const pqc_rng* rng);
PQC_C_OPERATION pqc_verify(const pqc_algorithm* algorithm, const uint8_t* public_key, size_t public_key_size,
                           const uint8_t* message, size_t message_size, const uint8_t* signature,
                           size_t signature_size);
PQC_C_OPERATION pqc_verify_in_context(const pqc_algorithm* algorithm, const uint8_t* public_key, size_t public_key_size,
                                      const uint8_t* message, size_t message_size, const uint8_t* signature,
                                      size_t signature_size, const uint8_t* context, size_t context_size);

/* Messages in pieces. A signer or verifier serves one message for each start, which copies the key and the signature.
 * `finish` repeats a failure of the start or of an update. `new` gives null if memory is short; `free` wipes, and takes
 * null too. */
typedef struct pqc_signer pqc_signer;
typedef struct pqc_verifier pqc_verifier;

PQC_C_API pqc_signer* pqc_signer_new(void);
PQC_C_API void pqc_signer_free(pqc_signer* signer);
PQC_C_OPERATION pqc_sign_start(const pqc_algorithm* algorithm, pqc_signer* signer, const uint8_t* secret_key,
                               size_t secret_key_size, const pqc_rng* rng);
PQC_C_OPERATION pqc_sign_start_in_context(const pqc_algorithm* algorithm, pqc_signer* signer, const uint8_t* secret_key,
                                          size_t secret_key_size, const uint8_t* context, size_t context_size,
                                          const pqc_rng* rng);
PQC_C_API void pqc_sign_update(pqc_signer* signer, const uint8_t* piece, size_t piece_size);
PQC_C_OPERATION pqc_sign_finish(pqc_signer* signer, uint8_t* signature, size_t signature_size);

PQC_C_API pqc_verifier* pqc_verifier_new(void);
PQC_C_API void pqc_verifier_free(pqc_verifier* verifier);
PQC_C_OPERATION pqc_verify_start(const pqc_algorithm* algorithm, pqc_verifier* verifier, const uint8_t* public_key,
                                 size_t public_key_size, const uint8_t* signature, size_t signature_size);
PQC_C_OPERATION pqc_verify_start_in_context(const pqc_algorithm* algorithm, pqc_verifier* verifier,
                                            const uint8_t* public_key, size_t public_key_size, const uint8_t* signature,
                                            size_t signature_size, const uint8_t* context, size_t context_size);
PQC_C_API void pqc_verify_update(pqc_verifier* verifier, const uint8_t* piece, size_t piece_size);
PQC_C_OPERATION pqc_verify_finish(pqc_verifier* verifier);
/* NOLINTEND(modernize-*, *-enum-size, *-use-enum-class) */

#endif
