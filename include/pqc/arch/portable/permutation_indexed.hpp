// Permutations by plain indexing. Addresses depend on the data, so these kernels are for public values, or for memory
// that has no cache. Only `bucket_sort` also branches on it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/contracts/permutation.hpp>
#include <pqc/arch/portable/fq.hpp>
#include <pqc/arch/portable/wiped_table.hpp>
#include <pqc/arch/secrets.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::permutation::indexed {

// One for each value of a byte.
using Counters = std::array<std::uint8_t, 256>;

// Turns counts into the sums of those before them, a word at a time. No sum reaches 256.
PQC_INLINE void accumulate(Counters& counters) {
    using Word = std::size_t;
    constexpr Word ones = ~Word{0} / 0xff;
    Word before = 0;
    PQC_UNROLL(4)
    for (std::size_t i = 0; i < sizeof counters; i += sizeof(Word)) {
        const Word counts = load_le<Word>(&counters[i]);
        const Word sums = (counts + before) * ones;
        store_le(&counters[i], sums - counts);
        before = sums >> (8 * sizeof(Word) - 8);
    }
}

// For public keys only, since it branches on them. Random keys are nearly sorted once their high bytes are, and an
// insertion sort does the rest. Writes out[0..N-1], and returns 1 after a tie.
template <std::size_t N>
std::uint32_t bucket_sort(Images<N>& out, const std::uint8_t* keys) {
    alignas(8) Counters places;
    wipe_large(places);  // The fastest way to clear them.
    PQC_UNROLL(4)
    for (std::size_t j = 0; j < N; ++j) ++places[keys[2 * j + 1]];
    accumulate(places);
    std::array<std::uint32_t, N> cells;
    PQC_UNROLL(4)
    for (std::uint32_t j = 0; j < N; ++j) {
        const std::uint32_t key = load_le<std::uint16_t>(keys + 2 * j);
        cells[places[key >> 8]++] = key << 8 | j;
    }
    std::uint32_t floor = 0;  // The least cell whose key is above all so far.
    PQC_UNROLL(4)
    for (std::size_t r = 0; r < N; ++r) {
        const std::uint32_t cell = cells[r];
        std::size_t place = r;
        if (cell >= floor) [[likely]] {
            floor = (cell | 0xff) + 1;
        } else {
            for (; place != 0 && cells[place - 1] >> 8 >= cell >> 8; --place) {
                if (cells[place - 1] >> 8 == cell >> 8) return 1;
                cells[place] = cells[place - 1];
                out[place] = out[place - 1];
            }
            cells[place] = cell;
        }
        out[place] = static_cast<std::uint8_t>(cell);
    }
    return 0;
}

// out = p . values
template <std::size_t N, class Values>
PQC_INLINE void scatter(Values& out, const Images<N>& p, const Values& values) {
    PQC_UNROLL(8)
    for (std::size_t j = 0; j < N; ++j) out[p[j]] = values[j];
}

template <std::uint32_t Q, std::size_t N>
void walk(std::span<fq::Row<N>> rows, const fq::Row<N>& start, const Route<N>* routes) {
    WipedTable<fq::Row<N>> scratch;
    fq::Row<N>& moved = *scratch;
    fq::clear_padding<N>(moved);
    const fq::Row<N>* previous = &start;
    for (fq::Row<N>& row : rows) {
        scatter<N>(moved, *routes++, *previous);
        fq::portable::add<Q, N>(row, row, moved);
        previous = &row;
    }
}

template <std::uint32_t Q, std::size_t N>
void fold(fq::Row<N>& state, Images<N>& tags, const Route<N>* routes, std::span<const fq::Row<N>> addends) {
    struct Moved {
        fq::Row<N> elements;
        Images<N> tags;
    };
    WipedTable<Moved> scratch;
    Moved& moved = *scratch;
    fq::clear_padding<N>(moved.elements);
    set_padding<N>(moved.tags);
    for (const fq::Row<N>& addend : addends) {
        const Route<N>& route = *routes++;
        PQC_UNROLL(8)
        for (std::size_t j = 0; j < N; ++j) {
            const std::size_t place = route[j];
            const std::uint16_t element = state[j];
            const std::uint8_t tag = tags[j];
            moved.elements[place] = element;
            moved.tags[place] = tag;
        }
        fq::portable::add<Q, N>(state, addend, moved.elements);
        fq::copy_row(tags, moved.tags);
    }
}

template <std::size_t N>
void invert(Images<N>& out, const Images<N>& p) {
    for (std::size_t j = 0; j < out.size(); ++j) out[p[j]] = static_cast<std::uint8_t>(j);
}

// `first` may lie in flash, which has a cache, so it is only read in order.
template <std::size_t N>
void compose(Images<N>& out, const Images<N>& first, const Images<N>& second) {
    WipedTable<Images<N>> inverse;
    invert<N>(*inverse, second);
    scatter<N>(out, *inverse, first);
    set_padding<N>(out);
}

}  // namespace pqc::detail::permutation::indexed
