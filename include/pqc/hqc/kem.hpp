// The KEM of the 2025 specification and of version 5.1, which differ here only in the form of the secret key.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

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
struct KemLayout : Layout<Params> {
    static constexpr std::size_t master_bytes = 32;

    struct ExpandedKey {
        using Public = First<Layout<Params>::PublicKey::size>;
        using SecretSeed = After<Public, Layout<Params>::seed_bytes>;
        using Sigma = After<SecretSeed, Params::k>;
        using Master = After<Sigma, master_bytes>;
        static constexpr std::size_t size = Master::end;
    };

    static constexpr std::size_t secret_key_bytes = RulesOf<Params>::key_is_seed ? master_bytes : ExpandedKey::size;
    static constexpr std::size_t shared_secret_bytes = 32;
    static constexpr std::array<std::size_t, 1> keygen_draws{master_bytes};

    static In<master_bytes> keygen_coins(In<secret_key_bytes> key) { return key.template last<master_bytes>(); }
};

template <class Params, class Policy>
class KemEngine {
    using Sizes = KemLayout<Params>;
    using Expanded = typename Sizes::ExpandedKey;
    using Coins = typename Sizes::EncapsCoins;
    using Pke = hqc::Pke<Params, Policy>;
    using Task = typename Pke::Task;
    using PublicKey = typename Pke::PublicKey;
    using Ciphertext = typename Pke::Ciphertext;
    using Master = In<Sizes::master_bytes>;
    using SharedSecret = Out<Sizes::shared_secret_bytes>;
    using Digest = std::array<std::uint8_t, 32>;
    using Message = std::array<std::uint8_t, Params::k>;
    static constexpr bool key_is_seed = RulesOf<Params>::key_is_seed;
    static constexpr std::array<std::uint8_t, 1> master_suffix{key_is_seed ? Params::k : 1};
    static constexpr auto key_hash_suffix = domain<1>;

    // What a master seed stands for.
    struct Seeds {
        std::array<std::uint8_t, 32 + Params::k> inner_and_sigma;
        std::array<std::uint8_t, 64> secret_and_public;

        void derive(Master master) {
            Shake256<Policy>::hash(inner_and_sigma, master, master_suffix);
            Sha3_512<Policy>::hash(secret_and_public, First<32>::of(inner_and_sigma), domain<2>);
        }
        auto sigma() const { return Part<32, Params::k>::of(inner_and_sigma); }
        auto secret_seed() const { return First<32>::of(secret_and_public); }
        auto public_seed() const { return Part<32, 32>::of(secret_and_public); }
    };

    // A public key with what is derived from it.
    struct Recipient {
        typename Pke::Factors factors;
        In<32> key_hash;
    };

public:
    struct PreparedPublic {
        typename Pke::Element h;
        std::array<std::uint8_t, Sizes::PublicKey::size> key;
        Digest key_hash;
    };
    struct PreparedSecret {
        typename Pke::SecretMultiplier by_y;
        PreparedPublic recipient;
        Message sigma;
    };

    struct KeygenMemory {
        typename Pke::LoneWork work;
        typename Pke::Secret secret_vectors;
        Seeds seeds;
    };
    struct PrepareMemory : KeygenMemory {
        Sha3_256<Policy> sponge;
    };
    struct EncapsMemory {
        typename Pke::PairWork work;
        typename Pke::Noise noise;
        Sha3_256<Policy> sponge;
        Digest key_hash;
        std::array<std::uint8_t, 64> secret_and_theta;
    };
    struct ExpandedDecapsMemory : EncapsMemory {
        typename Pke::Secret secret_vectors;
        Message message;
        Digest rejection_secret;
    };
    struct SeedDecapsMemory : ExpandedDecapsMemory {
        typename Pke::Element h;
        Seeds seeds;
    };
    using DecapsMemory = std::conditional_t<key_is_seed, SeedDecapsMemory, ExpandedDecapsMemory>;

