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

// The string holds all A, then all B, all c and all d. Term t of block i uses form (i + t) mod m1.
template <class D>
struct FixedString {
    static constexpr std::size_t count = D::o * D::terms;
    static constexpr std::size_t nibbles = count * (D::r * D::r + D::w + 2 * D::l);

    static constexpr gf16::Nibbles at(std::size_t before, std::size_t size, std::size_t block, std::size_t t) {
        return {constants_string<ceil_div(nibbles, 2 * ConstantSponge::rate)>.data(),
                count * before + (block * D::terms + t) * size};
    }

    static constexpr TermMatrices<D> matrices(std::size_t block) {
        TermMatrices<D> out{};
        for (std::size_t t = 0; t < D::terms; ++t) {
            const std::size_t slot = (block + t) % D::forms * D::group_terms + t / D::forms;
            const gf16::Nibbles a = at(0, D::r * D::r, block, t);
            const gf16::Nibbles b = at(D::r * D::r, D::w, block, t);
            if constexpr (D::r == D::l) {
                out.set(slot, repaired<D::l, arch::Portable>(a), repaired<D::l, arch::Portable>(b));
            } else {
                out.set(
                    slot, [a](std::size_t x, std::size_t f) { return Gf16(a[x * D::r + f]); },
                    [b](std::size_t f, std::size_t y) { return Gf16(b[f * D::l + y]); });
            }
        }
        return out;
    }

    static constexpr TermWeights<D> weights(std::size_t form) {
        constexpr std::size_t before = D::r * D::r + D::w;
        TermWeights<D> out{};
        for (std::size_t block = 0; block < D::o; ++block) {
            for (std::size_t t = (form + (D::forms - 1) * block) % D::forms; t < D::terms; t += D::forms) {
                out.set(block * D::group_terms + t / D::forms, coefficients<D::l>(at(before, D::l, block, t)),
                        coefficients<D::l>(at(before + D::l, D::l, block, t)));
            }
        }
        return out;
    }
};

template <class D, std::size_t Block>
inline constexpr TermMatrices<D> fixed_matrices = FixedString<D>::matrices(Block);
template <class D, std::size_t Form>
inline constexpr TermWeights<D> fixed_weights = FixedString<D>::weights(Form);

template <class D>
class FixedMixers {
public:
    [[nodiscard]] const TermMatrices<D>& matrices(std::size_t block) const { return *all_matrices[block]; }
    [[nodiscard]] const TermWeights<D>& weights(std::size_t form) const { return *all_weights[form]; }

    template <class Policy, class Forms>
    void load(Forms& /*forms*/) {}

private:
    static constexpr auto all_matrices = []<std::size_t... I>(std::index_sequence<I...>) {
        return std::array{&fixed_matrices<D, I>...};
    }(std::make_index_sequence<D::o>{});
    static constexpr auto all_weights = []<std::size_t... I>(std::index_sequence<I...>) {
        return std::array{&fixed_weights<D, I>...};
    }(std::make_index_sequence<D::forms>{});
};

}  // namespace pqc::detail::snova
