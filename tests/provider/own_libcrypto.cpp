// Linked with a static libcrypto, this program must be refused by the provider, and be told why.
#include <openssl/err.h>
#include <openssl/provider.h>

int main() {
    if (OSSL_PROVIDER_load(nullptr, PQC_PROVIDER_PATH) != nullptr) return 1;
    ERR_print_errors_fp(stdout);
    return 0;
}