    static void keygen(Out<Sizes::PublicKey::size> public_key, Out<Sizes::secret_key_bytes> secret_key, Master master,
                       KeygenMemory& memory) {
        derive_key(public_key, memory.work.h(), master, memory);
        if constexpr (key_is_seed) {
            copy_bytes(secret_key, master);
        } else {
            copy_bytes(Expanded::Public::of(secret_key), public_key);
            copy_bytes(Expanded::SecretSeed::of(secret_key), memory.seeds.secret_seed());
            copy_bytes(Expanded::Sigma::of(secret_key), memory.seeds.sigma());
            copy_bytes(Expanded::Master::of(secret_key), master);
        }
    }

    static void encaps(Out<Sizes::Ciphertext::size> ciphertext, SharedSecret secret, PublicKey key,
                       In<Coins::size> coins, EncapsMemory& memory) {
        Task hashing = hash_key(memory.key_hash, key, memory.sponge);
        Task uniform = Pke::expand_h(memory.work.h(), Sizes::PublicKey::Seed::of(key), memory.work);
        run_beside(hashing, uniform);
        encapsulate(ciphertext, secret, {Pke::factors(memory.work.h(), key), memory.key_hash}, coins, memory, uniform);
    }

    static void encaps(Out<Sizes::Ciphertext::size> ciphertext, SharedSecret secret, const PreparedPublic& key,
                       In<Coins::size> coins, EncapsMemory& memory) {
        encapsulate(ciphertext, secret, view(key), coins, memory);
    }

    // The key is used as it is stored: nothing in it is checked.
    static void decaps(SharedSecret secret, In<Expanded::size> expanded, Ciphertext ciphertext,
                       ExpandedDecapsMemory& memory) {
        const PublicKey key = public_part(expanded);
        Task hashing = hash_key(memory.key_hash, key, memory.sponge);
        Task uniform = Pke::expand_h(memory.work.h(), Sizes::PublicKey::Seed::of(key), memory.work);
        Pke::sample_secret(memory.secret_vectors, Pke::Wanted::Y, Expanded::SecretSeed::of(expanded), memory.work,
                           hashing, uniform);
        Pke::decrypt(memory.message, memory.secret_vectors.by_y, ciphertext, memory.work);
        run_beside(hashing, uniform);
        accept_or_reject(secret, {Pke::factors(memory.work.h(), key), memory.key_hash}, Expanded::Sigma::of(expanded),
                         ciphertext, memory, uniform);
    }

    static void decaps(SharedSecret secret, Master master, Ciphertext ciphertext, SeedDecapsMemory& memory) {
        Seeds& seeds = memory.seeds;
        seeds.derive(master);
        Pke::expand_key(memory.h, memory.secret_vectors, seeds.secret_seed(), seeds.public_seed(), memory.work);
        const auto s =
            Pke::decrypt_and_derive_s(memory.message, memory.h, memory.secret_vectors, ciphertext, memory.work);
        Sha3_256<Policy>::hash(memory.key_hash, seeds.public_seed(), s, key_hash_suffix);
        accept_or_reject<Pke::InWork::S>(secret, {{memory.h, s}, memory.key_hash}, seeds.sigma(), ciphertext, memory);
    }

    static void decaps(SharedSecret secret, const PreparedSecret& key, Ciphertext ciphertext, DecapsMemory& memory) {
        Pke::decrypt(memory.message, key.by_y, ciphertext, memory.work);
        accept_or_reject(secret, view(key.recipient), key.sigma, ciphertext, memory);
    }

    static Status prepare(PreparedPublic& prepared, PublicKey key, PrepareMemory& memory) {
        copy_bytes(prepared.key, key);
        Task hashing = hash_key(prepared.key_hash, key, memory.sponge);
        Task uniform = Pke::expand_h(prepared.h, Sizes::PublicKey::Seed::of(key), memory.work);
        run_together(hashing, uniform);
        return {};
    }

