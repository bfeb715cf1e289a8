// SNOVA's operations, for both rounds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

#include <pqc/arch/gf16.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/core/status.hpp>
#include <pqc/snova/expanded_key.hpp>
#include <pqc/snova/forms.hpp>
#include <pqc/snova/keys.hpp>
#include <pqc/snova/parameters.hpp>
#include <pqc/snova/phases.hpp>
#include <pqc/snova/public_map.hpp>
#include <pqc/snova/signing.hpp>
#include <pqc/symmetric/sponge.hpp>

namespace pqc::detail::snova {

template <class S, class Policy>
class Engine {
    using D = typename S::D;
    using K = Gf16Kernels<Policy>;
    static_assert(Gf16Contract<K>);

    using PublicKey = In<S::public_key_bytes>;
    using SecretKey = In<S::secret_key_bytes>;
    using Salt = In<salt_bytes>;
    using Seeded = SeededForms<D, S::expansion, Policy>;
    using Digest = std::array<std::uint8_t, digest_bytes>;
    using Target = std::array<std::uint8_t, gf16::packed_bytes(D::m)>;
    using Binding = std::array<std::uint8_t, KeyTail<D>::binding_bytes>;
    static constexpr std::size_t variable_bytes = S::signature_bytes - salt_bytes;
    static constexpr std::size_t p22_nibbles = D::forms * D::nibbles(Part::P22);

public:
    using Transcript = Shake256<Policy>;

    struct PreparedPublic {
        gf16::PackedString<K, D::stream_nibbles> forms;
        std::array<std::uint8_t, S::public_key_bytes - public_seed_bytes> p22;
        Mixers<D> mixers;
        Binding binding;
    };

    struct PreparedSecret {
        gf16::PackedString<K, D::stream_nibbles> forms;
        PackedMatrix<K, D::vl, D::ol> t;
        Mixers<D> mixers;
        KeyTail<D> tail;
    };

    using KeygenMemory = KeyGenerator<S, Policy, S::expanded>;

    union PrepareMemory {
        Seeded seeded;
        std::conditional_t<S::expanded, ExpandedForms<D, K>, KeyGenerator<S, Policy, true>> secret_key;
    };

    struct SignMemory {
        KeyTail<D> tail;
        Mixers<D> mixers;
        OilAndVinegar<D, K> e;
        Substitution<D, K> substitution;
        struct Pass {
            std::conditional_t<S::expanded, ExpandedForms<D, K>, Seeded> forms;
            Substituter<D, K> substituter;
        };
        union {
            OilExpander<D, K> oil;
            Whipper<D, K, D::v> vinegar;
            Pass pass;
            OilSolver<D, K> solver;
        } phase;
    };

    struct VerifyMemory {
        Mixers<D> mixers;
        PackedMatrix<K, D::nl, D::w> whipped;
        Grams<D, K> grams;
        struct Pass {
            Seeded forms;
            GramEvaluator<D, K> evaluator;
        };
        union {
            Whipper<D, K, D::n> whipper;
            Pass pass;
            typename Grams<D, K>::Memory mix;
        } phase;
    };

    static void keygen(Out<S::public_key_bytes> public_key, Out<S::secret_key_bytes> secret_key, In<seed_bytes> coins,
                       KeygenMemory& memory) {
        memory.keygen(public_key, secret_key, coins);
    }

    static Status prepare(PreparedPublic& prepared, PublicKey key, PrepareMemory& memory) {
        if (!has_zero_padding(key, p22_nibbles)) return Error::InvalidKey;
        Seeded& forms = begin_phase(memory.seeded);
        forms.open(key.template first<public_seed_bytes>());
        prepared.mixers.template load<Policy>(forms);
        forms.generate_all({prepared.forms.data(), gf16::packed_bytes(D::stream_nibbles)});
        copy_bytes(prepared.p22, key.subspan(public_seed_bytes));
        prepared.binding = binding_of(key);
        return {};
    }

    static Status prepare(PreparedSecret& prepared, SecretKey key, PrepareMemory& memory) {
        prepared.tail.load(key.subspan(S::body_bytes));
        auto& source = begin_phase(memory.secret_key);
        if constexpr (S::expanded) {
            source.open(key.data());
            source.load_oil(prepared.t.view());
            prepared.mixers.load_expanded(source.mixing_constants());
            source.copy_to(prepared.forms.data());
        } else {
            source.expand(prepared, key.template first<seed_bytes>());
        }
        return {};
    }

    static void begin_sign(Transcript& transcript, Salt /*coins*/) { transcript = {}; }
    static void begin_verify(Transcript& transcript, In<S::signature_bytes> /*signature*/) { transcript = {}; }

    static Status sign(Out<S::signature_bytes> signature, SecretKey key, Transcript& transcript, Salt salt,
                       SignMemory& memory) {
        memory.tail.load(key.subspan(S::body_bytes));
        if constexpr (S::expanded) {
            auto& forms = begin_phase(memory.phase.pass).forms;
            forms.open(key.data());
            forms.load_oil(memory.e.t());
            memory.mixers.load_expanded(forms.mixing_constants());
        } else {
            OilExpander<D, K>& oil = begin_phase(memory.phase.oil);
            Shake256<Policy>::hash(oil.input(), memory.tail.secret_seed());
            oil.run(memory.e.t());
        }
        return sign_with(signature, memory.tail, memory.mixers, transcript, salt, memory, [&](auto& pass) {
            if constexpr (S::expanded) {
                pass.forms.open(key.data());
                pass.substituter.from_expanded(memory.substitution, memory.e, pass.forms);
            } else {
                pass.forms.open(memory.tail.public_seed());
                memory.mixers.template load<Policy>(pass.forms);
                pass.substituter.from_public(memory.substitution, memory.e, pass.forms);
            }
        });
    }

