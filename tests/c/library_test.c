/* libpqc from C: every algorithm that it lists, and every way to call it wrongly. */
#include <pqc/pqc.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check((condition) != 0, #condition, __LINE__)
#define GIVES(status, call) CHECK((call) == (status))
/* A buffer as two arguments. */
#define WHOLE(buffer) (buffer).data, (buffer).size
#define TEXT(literal) (const uint8_t*)(literal), sizeof(literal) - 1

static void check(int holds, const char* condition, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s\n", line, condition);
    abort();
}

typedef struct {
    uint8_t* data;
    size_t size;
} buffer;

/* Of exactly this size, so that a sanitizer sees one byte too many. */
static buffer soiled(size_t size) {
    const buffer made = {size == 0 ? NULL : malloc(size), size};
    CHECK(size == 0 || made.data);
    if (size != 0) memset(made.data, 0xa5, size);
    return made;
}

static int same(buffer a, buffer b) { return a.size == b.size && memcmp(a.data, b.data, a.size) == 0; }

/* Soils it again for the next call. */
static int was_zeroed(buffer bytes) {
    uint8_t bits = 0;
    for (size_t i = 0; i < bytes.size; ++i) bits |= bytes.data[i];
    memset(bytes.data, 0xa5, bytes.size);
    return bits == 0;
}

static int fail(void* state, uint8_t* out, size_t size) {
    (void)state;
    memset(out, 1, size);
    return 1;
}

/* Gives the bytes at a cursor. */
static int replay(void* state, uint8_t* out, size_t size) {
    const uint8_t** cursor = (const uint8_t**)state;
    memcpy(out, *cursor, size);
    *cursor += size;
    return 0;
}

static const pqc_rng failing = {fail, NULL};

static void check_keys(const pqc_algorithm* a, buffer pk, buffer sk) {
    const buffer seed = soiled(pqc_seed_bytes(a)), other_pk = soiled(pk.size), other_sk = soiled(sk.size);
    GIVES(PQC_OK, pqc_random(WHOLE(seed)));
    GIVES(PQC_OK, pqc_keygen_from_seed(a, WHOLE(pk), WHOLE(sk), WHOLE(seed)));
    const uint8_t* cursor = seed.data;
    const pqc_rng from_seed = {replay, (void*)&cursor};
    GIVES(PQC_OK, pqc_keygen(a, WHOLE(other_pk), WHOLE(other_sk), &from_seed));
    CHECK(same(pk, other_pk) && same(sk, other_sk));

    GIVES(PQC_OK, pqc_keygen(a, WHOLE(other_pk), WHOLE(other_sk), NULL));
    GIVES(PQC_ERROR_KEY_MISMATCH, pqc_check_key_pair(a, WHOLE(other_pk), WHOLE(sk)));
    GIVES(PQC_OK, pqc_derive_public_key(a, WHOLE(other_pk), WHOLE(sk)));
    GIVES(PQC_OK, pqc_check_key_pair(a, WHOLE(other_pk), WHOLE(sk)));
    GIVES(PQC_OK, pqc_check_secret_key(a, WHOLE(sk)));

    GIVES(PQC_ERROR_RNG_FAILURE, pqc_keygen(a, WHOLE(other_pk), WHOLE(other_sk), &failing));
    GIVES(PQC_ERROR_INVALID_KEY, pqc_check_secret_key(a, WHOLE(other_sk)));
    CHECK(was_zeroed(other_pk) && was_zeroed(other_sk));
    GIVES(PQC_ERROR_UNKNOWN_ALGORITHM, pqc_keygen(NULL, WHOLE(other_pk), WHOLE(other_sk), NULL));
    CHECK(was_zeroed(other_pk) && was_zeroed(other_sk));
    GIVES(PQC_ERROR_NULL_POINTER, pqc_keygen(a, NULL, pk.size, WHOLE(other_sk), NULL));
    CHECK(was_zeroed(other_sk));
    GIVES(PQC_ERROR_WRONG_LENGTH, pqc_keygen_from_seed(a, WHOLE(other_pk), WHOLE(other_sk), seed.data, seed.size - 1));
    CHECK(was_zeroed(other_pk) && was_zeroed(other_sk));
    free(seed.data), free(other_pk.data), free(other_sk.data);
}

