// Merge exchange as flat loops over two arrays, which compilers turn into vector instructions.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <pqc/arch/barrier.hpp>
#include <pqc/arch/portable/permutation_network.hpp>
#include <pqc/arch/portable/wiped_table.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::permutation::portable {

struct LayeredCells : IntegerCells {};

// Step p compares runs of p cells. It moves the even runs to one array and the odd runs to another, so that each of
// its layers compares the two arrays at some distance.
template <std::size_t N>
class Network<LayeredCells, N> {
public:
    static constexpr std::size_t cells = round_up(N, 8);

    PQC_NOINLINE static void sort(std::uint32_t* x) {
        WipedTable<Runs> runs;
        // The barrier is on the shift count: it hides that the result is a mask, and stays outside the loops.
        step<std::bit_floor(cells - 1)>(x, *runs, opaque(31));
    }

private:
    struct Runs {
        std::array<std::uint32_t, cells + 4> even;
        std::array<std::uint32_t, cells / 2> odd;
    };

    template <std::size_t P>
    static constexpr std::size_t evens = cells / (2 * P) * P + std::min(cells % (2 * P), P);
    template <std::size_t P>
    static constexpr std::size_t odds = cells - evens<P>;

    template <std::size_t P>
    PQC_INLINE static void step(std::uint32_t* x, Runs& runs, int sign_shift) {
        for_each_run<P>(x, runs, [](std::uint32_t* joined, std::uint32_t* apart, std::size_t size) {
            std::memcpy(apart, joined, 4 * size);
        });
        if constexpr (P < 4) std::fill_n(&runs.even[evens<P>], 4, IntegerCells::largest);
        merge(runs, P, evens<P>, odds<P>, sign_shift);
        for_each_run<P>(x, runs, [](std::uint32_t* joined, std::uint32_t* apart, std::size_t size) {
            std::memcpy(joined, apart, 4 * size);
        });
        if constexpr (P > 1) step<P / 2>(x, runs, sign_shift);
    }

    template <std::size_t P, class Move>
    PQC_INLINE static void for_each_run(std::uint32_t* x, Runs& runs, const Move& move) {
        constexpr std::size_t whole = cells / (2 * P) * P;
        for (std::size_t k = 0; k != whole; k += P) {
            move(x + 2 * k, &runs.even[k], P);
            move(x + 2 * k + P, &runs.odd[k], P);
        }
        if constexpr (evens<P> != whole) move(x + 2 * whole, &runs.even[whole], evens<P> - whole);
        if constexpr (odds<P> != whole) move(x + 2 * whole + P, &runs.odd[whole], odds<P> - whole);
    }

    PQC_NOINLINE static void merge(Runs& runs, std::size_t p, std::size_t even_count, std::size_t odd_count,
                                   int sign_shift) {
        layer(runs.even.data(), runs.odd.data(), odd_count, sign_shift);
        for (std::size_t distance = std::bit_floor(even_count - 1); distance >= p; distance /= 2) {
            layer(runs.odd.data(), runs.even.data() + distance, even_count - distance, sign_shift);
        }
    }

    // Rounds the count up, which shows the compiler that its vector loop needs no remainder.
    PQC_NOINLINE static void layer(std::uint32_t* __restrict low, std::uint32_t* __restrict high, std::size_t count,
                                   int sign_shift) {
        const std::size_t end = (count + 3) & ~std::size_t{3};
        PQC_UNROLL(1)
        for (std::size_t k = 0; k != end; ++k) {
            const auto gap = static_cast<std::int32_t>(high[k] - low[k]);
            const auto excess = static_cast<std::uint32_t>(gap & gap >> sign_shift);
            low[k] += excess;
            high[k] -= excess;
        }
    }
};

}  // namespace pqc::detail::permutation::portable
