// Makes the registry's entries, through the library's public interface alone.
#pragma once

#include <pqc/core/config.hpp>

#include <cstdint>
#include <cstring>
#include <memory>
#include <new>

#include "support/registry_table.hpp"

namespace pqc::test {

/// The typed value that an operation writes to: made inside the caller's bytes if they can hold it, and otherwise on
/// the heap and copied back.
template <class T>
class Output {
public:
    explicit Output(MutableBytes bytes) : bytes_(bytes) {
        if (bytes.size() >= sizeof(T) && reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(T) == 0) {
            value_ = new (bytes.data()) T;
        } else if constexpr (detail::hosted) {
            if (bytes.size() < T::size) return;
            value_ = new T;
            std::memcpy(value_->bytes().data(), bytes.data(), T::size);
        }
    }
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output() {
        if constexpr (detail::hosted) {
            if (value_ == nullptr || static_cast<void*>(value_) == bytes_.data()) return;
            std::memcpy(bytes_.data(), value_->bytes().data(), T::size);
            delete value_;
        }
    }

    explicit operator bool() const { return value_ != nullptr; }
    T& operator*() const { return *value_; }

private:
    MutableBytes bytes_;
    T* value_ = nullptr;
};

/// Turns a key as the registry takes it, packed or prepared, into a pointer-like value that is false if it is unfit.
template <class Packed, class Prepared>
struct KeyOf {
    static auto open(Bytes key) { return Packed::view(key); }
    static Prepared* open(const PreparedKey& key) {
        return key.object.get_deleter() == &destroy ? static_cast<Prepared*>(key.object.get()) : nullptr;
    }

    static Status fault(Bytes /*key*/) { return Error::WrongLength; }
    static Status fault(const PreparedKey& /*key*/) { return Error::NotPrepared; }

    template <class S>
    static Status prepare(PreparedKey& prepared, Bytes key) {
        const auto view = open(key);
        if (!view) return view.status();
        if (open(prepared) == nullptr) prepared.object = {new Prepared, &destroy};
        return S::prepare(*open(prepared), *view);
    }

private:
    static void destroy(void* prepared) { delete static_cast<Prepared*>(prepared); }
};

template <class S>
struct Operations {
    using Public = KeyOf<typename S::PublicKey, typename S::PreparedPublicKey>;
    using Secret = KeyOf<typename S::SecretKey, typename S::PreparedSecretKey>;

    static Status keygen(MutableBytes pk, MutableBytes sk, RngRef rng) {
        const Output<typename S::PublicKey> public_key(pk);
        const Output<typename S::SecretKey> secret_key(sk);
        return public_key && secret_key ? S::keygen(*public_key, *secret_key, rng) : Error::WrongLength;
    }

    template <class Key>
    static Status encaps(MutableBytes ct, MutableBytes ss, Key pk, RngRef rng) {
        const auto key = Public::open(pk);
        if (!key) return Public::fault(pk);
        const Output<typename S::Ciphertext> ciphertext(ct);
        const Output<typename S::SharedSecret> secret(ss);
        return ciphertext && secret ? S::encaps(*ciphertext, *secret, *key, rng) : Error::WrongLength;
    }

    template <class Key>
    static Status decaps(MutableBytes ss, Key sk, Bytes ct) {
        const auto key = Secret::open(sk);
        if (!key) return Secret::fault(sk);
        const auto ciphertext = S::Ciphertext::view(ct);
        const Output<typename S::SharedSecret> secret(ss);
        return ciphertext && secret ? S::decaps(*secret, *key, *ciphertext) : Error::WrongLength;
    }

    template <class Key>
    static Status sign(MutableBytes out, Key sk, Bytes message, RngRef rng) {
        const auto key = Secret::open(sk);
        if (!key) return Secret::fault(sk);
        const Output<typename S::Signature> signature(out);
        return signature ? S::sign(*signature, *key, message, rng) : Error::WrongLength;
    }

    template <class Key>
    static Status verify(Key pk, Bytes message, Bytes encoded) {
        const auto key = Public::open(pk);
        if (!key) return Public::fault(pk);
        const auto signature = S::Signature::view(encoded);
        return signature ? S::verify(*key, message, *signature) : signature.status();
    }

    static Status sign_pieces(MutableBytes out, Bytes sk, Pieces message, RngRef rng) {
        const auto key = Secret::open(sk);
        const Output<typename S::Signature> signature(out);
        if (!key || !signature) return Error::WrongLength;
        typename S::Signer signer;
        if (signer.start(*key, rng)) {
            for (const Bytes piece : message) signer.update(piece);
        }
        return signer.finish(*signature);
    }

    static Status verify_pieces(Bytes pk, Pieces message, Bytes encoded) {
        const auto key = Public::open(pk);
        const auto signature = S::Signature::view(encoded);
        if (!key || !signature) return Error::WrongLength;
        typename S::Verifier verifier;
        if (verifier.start(*key, *signature)) {
            for (const Bytes piece : message) verifier.update(piece);
        }
        return verifier.finish();
    }
};

template <class Alias, class Policy>
constexpr Algorithm make_entry() {
    using S = typename Alias::template with<Policy>;
    using Ops = Operations<S>;
    Algorithm entry;
    entry.name = S::name;
    entry.policy = Policy::name;
    entry.standing = S::standing;
    entry.available = &Policy::available;
    entry.public_key_bytes = S::PublicKey::size;
    entry.secret_key_bytes = S::SecretKey::size;
    entry.workspace_bytes = sizeof(typename S::Workspace);
    entry.prepared_public_key_bytes = sizeof(typename S::PreparedPublicKey);
    entry.prepared_secret_key_bytes = sizeof(typename S::PreparedSecretKey);
    entry.keygen = &Ops::keygen;
    if constexpr (detail::hosted) {
        entry.prepare_public = &Ops::Public::template prepare<S>;
        entry.prepare_secret = &Ops::Secret::template prepare<S>;
    }

    if constexpr (requires { typename S::Ciphertext; }) {
        entry.kind = Kind::Kem;
        entry.ciphertext_bytes = S::Ciphertext::size;
        entry.shared_secret_bytes = S::SharedSecret::size;
        entry.encaps = &Ops::template encaps<Bytes>;
        entry.decaps = &Ops::template decaps<Bytes>;
        if constexpr (detail::hosted) {
            entry.encaps_prepared = &Ops::template encaps<const PreparedKey&>;
            entry.decaps_prepared = &Ops::template decaps<const PreparedKey&>;
        }
    } else {
        entry.kind = Kind::Signature;
        entry.signature_bytes = S::Signature::size;
        entry.sign = &Ops::template sign<Bytes>;
        entry.verify = &Ops::template verify<Bytes>;
        if constexpr (detail::hosted) {
            entry.sign_prepared = &Ops::template sign<const PreparedKey&>;
            entry.verify_prepared = &Ops::template verify<const PreparedKey&>;
            entry.sign_pieces = &Ops::sign_pieces;
            entry.verify_pieces = &Ops::verify_pieces;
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