static void check_exchange(const pqc_algorithm* a, buffer pk, buffer sk) {
    const buffer ct = soiled(pqc_ciphertext_bytes(a)), sent = soiled(pqc_shared_secret_bytes(a)),
                 received = soiled(sent.size);
    GIVES(PQC_OK, pqc_encaps(a, WHOLE(ct), WHOLE(sent), WHOLE(pk), NULL));
    GIVES(PQC_OK, pqc_decaps(a, WHOLE(received), WHOLE(sk), WHOLE(ct)));
    CHECK(same(sent, received));
    ct.data[0] ^= 1;
    GIVES(PQC_OK, pqc_decaps(a, WHOLE(received), WHOLE(sk), WHOLE(ct)));
    CHECK(!same(sent, received));
    GIVES(PQC_ERROR_WRONG_LENGTH, pqc_decaps(a, WHOLE(received), WHOLE(sk), ct.data, ct.size - 1));
    CHECK(was_zeroed(received));
    GIVES(PQC_ERROR_RNG_FAILURE, pqc_encaps(a, WHOLE(ct), WHOLE(sent), WHOLE(pk), &failing));
    GIVES(PQC_ERROR_WRONG_KIND, pqc_sign(a, WHOLE(ct), WHOLE(sk), TEXT("pay"), NULL));
    free(ct.data), free(sent.data), free(received.data);
}

static void check_signatures(const pqc_algorithm* a, buffer pk, buffer sk) {
    const buffer signature = soiled(pqc_signature_bytes(a)), too_long = soiled(256);
    GIVES(PQC_OK, pqc_sign(a, WHOLE(signature), WHOLE(sk), NULL, 0, NULL));
    GIVES(PQC_OK, pqc_verify(a, WHOLE(pk), TEXT(""), WHOLE(signature)));
    GIVES(PQC_ERROR_INVALID_SIGNATURE, pqc_verify_in_context(a, WHOLE(pk), TEXT(""), WHOLE(signature), NULL, 0));
    GIVES(PQC_ERROR_NULL_POINTER, pqc_verify(a, WHOLE(pk), NULL, 1, WHOLE(signature)));
    GIVES(PQC_OK, pqc_sign_in_context(a, WHOLE(signature), WHOLE(sk), TEXT("pay"), TEXT("boot"), NULL));
    GIVES(PQC_OK, pqc_verify(a, WHOLE(pk), TEXT("\0\4bootpay"), WHOLE(signature)));
    GIVES(PQC_OK, pqc_verify_in_context(a, WHOLE(pk), TEXT("pay"), WHOLE(signature), TEXT("boot")));
    GIVES(PQC_ERROR_CONTEXT_TOO_LONG,
          pqc_sign_in_context(a, WHOLE(signature), WHOLE(sk), TEXT("pay"), WHOLE(too_long), NULL));
    CHECK(was_zeroed(signature));
    GIVES(PQC_ERROR_WRONG_KIND, pqc_decaps(a, WHOLE(too_long), WHOLE(sk), WHOLE(signature)));
    free(signature.data), free(too_long.data);
}

