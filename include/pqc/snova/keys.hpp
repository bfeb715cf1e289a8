// The layouts of the keys, and key generation.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <pqc/arch/gf16.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/math/gf16_packed.hpp>
#include <pqc/snova/expanded_key.hpp>
#include <pqc/snova/forms.hpp>
#include <pqc/snova/parameters.hpp>
#include <pqc/snova/phases.hpp>
#include <pqc/snova/trapdoor.hpp>
#include <pqc/snova/variables.hpp>
#include <pqc/symmetric/sponge.hpp>

namespace pqc::detail::snova {

// A secret key is an optional expanded body and then this: the two seeds and, in Round 3, the hash of the public key.
template <class D>
struct KeyTail {
    static constexpr bool hashed = D::round == Round::Three;
    static constexpr std::size_t size = seed_bytes + (hashed ? key_hash_bytes : 0);
    // What binds a target to the key: its hash in Round 3, and only the public seed in Round 1.
    static constexpr std::size_t binding_bytes = hashed ? key_hash_bytes : public_seed_bytes;

    std::array<std::uint8_t, size> bytes;

    void load(Bytes tail) {
        copy_bytes(bytes, tail);
        // Public: both are in the public key, or follow from it.
        ct::declassify(public_seed());
        if (tail.size() == size) ct::declassify(binding());
    }

    [[nodiscard]] In<public_seed_bytes> public_seed() const {
        return In<size>(bytes).template first<public_seed_bytes>();
    }
    [[nodiscard]] Bytes secret_seed() const { return Bytes(bytes).subspan(public_seed_bytes, secret_seed_bytes); }
    [[nodiscard]] Bytes binding() const { return hashed ? Bytes(bytes).last(key_hash_bytes) : public_seed(); }
};

template <class S, class Policy, bool Expands>
class KeyGenerator {
    using D = typename S::D;
    using K = Gf16Kernels<Policy>;
    using Body = ExpandedBody<D, K>;

public:
    void keygen(Out<S::public_key_bytes> public_key, Out<S::secret_key_bytes> secret_key, In<seed_bytes> seeds) {
        std::uint8_t* const body = secret_key.data();
        Pass& pass = open(seeds);
        if constexpr (Expands) write_constants_and_oil(body, pass);

        copy_bytes(public_key, tail_.public_seed());
        public_key.back() = 0;
        for (std::size_t k = 0; k < D::forms; ++k) {
            pass.trapdoor.derive(pass.forms, k, [&](std::size_t first, gf16::Nibbles nibbles, std::size_t count) {
                if constexpr (Expands) Body::write(body, Body::forms_offset + first, nibbles, count);
            });
            gf16::copy_nibbles(&public_key[public_seed_bytes], k * D::nibbles(Part::P22), pass.trapdoor.p22(),
                               D::nibbles(Part::P22));
        }
        // Public: P22 is complete.
        ct::declassify(public_key);

        copy_bytes(secret_key.subspan(S::body_bytes), seeds);
        if constexpr (KeyTail<D>::hashed) Shake256<Policy>::hash(secret_key.last(key_hash_bytes), public_key);
    }

    // Fills a prepared key's `t`, `mixers` and `forms`.
    template <class Prepared>
    void expand(Prepared& prepared, In<seed_bytes> seeds) {
        Pass& pass = open(seeds);
        prepared.t = t_;
        prepared.mixers.template load<Policy>(pass.forms);
        for (std::size_t k = 0; k < D::forms; ++k) {
            pass.trapdoor.derive(pass.forms, k, [&](std::size_t first, gf16::Nibbles nibbles, std::size_t count) {
                gf16::copy_nibbles(prepared.forms.data(), first, nibbles, count);
            });
        }
    }

private:
    struct Pass {
        SeededForms<D, S::expansion, Policy> forms;
        Trapdoor<D, K, Expands> trapdoor;
        gf16::PackedString<K, S::expanded ? std::max(Body::oil_offset, Body::oil_nibbles) : 0> string;
    };

    Pass& open(In<seed_bytes> seeds) {
        tail_.load(seeds);
        OilExpander<D, K>& oil = begin_phase(phase_.oil);
        Shake256<Policy>::hash(oil.input(), tail_.secret_seed());
        oil.run(t_.view());

        Pass& pass = begin_phase(phase_.pass);
        pass.forms.open(tail_.public_seed());
        pass.trapdoor.set_oil(t_.view());
        return pass;
    }

    void write_constants_and_oil(std::uint8_t* body, Pass& pass) {
        KeyedMixers<D>::template expand<Policy>(pass.string.data(), pass.forms.mixing_constants());
        Body::write(body, 0, {pass.string.data()}, Body::oil_offset);
        K::template to_blocks<D::l, D::o>(pass.string.data(), t_.view(), D::v);
        Body::write(body, Body::oil_offset, {pass.string.data()}, Body::oil_nibbles);
    }

    KeyTail<D> tail_;
    PackedMatrix<K, D::vl, D::ol> t_;
    union {
        OilExpander<D, K> oil;
        Pass pass;
    } phase_;
};

}  // namespace pqc::detail::snova
