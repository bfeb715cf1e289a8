// Signs a message that arrives in pieces.
#pragma once

#include <type_traits>

#include <pqc/core/bytes.hpp>
#include <pqc/core/random.hpp>
#include <pqc/core/status.hpp>
#include <pqc/interface/calls.hpp>
#include <pqc/interface/coins.hpp>
#include <pqc/interface/memory.hpp>
#include <pqc/interface/message_stream.hpp>
#include <pqc/interface/operations.hpp>

namespace pqc::detail {

// One signature per `start`: it holds its coins, and two PERK signatures from the same coins reveal the key.
template <class Scheme, class Policy, class Work>
class Signer : public MessageStream<Scheme, Policy> {
    using SecretKey = TypedBytes<Scheme, Role::SecretKey, Scheme::secret_key_bytes>;
    using PreparedSecretKey = PreparedKey<Scheme, Policy, Role::SecretKey>;
    using Signature = TypedBytes<Scheme, Role::Signature, Scheme::signature_bytes>;
    using Output = Out<Scheme::signature_bytes>;

public:
    // The key is not copied: it must stay as it is until `finish`.
    template <class Key, Rng R = SystemRng>
        requires KeyForm<std::remove_cvref_t<Key>, SecretKey, PreparedSecretKey> && Borrowable<Key, SecretKey>
    Status start(Key&& secret_key, R&& rng = {}) {
        auto key = KeyAccess::handle(secret_key);
        sign_ = &Signer::sign<decltype(key)>;
        return this->open(coins_.draw(rng), key, [&]<class P>(P, auto& transcript) {
            EngineOf<Scheme, P>::begin_sign(transcript, coins_.bytes());
        });
    }

    Status finish(Signature& signature, Work work = {}) { return finish_into(signature.bytes(), work.bytes()); }

protected:
    Status finish_into(Output signature, MutableBytes work) {
        // What hashing the message spilled could survive in the padding of the frames to come.
        wipe_dead_frames<engine_frame_bytes / 4>();
        Status status = this->close();
        if (status) status = (this->*sign_)(signature, work);
        coins_.clear();
        return zero_on_failure(status, signature);
    }

    void abandon() {
        static_cast<void>(this->close());
        coins_.clear();
    }

private:
    template <class Handle>
    Status sign(Output signature, MutableBytes work) {
        return this->template with_key_and_transcript<Handle>([&]<class P>(P, const auto& key, auto& transcript) {
            return CallsOf<Scheme, P>::sign(work, signature, key, transcript, coins_.bytes());
        });
    }

    Coins<Scheme::sign_draws> coins_;
    // Chosen in `start`, so that only the key forms in use are compiled.
    Status (Signer::*sign_)(Output, MutableBytes) = nullptr;
};

}  // namespace pqc::detail
