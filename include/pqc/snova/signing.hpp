// The end of a signing attempt: the oil O, and the variables X = [V + T O; O].
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <pqc/arch/gf16.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/math/gf16_packed.hpp>
#include <pqc/snova/forms.hpp>
#include <pqc/snova/mixing.hpp>
#include <pqc/snova/oil_system.hpp>
#include <pqc/snova/phases.hpp>
#include <pqc/snova/substitution.hpp>
#include <pqc/snova/variables.hpp>

namespace pqc::detail::snova {

// Packs rows, whose padding is zero, as one string.
template <std::size_t Width>
PQC_NOINLINE void join_rows(std::uint8_t* string, ConstView rows, std::size_t count) {
    for (std::size_t row = 0; row < count; ++row) {
        std::uint8_t* const out = string + row * Width / 2;
        std::uint64_t word = load_le<std::uint64_t>(rows.row(row));
        if (row * Width % 2 != 0) word = word << 4 | out[0];
        std::array<std::uint8_t, 8> bytes;
        store_le(bytes.data(), word);
        std::memcpy(out, bytes.data(), gf16::packed_bytes(Width));
    }
}

// Solves for the oil O, and assembles X.
template <class D, class K>
class OilSolver {
public:
    // Returns false if the system is singular.
    bool solve(const Substitution<D, K>& substitution, const Mixers<D>& mixers, gf16::Nibbles target) {
        for (std::size_t i = 0; i < D::m; ++i) constants_[i] = target[i];
        substitution.grams.mix(constants_, mixers, begin_phase(phase_.mix));
        system_.clear();
        for (std::size_t i = 0; i < D::m; ++i)
            gf16::set_nibble(system_.data() + i * gf16::system_stride(D::m), D::m, constants_[i]);
        begin_phase(phase_.left).run(system_.data(), substitution.left, mixers);
        begin_phase(phase_.right).run(system_.data(), substitution.right, mixers);
        const std::uint32_t singular = K::template solve<D::m>(oil_.data(), system_.data(), begin_phase(phase_.solver));
        // Public: only tells whether this attempt's system was singular.
        return ct::declassify(singular) == 0;
    }

    // Writes X in row order, with a zero padding nibble.
    void assemble(MutableBytes x, OilAndVinegar<D, K>& e) {
        // Public: the system was regular, so O is part of the signature.
        ct::declassify(Bytes(oil_.data(), gf16::packed_bytes(D::m)));
        Assembly& work = begin_phase(phase_.assembly);
        const View oil = work.x.view().from(D::vl);
        for (std::size_t f = 0; f < D::r; ++f) {
            gf16::copy_nibbles(work.oil_transposed.view().row(f), 0, {oil_.data(), f * D::ol}, D::ol);
        }
        K::template transpose<D::r, D::ol, Write::Set>(oil, work.oil_transposed.view());
        K::template transpose<D::vl, D::ol, Write::Set>(work.t_transposed.view(), e.t());
        // The first r columns of W are V.
        K::template transpose<D::vl, D::r, Write::Set>(work.sum.view(), e.w());
        K::template multiply_public<Product{D::r, D::vl, D::ol}, Write::Add>(
            work.sum.view(), oil, work.t_transposed.view(), {}, work.scratch);
        K::template transpose<D::r, D::vl, Write::Set>(work.x.view(), work.sum.view());
        join_rows<D::r>(x.data(), work.x.view(), D::nl);
    }

private:
    struct Assembly {
        PackedMatrix<K, D::r, D::ol> oil_transposed;
        PackedMatrix<K, D::ol, D::vl> t_transposed;
        PackedMatrix<K, D::r, D::vl> sum;
        PackedMatrix<K, D::nl, D::r> x;
        typename K::Scratch scratch;
    };

    Image<D> constants_;
    gf16::Buffer<K, D::m * gf16::system_stride(D::m)> system_;
    gf16::PackedString<K, D::m> oil_;
    union {
        typename Grams<D, K>::Memory mix;
        SystemBuilder<D, K, Side::BFirst> left;
        SystemBuilder<D, K, Side::AFirst> right;
        typename K::template SolveScratch<D::m> solver;
        Assembly assembly;
    } phase_;
};

}  // namespace pqc::detail::snova
