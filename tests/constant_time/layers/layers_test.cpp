// Under valgrind, no branch or address in libpqc or the provider depends on a secret key or a shared secret.
#include <pqc/pqc.h>

#include "marks.hpp"
#include "provider/operations.hpp"

namespace pqc::test {
namespace {

int secret_coins(void* /*state*/, std::uint8_t* out, std::size_t size) {
    const pqc_status status = pqc_random(out, size);
    mark_secret(out, size);
    return status;
}

const pqc_rng rng = {secret_coins, nullptr};

class Layers : public testing::Test {
protected:
    // From here on both keys exist, and all of the secret one is marked.
    void generate(const char* name) {
        algorithm = pqc_algorithm_named(name);
        pk.resize(pqc_public_key_bytes(algorithm));
        sk.resize(pqc_secret_key_bytes(algorithm));
        ASSERT_EQ(pqc_keygen(algorithm, pk.data(), pk.size(), sk.data(), sk.size(), &rng), PQC_OK);
        mark_secret(sk.data(), sk.size());
    }

    void expect_silence_about(const Data& secret) const {
        EXPECT_EQ(reports(), before);
        EXPECT_TRUE(leak_is_caught(&secret.back()));
    }

    // Through an import, an export, and PKCS#8.
    [[nodiscard]] KeyPointer in_provider(const Library& library) const {
        const char* type = pqc_algorithm_name(algorithm);
        return decode(library, encode(secret_key_from(library, type, sk), EVP_PKEY_KEYPAIR, "PrivateKeyInfo").value(),
                      type);
    }

    const unsigned before = reports();
    const pqc_algorithm* algorithm = nullptr;
    Data pk, sk;
};

TEST_F(Layers, Exchange) {
    generate("hqc-1-v5.1");
    Data ct(pqc_ciphertext_bytes(algorithm)), secret(32);
    ASSERT_EQ(pqc_check_key_pair(algorithm, pk.data(), pk.size(), sk.data(), sk.size()), PQC_OK);
    ASSERT_EQ(pqc_encaps(algorithm, ct.data(), ct.size(), secret.data(), secret.size(), pk.data(), pk.size(), &rng),
              PQC_OK);
    ASSERT_EQ(pqc_decaps(algorithm, secret.data(), secret.size(), sk.data(), sk.size(), ct.data(), ct.size()), PQC_OK);

    const Library library({module_path});
    ASSERT_TRUE(decapsulate(library, in_provider(library), ct));
    sk.insert(sk.begin(), 32, 7);  // X25519's half is OpenSSL's to keep
    const KeyPointer hybrid = secret_key_from(library, "X25519HQC1v51", sk);
    expect_silence_about(decapsulate(library, hybrid, encapsulate(library, hybrid).value().ciphertext).value());
}

TEST_F(Layers, Signatures) {
    generate("snova-i-k");
    Data signature(pqc_signature_bytes(algorithm));
    const auto signer = held(pqc_signer_new(), pqc_signer_free);
    ASSERT_EQ(pqc_sign(algorithm, signature.data(), signature.size(), sk.data(), sk.size(), pk.data(), 3, &rng),
              PQC_OK);
    ASSERT_EQ(pqc_sign_start(algorithm, signer.get(), sk.data(), sk.size(), &rng), PQC_OK);
    ASSERT_EQ(pqc_sign_finish(signer.get(), signature.data(), signature.size()), PQC_OK);

    const Library library({module_path});
    const KeyPointer key = in_provider(library);
    EXPECT_TRUE(verifies(library, key, pk, sign(library, key, pk)));
    Data exported = part_of(key, "priv");
    exported.resize(48);  // the private seed ends here
    expect_silence_about(exported);
}

}  // namespace
}  // namespace pqc::test
