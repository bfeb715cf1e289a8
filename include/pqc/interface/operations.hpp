// The one-shot operations on bytes of the right sizes. After a failure every output is zero.
#pragma once

#include <cstddef>

#include <pqc/core/bytes.hpp>
#include <pqc/core/random.hpp>
#include <pqc/core/status.hpp>
#include <pqc/core/wipe.hpp>
#include <pqc/interface/calls.hpp>
#include <pqc/interface/coins.hpp>
#include <pqc/interface/engine_state.hpp>
#include <pqc/interface/prepared_key.hpp>

namespace pqc::detail {

template <class Scheme>
concept KemScheme = requires { Scheme::ciphertext_bytes; };

template <class... Outputs>
Status zero_on_failure(Status status, Outputs... outputs) {
    if (!status) (wipe(outputs), ...);
    return status;
}

// A failed key generation leaves an all-zero public key, and anyone can open ciphertexts made for that.
inline Status refuse_all_zero(Bytes public_key) {
    for (const auto byte : public_key) {
        if (byte != 0) return {};
    }
    return Error::InvalidKey;
}

// A `Handle` is what `KeyAccess::handle` makes of a key.
template <class Scheme, class Policy>
struct Operations {
    template <Rng R>
    static Status keygen(Out<Scheme::public_key_bytes> public_key, Out<Scheme::secret_key_bytes> secret_key, R& rng,
                         MutableBytes work) {
        Coins<Scheme::keygen_draws> coins;
        Status status = coins.draw(rng);
        if (status) {
            status = with_policy<Policy>(
                [&]<class P>(P) { return CallsOf<Scheme, P>::keygen(work, public_key, secret_key, coins.bytes()); });
        }
        return zero_on_failure(status, public_key, secret_key);
    }

    template <std::size_t CiphertextBytes, std::size_t SecretBytes, class Handle, Rng R>
    static Status encaps(Out<CiphertextBytes> ciphertext, Out<SecretBytes> secret, Handle key, R& rng,
                         MutableBytes work) {
        Coins<Scheme::encaps_draws> coins;
        Status status = check_recipient(key);
        if (status) status = coins.draw(rng);
        if (status) {
            status = with_policy<Policy>([&]<class P>(P) {
                return CallsOf<Scheme, P>::encaps(work, ciphertext, secret, KeyAccess::for_engine<P>(key),
                                                  coins.bytes());
            });
        }
        return zero_on_failure(status, ciphertext, secret);
    }

    template <std::size_t SecretBytes, class Handle, std::size_t CiphertextBytes>
    static Status decaps(Out<SecretBytes> secret, Handle key, In<CiphertextBytes> ciphertext, MutableBytes work) {
        Status status = KeyAccess::check(key);
        if (status) {
            status = with_policy<Policy>([&]<class P>(P) {
                return CallsOf<Scheme, P>::decaps(work, secret, KeyAccess::for_engine<P>(key), ciphertext);
            });
        }
        return zero_on_failure(status, secret);
    }

private:
    static Status check_recipient(In<Scheme::public_key_bytes> key) { return refuse_all_zero(key); }
    static Status check_recipient(const PreparedKey<Scheme, Policy, Role::PublicKey>* key) {
        return KeyAccess::check(key);
    }
};

}  // namespace pqc::detail
