// Sorting networks on the Cortex-M4: one array of integers, or two arrays of 16-bit keys in the halves of a register.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <pqc/arch/barrier.hpp>
#include <pqc/arch/contracts/permutation.hpp>
#include <pqc/arch/portable/permutation_network.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>

namespace pqc::detail::permutation::cortex_m4 {

// Single accesses in a row take one cycle each if their opcodes are aligned; LDRD and STRD take three. The statements
// here are volatile only so that they stay in the network's order, which keeps the accesses together.
PQC_INLINE std::uint32_t load_word(const std::uint32_t* source) {
    std::uint32_t word;
    __asm__ volatile(".balign 4\n\tldr.w %0, %1" : "=r"(word) : "m"(*source));
    return word;
}

PQC_INLINE void store_word(std::uint32_t* target, std::uint32_t word) {
    __asm__ volatile("str.w %1, %0" : "=m"(*target) : "r"(word));
}

// Equals portable::IntegerCells.
struct IntegerCells : portable::IntegerCells {
    static constexpr std::size_t block = 10;

    PQC_INLINE static Cell load(const Word* source) { return load_word(source); }
    PQC_INLINE static void store(Word* target, Cell cell) { store_word(target, cell); }

    PQC_INLINE static void exchange(Cell& low, Cell& high) {
        Cell excess;
        __asm__ volatile(
            "sub.w %[excess], %[low], %[high]\n\t"
            "usat %[excess], #31, %[excess]\n\t"
            "sub.w %[low], %[low], %[excess]\n\t"
            "add.w %[high], %[high], %[excess]"
            : [low] "+r"(low), [high] "+r"(high), [excess] "=&r"(excess));
    }

    // Left alone, the compiler turns a loop's pointers into indices, which cost a cycle for each store.
    template <class T>
    PQC_INLINE static T* advance(T* pointer, std::size_t count) {
        pointer += count;
        __asm__("" : "+r"(pointer));
        return pointer;
    }
};

// Each half holds the same 7-bit destination above 9 bits of the payload. Destinations differ, so both halves order
// alike, and the saturating subtraction of halves saves one instruction in four.
struct TwinCells : IntegerCells {
    static constexpr Cell largest = 0xffffffff;

    PQC_INLINE static void exchange(Cell& low, Cell& high) {
        Cell excess;
        __asm__ volatile(
            "uqsub16 %[excess], %[low], %[high]\n\t"
            "sub.w %[low], %[low], %[excess]\n\t"
            "add.w %[high], %[high], %[excess]"
            : [low] "+r"(low), [high] "+r"(high), [excess] "=&r"(excess));
    }

    PQC_INLINE static Cell make(std::uint32_t destination, std::uint32_t payload) {
        return multiply_add(destination, 0x02000200, multiply_add(payload >> 9, 0x10000 - 0x200, payload));
    }

    PQC_INLINE static std::uint32_t payload_plus(Cell cell, std::uint32_t addend) {
        std::uint32_t sum;
        __asm__ volatile("smlad %0, %1, %2, %3" : "=r"(sum) : "r"(cell & 0x01ff01ff), "r"(0x02000001), "r"(addend));
        return sum;
    }

private:
    // The compiler would spell the constant factor as several shifts.
    PQC_INLINE static std::uint32_t multiply_add(std::uint32_t a, std::uint32_t b, std::uint32_t addend) {
        std::uint32_t sum;
        __asm__ volatile("mla %0, %1, %2, %3" : "=r"(sum) : "r"(a), "r"(b), "r"(addend));
        return sum;
    }
};

template <std::uint32_t Q, std::size_t N>
using Chain = portable::ChainByNetwork<std::conditional_t<Q <= 1024 && N <= 128, TwinCells, IntegerCells>, Q, N>;

// Two keys in one word and their indices in the next. Equal keys never change places, so padding stays last.
struct PairCells {
    struct Cell {
        std::uint32_t keys, indices;
    };
    using Word = std::uint32_t;
    static constexpr std::size_t words = 2;
    static constexpr std::size_t block = 5;
    static constexpr std::size_t window = 4;

    PQC_INLINE static Cell load(const Word* source) { return {load_word(source), load_word(source + 1)}; }
    PQC_INLINE static void store(Word* target, Cell cell) {
        store_word(target, cell.keys);
        store_word(target + 1, cell.indices);
    }

