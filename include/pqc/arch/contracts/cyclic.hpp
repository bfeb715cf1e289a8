// What a policy provides for products in GF(2)[X]/(X^N - 1), of a dense public factor and a sparse secret one.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <pqc/arch/contracts/support.hpp>
#include <pqc/arch/policies.hpp>

namespace pqc::detail {

namespace gf2 {

// Positions fit 16 bits with one value to spare, and a rotation by 1024 bits wraps at most once.
constexpr bool is_ring_degree(std::size_t n) { return n > 2048 && n < 65528 && n % 2 == 1; }

}  // namespace gf2

// A factor is `packed_bytes(N)` bytes at any alignment, whose bits from N up are ignored. A product is a stored dense
// vector, written whole, with zeros from bit N up. A factor may be the start of either product: it is read first.
//
// `Multiplier<N, W>` is the policy's form of a sparse factor of weight W. `Scratch<N, Count>` is the memory for up to
// Count products at once. Both hold secrets, are left uninitialised, and are wiped by the caller.
template <class K, std::size_t N, std::size_t W>
concept CyclicContract =
    std::is_trivial_v<typename K::template Multiplier<N, W>> &&
    requires(typename K::template Multiplier<N, W>& multiplier, typename K::template Scratch<N, 1>& scratch,
             std::uint8_t* product, const std::uint8_t* factor, const std::uint16_t* support) {
        // From a support of W distinct positions below N.
        K::template prepare<N, W>(multiplier, support);
        K::template multiply<N, W, 1>(product, factor, multiplier, scratch);

        // Whether two products with one multiplier cost less together than apart.
        { K::paired } -> std::convertible_to<bool>;
    } &&
    (!K::paired ||
     requires(const typename K::template Multiplier<N, W>& multiplier, typename K::template Scratch<N, 2>& scratch,
              std::uint8_t* product, const std::uint8_t* factor) {
         K::template multiply_pair<N, W>(product, product, factor, factor, multiplier, scratch);
     });

template <class Policy>
struct CyclicKernels : CyclicKernels<Parent<Policy>> {};

}  // namespace pqc::detail
