// Permutations in constant time without a vector unit: sorting by key also moves whatever rides in the low bits.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/barrier.hpp>
#include <pqc/arch/contracts/permutation.hpp>
#include <pqc/arch/portable/fq.hpp>
#include <pqc/arch/secrets.hpp>
#include <pqc/arch/vector/network_plan.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::permutation::portable {

#include <pqc/arch/vector/sorting_network.inc>

// Integers below 2^31.
struct IntegerCells {
    using Cell = std::uint32_t;
    using Word = std::uint32_t;
    static constexpr std::size_t words = 1;
    static constexpr std::size_t block = 12;
    static constexpr std::size_t window = 8;

    PQC_INLINE static Cell load(const Word* source) { return *source; }
    PQC_INLINE static void store(Word* target, Cell cell) { *target = cell; }

    PQC_INLINE static void exchange(Cell& low, Cell& high) {
        const auto gap = static_cast<std::int32_t>(high - low);
        const auto excess = static_cast<Cell>(gap & opaque(gap >> 31));
        low += excess;
        high -= excess;
    }
};

// The kernels, on any network of 32-bit integers.
template <class Cells>
class ByNetwork {
    // N integers to sort, which are wiped at the end.
    template <std::size_t N>
    class Table {
    public:
        Table() {
            PQC_UNROLL(16)
            for (std::size_t j = N; j != cells_.size(); ++j) cells_[j] = 0x7fffffff;
        }
        Table(const Table&) = delete;
        Table& operator=(const Table&) = delete;
        ~Table() { wipe_large(object_bytes(cells_)); }

        std::uint32_t& operator[](std::size_t j) { return cells_[j]; }
        void sort() { Network<Cells, N>::sort(cells_.data()); }

    private:
        std::array<std::uint32_t, Network<Cells, N>::cells> cells_;
    };

    // From the top, a cell holds its destination, a tag and an element.
    static constexpr unsigned destination_shift = 20;
    static constexpr unsigned tag_shift = 12;
    static constexpr std::uint32_t element_mask = (1U << tag_shift) - 1;
    static constexpr std::uint32_t tag_mask = 0xffU << tag_shift;

    // out = p . values
    template <std::size_t N>
    static void scatter(Images<N>& out, const Images<N>& p, const Images<N>& values) {
        Table<N> table;
        for (std::size_t j = 0; j < N; ++j) table[j] = std::uint32_t{p[j]} << 8 | values[j];
        table.sort();
        take_low_bytes<N>(out, table);
    }

    template <std::size_t N>
    static void take_low_bytes(Images<N>& out, Table<N>& table) {
        for (std::size_t j = 0; j < N; ++j) out[j] = static_cast<std::uint8_t>(table[j]);
        for (std::size_t j = N; j != out.size(); ++j) out[j] = static_cast<std::uint8_t>(j);
    }

    // The cells' destinations must be zero.
    template <std::size_t N>
    PQC_INLINE static void move(Table<N>& table, const Route<N>& route) {
        PQC_UNROLL(4)
        for (std::size_t j = 0; j < N; ++j) table[j] |= std::uint32_t{route[j]} << destination_shift;
        table.sort();
    }

    template <std::uint32_t Q>
    PQC_INLINE static std::uint32_t add(std::uint32_t cell, std::uint32_t addend) {
        const std::uint32_t sum = (cell & element_mask) + addend - Q;
        return sum + (opaque(sum >> 31) * Q);
    }

public:
    template <std::size_t N>
    static std::uint32_t sort_one(Images<N>& out, const std::uint8_t* keys) {
        Table<N> table;
        for (std::uint32_t j = 0; j < N; ++j) table[j] = std::uint32_t{load_le<std::uint16_t>(keys + 2 * j)} << 8 | j;
        table.sort();
        take_low_bytes<N>(out, table);
        std::uint32_t ties = 0;
        for (std::size_t j = 1; j < N; ++j) ties |= (table[j] ^ table[j - 1]) - 0x100;
        return ties >> 31;
    }

    template <std::size_t N>
    static void invert(Images<N>& out, const Images<N>& p) {
        scatter<N>(out, p, identity<N>);
    }

    template <std::size_t N>
    static void compose(Images<N>& out, const Images<N>& first, const Images<N>& second) {
        invert<N>(out, second);
        scatter<N>(out, out, first);
    }

    template <std::uint32_t Q, std::size_t N>
    static void walk(std::span<fq::Row<N>> rows, const fq::Row<N>& start, const Route<N>* routes) {
        Table<N> table;
        for (std::size_t j = 0; j < N; ++j) table[j] = start[j];
        for (fq::Row<N>& row : rows) {
            move<N>(table, *routes++);
            PQC_UNROLL(4)
            for (std::size_t j = 0; j < N; ++j) {
                table[j] = add<Q>(table[j], row[j]);
                row[j] = static_cast<std::uint16_t>(table[j]);
            }
        }
    }

    template <std::uint32_t Q, std::size_t N>
    static void fold(fq::Row<N>& state, Images<N>& tags, const Route<N>* routes, std::span<const fq::Row<N>> addends) {
        Table<N> table;
        for (std::size_t j = 0; j < N; ++j) table[j] = std::uint32_t{tags[j]} << tag_shift | state[j];
        for (const fq::Row<N>& addend : addends) {
            move<N>(table, *routes++);
            PQC_UNROLL(4)
            for (std::size_t j = 0; j < N; ++j) table[j] = (table[j] & tag_mask) | add<Q>(table[j], addend[j]);
        }
        for (std::size_t j = 0; j < N; ++j) {
            state[j] = static_cast<std::uint16_t>(table[j] & element_mask);
            tags[j] = static_cast<std::uint8_t>(table[j] >> tag_shift);
        }
    }
};

}  // namespace pqc::detail::permutation::portable