    // USUB16 sets a flag for each half that is already in order, and SEL picks by these flags.
    PQC_INLINE static void exchange(Cell& low, Cell& high) {
        std::uint32_t least;
        __asm__ volatile(
            "usub16 %[least], %[high], %[low]\n\t"
            "sel %[least], %[low], %[high]\n\t"
            "sel %[high], %[high], %[low]\n\t"
            "sel %[low], %[low_index], %[high_index]\n\t"
            "sel %[high_index], %[high_index], %[low_index]"
            : [least] "=&r"(least), [low] "+r"(low.keys), [high] "+r"(high.keys), [high_index] "+&r"(high.indices)
            : [low_index] "r"(low.indices)
            : "cc");
        low = {least, low.keys};
    }
};

template <std::size_t N>
using PairNetwork = portable::Network<PairCells, N>;

template <std::size_t N>
inline constexpr std::size_t pair_scratch_words = PairCells::words * round_up(PairNetwork<N>::cells, 2);

// Calls `action(j)` for j = 0, Step, ... below Count, and moves the pointers on after every eight places.
template <std::size_t Count, std::size_t Step, class Action, class Advance>
PQC_INLINE void by_eights(const Action& action, const Advance& advance) {
    PQC_UNROLL(1)
    for (std::size_t left = Count / 8; left != 0; --left) {
        PQC_UNROLL(8)
        for (std::size_t j = 0; j < 8; j += Step) action(j);
        advance();
    }
    PQC_UNROLL(8)
    for (std::size_t j = 0; j + 8 < Count % 8 + 8; j += Step) action(j);
}

// Fills an even number of cells, and then the padding.
template <std::size_t N>
PQC_NOINLINE void load_keys(std::uint32_t* cells, const std::uint8_t* first, const std::uint8_t* second) {
    std::uint32_t* x = cells;
    std::uint32_t indices = 0;
    const auto load_two = [&](std::size_t j) {
        const auto a = load_le<std::uint32_t>(first + 2 * j);
        const auto b = load_le<std::uint32_t>(second + 2 * j);
        std::uint32_t keys[2];
        __asm__("pkhbt %0, %2, %3, lsl #16\n\tpkhtb %1, %3, %2, asr #16"
                : "=&r"(keys[0]), "=r"(keys[1])
                : "r"(a), "r"(b));
        PairCells::store(x + 2 * j, {keys[0], indices});
        PairCells::store(x + 2 * j + 2, {keys[1], indices + 0x10001});
        indices = opaque(indices + 0x20002);
    };
    by_eights<N, 2>(load_two, [&] {
        x = IntegerCells::advance(x, 16);
        first = IntegerCells::advance(first, 16);
        second = IntegerCells::advance(second, 16);
    });
    PQC_UNROLL(16)
    for (std::size_t j = N; j != PairNetwork<N>::cells; ++j) cells[2 * j] = 0xffffffff;
}

// Returns a bit for each half that has a tie.
template <std::size_t N>
PQC_NOINLINE std::uint32_t store_indices(std::uint8_t* first, std::uint8_t* second, const std::uint32_t* x) {
    std::uint32_t ties = 0;
    std::uint32_t previous = x[0] ^ 0x10001;
    const auto store_one = [&](std::size_t r) {
        const auto [keys, indices] = PairCells::load(x + 2 * r);
        first[r] = static_cast<std::uint8_t>(indices);
        second[r] = static_cast<std::uint8_t>(indices >> 16);
        std::uint32_t tie;  // 1 - difference, which saturates at zero.
        __asm__ volatile("uqsub16 %0, %1, %2" : "=r"(tie) : "r"(0x10001), "r"(keys ^ previous));
        ties = opaque(ties | tie);
        previous = keys;
    };
    by_eights<N, 1>(store_one, [&] {
        x = IntegerCells::advance(x, 16);
        first = IntegerCells::advance(first, 8);
        second = IntegerCells::advance(second, 8);
    });
    return (ties | ties >> 15) & 3;
}

// Runs one job or two.
template <std::size_t N>
std::uint32_t sort_pair(std::span<const SortJob<N>> jobs, std::uint32_t* scratch) {
    load_keys<N>(scratch, jobs.front().keys, jobs.back().keys);
    PairNetwork<N>::sort(scratch);
    return store_indices<N>(jobs.front().route->data(), jobs.back().route->data(), scratch);
}

}  // namespace pqc::detail::permutation::cortex_m4
