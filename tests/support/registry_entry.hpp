// Makes the registry's entries.
#pragma once

#include <pqc/core/config.hpp>
#include <pqc/interface/on_spans.hpp>

#include <memory>
#include <new>

#include "support/registry_table.hpp"

namespace pqc::test {

/// Keeps a `Prepared` in the registry's holder.
template <class S, class Packed, class Prepared>
struct Held {
    using Key = const Prepared&;

    static Prepared* find(const PreparedKey& holder) {
        return holder.object.get_deleter() == &destroy ? static_cast<Prepared*>(holder.object.get()) : nullptr;
    }

    static Status prepare(PreparedKey& holder, Bytes key) {
        const auto view = Packed::view(key);
        if (!view) return view.status();
        if (find(holder) == nullptr) holder.object = {new Prepared, &destroy};
        return S::prepare(*find(holder), *view);
    }

private:
    static void destroy(void* prepared) { delete static_cast<Prepared*>(prepared); }
};

/// The forms of call that `OnSpans` lacks.
template <class S>
struct FurtherForms {
    using Spans = detail::OnSpans<S>;
    using Public = Held<S, typename S::PublicKey, typename S::PreparedPublicKey>;
    using Secret = Held<S, typename S::SecretKey, typename S::PreparedSecretKey>;

    static Status encaps(MutableBytes ct, MutableBytes ss, const PreparedKey& pk, RngRef rng) {
        const auto* key = Public::find(pk);
        return key ? Spans::template encaps<typename Public::Key>(ct, ss, *key, rng) : Error::NotPrepared;
    }

    static Status decaps(MutableBytes ss, const PreparedKey& sk, Bytes ct) {
        const auto* key = Secret::find(sk);
        return key ? Spans::template decaps<typename Secret::Key>(ss, *key, ct) : Error::NotPrepared;
    }

    static Status sign(MutableBytes signature, const PreparedKey& sk, Bytes message, RngRef rng) {
        const auto* key = Secret::find(sk);
        return key ? Spans::template sign<typename Secret::Key>(signature, *key, message, rng) : Error::NotPrepared;
    }

    static Status verify(const PreparedKey& pk, Bytes message, Bytes signature) {
        const auto* key = Public::find(pk);
        return key ? Spans::template verify<typename Public::Key>(*key, message, signature) : Error::NotPrepared;
    }

    static Status sign_pieces(MutableBytes signature, Bytes sk, Pieces message, RngRef rng) {
        typename Spans::Signer signer;
        if (signer.start(sk, rng)) {
            for (const Bytes piece : message) signer.update(piece);
        }
        return signer.finish(signature);
    }

    static Status verify_pieces(Bytes pk, Pieces message, Bytes signature) {
        typename Spans::Verifier verifier;
        if (verifier.start(pk, signature)) {
            for (const Bytes piece : message) verifier.update(piece);
        }
        return verifier.finish();
    }
};

template <class Alias, class Policy>
constexpr Algorithm make_entry() {
    using S = typename Alias::template with<Policy>;
    using Spans = detail::OnSpans<S>;
    using Further = FurtherForms<S>;
    Algorithm entry;
    entry.name = S::name;
    entry.policy = Policy::name;
    entry.standing = S::standing;
    entry.available = &Policy::available;
    entry.public_key_bytes = S::PublicKey::size;
    entry.secret_key_bytes = S::SecretKey::size;
    entry.workspace_bytes = sizeof(typename S::Workspace);
    entry.check_workspace_bytes = sizeof(typename S::CheckWorkspace);
    entry.prepared_public_key_bytes = sizeof(typename S::PreparedPublicKey);
    entry.prepared_secret_key_bytes = sizeof(typename S::PreparedSecretKey);
    entry.call.keygen = &Spans::keygen;
    if constexpr (detail::hosted) {
        entry.call.check = &Spans::check_pair;
        entry.prepare_public = &Further::Public::prepare;
        entry.prepare_secret = &Further::Secret::prepare;
    }

    if constexpr (requires { typename S::Ciphertext; }) {
        entry.kind = Kind::Kem;
        entry.ciphertext_bytes = S::Ciphertext::size;
        entry.shared_secret_bytes = S::SharedSecret::size;
        entry.call.encaps = &Spans::template encaps<Bytes>;
        entry.call.decaps = &Spans::template decaps<Bytes>;
        if constexpr (detail::hosted) {
            entry.encaps_prepared = &Further::encaps;
            entry.decaps_prepared = &Further::decaps;
        }
    } else {
        entry.kind = Kind::Signature;
        entry.signature_bytes = S::Signature::size;
        entry.call.sign = &Spans::template sign<Bytes>;
        entry.call.verify = &Spans::template verify<Bytes>;
        if constexpr (detail::hosted) {
            entry.sign_prepared = &Further::sign;
            entry.verify_prepared = &Further::verify;
            entry.sign_pieces = &Further::sign_pieces;
            entry.verify_pieces = &Further::verify_pieces;
        }
    }
    return entry;
}

template <class Alias, class... Policies>
constexpr Row make_row(PolicyPack<Policies...> /*policies*/) {
    return {make_entry<Alias, Policies>()...};
}

template <class... Aliases>
constexpr Table<sizeof...(Aliases)> make_table() {
    return {make_row<Aliases>(RegistryPolicies{})...};
}

}  // namespace pqc::test
