// The sizes that follow from a parameter set, and the parts of its keys and ciphertexts.
#pragma once

#include <cstddef>
#include <span>

#include <pqc/arch/contracts/reed_muller.hpp>
#include <pqc/arch/contracts/support.hpp>
#include <pqc/hqc/revisions.hpp>

namespace pqc::detail::hqc {

// `Size` bytes at `Offset` of a byte string: `Part::of(string)`.
template <std::size_t Offset, std::size_t Size>
struct Part {
    static constexpr std::size_t offset = Offset;
    static constexpr std::size_t size = Size;
    static constexpr std::size_t end = Offset + Size;

    static auto of(auto&& string) { return std::span(string).template subspan<Offset, Size>(); }
};

template <std::size_t Size>
using First = Part<0, Size>;
template <class Previous, std::size_t Size>
using After = Part<Previous::end, Size>;

template <class Params>
struct Layout {
    static_assert(Params::k >= 1 && Params::k < Params::n1 && (Params::n1 - Params::k) % 2 == 0 && Params::n1 <= 255,
                  "the Reed-Solomon code needs 1 <= k < n1 <= 255, with n1 - k even");
    static_assert(Params::n1 - Params::k <= 2 * 85, "the Reed-Solomon code can correct at most 85 errors");
    static_assert(Params::copies >= 1 && Params::copies <= reed_muller::most_copies, "copies must be from 1 to 7");
    static_assert(Params::n1 * Params::copies * reed_muller::word_bits <= Params::n, "a code word must fit the ring");

    static constexpr std::size_t seed_bytes = RulesOf<Params>::seed_bytes;
    static constexpr std::size_t ring_bytes = gf2::packed_bytes(Params::n);
    static constexpr std::size_t code_bytes = Params::n1 * Params::copies * reed_muller::word_bytes;
    static constexpr std::size_t salt_bytes = 16;

    struct PublicKey {
        using Seed = First<seed_bytes>;
        using S = After<Seed, ring_bytes>;
        static constexpr std::size_t size = S::end;
    };

    struct Ciphertext {
        using U = First<ring_bytes>;
        using V = After<U, code_bytes>;
        using Salt = After<V, salt_bytes>;
        using Body = First<V::end>;
        static constexpr std::size_t size = Salt::end;
    };

    struct EncapsCoins {
        using Message = First<Params::k>;
        using Salt = After<Message, salt_bytes>;
        static constexpr std::size_t size = Salt::end;
    };
};

}  // namespace pqc::detail::hqc