static void check_pieces(const pqc_algorithm* a, buffer pk, buffer sk) {
    const buffer signature = soiled(pqc_signature_bytes(a)), fleeting = soiled(sk.size);
    pqc_signer* signer = pqc_signer_new();
    pqc_verifier* verifier = pqc_verifier_new();
    GIVES(PQC_ERROR_NOT_STARTED, pqc_verify_finish(verifier));

    memcpy(fleeting.data, sk.data, sk.size);
    GIVES(PQC_OK, pqc_sign_start_in_context(a, signer, WHOLE(fleeting), TEXT("boot"), NULL));
    pqc_wipe(WHOLE(fleeting));
    pqc_sign_update(signer, TEXT("p"));
    pqc_sign_update(signer, NULL, 0);
    pqc_sign_update(signer, TEXT("ay"));
    GIVES(PQC_OK, pqc_sign_finish(signer, WHOLE(signature)));

    GIVES(PQC_OK, pqc_verify_start_in_context(a, verifier, WHOLE(pk), WHOLE(signature), TEXT("boot")));
    pqc_verify_update(verifier, TEXT("pay"));
    GIVES(PQC_OK, pqc_verify_finish(verifier));
    GIVES(PQC_OK, pqc_verify_start(a, verifier, WHOLE(pk), WHOLE(signature)));
    pqc_verify_update(verifier, TEXT("\0\4bootpay"));
    GIVES(PQC_ERROR_NOT_STARTED, pqc_sign_finish(signer, WHOLE(signature)));
    CHECK(was_zeroed(signature));
    GIVES(PQC_OK, pqc_verify_finish(verifier));

    /* A lost piece must not pass for a shorter message. */
    GIVES(PQC_OK, pqc_sign_start(a, signer, WHOLE(sk), NULL));
    pqc_sign_update(signer, NULL, 1);
    GIVES(PQC_ERROR_NULL_POINTER, pqc_sign_finish(signer, WHOLE(signature)));
    GIVES(PQC_OK, pqc_sign_start(a, signer, WHOLE(sk), NULL));
    GIVES(PQC_ERROR_RNG_FAILURE, pqc_sign_start(a, signer, WHOLE(sk), &failing));
    GIVES(PQC_ERROR_RNG_FAILURE, pqc_sign_finish(signer, WHOLE(signature)));
    GIVES(PQC_ERROR_WRONG_LENGTH, pqc_verify_start(a, verifier, WHOLE(pk), signature.data, signature.size - 1));
    GIVES(PQC_ERROR_WRONG_LENGTH, pqc_verify_finish(verifier));
    GIVES(PQC_ERROR_NULL_POINTER, pqc_sign_start(a, NULL, WHOLE(sk), NULL));
    GIVES(PQC_ERROR_NULL_POINTER, pqc_verify_finish(NULL));

    GIVES(PQC_OK, pqc_sign_start(a, signer, WHOLE(sk), NULL)); /* and abandoned */
    pqc_signer_free(signer), pqc_verifier_free(verifier);
    pqc_signer_free(NULL), pqc_verifier_free(NULL);
    free(signature.data), free(fleeting.data);
}

static void check_algorithm(const pqc_algorithm* a) {
    const char* name = pqc_algorithm_name(a);
    CHECK(pqc_algorithm_named(name) == a);
    CHECK(pqc_algorithm_is_hybrid(a) == (strncmp(name, "x25519-", 7) == 0));
    CHECK(pqc_algorithm_is_kem(a) == (strstr(name, "hqc") != NULL));
    CHECK((pqc_algorithm_standing(a) == PQC_STANDING_SELECTED) == (strstr(name, "v5.1") != NULL));
    CHECK((pqc_algorithm_standing(a) == PQC_STANDING_ATTACKED) == (strstr(name, "-r1-") != NULL));
    CHECK((pqc_algorithm_standing(a) == PQC_STANDING_DROPPED) == (strstr(name, "perk") != NULL));
    const buffer pk = soiled(pqc_public_key_bytes(a)), sk = soiled(pqc_secret_key_bytes(a));
    check_keys(a, pk, sk);
    if (pqc_algorithm_is_signature(a)) {
        check_signatures(a, pk, sk);
        check_pieces(a, pk, sk);
    } else {
        check_exchange(a, pk, sk);
    }
    free(pk.data), free(sk.data);
}

static void* check_first(void* unused) {
    check_algorithm(pqc_algorithm_at(0));
    return unused;
}

int main(void) {
    /* The library's first use is a race. */
    pthread_t threads[8];
    for (size_t i = 0; i < 8; ++i) CHECK(pthread_create(&threads[i], NULL, check_first, NULL) == 0);
    for (size_t i = 0; i < 8; ++i) CHECK(pthread_join(threads[i], NULL) == 0);
    for (size_t i = 1; pqc_algorithm_at(i); ++i) check_algorithm(pqc_algorithm_at(i));

    CHECK(!pqc_algorithm_named("hqc-1") && !pqc_algorithm_named("") && !pqc_algorithm_named(NULL));
    CHECK(!pqc_algorithm_name(NULL) && !pqc_algorithm_standing(NULL) && !pqc_algorithm_is_signature(NULL));
    CHECK(pqc_public_key_bytes(NULL) == 0);
    GIVES(PQC_ERROR_NULL_POINTER, pqc_random(NULL, 1));
    for (pqc_status status = -300; status <= 300; ++status) {
        const int named = strcmp(pqc_status_name(status), "unknown status") != 0;
        CHECK(named == (strcmp(pqc_status_message(status), "unknown error") != 0));
    }
    return 0;
}
