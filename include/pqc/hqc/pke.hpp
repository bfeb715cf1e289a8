// The encryption scheme that all revisions share:
//
//     s = x + h y        u = r1 + h r2        v = encode(m) + truncate(s r2 + e)        m = decode(v + truncate(u y))
//
// Hashes are handed out as tasks, which the KEM runs side by side where the policy has lanes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/keccak.hpp>
#include <pqc/arch/support.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/hqc/code.hpp>
#include <pqc/hqc/layout.hpp>
#include <pqc/hqc/revisions.hpp>
#include <pqc/hqc/sampling.hpp>
#include <pqc/math/cyclic_ring.hpp>
#include <pqc/symmetric/sponge.hpp>
#include <pqc/symmetric/sponge_tasks.hpp>

namespace pqc::detail::hqc {

template <class Params, class Policy>
class Pke {
    using Rules = RulesOf<Params>;
    using Sizes = Layout<Params>;
    using Ring = CyclicRing<Params::n, Policy>;
    using Dense = typename Ring::Dense;
    using KeySampler = FixedSampler<Params, Params::w, Policy>;
    using NoiseSampler = FixedSampler<Params, Params::wr, Policy>;
    using U = typename Sizes::Ciphertext::U;
    using V = typename Sizes::Ciphertext::V;

public:
    using Task = SpongeTask<Policy>;
    using Seed = In<Sizes::seed_bytes>;
    using Packed = typename Ring::Packed;
    using Element = std::array<std::uint8_t, Sizes::ring_bytes>;
    using PublicKey = In<Sizes::PublicKey::size>;
    using Ciphertext = In<Sizes::Ciphertext::size>;
    using SecretMultiplier = typename Ring::template Multiplier<Params::w>;

    // The memory for `Products` products at once. Without lanes a task does nothing until it is finished, so then
    // one vector can hold each product and h in turn.
    template <std::size_t Products>
    struct Work {
        std::array<Dense, KeccakKernels<Policy>::lanes == 1 ? Products : 2> vectors;
        typename Ring::template Scratch<Products> scratch;
        Shake256<Policy> uniform_sponge, sparse_sponge;

        auto h() { return vectors.front().bytes(); }
        Dense& spare() { return vectors.back(); }
    };
    using LoneWork = Work<1>;
    using PairWork = Work<Ring::batch>;

    struct Secret {
        typename Ring::template Sparse<Params::w> x, y;
        SecretMultiplier by_y;
    };

    struct Noise {
        typename Ring::template Sparse<Params::wr> r1, r2, e;
        typename Ring::template Multiplier<Params::wr> by_r2;
    };

    enum class Wanted : std::uint8_t { Y, XAndY };

    // The key's two elements. One may lie in the work's vectors, and is then multiplied first.
    enum class InWork : std::uint8_t { H, S };
    struct Factors {
        Packed h, s;
    };
    static Factors factors(Packed h, PublicKey key) { return {h, Sizes::PublicKey::S::of(key)}; }

    // h's padding is not cleared, since products ignore it.
    static Task expand_h(Out<Sizes::ring_bytes> h, Seed public_seed, auto& work) {
        return stream(work.uniform_sponge, h, public_seed);
    }

    // Runs the riders beside the stream.
    static void sample_secret(Secret& secret, Wanted wanted, Seed secret_seed, auto& work, auto&... riders) {
        const std::size_t vectors = wanted == Wanted::Y ? 1 : 2;
        const auto start = stream_start(work, Rules::key_by_rejection ? vectors * 3 * Params::w : key_stream_bytes);
        Task task = stream(work.sparse_sponge, start, secret_seed);
        run_beside(task, riders...);
        if constexpr (Rules::key_by_rejection) {
            RejectionSampler<Params::n, Params::w, Policy, Shake256<Policy>> sampler(start, work.sparse_sponge);
            sampler.sample(secret.y);
            if (wanted == Wanted::XAndY) sampler.sample(secret.x);
        } else {
            if (wanted == Wanted::XAndY) KeySampler::sample(secret.x, start, 0);
            KeySampler::sample(secret.y, start, 1);
        }
        secret.by_y.assign(secret.y);
    }

    static void sample_noise(Noise& noise, Seed theta, PairWork& work, auto&... riders) {
        const auto start = stream_start(work, noise_stream_bytes);
        Task task = stream(work.sparse_sponge, start, theta);
        run_beside(task, riders...);
        NoiseSampler::sample(noise.r1, start, Rules::r1_read);
        NoiseSampler::sample(noise.r2, start, Rules::r2_read);
        NoiseSampler::sample(noise.e, start, Rules::e_read);
        noise.by_r2.assign(noise.r2);
    }

    // Leaves h where it is asked to, which may be `work.h()` only if it is not needed afterwards.
    static void expand_key(Out<Sizes::ring_bytes> h, Secret& secret, Seed secret_seed, Seed public_seed, auto& work) {
        ct::declassify(public_seed);  // Public: part of the public key.
        Task uniform = expand_h(h, public_seed, work);
        sample_secret(secret, Wanted::XAndY, secret_seed, work, uniform);
        uniform.finish();
    }

