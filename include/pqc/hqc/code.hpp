// The concatenated code: Reed-Solomon, then repeated Reed-Muller words for each symbol.
//
// One pair of coders serves every revision, because their differences are linear maps of each byte.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/gf256.hpp>
#include <pqc/arch/reed_muller.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/core/wipe.hpp>
#include <pqc/hqc/reed_solomon.hpp>
#include <pqc/hqc/revisions.hpp>
#include <pqc/math/gf2_vector.hpp>

namespace pqc::detail::hqc {

// The isomorphism from the field modulo 0x11d that sends its generator 2 to 3, and its inverse.
inline constexpr gf256::ByteMap into_aes_field{0x01, 0x03, 0x05, 0x0f, 0x11, 0x33, 0x55, 0xff};
inline constexpr gf256::ByteMap from_aes_field = into_aes_field;  // Substituting x + 1 for x undoes itself.

// Reversing the bits in each byte of b's Reed-Muller word gives the word of b + 128 * parity(b & 7).
inline constexpr gf256::ByteMap reverse_word_bits{0x81, 0x82, 0x84, 0x08, 0x10, 0x20, 0x40, 0x80};

template <class Params, class Policy>
class Code {
    using Rules = RulesOf<Params>;
    using Outer = ReedSolomon<Params::n1, Params::k, Policy>;
    using Inner = ReedMullerKernels<Policy>;
    using Dense = math::Gf2Vector<Params::n>;
    static_assert(ReedMullerContract<Inner>);

    struct Symbols {
        typename Outer::Message message{};
        typename Outer::Word word{};
    };

public:
    PQC_NOINLINE static void add_encoding(Dense& sum, In<Params::k> message) {
        Symbols symbols;
        copy_bytes(symbols.message, message);
        map_if<!Rules::aes_field>(symbols.message, Params::k, into_aes_field);
        Outer::encode(symbols.word, symbols.message);
        map_if<!Rules::aes_field>(symbols.word, Params::n1, from_aes_field);
        map_if<Rules::top_bit_first>(symbols.word, Params::n1, reverse_word_bits);
        Inner::template add_words<Params::copies>(Gf2Storage::of(sum), Bytes(symbols.word).first(Params::n1));
        wipe_object(symbols);
    }

    // Never reports a failure: a wrong message is caught by encrypting it again.
    PQC_NOINLINE static void decode(Out<Params::k> message, const Dense& noisy) {
        Symbols symbols;
        Inner::template decode<Params::copies>(MutableBytes(symbols.word).first(Params::n1), Gf2Storage::of(noisy));
        map_if<Rules::top_bit_first>(symbols.word, Params::n1, reverse_word_bits);
        map_if<!Rules::aes_field>(symbols.word, Params::n1, into_aes_field);
        Outer::decode(symbols.message, symbols.word);
        map_if<!Rules::aes_field>(symbols.message, Params::k, from_aes_field);
        copy_bytes(message, Bytes(symbols.message).first(Params::k));
        wipe_object(symbols);
    }

private:
    template <bool Needed>
    static void map_if([[maybe_unused]] MutableBytes vector, [[maybe_unused]] std::size_t size,
                       [[maybe_unused]] const gf256::ByteMap& map) {
        if constexpr (Needed) Gf256Kernels<Policy>::map_bytes(vector.data(), size, map);
    }
};

}  // namespace pqc::detail::hqc
