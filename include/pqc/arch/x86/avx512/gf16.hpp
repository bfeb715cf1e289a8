// GF(16) products and elimination with 512-bit GFNI.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <pqc/arch/contracts/gf16.hpp>
#include <pqc/arch/x86/avx2/gf16.hpp>
#include <pqc/arch/x86/avx512/gf16_blocks.hpp>
#include <pqc/arch/x86/avx512/gf16_tiny.hpp>
#include <pqc/arch/x86/avx512/gf16_vectors.hpp>
#include <pqc/arch/x86/target.hpp>

PQC_BEGIN_AVX512
namespace pqc::detail {

template <>
struct Gf16Kernels<arch::Avx512> : Gf16Kernels<arch::Avx2> {
    static constexpr std::size_t slack = 64;
    static constexpr std::size_t band_rows = 256;

    using Scratch = gf16::gfni512::AffineScratch;

    template <std::size_t Depth, std::size_t Width, gf16::Secrecy>
    struct Factor {
        gf16::gfni512::AffineFactor<Depth, Width> affine;
        alignas(64) std::uint8_t strip[gf16::packed_bytes(Depth) * gf16::gfni512::Ops::bytes];
    };

    template <gf16::Columns C, class F>
    static void prepare(F& factor, gf16::ConstView matrix) {
        factor.affine.template prepare<C>(matrix);
    }

    template <gf16::Columns C, std::size_t Lanes, gf16::Write W, class F>
    static void multiply(gf16::View out, F& factor, gf16::ConstView in) {
        factor.affine.template multiply<C, Lanes, W>(out, in);
    }

    template <std::size_t Rank, std::size_t BlockColumns, gf16::Columns C, class F>
    static void multiply_blocks(gf16::View out, F& factor, gf16::Nibbles blocks, std::size_t first_row,
                                std::size_t block_rows) {
        const auto reader = [&] {
            if constexpr (Rank % 2 == 0) {
                return gf16::gfni512::EvenBlocks<Rank>{
                    {blocks.data + blocks.first / 2, BlockColumns * Rank * Rank / 2}};
            } else {
                return gf16::gfni512::OddBlocks<Rank>{blocks, block_rows, BlockColumns, first_row % 2 != 0,
                                                      factor.strip};
            }
        }();
        factor.affine.template multiply_strips<Rank * BlockColumns, C>(out, reader, Rank * first_row,
                                                                       Rank * block_rows);
    }

    template <gf16::Product P, gf16::Write W>
    static void multiply_public(gf16::View out, gf16::ConstView a, gf16::ConstView b, gf16::Batch batch,
                                Scratch& scratch) {
        using Tiny = gf16::gfni512::TinyProduct<P>;
        if constexpr (Tiny::fits) {
            if (Tiny::takes(out, a, b)) return Tiny::template run<W>(out.data, a.data, b.data, batch);
        }
        scratch.multiply_public<P, W>(out, a, b, batch);
    }

    template <std::size_t Order>
    using SolveScratch = std::conditional_t<(Order <= gf16::max_affine_order), gf16::gfni512::AffineSolver<Order>,
                                            Gf16Kernels<arch::Avx2>::SolveScratch<Order>>;

    template <std::size_t Order>
    static std::uint32_t solve(std::uint8_t* solution, std::uint8_t* system, SolveScratch<Order>& scratch) {
        if constexpr (Order <= gf16::max_affine_order) {
            return scratch.solve(solution, system);
        } else {
            return Gf16Kernels<arch::Avx2>::solve<Order>(solution, system, scratch);
        }
    }
};

}  // namespace pqc::detail
PQC_END_TARGET
