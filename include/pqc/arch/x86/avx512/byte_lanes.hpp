// Small helpers for AVX-512 registers of bytes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/barrier.hpp>
#include <pqc/arch/x86/target.hpp>
#include <pqc/core/config.hpp>

PQC_BEGIN_AVX512
namespace pqc::detail::gf2::avx512 {

// A mask of the first `count` of `width` entries.
PQC_INLINE std::uint64_t first_entries(std::size_t count, std::size_t width) {
    return _bzhi_u64(~std::uint64_t{0}, static_cast<unsigned>(std::min(count, width)));
}

PQC_INLINE __m512i each_word(std::uint64_t word) { return _mm512_set1_epi64(static_cast<std::int64_t>(word)); }
PQC_INLINE __m512i each_byte(std::size_t byte) { return _mm512_set1_epi8(static_cast<char>(byte)); }

PQC_INLINE __m512i opaque_vector(__m512i a) {
    PQC_PIN_VECTOR("+v", a);
    return a;
}

// 0, 1, ... 63.
PQC_INLINE __m512i counting() {
    return _mm512_setr_epi64(0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x1716151413121110, 0x1f1e1d1c1b1a1918,
                             0x2726252423222120, 0x2f2e2d2c2b2a2928, 0x3736353433323130, 0x3f3e3d3c3b3a3938);
}

}  // namespace pqc::detail::gf2::avx512
PQC_END_TARGET
