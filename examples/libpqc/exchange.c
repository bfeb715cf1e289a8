/* A hybrid key exchange through libpqc. */
#include <pqc/pqc.h>

#include <stdio.h>
#include <string.h>

int main(void) {
    const pqc_algorithm* kem = pqc_algorithm_named("x25519-hqc-1-v5.1");
    uint8_t public_key[PQC_X25519_HQC_1_V5_1_PUBLIC_KEY_BYTES], secret_key[PQC_X25519_HQC_1_V5_1_SECRET_KEY_BYTES];
    uint8_t ciphertext[PQC_X25519_HQC_1_V5_1_CIPHERTEXT_BYTES], sent[32], received[32];

    pqc_status status = pqc_keygen(kem, public_key, sizeof public_key, secret_key, sizeof secret_key, NULL);
    if (status == PQC_OK)
        status = pqc_encaps(kem, ciphertext, sizeof ciphertext, sent, sizeof sent, public_key, sizeof public_key, NULL);
    if (status == PQC_OK)
        status =
            pqc_decaps(kem, received, sizeof received, secret_key, sizeof secret_key, ciphertext, sizeof ciphertext);
    const int agreed = status == PQC_OK && memcmp(sent, received, sizeof sent) == 0;
    printf("libpqc %s: %s\n", pqc_version(), agreed ? "the secrets agree" : pqc_status_message(status));

    pqc_wipe(secret_key, sizeof secret_key);
    pqc_wipe(sent, sizeof sent);
    pqc_wipe(received, sizeof received);
    return agreed ? 0 : 1;
}
