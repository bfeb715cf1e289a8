// Round 3's mixing constants: fixed, different for each output block, and computed by the compiler.
//
// Each Keccak permutation and each output block is a constant of its own, which keeps every evaluation within the
// compilers' default limits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include <pqc/arch/keccak.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/snova/mixer.hpp>

namespace pqc::detail::snova {

struct ConstantSponge {
    static constexpr std::size_t rate = 136;
    std::uint64_t words[keccak::state_words];

    static constexpr std::uint64_t rotate(std::uint64_t word, int by) { return word << by | word >> (-by & 63); }

    [[nodiscard]] constexpr ConstantSponge permuted() const {
        ConstantSponge next = *this;
        std::uint64_t* const a = next.words;
        const int* const offsets = keccak::rho_offsets.data();
        for (const std::uint64_t constant : keccak::round_constants) {
            std::uint64_t parity[5] = {};
            std::uint64_t b[keccak::state_words] = {};
            for (int x = 0; x < 5; ++x) parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
            for (int x = 0; x < 5; ++x) {
                const std::uint64_t effect = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
                for (int y = 0; y < 5; ++y) {
                    b[y + (2 * x + 3 * y) % 5 * 5] = rotate(a[x + 5 * y] ^ effect, offsets[x + 5 * y]);
                }
            }
            for (int y = 0; y < 25; y += 5) {
                for (int x = 0; x < 5; ++x) a[y + x] = b[y + x] ^ (~b[y + (x + 1) % 5] & b[y + (x + 2) % 5]);
            }
            a[0] ^= constant;
        }
        return next;
    }
};

// The state that gives block K of SHAKE256("SNOVA_ABQ").
template <std::size_t K>
inline constexpr ConstantSponge constants_block = constants_block<K - 1>.permuted();

template <>
inline constexpr ConstantSponge constants_block<0> = [] {
    constexpr std::string_view input = "SNOVA_ABQ\x1f";
    ConstantSponge sponge{};
    for (std::size_t i = 0; i < input.size(); ++i) {
        sponge.words[i / 8] |= std::uint64_t{static_cast<std::uint8_t>(input[i])} << (8 * (i % 8));
    }
    sponge.words[ConstantSponge::rate / 8 - 1] = std::uint64_t{1} << 63;
    return sponge.permuted();
}();

template <std::size_t Blocks>
inline constexpr auto constants_string = []<std::size_t... K>(std::index_sequence<K...>) {
    std::array<std::uint8_t, Blocks * ConstantSponge::rate> bytes{};
    std::uint8_t* out = bytes.data();
    for (const ConstantSponge* sponge : {&constants_block<K>...}) {
        for (std::size_t i = 0; i < ConstantSponge::rate; ++i) {
            *out++ = static_cast<std::uint8_t>(sponge->words[i / 8] >> (8 * (i % 8)));
        }
    }
    return bytes;
}(std::make_index_sequence<Blocks>{});

template <class D>
constexpr Mixer<D> make_fixed_mixer(std::size_t output_block) {
    constexpr std::size_t count = D::o * D::terms;
    constexpr std::size_t nibbles = count * (D::r * D::r + D::w + 2 * D::l);
    const gf16::Nibbles all_a{constants_string<ceil_div(nibbles, 2 * ConstantSponge::rate)>.data()};
    const gf16::Nibbles all_b = all_a.from(count * D::r * D::r);
    const gf16::Nibbles all_c = all_b.from(count * D::w);
    const gf16::Nibbles all_d = all_c.from(count * D::l);

    Mixer<D> mixer{};
    for (std::size_t t = 0; t < D::terms; ++t) {
        const std::size_t index = output_block * D::terms + t;
        const gf16::Nibbles a = all_a.from(index * D::r * D::r);
        const gf16::Nibbles b = all_b.from(index * D::w);
        const auto c = coefficients<D::l>(all_c.from(index * D::l));
        const auto d = coefficients<D::l>(all_d.from(index * D::l));
        if constexpr (D::r == D::l) {
            mixer.set_term(t, repaired<D::l, arch::Portable>(a), repaired<D::l, arch::Portable>(b), c, d);
        } else {
            mixer.set_term(
                t, [a](std::size_t x, std::size_t f) { return Gf16(a[x * D::r + f]); },
                [b](std::size_t f, std::size_t y) { return Gf16(b[f * D::l + y]); }, c, d);
        }
    }
    return mixer;
}

template <class D, std::size_t OutputBlock>
inline constexpr Mixer<D> fixed_mixer = make_fixed_mixer<D>(OutputBlock);

template <class D>
struct FixedMixers {
    const Mixer<D>& operator[](std::size_t output_block) const { return *all[output_block]; }

    template <class Policy, class Forms>
    void load(Forms& /*forms*/) {}

private:
    static constexpr auto all = []<std::size_t... I>(std::index_sequence<I...>) {
        return std::array<const Mixer<D>*, D::o>{&fixed_mixer<D, I>...};
    }(std::make_index_sequence<D::o>{});
};

}  // namespace pqc::detail::snova
