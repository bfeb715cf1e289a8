/* The C interface for firmware: one operation at a time, in memory that the caller provides. Declare each operation
 * that you want in a header of your own, with a prefix and the size of its workspace:
 *
 *     PQC_DECLARE_VERIFY(boot_, 3072);       boot_verify, boot_verify_start and the rest
 *
 * One C++ file includes that header and <pqc/firmware.hpp>, and names the algorithm. It does not compile if a workspace
 * is too small, and the error tells the size that is needed. A null workspace takes that memory from the stack. */
#ifndef PQC_FIRMWARE_H
#define PQC_FIRMWARE_H

/* NOLINTBEGIN(modernize-*, bugprone-macro-parentheses): this is also C. */
#include <stddef.h>
#include <stdint.h>

#include <pqc/sizes.h>
#include <pqc/status.h>

#ifdef __cplusplus
#define PQC_C_ALIGNED(bytes) alignas(bytes)
#elif defined(__GNUC__)
#define PQC_C_ALIGNED(bytes) __attribute__((aligned(bytes)))
#else
#define PQC_C_ALIGNED(bytes) _Alignas(bytes)
#endif

#define PQC_C_CHECKED PQC_C_FUNCTION PQC_C_MUST_USE pqc_status

#define PQC_C_WORKSPACE(name, size)               \
    typedef struct name {                         \
        PQC_C_ALIGNED(64) uint8_t private_[size]; \
    } name

/* A signer or verifier needs no initialising before its start. It works only where it was started, and so a copy does
 * not. */
#define PQC_C_STATE(name, size)                                        \
    typedef struct name {                                              \
        PQC_C_ALIGNED(8) uint8_t private_[(size) + 8 * sizeof(void*)]; \
        const void* started_at_;                                       \
    } name

