// The KEM of the Round 4 submission.
//
// Its shared secret leaves the salt out, so two rejected ciphertexts that differ only there give the same secret.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/core/status.hpp>
#include <pqc/hqc/layout.hpp>
#include <pqc/hqc/pke.hpp>
#include <pqc/hqc/revisions.hpp>
#include <pqc/symmetric/sponge.hpp>
#include <pqc/symmetric/sponge_tasks.hpp>

namespace pqc::detail::hqc {

template <class Params>
struct Round4Layout : Layout<Params> {
    using Layout<Params>::seed_bytes;

    // The coins of key generation are the start of the secret key, up to the end of the public seed.
    struct SecretKey {
        using SecretSeed = First<seed_bytes>;
        using Sigma = After<SecretSeed, Params::k>;
        using Public = After<Sigma, Layout<Params>::PublicKey::size>;
        using PublicSeed = After<Sigma, seed_bytes>;
    };

    static constexpr std::size_t secret_key_bytes = SecretKey::Public::end;
    static constexpr std::size_t shared_secret_bytes = 64;
    static constexpr std::array<std::size_t, 3> keygen_draws{seed_bytes, Params::k, seed_bytes};

    static auto keygen_coins(In<secret_key_bytes> key) { return First<SecretKey::PublicSeed::end>::of(key); }
};

template <class Params, class Policy>
class Round4Engine {
    using Sizes = Round4Layout<Params>;
    using Stored = typename Sizes::SecretKey;
    using Coins = typename Sizes::EncapsCoins;
    using Pke = hqc::Pke<Params, Policy>;
    using Task = typename Pke::Task;
    using Packed = typename Pke::Packed;
    using PublicKey = typename Pke::PublicKey;
    using Ciphertext = typename Pke::Ciphertext;
    using SecretKey = In<Sizes::secret_key_bytes>;
    using SharedSecret = Out<Sizes::shared_secret_bytes>;
    using Message = std::array<std::uint8_t, Params::k>;

public:
    struct PreparedPublic {
        typename Pke::Element h;
        std::array<std::uint8_t, Sizes::PublicKey::size> key;
    };
    struct PreparedSecret {
        typename Pke::SecretMultiplier by_y;
        PreparedPublic recipient;
        Message sigma;
    };

    struct KeygenMemory {
        typename Pke::LoneWork work;
        typename Pke::Secret secret_vectors;
    };
    using PrepareMemory = KeygenMemory;
    struct EncapsMemory {
        typename Pke::PairWork work;
        typename Pke::Noise noise;
        Shake256<Policy> sponge;
        std::array<std::uint8_t, Sizes::seed_bytes> theta;
    };
    struct DecapsMemory : EncapsMemory {
        typename Pke::Secret secret_vectors;
        Message message;
    };

    static void keygen(Out<Sizes::PublicKey::size> public_key, Out<Sizes::secret_key_bytes> secret_key,
                       In<Stored::PublicSeed::end> coins, KeygenMemory& memory) {
        auto& [work, secret_vectors] = memory;
        const auto public_seed = Stored::PublicSeed::of(coins);
        Pke::expand_key(work.h(), secret_vectors, Stored::SecretSeed::of(coins), public_seed, work);
        Pke::make_public_key(public_key, public_seed, work.h(), secret_vectors, work);
        copy_bytes(secret_key, coins);
        copy_bytes(Stored::Public::of(secret_key), public_key);
    }

    static void encaps(Out<Sizes::Ciphertext::size> ciphertext, SharedSecret secret, PublicKey key,
                       In<Coins::size> coins, EncapsMemory& memory) {
        Task uniform = Pke::expand_h(memory.work.h(), Sizes::PublicKey::Seed::of(key), memory.work);
        encapsulate(ciphertext, secret, key, memory.work.h(), coins, memory, uniform);
    }

    static void encaps(Out<Sizes::Ciphertext::size> ciphertext, SharedSecret secret, const PreparedPublic& prepared,
                       In<Coins::size> coins, EncapsMemory& memory) {
        encapsulate(ciphertext, secret, prepared.key, prepared.h, coins, memory);
    }

