// Small helpers for AVX2 registers of bytes.
#pragma once

#include <cstdint>

#include <pqc/arch/x86/target.hpp>
#include <pqc/core/config.hpp>

PQC_BEGIN_AVX2
namespace pqc::detail::byte_lanes {

// A vector type loses its attributes as a template argument, so arrays hold this.
struct Register {
    __m256i bytes;
};

PQC_INLINE __m256i load(const void* at) { return _mm256_loadu_si256(static_cast<const __m256i_u*>(at)); }
PQC_INLINE void store(void* at, __m256i value) { _mm256_storeu_si256(static_cast<__m256i_u*>(at), value); }
PQC_INLINE __m128i load_half(const void* at) { return _mm_loadu_si128(static_cast<const __m128i_u*>(at)); }
PQC_INLINE void store_half(void* at, __m128i value) { _mm_storeu_si128(static_cast<__m128i_u*>(at), value); }
PQC_INLINE __m256i splat(std::uint8_t byte) { return _mm256_set1_epi8(static_cast<char>(byte)); }

// 0, 1, ... 31.
PQC_INLINE __m256i counting() {
    return _mm256_setr_epi64x(0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x1716151413121110, 0x1f1e1d1c1b1a1918);
}

// All ones in the bytes that have this bit set.
PQC_INLINE __m256i has_bit(__m256i bytes, unsigned bit) {
    const __m256i weight = splat(static_cast<std::uint8_t>(1U << bit));
    return _mm256_cmpeq_epi8(_mm256_and_si256(bytes, weight), weight);
}

}  // namespace pqc::detail::byte_lanes
PQC_END_TARGET
