// PERK v1.1 as the front end sees it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/core/standing.hpp>
#include <pqc/core/status.hpp>
#include <pqc/perk/checker.hpp>
#include <pqc/perk/keys.hpp>
#include <pqc/perk/layout.hpp>
#include <pqc/perk/packing.hpp>
#include <pqc/perk/prover.hpp>
#include <pqc/perk/setting.hpp>
#include <pqc/perk/signer_store.hpp>

namespace pqc::detail::perk {

template <class S>
class Engine {
    using PublicKey = In<S::public_key_bytes>;
    using SecretKey = In<S::secret_key_bytes>;
    using Coins = In<S::coin_bytes>;

public:
    using Transcript = typename S::Hash;

    static constexpr std::size_t sign_spare_limit = SignerStore<S>::full_bytes;
    static constexpr std::size_t sign_spare_default = hosted ? sign_spare_limit : 0;

    struct PreparedPublic {
        Instance<S> instance;
        std::array<std::uint8_t, S::public_key_bytes> bytes;
    };

    struct PreparedSecret {
        PreparedPublic public_key;
        typename S::Permutation pi;
    };

    struct KeygenMemory {
        Instance<S> instance;
        WordStream<S> stream;
        typename S::Permutation pi;
        typename S::Vector kernel_vector;
    };

    struct PrepareMemory {
        WordStream<S> stream;
    };

    struct SignMemory {
        Instance<S, SignerStore<S>::shared_rows> instance;
        ProverMemory<S> secret;
    };

    struct VerifyMemory {
        Instance<S> instance;
        CheckerMemory<S> checker;
    };

    // The coins are the public seed, then the secret seed.
    static void keygen(Out<S::public_key_bytes> public_key, Out<S::secret_key_bytes> secret_key,
                       In<2 * S::seed_bytes> coins, KeygenMemory& memory) {
        auto& [instance, stream, pi, kernel_vector] = memory;
        instance.expand(stream, leading_seed<S>(coins));
        derive_secret(pi, stream, after_seed<S>(coins));

        copy_bytes(public_key, leading_seed<S>(coins));
        BitWriter writer(after_seed<S>(public_key));
        for (std::size_t j = 0; j < S::t; ++j) {
            kernel_vector = instance.x[j];
            pi.template apply<typename S::Policy>(kernel_vector);
            multiply<S>(instance.y[j], instance.matrix(), kernel_vector);
            writer.put_elements(instance.y[j].elements());
        }
        writer.finish();
        ct::declassify(public_key);  // Public: the result.

        copy_bytes(secret_key, after_seed<S>(coins));
        copy_bytes(after_seed<S>(secret_key), public_key);
    }

    static Status prepare(PreparedPublic& prepared, PublicKey key, PrepareMemory& memory) {
        copy_bytes(prepared.bytes, key);
        return prepared.instance.decode(memory.stream, key);
    }

    static Status prepare(PreparedSecret& prepared, SecretKey key, PrepareMemory& memory) {
        derive_secret(prepared.pi, memory.stream, leading_seed<S>(key));
        return prepare(prepared.public_key, public_half<S>(key), memory);
    }

    static void begin_sign(Transcript& transcript, Coins coins) { transcript.absorb(after_seed<S>(coins)); }

    static Status sign(Out<S::signature_bytes> signature, SecretKey key, Transcript& transcript, Coins coins,
                       SignMemory& memory, MutableBytes spare) {
        WordStream<S>& stream = memory.secret.parties.stream;
        const PublicKey public_key = public_half<S>(key);
        if (const Status status = memory.instance.decode(stream, public_key); !status) return status;
        derive_secret(memory.secret.pi, stream, leading_seed<S>(key));
        return prove(signature, {memory.instance, public_key}, transcript, coins, memory, spare);
    }

    static Status sign(Out<S::signature_bytes> signature, const PreparedSecret& key, Transcript& transcript,
                       Coins coins, SignMemory& memory, MutableBytes spare) {
        memory.secret.pi = key.pi;
        return prove(signature, {key.public_key.instance, key.public_key.bytes}, transcript, coins, memory, spare);
    }

    static void begin_verify(Transcript& transcript, In<S::signature_bytes> signature) {
        transcript.absorb(SignatureFields<S, const std::uint8_t>(signature).salt());
    }

    static Status verify(PublicKey key, Transcript& transcript, In<S::signature_bytes> signature,
                         VerifyMemory& memory) {
        if (const Status status = memory.instance.decode(memory.checker.parties.stream, key); !status) return status;
        return check({memory.instance, key}, transcript, signature, memory);
    }

    static Status verify(const PreparedPublic& key, Transcript& transcript, In<S::signature_bytes> signature,
                         VerifyMemory& memory) {
        return check({key.instance, key.bytes}, transcript, signature, memory);
    }

private:
    PQC_NOINLINE static Status prove(Out<S::signature_bytes> signature, const PublicView<S>& key,
                                     Transcript& transcript, Coins coins, SignMemory& memory, MutableBytes spare) {
        transcript.absorb(key.bytes);
        Prover<S>(signature, key, memory.secret, {object_bytes(memory.instance.rows), spare}).sign(transcript, coins);
        return {};
    }

    PQC_NOINLINE static Status check(const PublicView<S>& key, Transcript& transcript, In<S::signature_bytes> signature,
                                     VerifyMemory& memory) {
        transcript.absorb(key.bytes);
        return Checker<S>(signature, key, memory.checker).verify(transcript) ? Error::None : Error::InvalidSignature;
    }
};

template <class Params>
struct Scheme {
    using Sizes = Layout<Params>;

    static constexpr std::string_view name = Params::name;
    static constexpr Standing standing = Params::standing;
    static constexpr std::size_t public_key_bytes = Sizes::public_key_bytes;
    static constexpr std::size_t secret_key_bytes = Sizes::secret_key_bytes;
    static constexpr std::size_t signature_bytes = Sizes::signature_bytes;
    static constexpr std::array<std::size_t, 2> keygen_draws = {Params::seed_bytes, Params::seed_bytes};
    static constexpr std::array<std::size_t, 1> sign_draws = {Sizes::coin_bytes};

    // A secret key starts with the secret seed and then the public one; the coins have them the other way round.
    static void recover_keygen_coins(MutableBytes coins, In<secret_key_bytes> key) {
        copy_bytes(coins, key.subspan(Params::seed_bytes, Params::seed_bytes));
        copy_bytes(coins.subspan(Params::seed_bytes), key.first(Params::seed_bytes));
    }

    template <class Policy>
    using Engine = perk::Engine<Setting<Params, Policy>>;
};

}  // namespace pqc::detail::perk
