// The forms of call of a key exchange, and what each failure leaves behind.
#include <memory>
#include <type_traits>
#include <vector>

#include <pqc/hqc.hpp>

#include "fixtures.hpp"

namespace pqc::test {
namespace {

using Kem = hqc_1_v5_1::with<arch::Portable>;

static_assert(Kem::name == "hqc-1-v5.1" && Kem::standing == Standing::Selected);
static_assert(std::is_same_v<Kem::PublicKey, hqc_1_v5_1::PublicKey>);
static_assert(!std::is_convertible_v<hqc_1_oqs::PublicKey, Kem::PublicKey>, "same size, other bytes");

struct Exchange {
    Kem::KeyPair keys = seeded_keys<Kem>();
    Kem::Encapsulation expected = *Kem::encaps(keys.public_key, SeededRng(2));
    Kem::Ciphertext ciphertext;
    Kem::SharedSecret secret;

    Exchange() { dirty(ciphertext, secret); }

    template <class Public, class Secret, class... Work>
    void expect_same_bytes(const Public& public_key, const Secret& secret_key, Work&... work) {
        REQUIRE(Kem::encaps(ciphertext, secret, public_key, SeededRng(2), work...));
        CHECK(ciphertext == expected.ciphertext);
        CHECK(secret == expected.shared_secret);
        dirty(secret);
        REQUIRE(Kem::decaps(secret, secret_key, ciphertext, work...));
        CHECK(secret == expected.shared_secret);
    }
};

TEST_CASE("the system generator is the default, and gives fresh values") {
    const auto keys = Kem::keygen();
    REQUIRE(keys);
    const auto first = Kem::encaps(keys->public_key);
    const auto second = Kem::encaps(keys->public_key);
    REQUIRE((first && second));
    CHECK_FALSE(first->shared_secret == second->shared_secret);
    CHECK(*Kem::decaps(keys->secret_key, first->ciphertext) == first->shared_secret);
}

TEST_CASE_METHOD(Exchange, "a workspace gives the same bytes") {
    const auto work = std::make_unique<Kem::Workspace>();
    expect_same_bytes(keys.public_key, keys.secret_key, *work);
    const auto least = std::make_unique<Kem::WorkspaceOf<0>>();
    expect_same_bytes(keys.public_key, keys.secret_key, *least);

    REQUIRE(Kem::keygen(keys.public_key, keys.secret_key, *work));
    REQUIRE(Kem::encaps(ciphertext, secret, keys.public_key, *work));
    CHECK(*Kem::decaps(keys.secret_key, ciphertext) == secret);
}

TEST_CASE_METHOD(Exchange, "keys are used in place, at any alignment") {
    for (std::size_t offset = 1; offset < 8; ++offset) {
        std::vector<std::uint8_t> packet(offset);
        packet.insert(packet.end(), keys.secret_key.bytes().begin(), keys.secret_key.bytes().end());
        packet.insert(packet.end(), keys.public_key.bytes().begin(), keys.public_key.bytes().end());
        const auto secret_key = Kem::SecretKey::view(std::span(packet).subspan(offset, Kem::SecretKey::size));
        const auto public_key = Kem::PublicKey::view(std::span(packet).last(Kem::PublicKey::size));
        REQUIRE((public_key && secret_key));
        expect_same_bytes(*public_key, *secret_key);
    }
}

TEST_CASE_METHOD(Exchange, "a copy of a prepared key stands alone") {
    auto public_key = Kem::prepare(keys.public_key);
    auto secret_key = Kem::prepare(keys.secret_key);
    REQUIRE((public_key && secret_key));
    const auto public_copy = *public_key;
    const auto secret_copy = *secret_key;
    keys = seeded_keys<Kem>(7);
    REQUIRE(Kem::prepare(*public_key, keys.public_key));
    REQUIRE(Kem::prepare(*secret_key, keys.secret_key));
    expect_same_bytes(public_copy, secret_copy);
}

TEST_CASE_METHOD(Exchange, "a secret key is checked alone, or against its public key") {
    const auto work = std::make_unique<Kem::CheckWorkspace>();
    CHECK(Kem::check(keys.secret_key));
    CHECK(Kem::check(keys.secret_key, *work));
    CHECK(Kem::check(keys.public_key, keys.secret_key, *work));
    CHECK(Kem::check(seeded_keys<Kem>(2).public_key, keys.secret_key).error() == Error::KeyMismatch);
}

TEST_CASE_METHOD(Exchange, "a failing generator leaves zeros") {
    CHECK(Kem::encaps(ciphertext, secret, keys.public_key, FailingRng(GENERATE(0, 1))).error() == Error::RngFailure);
    CHECK(all_zero(ciphertext, secret));
    CHECK(Kem::keygen(keys.public_key, keys.secret_key, FailingRng(0)).error() == Error::RngFailure);
    CHECK(all_zero(keys.public_key, keys.secret_key));

    const auto none = Kem::keygen(FailingRng(0));
    CHECK_FALSE(none);
    CHECK(none.status().error() == Error::RngFailure);
}

TEST_CASE_METHOD(Exchange, "an all-zero public key is refused") {
    CHECK(Kem::encaps(ciphertext, secret, Kem::PublicKey()).error() == Error::InvalidKey);
    CHECK(all_zero(ciphertext, secret));

    auto prepared = Kem::prepare(keys.public_key);
    CHECK(Kem::prepare(*prepared, Kem::PublicKey()).error() == Error::InvalidKey);
    CHECK(Kem::encaps(ciphertext, secret, *prepared).error() == Error::NotPrepared);
}

TEST_CASE_METHOD(Exchange, "a key that was never prepared fails") {
    const auto empty = std::make_unique<Kem::PreparedSecretKey>();
    CHECK(Kem::decaps(secret, *empty, expected.ciphertext).error() == Error::NotPrepared);
    CHECK(all_zero(secret));
}

TEST_CASE_METHOD(Exchange, "a policy that cannot run here is an error") {
    CHECK(Kem::with<ForeignPolicy>::keygen(keys.public_key, keys.secret_key).error() == Error::UnsupportedProcessor);
    CHECK(all_zero(keys.public_key, keys.secret_key));
}

}  // namespace
}  // namespace pqc::test
