// The provider's keys and operations agree with the library's, and bad ones give errors.
#include <openssl/async.h>

#include <array>

#include <pqc/runtime.hpp>

#include "provider/operations.hpp"
#include "support/seeded_rng.hpp"

namespace pqc::test {
namespace {

const Data message = {'p', 'a', 'y'};

class Keys : public testing::Test {
protected:
    void SetUp() override { ERR_clear_error(); }

    const Library library{{module_path}};
    const KeyPointer hqc = library.generate("hqc-1-v5.1");
    const KeyPointer snova = library.generate("snova-i-k");
};

TEST_F(Keys, ExchangeWithTheLibrary) {
    const AnyAlgorithm& kem = any_algorithm<hqc_1_v5_1>();
    const auto sent = encapsulate(library, public_key_from(library, "hqc-1-v5.1", part_of(hqc, "pub"))).value();
    Data secret(32), ciphertext(kem.ciphertext_bytes());
    ASSERT_TRUE(kem.decaps(secret, part_of(hqc, "priv"), sent.ciphertext));
    EXPECT_EQ(secret, sent.secret);
    ASSERT_TRUE(kem.encaps(ciphertext, secret, part_of(hqc, "pub")));
    EXPECT_EQ(decapsulate(library, hqc, ciphertext), secret);
}

TEST_F(Keys, AGroupPutsItsCurveFirst) {
    const KeyPointer key = library.generate("X25519HQC1v51");
    const Data secret_key = part_of(key, "priv");
    const auto sent = encapsulate(library, key).value();
    ASSERT_EQ(sent.secret.size(), 64U);

    const auto curve =
        operation_on(library, secret_key_from(library, "X25519", {secret_key.begin(), secret_key.begin() + 32}));
    const KeyPointer peer = public_key_from(library, "X25519", {sent.ciphertext.begin(), sent.ciphertext.begin() + 32});
    Data secret(64);
    std::size_t size = 32;
    must(EVP_PKEY_derive_init(curve.get()) == 1 && EVP_PKEY_derive_set_peer(curve.get(), peer.get()) == 1 &&
         EVP_PKEY_derive(curve.get(), secret.data(), &size) == 1);
    ASSERT_TRUE(any_algorithm<hqc_1_v5_1>().decaps(std::span(secret).subspan(32), std::span(secret_key).subspan(32),
                                                   std::span(sent.ciphertext).subspan(32)));
    EXPECT_EQ(secret, sent.secret);
    EXPECT_EQ(decapsulate(library, secret_key_from(library, "X25519HQC1v51", secret_key), sent.ciphertext), secret);
}

TEST_F(Keys, SignWithTheLibrary) {
    const AnyAlgorithm& scheme = any_algorithm<snova_i_k>();
    std::string purpose = "boot";
    const std::array in_context = {OSSL_PARAM_construct_octet_string("context-string", purpose.data(), 4),
                                   OSSL_PARAM_construct_end()};
    EXPECT_TRUE(scheme.verify(part_of(snova, "pub"), message, sign(library, snova, message)));
    EXPECT_TRUE(scheme.verify(part_of(snova, "pub"), {}, sign(library, snova, {})));
    EXPECT_TRUE(scheme.verify(part_of(snova, "pub"), message, sign(library, snova, message, in_context.data()),
                              Context("boot")));

    Data signature(scheme.signature_bytes());
    ASSERT_TRUE(scheme.sign(signature, part_of(snova, "priv"), message, Context("boot")));
    EXPECT_TRUE(verifies(library, snova, message, signature, in_context.data()));
    EXPECT_FALSE(verifies(library, snova, message, signature));
    EXPECT_FALSE(verifies(library, snova, {}, signature, in_context.data()));
    signature.push_back(0);
    EXPECT_FALSE(verifies(library, snova, message, signature, in_context.data()));
    EXPECT_TRUE(queued("has 528 bytes, not 529"));
}

TEST_F(Keys, PiecesAndCopiesNeverMixTwoMessages) {
    const auto signer = begin(library, snova, true);
    const auto copy = held(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    must(EVP_MD_CTX_copy_ex(copy.get(), signer.get()) == 1 && EVP_DigestSignUpdate(copy.get(), "other", 5) == 1);
    must(EVP_DigestSignUpdate(signer.get(), "p", 1) == 1 && EVP_DigestSignUpdate(signer.get(), "ay", 2) == 1);

    must(EVP_MD_CTX_copy_ex(copy.get(), signer.get()) == 1);
    EXPECT_NE(EVP_DigestSignUpdate(copy.get(), "!", 1), 1);
    EXPECT_TRUE(queued("while it has a copy"));

    Data signature(528), second(528);
    std::size_t size = signature.size();
    must(EVP_DigestSignFinal(signer.get(), signature.data(), &size) == 1);
    EXPECT_NE(EVP_DigestSignFinal(copy.get(), second.data(), &size), 1);
    EXPECT_TRUE(queued("was finished"));

    const auto verifier = begin(library, snova, false);
    must(EVP_DigestVerifyUpdate(verifier.get(), "pa", 2) == 1 && EVP_DigestVerifyUpdate(verifier.get(), "y", 1) == 1);
    EXPECT_EQ(EVP_DigestVerifyFinal(verifier.get(), signature.data(), signature.size()), 1);
}

TEST_F(Keys, WrongLengthsAndBlankKeysAreRefused) {
    const Data public_key = part_of(hqc, "pub");
    const auto sent = encapsulate(library, hqc).value();
    for (const std::size_t size :
         {1UL, public_key.size() - 1, public_key.size() + 1, sent.ciphertext.size() - 1, 100'000UL}) {
        EXPECT_FALSE(public_key_from(library, "hqc-1-v5.1", Data(size, 1)));
        EXPECT_FALSE(secret_key_from(library, "hqc-1-v5.1", Data(size, 1)));
        EXPECT_FALSE(decapsulate(library, hqc, Data(size, 1)));
        EXPECT_TRUE(queued("a ciphertext of hqc-1-v5.1 has 4433 bytes"));
    }
    EXPECT_FALSE(decapsulate(library, public_key_from(library, "hqc-1-v5.1", public_key), sent.ciphertext));
    EXPECT_TRUE(queued("needs a secret key"));
    EXPECT_FALSE(secret_key_from(library, "hqc-1-v5.1", Data(32)));

    for (const auto& [type, key] : {std::pair{"hqc-1-v5.1", hqc}, {"snova-i-k", snova}}) {
        const Data sound = part_of(key, "pub");
        EXPECT_EQ(EVP_PKEY_public_check(operation_on(library, public_key_from(library, type, sound)).get()), 1);
        EXPECT_NE(
            EVP_PKEY_public_check(operation_on(library, public_key_from(library, type, Data(sound.size()))).get()), 1);
        EXPECT_TRUE(queued("malformed or blank"));
    }
}

TEST_F(Keys, ASmallOutputIsNotOverrun) {
    const auto operation = operation_on(library, hqc);
    Data ciphertext(4432), secret(32);
    std::size_t sent = ciphertext.size(), kept = secret.size();
    must(EVP_PKEY_encapsulate_init(operation.get(), nullptr) == 1);
    EXPECT_NE(EVP_PKEY_encapsulate(operation.get(), ciphertext.data(), &sent, secret.data(), &kept), 1);
    EXPECT_TRUE(queued("4433 bytes are needed"));
    EXPECT_NE(EVP_DigestSign(begin(library, snova, true).get(), secret.data(), &kept, message.data(), 3), 1);
    EXPECT_TRUE(queued("528 bytes are needed"));
}

TEST_F(Keys, AnAsyncJobGetsAnErrorAndNoOverflow) {
    if (PQC_TEST_SANITIZED) GTEST_SKIP() << "AddressSanitizer cannot follow an exception on a job's stack";
    if (ASYNC_is_capable() == 0) GTEST_SKIP() << "this OpenSSL has no ASYNC jobs";
    const auto wait = held(ASYNC_WAIT_CTX_new(), ASYNC_WAIT_CTX_free);
    const auto operation = held(EVP_PKEY_CTX_new_from_name(library.get(), "hqc-1-v5.1", nullptr), EVP_PKEY_CTX_free);
    must(EVP_PKEY_keygen_init(operation.get()) == 1);
    void* argument = operation.get();
    const auto job_body = [](void* given) {
        EVP_PKEY* key = nullptr;
        return EVP_PKEY_keygen(*static_cast<EVP_PKEY_CTX**>(given), &key);
    };
    ASYNC_JOB* job = nullptr;
    int result = 1;
    ASSERT_EQ(ASYNC_start_job(&job, wait.get(), &result, job_body, static_cast<void*>(&argument), sizeof argument),
              ASYNC_FINISH);
    EXPECT_NE(result, 1);
    EXPECT_TRUE(queued("SSL_MODE_ASYNC"));
}

TEST_F(Keys, ACipherIsNeverIgnored) {
    for (const char* structure : {"PrivateKeyInfo", "EncryptedPrivateKeyInfo"}) {
        const Data der = encode(snova, EVP_PKEY_KEYPAIR, structure, "AES-256-CBC").value();
        EXPECT_FALSE(decode(library, der, nullptr, "wrong"));
        EXPECT_EQ(part_of(decode(library, der, nullptr, "open"), "priv"), part_of(snova, "priv"));
        EXPECT_FALSE(encode(snova, EVP_PKEY_KEYPAIR, structure, "no-such-cipher"));
    }
    EXPECT_FALSE(encode(snova, EVP_PKEY_KEYPAIR, "EncryptedPrivateKeyInfo"));
    EXPECT_EQ(encode(snova, EVP_PKEY_KEYPAIR, nullptr), encode(snova, EVP_PKEY_KEYPAIR, "PrivateKeyInfo").value());
}

TEST_F(Keys, AMalformedKeyLeavesItsCauseInTheQueue) {
    Data secret = encode(snova, EVP_PKEY_KEYPAIR, "PrivateKeyInfo").value();
    secret.back() ^= 1;
    EXPECT_FALSE(decode(library, secret, nullptr));
    EXPECT_TRUE(queued("does not belong to the secret key"));

    Data open = encode(snova, EVP_PKEY_PUBLIC_KEY, "SubjectPublicKeyInfo").value();
    open[open.size() - 377] = 1;
    EXPECT_FALSE(decode(library, open, nullptr));
    EXPECT_TRUE(queued("no unused bits"));
}

// Half of the changes fall among the first bytes, where the structure is.
Data damaged(Data der, SeededRng& rng) {
    const std::size_t at = rng.below(rng.below(2) == 0 ? der.size() : std::min<std::size_t>(der.size(), 48));
    if (rng.below(4) == 0)
        return {der.begin(), der.begin() + static_cast<std::ptrdiff_t>(at) + 1 - (at + 1 == der.size() ? 1 : 0)};
    der[at] ^= static_cast<std::uint8_t>(1 + rng.below(255));
    return der;
}

TEST_F(Keys, ADamagedKeyIsRefusedOrIsAnotherKey) {
    SeededRng rng;
    for (const auto& [type, key] : {std::pair{"hqc-1-v5.1", hqc}, {"snova-i-k", snova}}) {
        const Data open = encode(key, EVP_PKEY_PUBLIC_KEY, "SubjectPublicKeyInfo").value();
        const Data secret = encode(key, EVP_PKEY_KEYPAIR, "PrivateKeyInfo").value();
        ASSERT_EQ(EVP_PKEY_eq(decode(library, open, type).get(), key.get()), 1);
        for (int round = 0; round < 200; ++round) {
            const Data changed = damaged(open, rng);
            if (const KeyPointer other = decode(library, changed, type)) {
                EXPECT_NE(EVP_PKEY_eq(other.get(), key.get()), 1);
            }
            // What is read must be a working pair. OpenSSL itself lets some of the framing vary.
            if (const KeyPointer other = decode(library, damaged(secret, rng), type)) {
                EXPECT_EQ(part_of(secret_key_from(library, type, part_of(other, "priv")), "pub"),
                          part_of(other, "pub"));
            }
            ERR_clear_error();
        }
    }
}

TEST_F(Keys, ADamagedCertificateDoesNotVerify) {
    const auto certificate = library.self_signed(snova);
    Data der(static_cast<std::size_t>(i2d_X509(certificate.get(), nullptr)));
    unsigned char* end = der.data();
    i2d_X509(certificate.get(), &end);
    const auto verdict = [&](const Data& bytes) {
        X509* read = X509_new_ex(library.get(), nullptr);
        const unsigned char* start = bytes.data();
        const bool parsed = d2i_X509(&read, &start, static_cast<long>(bytes.size())) != nullptr;
        const bool valid =
            parsed && X509_get0_pubkey(read) != nullptr && X509_verify(read, X509_get0_pubkey(read)) == 1;
        X509_free(read);
        ERR_clear_error();
        return valid;
    };
    ASSERT_TRUE(verdict(der));
    SeededRng rng;
    for (int round = 0; round < 300; ++round) EXPECT_FALSE(verdict(damaged(der, rng))) << "in round " << round;
}

}  // namespace
}  // namespace pqc::test
