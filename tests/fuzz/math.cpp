// Fuzzes the math types that are made from outside values.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include <pqc/math/fq_vector.hpp>
#include <pqc/math/permutation.hpp>

#include "edits.hpp"

namespace {

using pqc::test::Edits;
using pqc::test::expect;

constexpr std::size_t length = 79;
constexpr std::uint16_t modulus = 1021;

void fuzz_permutation(Edits edits) {
    using Permutation = pqc::math::Permutation<length>;
    std::array<std::uint8_t, length> identity{};
    std::iota(identity.begin(), identity.end(), std::uint8_t{0});
    auto images = identity;
    for (std::size_t swaps = edits.number(1); swaps != 0; --swaps)
        std::swap(images[swaps % length], images[edits.number(1) % length]);
    images[edits.number(1) % length] ^= static_cast<std::uint8_t>(edits.number(1));

    const auto permutation = Permutation::from_images(images);
    expect(permutation.has_value() == std::ranges::is_permutation(images, identity), "only a permutation is accepted");
    if (!permutation) return;
    Permutation inverse = *permutation;
    Permutation portable = *permutation;
    inverse.invert();
    portable.invert<pqc::arch::Portable>();
    expect(std::ranges::equal(inverse.images(), portable.images()), "the policies agree");
    for (std::size_t i = 0; i < length; ++i) expect(inverse.images()[images[i]] == i, "the inverse undoes it");
}

void fuzz_vector(Edits edits) {
    std::array<std::uint16_t, length> elements{};
    for (std::uint16_t& element : elements) element = static_cast<std::uint16_t>(edits.number(2));
    const auto vector = pqc::math::FqVector<modulus, length>::from_elements(elements);
    expect(vector.has_value() == (std::ranges::max(elements) < modulus), "only reduced elements are accepted");
    if (!vector) return;
    const auto square = std::inner_product(elements.begin(), elements.end(), elements.begin(), 0) % modulus;
    expect(vector->dot(*vector) == square && vector->dot<pqc::arch::Portable>(*vector) == square, "the policies agree");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz_permutation({data, size});
    fuzz_vector({data, size});
    return 0;
}