    static Status sign(Out<S::signature_bytes> signature, const PreparedSecret& key, Transcript& transcript, Salt salt,
                       SignMemory& memory) {
        for (std::size_t i = 0; i < D::vl; ++i) std::memcpy(memory.e.t().row(i), key.t.view().row(i), key.t.stride);
        return sign_with(signature, key.tail, key.mixers, transcript, salt, memory, [&](auto& pass) {
            StoredForms forms{key.forms.data()};
            pass.substituter.from_expanded(memory.substitution, memory.e, forms);
        });
    }

    static Status verify(PublicKey key, Transcript& transcript, In<S::signature_bytes> signature,
                         VerifyMemory& memory) {
        if (!has_zero_padding(key, p22_nibbles)) return Error::InvalidKey;
        return verify_with(binding_of(key), memory.mixers, transcript, signature, memory, [&](auto& pass) {
            pass.forms.open(key.template first<public_seed_bytes>());
            memory.mixers.template load<Policy>(pass.forms);
            pass.evaluator.run(memory.grams, memory.whipped.view(), pass.forms, key.subspan(public_seed_bytes));
        });
    }

    static Status verify(const PreparedPublic& key, Transcript& transcript, In<S::signature_bytes> signature,
                         VerifyMemory& memory) {
        return verify_with(key.binding, key.mixers, transcript, signature, memory, [&](auto& pass) {
            StoredForms forms{key.forms.data()};
            pass.evaluator.run(memory.grams, memory.whipped.view(), forms, key.p22);
        });
    }

private:
    static bool has_zero_padding(Bytes string, std::size_t nibbles) { return nibbles % 2 == 0 || string.back() < 16; }

    static Binding binding_of(PublicKey key) {
        Binding binding;
        if constexpr (KeyTail<D>::hashed) {
            Shake256<Policy>::hash(binding, key);
        } else {
            copy_bytes(binding, key.first(public_seed_bytes));
        }
        return binding;
    }

    // T is in place. `substitute` puts the whipped vinegar into the key's forms.
    template <class Substitute>
    static Status sign_with(Out<S::signature_bytes> signature, const KeyTail<D>& tail, const Mixers<D>& mixers,
                            Transcript& transcript, Salt salt, SignMemory& memory, Substitute substitute) {
        Digest digest;
        Target target;
        transcript.squeeze(digest);
        Shake256<Policy>::hash(target, tail.binding(), digest, salt);

        for (unsigned attempt = 1; attempt <= S::attempts; ++attempt) {
            const std::array counter{static_cast<std::uint8_t>(attempt)};
            auto& vinegar = begin_phase(memory.phase.vinegar);
            Shake256<Policy>::hash(vinegar.input(), tail.secret_seed(), digest, salt, counter);
            vinegar.run(memory.e.w());
            substitute(begin_phase(memory.phase.pass));

            auto& solver = begin_phase(memory.phase.solver);
            if (!solver.solve(memory.substitution, mixers, {target.data()})) continue;
            solver.assemble(signature.first(variable_bytes), memory.e);
            copy_bytes(signature.last(salt_bytes), salt);
            // Public: the signature is complete.
            ct::declassify(signature);
            return {};
        }
        return Error::SigningFailed;
    }

    // `evaluate` computes the Gram matrices of the whipped variables.
    template <class Evaluate>
    static Status verify_with(const Binding& binding, const Mixers<D>& mixers, Transcript& transcript,
                              In<S::signature_bytes> signature, VerifyMemory& memory, Evaluate evaluate) {
        if (!has_zero_padding(signature.first(variable_bytes), D::n * D::w)) return Error::InvalidSignature;
        Digest digest;
        Target target;
        transcript.squeeze(digest);
        Shake256<Policy>::hash(target, binding, digest, signature.last(salt_bytes));

        auto& whipper = begin_phase(memory.phase.whipper);
        copy_bytes(whipper.input(), signature.first(variable_bytes));
        whipper.run(memory.whipped.view());
        evaluate(begin_phase(memory.phase.pass));
        Image<D> image{};
        memory.grams.mix(image, mixers, begin_phase(memory.phase.mix));

        unsigned difference = 0;
        for (std::size_t i = 0; i < D::m; ++i) difference |= unsigned{image[i]} ^ gf16::Nibbles{target.data()}[i];
        return difference == 0 ? Status() : Error::InvalidSignature;
    }
};

template <class Params>
struct Scheme {
    static_assert(ListsCommonValues<Params>, "a SNOVA parameter set lists name, standing, round, v, o and l");

    static constexpr std::string_view name = Params::name;
    static constexpr Standing standing = Params::standing;
    static constexpr std::size_t public_key_bytes = Set<Params>::public_key_bytes;
    static constexpr std::size_t secret_key_bytes = Set<Params>::secret_key_bytes;
    static constexpr std::size_t signature_bytes = Set<Params>::signature_bytes;
    static constexpr std::array<std::size_t, 1> keygen_draws{seed_bytes};
    static constexpr std::array<std::size_t, 1> sign_draws{salt_bytes};

    static void recover_keygen_coins(MutableBytes coins, In<secret_key_bytes> key) {
        copy_bytes(coins, key.subspan(Set<Params>::body_bytes, seed_bytes));
    }

    template <class Policy>
    using Engine = snova::Engine<Set<Params>, Policy>;
};

}  // namespace pqc::detail::snova