    static Status prepare(PreparedSecret& prepared, In<Sizes::secret_key_bytes> key, PrepareMemory& memory) {
        PreparedPublic& recipient = prepared.recipient;
        if constexpr (key_is_seed) {
            derive_key(recipient.key, recipient.h, key, memory);
            hash_key(recipient.key_hash, recipient.key, memory.sponge).finish();
            copy_bytes(prepared.sigma, memory.seeds.sigma());
        } else {
            if (const Status status = prepare(recipient, public_part(key), memory); !status) return status;
            Pke::sample_secret(memory.secret_vectors, Pke::Wanted::Y, Expanded::SecretSeed::of(key), memory.work);
            copy_bytes(prepared.sigma, Expanded::Sigma::of(key));
        }
        prepared.by_y = memory.secret_vectors.by_y;
        return {};
    }

private:
    static Recipient view(const PreparedPublic& prepared) {
        return {Pke::factors(prepared.h, prepared.key), prepared.key_hash};
    }

    static PublicKey public_part(In<Expanded::size> expanded) {
        ct::declassify(Expanded::Public::of(expanded));  // Public: a copy of the public key.
        return Expanded::Public::of(expanded);
    }

    static Task hash_key(Digest& digest, PublicKey key, Sha3_256<Policy>& sponge) {
        sponge = {};
        return Task(sponge, digest, key, key_hash_suffix);
    }

    static void derive_key(Out<Sizes::PublicKey::size> key, Out<Sizes::ring_bytes> h, Master master,
                           KeygenMemory& memory) {
        auto& [work, secret_vectors, seeds] = memory;
        seeds.derive(master);
        Pke::expand_key(h, secret_vectors, seeds.secret_seed(), seeds.public_seed(), work);
        Pke::make_public_key(key, seeds.public_seed(), h, secret_vectors, work);
    }

    // Derives the shared secret and the noise from a message. The pending tasks ride along, and are finished.
    static In<32> derive_noise(const Recipient& recipient, In<Params::k> message, In<Sizes::salt_bytes> salt,
                               EncapsMemory& memory, auto&... pending) {
        Sha3_512<Policy>::hash(memory.secret_and_theta, recipient.key_hash, message, salt, domain<0>);
        Pke::sample_noise(memory.noise, Part<32, 32>::of(memory.secret_and_theta), memory.work, pending...);
        (pending.finish(), ...);
        return First<32>::of(memory.secret_and_theta);
    }

    static void encapsulate(Out<Sizes::Ciphertext::size> ciphertext, SharedSecret secret, const Recipient& recipient,
                            In<Coins::size> coins, EncapsMemory& memory, auto&... pending) {
        const auto message = Coins::Message::of(coins);
        const auto salt = Coins::Salt::of(coins);
        ct::declassify(salt);  // Public: it is sent.
        copy_bytes(secret, derive_noise(recipient, message, salt, memory, pending...));
        Pke::encrypt(ciphertext, recipient.factors, message, memory.noise, memory.work);
        copy_bytes(Sizes::Ciphertext::Salt::of(ciphertext), salt);
    }

    // Encapsulates the decrypted message again. Whether that gives the ciphertext stays secret.
    template <typename Pke::InWork Held = Pke::InWork::H>
    static void accept_or_reject(SharedSecret secret, const Recipient& recipient, In<Params::k> sigma,
                                 Ciphertext ciphertext, ExpandedDecapsMemory& memory, auto&... pending) {
        memory.sponge = {};
        Task rejection(memory.sponge, memory.rejection_secret, recipient.key_hash, sigma, ciphertext, domain<3>);
        const auto salt = Sizes::Ciphertext::Salt::of(ciphertext);
        const auto accepted = derive_noise(recipient, memory.message, salt, memory, rejection, pending...);
        const ct::WordMask genuine =
            Pke::template encrypts_to<Held>(ciphertext, recipient.factors, memory.message, memory.noise, memory.work);
        genuine.select(secret, accepted, memory.rejection_secret);
    }
};

}  // namespace pqc::detail::hqc