/* Draws from `randombytes`. */
#define PQC_DECLARE_KEYGEN(prefix, workspace_bytes)                                                \
    PQC_C_WORKSPACE(prefix##keygen_workspace, workspace_bytes);                                    \
    PQC_C_CHECKED prefix##keygen(uint8_t* public_key, size_t public_key_size, uint8_t* secret_key, \
                                 size_t secret_key_size, prefix##keygen_workspace* work)

#define PQC_DECLARE_KEYGEN_FROM_SEED(prefix, workspace_bytes)                                                \
    PQC_C_WORKSPACE(prefix##keygen_from_seed_workspace, workspace_bytes);                                    \
    PQC_C_CHECKED prefix##keygen_from_seed(uint8_t* public_key, size_t public_key_size, uint8_t* secret_key, \
                                           size_t secret_key_size, const uint8_t* seed, size_t seed_size,    \
                                           prefix##keygen_from_seed_workspace* work)

#define PQC_DECLARE_DERIVE_PUBLIC_KEY(prefix, workspace_bytes)                                                      \
    PQC_C_WORKSPACE(prefix##derive_public_key_workspace, workspace_bytes);                                          \
    PQC_C_CHECKED prefix##derive_public_key(uint8_t* public_key, size_t public_key_size, const uint8_t* secret_key, \
                                            size_t secret_key_size, prefix##derive_public_key_workspace* work)

/* Draws from `randombytes`. */
#define PQC_DECLARE_ENCAPS(prefix, workspace_bytes)                                                                \
    PQC_C_WORKSPACE(prefix##encaps_workspace, workspace_bytes);                                                    \
    PQC_C_CHECKED prefix##encaps(uint8_t* ciphertext, size_t ciphertext_size, uint8_t* secret, size_t secret_size, \
                                 const uint8_t* public_key, size_t public_key_size, prefix##encaps_workspace* work)

/* A bad ciphertext is no error: it gives the rejection secret, which the sender does not share. */
#define PQC_DECLARE_DECAPS(prefix, workspace_bytes)                                                         \
    PQC_C_WORKSPACE(prefix##decaps_workspace, workspace_bytes);                                             \
    PQC_C_CHECKED prefix##decaps(uint8_t* secret, size_t secret_size, const uint8_t* secret_key,            \
                                 size_t secret_key_size, const uint8_t* ciphertext, size_t ciphertext_size, \
                                 prefix##decaps_workspace* work)

/* The start draws from `randombytes`, and the signer holds those coins until `finish` or `cancel` wipes them. The key
 * is not copied: it must stay as it is until then. */
#define PQC_DECLARE_SIGN(prefix, workspace_bytes)                                                               \
    PQC_C_WORKSPACE(prefix##sign_workspace, workspace_bytes);                                                   \
    PQC_C_STATE(prefix##signer, 320);                                                                           \
    PQC_C_CHECKED prefix##sign(uint8_t* signature, size_t signature_size, const uint8_t* secret_key,            \
                               size_t secret_key_size, const uint8_t* message, size_t message_size,             \
                               prefix##sign_workspace* work);                                                   \
    PQC_C_CHECKED prefix##sign_start(prefix##signer* state, const uint8_t* secret_key, size_t secret_key_size); \
    PQC_C_FUNCTION void prefix##sign_update(prefix##signer* state, const uint8_t* piece, size_t piece_size);    \
    PQC_C_CHECKED prefix##sign_finish(prefix##signer* state, uint8_t* signature, size_t signature_size,         \
                                      prefix##sign_workspace* work);                                            \
    PQC_C_FUNCTION void prefix##sign_cancel(prefix##signer* state)

/* Only a valid signature gives PQC_OK from `verify` or `finish`. The key and the signature are not copied: they must
 * stay as they are until `finish`. */
#define PQC_DECLARE_VERIFY(prefix, workspace_bytes)                                                                \
    PQC_C_WORKSPACE(prefix##verify_workspace, workspace_bytes);                                                    \
    PQC_C_STATE(prefix##verifier, 224);                                                                            \
    PQC_C_CHECKED prefix##verify(const uint8_t* public_key, size_t public_key_size, const uint8_t* message,        \
                                 size_t message_size, const uint8_t* signature, size_t signature_size,             \
                                 prefix##verify_workspace* work);                                                  \
    PQC_C_CHECKED prefix##verify_start(prefix##verifier* state, const uint8_t* public_key, size_t public_key_size, \
                                       const uint8_t* signature, size_t signature_size);                           \
    PQC_C_FUNCTION void prefix##verify_update(prefix##verifier* state, const uint8_t* piece, size_t piece_size);   \
    PQC_C_CHECKED prefix##verify_finish(prefix##verifier* state, prefix##verify_workspace* work)

/* These add signing or verifying with a context of up to 255 bytes, after the macro above for the same prefix. */
#define PQC_DECLARE_SIGN_IN_CONTEXT(prefix)                                                                           \
    PQC_C_CHECKED prefix##sign_in_context(uint8_t* signature, size_t signature_size, const uint8_t* secret_key,       \
                                          size_t secret_key_size, const uint8_t* message, size_t message_size,        \
                                          const uint8_t* context, size_t context_size, prefix##sign_workspace* work); \
    PQC_C_CHECKED prefix##sign_start_in_context(prefix##signer* state, const uint8_t* secret_key,                     \
                                                size_t secret_key_size, const uint8_t* context, size_t context_size)

#define PQC_DECLARE_VERIFY_IN_CONTEXT(prefix)                                                                          \
    PQC_C_CHECKED prefix##verify_in_context(const uint8_t* public_key, size_t public_key_size, const uint8_t* message, \
                                            size_t message_size, const uint8_t* signature, size_t signature_size,      \
                                            const uint8_t* context, size_t context_size,                               \
                                            prefix##verify_workspace* work);                                           \
    PQC_C_CHECKED prefix##verify_start_in_context(prefix##verifier* state, const uint8_t* public_key,                  \
                                                  size_t public_key_size, const uint8_t* signature,                    \
                                                  size_t signature_size, const uint8_t* context, size_t context_size)
/* NOLINTEND(modernize-*, bugprone-macro-parentheses) */

#endif
