#include "bench/suite/implementation.hpp"

#include <algorithm>
#include <stdexcept>

#include "support/seeded_rng.hpp"

namespace pqc::bench {
namespace {

class Ours final : public Implementation {
public:
    explicit Ours(const test::Algorithm& algorithm)
        : Implementation(std::string(algorithm.name) + " under " + std::string(algorithm.policy), algorithm.kind),
          algorithm_(algorithm),
          public_key_(algorithm.public_key_bytes),
          secret_key_(algorithm.secret_key_bytes),
          packet_(algorithm.ciphertext_bytes + algorithm.signature_bytes),
          sent_(algorithm.shared_secret_bytes),
          received_(algorithm.shared_secret_bytes) {}

private:
    bool attempt(Step step) override {
        const test::Algorithm& a = algorithm_;
        const bool kem = kind() == test::Kind::Kem;
        const auto pk = public_key_.bytes();
        const auto sk = secret_key_.bytes();
        const auto packet = packet_.bytes();
        Status status;
        switch (step) {
            case Step::Keygen:
                status = a.keygen(pk, sk, rng_);
                break;
            case Step::Send:
                status = kem ? a.encaps(packet, sent_.bytes(), pk, rng_) : a.sign(packet, sk, message_, rng_);
                break;
            case Step::Receive:
                status = kem ? a.decaps(received_.bytes(), sk, packet) : a.verify(pk, message_, packet);
                break;
            case Step::PreparePublic:
                status = a.prepare_public(prepared_public_, pk);
                break;
            case Step::PrepareSecret:
                status = a.prepare_secret(prepared_secret_, sk);
                break;
            case Step::SendPrepared:
                status = kem ? a.encaps_prepared(packet, sent_.bytes(), prepared_public_, rng_)
                             : a.sign_prepared(packet, prepared_secret_, message_, rng_);
                break;
            case Step::ReceivePrepared:
                status = kem ? a.decaps_prepared(received_.bytes(), prepared_secret_, packet)
                             : a.verify_prepared(prepared_public_, message_, packet);
                break;
        }
        const bool received = step == Step::Receive || step == Step::ReceivePrepared;
        return status && (!received || std::ranges::equal(sent_.bytes(), received_.bytes()));
    }

    const test::Algorithm& algorithm_;
    test::SeededRng rng_;
    std::array<std::uint8_t, message_bytes> message_{};
    Buffer public_key_, secret_key_, packet_, sent_, received_;
    test::PreparedKey prepared_public_, prepared_secret_;
};

}  // namespace

std::string_view step_name(Step step, test::Kind kind) {
    const bool kem = kind == test::Kind::Kem;
    switch (step) {
        case Step::Keygen:
            break;
        case Step::Send:
            return kem ? "encaps" : "sign";
        case Step::Receive:
            return kem ? "decaps" : "verify";
        case Step::PreparePublic:
            return "prepare-public";
        case Step::PrepareSecret:
            return "prepare-secret";
        case Step::SendPrepared:
            return kem ? "encaps-prepared" : "sign-prepared";
        case Step::ReceivePrepared:
            return kem ? "decaps-prepared" : "verify-prepared";
    }
    return "keygen";
}

void Implementation::run(Step step) {
    if (!attempt(step)) throw std::runtime_error(name_ + " failed in " + std::string(step_name(step, kind_)));
}

void Implementation::renew(Step step) {
    const bool kem = kind_ == test::Kind::Kem;
    if (step != Step::Keygen) run(Step::Keygen);
    if (step == Step::Receive || step == Step::ReceivePrepared) run(Step::Send);
    if (step == Step::SendPrepared) run(kem ? Step::PreparePublic : Step::PrepareSecret);
    if (step == Step::ReceivePrepared) run(kem ? Step::PrepareSecret : Step::PreparePublic);
}

std::unique_ptr<Implementation> make_implementation(const test::Algorithm& algorithm) {
    return std::make_unique<Ours>(algorithm);
}

}  // namespace pqc::bench
