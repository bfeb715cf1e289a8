// Vectors over F_q with the DSP extension: two elements to a register.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/contracts/fq.hpp>
#include <pqc/arch/portable/fq.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail {

namespace fq::cortex_m4 {

// Adds the products of eight pairs of elements, from j on. The loads stand together so that they pipeline.
template <std::size_t N>
PQC_INLINE std::uint32_t add_eight_products(std::uint32_t sum, const Row<N>& a, const Row<N>& b, std::size_t j) {
    std::uint32_t x[4];
    std::uint32_t y[4];
    __asm__(
        "ldr %[x0], [%[a], #0]\n\t"
        "ldr %[x1], [%[a], #4]\n\t"
        "ldr %[x2], [%[a], #8]\n\t"
        "ldr %[x3], [%[a], #12]\n\t"
        "ldr %[y0], [%[b], #0]\n\t"
        "ldr %[y1], [%[b], #4]\n\t"
        "ldr %[y2], [%[b], #8]\n\t"
        "ldr %[y3], [%[b], #12]\n\t"
        "smlad %[sum], %[x0], %[y0], %[sum]\n\t"
        "smlad %[sum], %[x1], %[y1], %[sum]\n\t"
        "smlad %[sum], %[x2], %[y2], %[sum]\n\t"
        "smlad %[sum], %[x3], %[y3], %[sum]"
        : [sum] "+r"(sum), [x0] "=&r"(x[0]), [x1] "=&r"(x[1]), [x2] "=&r"(x[2]), [x3] "=&r"(x[3]), [y0] "=&r"(y[0]),
          [y1] "=&r"(y[1]), [y2] "=&r"(y[2]), [y3] "=&r"(y[3])
        : [a] "r"(&a[j]), [b] "r"(&b[j])
        : "memory");
    return sum;
}

}  // namespace fq::cortex_m4

template <>
struct FqKernels<arch::CortexM4> : FqKernels<arch::Portable> {
    template <std::uint32_t Q, std::size_t N>
    static void multiply(std::uint16_t* products, std::span<const fq::Row<N>> matrix, const fq::Row<N>& vector) {
        for (const fq::Row<N>& row : matrix) {
            std::uint32_t sum = 0;
            PQC_UNROLL(10)
            for (std::size_t j = 0; j < N; j += 8) sum = fq::cortex_m4::add_eight_products<N>(sum, row, vector, j);
            *products++ = fq::portable::reduce<Q>(sum);
        }
    }
};

}  // namespace pqc::detail
