// The cyclic product on 512-bit VPCLMULQDQ.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/contracts/cyclic.hpp>
#include <pqc/arch/vector/clmul_plan.hpp>
#include <pqc/arch/x86/avx2/clmul_vectors.hpp>
#include <pqc/arch/x86/avx512/support.hpp>
#include <pqc/arch/x86/target.hpp>
#include <pqc/core/config.hpp>

PQC_BEGIN_AVX512
namespace pqc::detail::clmul::avx512 {

struct Zmm {
    using Vector = __m512i;
    using Leaf = Zmm;
    static constexpr std::size_t lanes = 4;
    static constexpr std::size_t largest_leaf = 4;

    PQC_INLINE static Vector load(const void* at) { return _mm512_loadu_si512(at); }
    PQC_INLINE static void store(void* at, Vector value) { _mm512_storeu_si512(at, value); }
    PQC_INLINE static Vector zero() { return _mm512_setzero_si512(); }
    PQC_INLINE static Vector add(Vector a, Vector b) { return a ^ b; }
    PQC_INLINE static Vector straddle(Vector a, Vector b) { return _mm512_alignr_epi8(b, a, 8); }

    PQC_INLINE static Vector word_sums(Vector a, Vector b) {
        return add(straddle(a, b), _mm512_mask_blend_epi64(0xaa, a, b));
    }
    PQC_INLINE static Vector multiply_low(Vector a, Vector b) { return _mm512_clmulepi64_epi128(a, b, 0x00); }
    PQC_INLINE static Vector multiply_high(Vector a, Vector b) { return _mm512_clmulepi64_epi128(a, b, 0x11); }
    PQC_INLINE static Vector multiply_words(Vector a) { return _mm512_clmulepi64_epi128(a, a, 0x01); }
};

#include <pqc/arch/vector/clmul_plan.inc>

}  // namespace pqc::detail::clmul::avx512
PQC_END_TARGET

namespace pqc::detail {

template <>
struct CyclicKernels<arch::Avx512> {
    static constexpr bool paired = true;

    template <std::size_t N, std::size_t W>
    using Multiplier = clmul::Multiplier<N>;
    template <std::size_t N, std::size_t Count>
    using Scratch = clmul::Scratch<N, Count, 4>;

    template <std::size_t N, std::size_t W>
    static void prepare(Multiplier<N, W>& multiplier, const std::uint16_t* support) {
        multiplier.template assign<SupportKernels<arch::Avx512>>(support, W);
    }

    template <std::size_t N, std::size_t W, std::size_t Count>
    static void multiply(std::uint8_t* product, const std::uint8_t* factor, const Multiplier<N, W>& multiplier,
                         Scratch<N, Count>& scratch) {
        Cyclic<N>::multiply(product, factor, multiplier.bytes.data(), scratch.bytes.data());
    }

    template <std::size_t N, std::size_t W>
    static void multiply_pair(std::uint8_t* first_product, std::uint8_t* second_product, const std::uint8_t* first,
                              const std::uint8_t* second, const Multiplier<N, W>& multiplier, Scratch<N, 2>& scratch) {
        Cyclic<N>::multiply_pair(first_product, second_product, first, second, multiplier.bytes.data(),
                                 scratch.bytes.data());
    }

private:
    template <std::size_t N>
    using Cyclic = clmul::avx512::Cyclic<N, clmul::Xmm, clmul::MultiplyingYmm, clmul::avx512::Zmm>;
};

}  // namespace pqc::detail