    static void make_public_key(Out<Sizes::PublicKey::size> key, Seed public_seed, Packed h, const Secret& secret,
                                auto& work) {
        Ring::multiply(work.spare(), h, secret.by_y, work.scratch);
        add_x(work.spare(), secret);
        copy_bytes(Sizes::PublicKey::Seed::of(key), public_seed);
        copy_bytes(Sizes::PublicKey::S::of(key), work.spare().bytes());
    }

    static void decrypt(Out<Params::k> message, const SecretMultiplier& by_y, Ciphertext ciphertext, PairWork& work) {
        Ring::multiply(work.spare(), U::of(ciphertext), by_y, work.scratch);
        decode(message, work.spare(), ciphertext);
    }

    // Both of the above, whose products share y. Leaves s in the work.
    static Packed decrypt_and_derive_s(Out<Params::k> message, Packed h, const Secret& secret, Ciphertext ciphertext,
                                       PairWork& work) {
        Ring::multiply_two(
            work.vectors, U::of(ciphertext), h, secret.by_y, work.scratch,
            [&](Dense& u_y) { decode(message, u_y, ciphertext); }, [&](Dense& h_y) { add_x(h_y, secret); });
        return work.spare().bytes();
    }

    // Writes u and v.
    static void encrypt(Out<Sizes::Ciphertext::size> ciphertext, Factors key, In<Params::k> message, Noise& noise,
                        PairWork& work) {
        compute<InWork::H>(key, message, noise, work,
                           [&](std::size_t offset, Bytes part) { copy_bytes(ciphertext.subspan(offset), part); });
        ct::declassify(Sizes::Ciphertext::Body::of(ciphertext));  // Public: it is sent.
    }

    // Whether `encrypt` would give this u and v, down to u's padding.
    template <InWork Held = InWork::H>
    static ct::WordMask encrypts_to(Ciphertext ciphertext, Factors key, In<Params::k> message, Noise& noise,
                                    PairWork& work) {
        auto same = ct::WordMask::from_bit(1);
        compute<Held>(key, message, noise, work, [&](std::size_t offset, Bytes part) {
            same = same & ct::WordMask::is_zero(
                              SupportKernels<Policy>::difference(part.data(), &ciphertext[offset], part.size()));
        });
        return same;
    }

private:
    static constexpr std::size_t key_stream_bytes = 2 * KeySampler::read_bytes;
    static constexpr std::size_t noise_stream_bytes = 3 * NoiseSampler::read_bytes;

    static Task stream(Shake256<Policy>& sponge, MutableBytes out, Seed seed) {
        sponge = {};
        return Task(sponge, out, seed, Rules::stream_suffix);
    }

    // No product is under way while a stream is read.
    static MutableBytes stream_start(auto& work, std::size_t size) {
        static_assert(std::max(key_stream_bytes, noise_stream_bytes) <= sizeof work.scratch,
                      "the weights are too large for this ring");
        return object_bytes(work.scratch).first(size);
    }

    static void add_x(Dense& h_y, const Secret& secret) {
        Ring::add(h_y, secret.x);
        ct::declassify(h_y.bytes());  // Public: this is s, part of the public key.
    }

    static void decode(Out<Params::k> message, Dense& u_y, Ciphertext ciphertext) {
        u_y += V::of(ciphertext);
        Code<Params, Policy>::decode(message, u_y);
    }

    // Hands u, then v, to `use(offset, bytes)`.
    template <InWork Held>
    static void compute(Factors key, In<Params::k> message, Noise& noise, PairWork& work, auto use) {
        const unsigned padding = unsigned{key.s.back()} >> (Params::n % 8);
        const auto finish_u = [&](Dense& u) {
            Ring::add(u, noise.r1);
            use(U::offset, u.bytes());
        };
        const auto finish_v = [&](Dense& v) {
            add_padding_terms(v, padding, noise);
            Ring::add(v, noise.e);
            Code<Params, Policy>::add_encoding(v, message);
            use(V::offset, v.bytes().first(V::size));
        };
        if constexpr (Held == InWork::H) {
            Ring::multiply_two(work.vectors, key.h, key.s, noise.by_r2, work.scratch, finish_u, finish_v);
        } else {
            Ring::multiply_two(work.vectors, key.s, key.h, noise.by_r2, work.scratch, finish_v, finish_u);
        }
    }

    // No honest key sets a padding bit n + j of s. The references multiply such a bit in and fold only once, which
    // adds r2 X^j without wrapping. The terms that pass n land in the padding, which v leaves out. Spoils r2.
    static void add_padding_terms(Dense& sum, unsigned padding, Noise& noise) {
        for (; padding != 0; padding >>= 1) {
            if (padding % 2 != 0) Ring::add(sum, noise.r2);
            for (std::uint16_t& position : noise.r2.positions()) ++position;
        }
    }
};

}  // namespace pqc::detail::hqc
