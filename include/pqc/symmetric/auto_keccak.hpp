// Keccak under Auto, for the public hashes. Schemes never come here: their front end resolves Auto once per operation.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/dispatch.hpp>
#include <pqc/arch/keccak.hpp>
#include <pqc/core/bytes.hpp>

namespace pqc::detail {

template <class Policies>
struct DispatchedKeccak;

// Policies that compete at run time share one encoding, so a state can pass between them.
template <class First, class... Rest>
struct DispatchedKeccak<PolicyList<First, Rest...>> : keccak::Defaults<DispatchedKeccak<PolicyList<First, Rest...>>> {
    static_assert(!KeccakKernels<First>::interleaved && (!KeccakKernels<Rest>::interleaved && ...));
    static constexpr std::size_t lanes = 1;
    static constexpr std::size_t serial_lanes = 1;

    template <std::size_t L>
    static void permute(keccak::States<L> state) {
        dispatch<arch::Auto>([&]<class P>(P) { KeccakKernels<P>::template permute<L>(state); });
    }

    static void absorb_blocks(keccak::States<1> state, std::size_t rate, Bytes blocks) {
        dispatch<arch::Auto>([&]<class P>(P) { KeccakKernels<P>::absorb_blocks(state, rate, blocks); });
    }

    static void squeeze_blocks(keccak::States<1> state, std::size_t rate, MutableBytes blocks) {
        dispatch<arch::Auto>([&]<class P>(P) { KeccakKernels<P>::squeeze_blocks(state, rate, blocks); });
    }
};

template <class Only>
struct DispatchedKeccak<PolicyList<Only>> : KeccakKernels<Only> {};

template <>
struct KeccakKernels<arch::Auto> : DispatchedKeccak<AutoCandidates> {};

}  // namespace pqc::detail