    static void decaps(SharedSecret secret, SecretKey stored, Ciphertext ciphertext, DecapsMemory& memory) {
        const PublicKey key = public_part(stored);
        Task uniform = Pke::expand_h(memory.work.h(), Sizes::PublicKey::Seed::of(key), memory.work);
        Pke::sample_secret(memory.secret_vectors, Pke::Wanted::Y, Stored::SecretSeed::of(stored), memory.work);
        Pke::decrypt(memory.message, memory.secret_vectors.by_y, ciphertext, memory.work);
        accept_or_reject(secret, key, memory.work.h(), Stored::Sigma::of(stored), ciphertext, memory, uniform);
    }

    static void decaps(SharedSecret secret, const PreparedSecret& prepared, Ciphertext ciphertext,
                       DecapsMemory& memory) {
        Pke::decrypt(memory.message, prepared.by_y, ciphertext, memory.work);
        accept_or_reject(secret, prepared.recipient.key, prepared.recipient.h, prepared.sigma, ciphertext, memory);
    }

    static Status prepare(PreparedPublic& prepared, PublicKey key, PrepareMemory& memory) {
        copy_bytes(prepared.key, key);
        Pke::expand_h(prepared.h, Sizes::PublicKey::Seed::of(key), memory.work).finish();
        return {};
    }

    static Status prepare(PreparedSecret& prepared, SecretKey stored, PrepareMemory& memory) {
        Pke::sample_secret(memory.secret_vectors, Pke::Wanted::Y, Stored::SecretSeed::of(stored), memory.work);
        prepared.by_y = memory.secret_vectors.by_y;
        copy_bytes(prepared.sigma, Stored::Sigma::of(stored));
        return prepare(prepared.recipient, public_part(stored), memory);
    }

private:
    static PublicKey public_part(SecretKey stored) {
        ct::declassify(Stored::Public::of(stored));  // Public: a copy of the public key.
        return Stored::Public::of(stored);
    }

    // The pending tasks ride along, and are finished.
    static void derive_noise(PublicKey key, In<Params::k> message, In<Sizes::salt_bytes> salt, EncapsMemory& memory,
                             auto&... pending) {
        memory.sponge = {};
        Task theta(memory.sponge, memory.theta, message, key, salt, domain<3>);
        run_beside(theta, pending...);
        Pke::sample_noise(memory.noise, memory.theta, memory.work, pending...);
        (pending.finish(), ...);
    }

    static void derive_secret(SharedSecret secret, In<Params::k> message, Ciphertext ciphertext) {
        Shake256<Policy>::hash(secret, message, Sizes::Ciphertext::Body::of(ciphertext), domain<4>);
    }

    static void encapsulate(Out<Sizes::Ciphertext::size> ciphertext, SharedSecret secret, PublicKey key, Packed h,
                            In<Coins::size> coins, EncapsMemory& memory, auto&... pending) {
        const auto message = Coins::Message::of(coins);
        const auto salt = Coins::Salt::of(coins);
        ct::declassify(salt);  // Public: it is sent.
        derive_noise(key, message, salt, memory, pending...);
        Pke::encrypt(ciphertext, Pke::factors(h, key), message, memory.noise, memory.work);
        copy_bytes(Sizes::Ciphertext::Salt::of(ciphertext), salt);
        derive_secret(secret, message, ciphertext);
    }

    // Encrypts the decrypted message again. Whether that gives the ciphertext stays secret.
    static void accept_or_reject(SharedSecret secret, PublicKey key, Packed h, In<Params::k> sigma,
                                 Ciphertext ciphertext, DecapsMemory& memory, auto&... pending) {
        derive_noise(key, memory.message, Sizes::Ciphertext::Salt::of(ciphertext), memory, pending...);
        const ct::WordMask genuine =
            Pke::encrypts_to(ciphertext, Pke::factors(h, key), memory.message, memory.noise, memory.work);
        genuine.select(memory.message, memory.message, sigma);
        derive_secret(secret, memory.message, ciphertext);
    }
};

}  // namespace pqc::detail::hqc
