// GF(16) on AArch64. With the SHA3 instructions, one EOR3 adds two products.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <pqc/arch/armv8/gf16_multiples.hpp>
#include <pqc/arch/armv8/gf16_neon.hpp>
#include <pqc/arch/armv8/target.hpp>
#include <pqc/arch/contracts/gf16.hpp>

PQC_BEGIN_ARMV8_SHA3
namespace pqc::detail::gf16::neon_sha3 {

#include <pqc/arch/vector/gf16_shuffle.inc>

// A row of public scalars in one integer. Narrow products are bound by their loads, and this halves them.
template <class Integer>
struct ShortRowTables {
    ConstView scalars;

    [[nodiscard]] PQC_INLINE Vec at(std::size_t pair) const {
        const std::size_t row = load_le<Integer>(scalars.data);
        return constant(pair_tables<>[opaque(row >> (8 * pair) & 255)]);
    }
    PQC_INLINE void next_row() { scalars.data += scalars.stride; }
};

struct Kernels : WithMultiples<ShuffleKernels> {
    template <Product P, Write W>
    static void multiply_public(View out, ConstView a, ConstView b, Batch batch, Scratch& scratch) {
        constexpr std::size_t pairs = packed_bytes(P.rows);
        if constexpr ((pairs == 2 || pairs == 4) && P.columns <= V::bytes && P.depth <= 8) {
            using Tables = ShortRowTables<std::conditional_t<pairs == 2, std::uint16_t, std::uint32_t>>;
            for (; batch.count != 0; --batch.count) {
                multiply_tiny<P, W>(out, Tables{a}, b);
                out.data += batch.out_step;
                a.data += batch.a_step;
                b.data += batch.b_step;
            }
        } else {
            ShuffleKernels::multiply_public<P, W>(out, a, b, batch, scratch);
        }
    }

private:
    template <Product P, Write W, class Tables>
    PQC_INLINE static void multiply_tiny(View out, Tables tables, ConstView in) {
        constexpr std::size_t pairs = packed_bytes(P.rows);
        Vec sums[pairs] = {};
        if constexpr (P.depth % 2 != 0) add_steps<1, false>(sums, sums, tables, in);
        PQC_UNROLL(4)
        for (std::size_t k = 1; k < P.depth; k += 2) add_steps<2, false>(sums, sums, tables, in);
        PQC_UNROLL(4)
        for (std::size_t p = 0; p < pairs; ++p) {
            store_pair<row_bytes(P.columns), W>(out.from(2 * p), sums[p], sums[p], 2 * p + 1 < P.rows);
        }
    }
};

}  // namespace pqc::detail::gf16::neon_sha3
PQC_END_TARGET

namespace pqc::detail {

template <>
struct Gf16Kernels<arch::Armv8> : gf16::neon::Kernels {};

template <>
struct Gf16Kernels<arch::Armv8Sha3> : gf16::neon::WithSmallMatrices<gf16::neon_sha3::Kernels> {};

}  // namespace pqc::detail
