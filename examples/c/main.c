/* A key exchange whose ciphertext is signed, through the NIST functions that exports.cpp makes. */
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#include <pqc/nist.h>

PQC_DECLARE_NIST_KEM(hqc_);
PQC_DECLARE_NIST_SIGNATURE(snova_);

/* The library asks for far less than the 256 bytes that getentropy gives at once. */
int randombytes(uint8_t* out, size_t size) { return getentropy(out, size); }

int main(void) {
    uint8_t pk[hqc_crypto_kem_publickeybytes()], sk[hqc_crypto_kem_secretkeybytes()];
    uint8_t ct[hqc_crypto_kem_ciphertextbytes()], sent[hqc_crypto_kem_bytes()], received[hqc_crypto_kem_bytes()];
    uint8_t checking_key[snova_crypto_sign_publickeybytes()], signing_key[snova_crypto_sign_secretkeybytes()];
    uint8_t signature[snova_crypto_sign_bytes()];
    size_t signature_size = 0;

    if (hqc_crypto_kem_keypair(pk, sk) != 0 || snova_crypto_sign_keypair(checking_key, signing_key) != 0) return 1;
    if (hqc_crypto_kem_enc(ct, sent, pk) != 0) return 1;
    if (snova_crypto_sign_signature(signature, &signature_size, ct, sizeof ct, signing_key) != 0) return 1;

    if (snova_crypto_sign_verify(signature, signature_size, ct, sizeof ct, checking_key) != 0) return 1;
    if (hqc_crypto_kem_dec(received, ct, sk) != 0 || memcmp(sent, received, sizeof sent) != 0) return 1;
    puts("exchanged and signed from C");
    return 0;
}
