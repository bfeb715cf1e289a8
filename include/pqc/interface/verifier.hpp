// Verifies a message that arrives in pieces.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include <pqc/core/bytes.hpp>
#include <pqc/core/status.hpp>
#include <pqc/core/typed_bytes.hpp>
#include <pqc/interface/calls.hpp>
#include <pqc/interface/message_stream.hpp>

namespace pqc::detail {

template <class Scheme, class Policy, class Work>
class Verifier : public MessageStream<Scheme, Policy> {
    using PublicKey = TypedBytes<Scheme, Role::PublicKey, Scheme::public_key_bytes>;
    using PreparedPublicKey = PreparedKey<Scheme, Policy, Role::PublicKey>;
    using Signature = TypedBytes<Scheme, Role::Signature, Scheme::signature_bytes>;

public:
    // Neither argument is copied: both must stay as they are until `finish`.
    template <class Key, std::convertible_to<typename Signature::View> Given>
        requires KeyForm<std::remove_cvref_t<Key>, PublicKey, PreparedPublicKey> && Borrowable<Key, PublicKey> &&
                 Borrowable<Given, Signature>
    Status start(Key&& public_key, Given&& signature) {
        auto key = KeyAccess::handle(public_key);
        verify_ = &Verifier::verify<decltype(key)>;
        signature_ = typename Signature::View(signature).bytes().data();
        return this->open({}, key, [&]<class P>(P, auto& transcript) {
            EngineOf<Scheme, P>::begin_verify(transcript, signature_bytes());
        });
    }

    // True only for a valid signature.
    Status finish(Work work = {}) { return finish_in(work.bytes()); }

protected:
    Status finish_in(MutableBytes work) {
        const Status status = this->close();
        return status ? (this->*verify_)(work) : status;
    }

private:
    template <class Handle>
    Status verify(MutableBytes work) {
        return this->template with_key_and_transcript<Handle>([&]<class P>(P, const auto& key, auto& transcript) {
            return CallsOf<Scheme, P>::verify(work, key, transcript, signature_bytes());
        });
    }

    [[nodiscard]] In<Signature::size> signature_bytes() const {
        return In<Signature::size>(signature_, Signature::size);
    }

    const std::uint8_t* signature_ = nullptr;
    Status (Verifier::*verify_)(MutableBytes) = nullptr;
};

}  // namespace pqc::detail
