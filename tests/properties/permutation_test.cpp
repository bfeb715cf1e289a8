// The public vector and permutation types obey their algebra, and a rank names one permutation.
#include <pqc/math/fq_vector.hpp>
#include <pqc/math/permutation.hpp>
#include <pqc/perk/permutation_codec.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "support/catch.hpp"
#include "support/seeded_rng.hpp"

namespace {

constexpr std::size_t n = 37;
using Permutation = pqc::math::Permutation<n>;
using Vector = pqc::math::FqVector<1021, n>;
using pqc::test::SeededRng;

Permutation random_permutation(SeededRng& rng) {
    Permutation p;
    while (!p.sort(rng.array<std::uint8_t, 2 * n>())) {
    }
    return p;
}

Vector random_vector(SeededRng& rng) {
    std::array<std::uint16_t, n> elements{};
    for (auto& element : elements) element = rng.below<std::uint16_t>(1021);
    return Vector::from_elements(elements).value();
}

}  // namespace

TEST_CASE("permutations form a group that acts linearly on vectors") {
    SeededRng rng;
    for (int trial = 0; trial < 50; ++trial) {
        const Permutation a = random_permutation(rng);
        const Permutation b = random_permutation(rng);
        const Vector x = random_vector(rng);
        const Vector y = random_vector(rng);

        Permutation product = a;
        product.invert();
        product.compose(a);
        REQUIRE(std::ranges::equal(product.images(), Permutation().images()));

        product = a;
        product.compose(b);
        Vector at_once = x;
        Vector in_turn = x;
        product.apply(at_once);
        b.apply(in_turn);
        a.apply(in_turn);
        REQUIRE(std::ranges::equal(at_once.elements(), in_turn.elements()));
        REQUIRE(at_once.elements()[product.images()[5]] == x.elements()[5]);

        const auto factor = rng.next<std::uint32_t>();
        Vector sum = x;
        sum.add_multiple(factor, y);
        product.apply(sum);
        REQUIRE(sum.dot(at_once) == (x.dot(x) + std::uint64_t{factor} * y.dot(x)) % 1021);
    }
}

TEST_CASE("permutations and vectors refuse values outside their sets") {
    using Three = pqc::math::Permutation<3>;
    Three p;
    REQUIRE(p.sort(std::array<std::uint8_t, 6>{30, 0, 10, 0, 20, 0}));
    CHECK(std::ranges::equal(p.images(), std::array{1, 2, 0}));
    CHECK_FALSE(p.sort(std::array<std::uint8_t, 6>{30, 0, 10, 0, 30, 0}));
    CHECK(std::ranges::equal(p.images(), std::array{0, 1, 2}));

    CHECK(Three::from_images(std::array<std::uint8_t, 3>{2, 0, 1}));
    CHECK_FALSE(Three::from_images(std::array<std::uint8_t, 3>{2, 0, 2}));
    CHECK_FALSE(Three::from_images(std::array<std::uint8_t, 3>{0, 1, 3}));
    CHECK(pqc::math::FqVector<7, 2>::from_elements(std::array<std::uint16_t, 2>{0, 6}));
    CHECK_FALSE(pqc::math::FqVector<7, 2>::from_elements(std::array<std::uint16_t, 2>{0, 7}));
}

TEST_CASE("ranks count permutations in lexicographic order") {
    using Codec = pqc::detail::perk::RankCodec<7>;
    std::array<std::uint8_t, 7> images = {0, 1, 2, 3, 4, 5, 6};
    std::array<std::uint8_t, 7> decoded{};
    std::array<std::uint8_t, Codec::bytes> bytes{};
    std::uint16_t rank = 0;
    do {
        Codec::rank(bytes, images);
        REQUIRE(pqc::detail::load_le<std::uint16_t>(bytes.data()) == rank++);
        REQUIRE(Codec::unrank(decoded, bytes));
        REQUIRE(decoded == images);
    } while (std::next_permutation(images.begin(), images.end()));
    pqc::detail::store_le(bytes.data(), rank);
    CHECK_FALSE(Codec::unrank(decoded, bytes));
}
