// An algorithm's operations on spans of any length and alignment, for callers that cannot name its types. Each checks
// the lengths, works in place, and zeroes its outputs after a failure.
#pragma once

#include <cstddef>
#include <type_traits>

#include <pqc/core/bytes.hpp>
#include <pqc/core/random.hpp>
#include <pqc/core/status.hpp>
#include <pqc/interface/kem.hpp>
#include <pqc/interface/key_check.hpp>
#include <pqc/interface/operations.hpp>
#include <pqc/interface/signature.hpp>

namespace pqc::detail {

// `work` is empty, or the bytes of a workspace that the operation would accept. A `Key` is bytes or a prepared key.
template <class Scheme, class Policy>
class KeysOnSpans {
public:
    static Status keygen(MutableBytes public_key, MutableBytes secret_key, RngRef rng, MutableBytes work = {}) {
        if (!fits<public_bytes>(public_key) || !fits<secret_bytes>(secret_key)) return refuse(public_key, secret_key);
        return Operations<Scheme, Policy>::keygen(public_key.first<public_bytes>(), secret_key.first<secret_bytes>(),
                                                  rng, work);
    }

    static Status check(Bytes secret_key) {
        if (!fits<secret_bytes>(secret_key)) return refuse();
        return KeyCheck<Scheme, Policy>::run(secret_key.first<secret_bytes>(), {}, {});
    }

    static Status check_pair(Bytes public_key, Bytes secret_key, MutableBytes work = {}) {
        if (!fits<public_bytes>(public_key) || !fits<secret_bytes>(secret_key)) return refuse();
        return KeyCheck<Scheme, Policy>::run(secret_key.first<secret_bytes>(), public_key, work);
    }

protected:
    static constexpr std::size_t public_bytes = Scheme::public_key_bytes;
    static constexpr std::size_t secret_bytes = Scheme::secret_key_bytes;

    template <std::size_t N>
    static bool fits(Bytes bytes) {
        return bytes.size() == N;
    }
    template <std::size_t N, Role R>
    static bool fits(const PreparedKey<Scheme, Policy, R>& /*key*/) {
        return true;
    }

    // The form that the typed interface takes.
    template <Role R, std::size_t N>
    static TypedView<Scheme, R, N> typed(Bytes bytes) {
        return TypedView<Scheme, R, N>(bytes.first<N>());
    }
    template <Role R, std::size_t N>
    static const PreparedKey<Scheme, Policy, R>& typed(const PreparedKey<Scheme, Policy, R>& key) {
        return key;  // NOLINT(bugprone-return-const-ref-from-parameter): it is the caller's own argument
    }

    template <class... Outputs>
    static Status refuse(Outputs... outputs) {
        return zero_on_failure(Error::WrongLength, outputs...);
    }
};

template <class Algorithm>
class OnSpans;

template <class Scheme, class Policy>
class OnSpans<Kem<Scheme, Policy>> : public KeysOnSpans<Scheme, Policy> {
    using Keys = KeysOnSpans<Scheme, Policy>;
    static constexpr std::size_t ciphertext_bytes = Scheme::ciphertext_bytes;
    static constexpr std::size_t shared_bytes = Scheme::shared_secret_bytes;

public:
    template <class Key = Bytes>
    static Status encaps(MutableBytes ciphertext, MutableBytes secret, std::type_identity_t<Key> key, RngRef rng,
                         MutableBytes work = {}) {
        if (!Keys::template fits<Keys::public_bytes>(key) || !fit(ciphertext, secret)) {
            return Keys::refuse(ciphertext, secret);
        }
        const auto handle = KeyAccess::handle(Keys::template typed<Role::PublicKey, Keys::public_bytes>(key));
        return Operations<Scheme, Policy>::encaps(ciphertext.first<ciphertext_bytes>(), secret.first<shared_bytes>(),
                                                  handle, rng, work);
    }

    template <class Key = Bytes>
    static Status decaps(MutableBytes secret, std::type_identity_t<Key> key, Bytes ciphertext, MutableBytes work = {}) {
        if (!Keys::template fits<Keys::secret_bytes>(key) || !fit(ciphertext, secret)) return Keys::refuse(secret);
        const auto handle = KeyAccess::handle(Keys::template typed<Role::SecretKey, Keys::secret_bytes>(key));
        return Operations<Scheme, Policy>::decaps(secret.first<shared_bytes>(), handle,
                                                  ciphertext.first<ciphertext_bytes>(), work);
    }

private:
    static bool fit(Bytes ciphertext, Bytes secret) {
        return ciphertext.size() == ciphertext_bytes && secret.size() == shared_bytes;
    }
};

template <class Scheme, class Policy>
class OnSpans<SignatureScheme<Scheme, Policy>> : public KeysOnSpans<Scheme, Policy> {
    using Keys = KeysOnSpans<Scheme, Policy>;
    static constexpr std::size_t signature_bytes = Scheme::signature_bytes;

public:
    class Signer : SignatureScheme<Scheme, Policy>::Signer {
        using Typed = typename SignatureScheme<Scheme, Policy>::Signer;

    public:
        using Typed::update;

        template <class Key = Bytes>
        Status start(std::type_identity_t<Key> key, RngRef rng) {
            if (!Keys::template fits<Keys::secret_bytes>(key)) return this->refuse(Error::WrongLength);
            return Typed::start(Keys::template typed<Role::SecretKey, Keys::secret_bytes>(key), rng);
        }

        Status finish(MutableBytes signature, MutableBytes work = {}) {
            if (signature.size() == signature_bytes) return this->finish_into(signature.first<signature_bytes>(), work);
            this->abandon();
            return Keys::refuse(signature);
        }
    };

    class Verifier : SignatureScheme<Scheme, Policy>::Verifier {
        using Typed = typename SignatureScheme<Scheme, Policy>::Verifier;

    public:
        using Typed::update;

        template <class Key = Bytes>
        Status start(std::type_identity_t<Key> key, Bytes signature) {
            if (!Keys::template fits<Keys::public_bytes>(key) || signature.size() != signature_bytes) {
                return this->refuse(Error::WrongLength);
            }
            return Typed::start(Keys::template typed<Role::PublicKey, Keys::public_bytes>(key),
                                Keys::template typed<Role::Signature, signature_bytes>(signature));
        }

        Status finish(MutableBytes work = {}) { return this->finish_in(work); }
    };

    template <class Key = Bytes>
    static Status sign(MutableBytes signature, std::type_identity_t<Key> key, Bytes message, RngRef rng,
                       MutableBytes work = {}) {
        Signer signer;
        if (signer.template start<Key>(key, rng)) signer.update(message);
        return signer.finish(signature, work);
    }

    template <class Key = Bytes>
    static Status verify(std::type_identity_t<Key> key, Bytes message, Bytes signature, MutableBytes work = {}) {
        Verifier verifier;
        if (verifier.template start<Key>(key, signature)) verifier.update(message);
        return verifier.finish(work);
    }
};

}  // namespace pqc::detail
