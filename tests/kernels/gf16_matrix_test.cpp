// Gf16, and the small matrices under every policy, against schoolbook arithmetic.
#include <cstddef>

#include <pqc/math/gf16.hpp>
#include <pqc/math/gf16_matrix.hpp>

#include "support/gf16_reference.hpp"
#include "support/policies.hpp"

namespace pqc::test::gf16 {
namespace {

using math::Gf16;

TEST(Gf16Field, EveryProductAndInverse) {
    for (unsigned a = 0; a < 16; ++a) {
        EXPECT_EQ((Gf16(a) * Gf16(a).inverse()).value(), a == 0 ? 0 : 1);
        for (unsigned b = 0; b < 16; ++b) {
            EXPECT_EQ((Gf16(a) * Gf16(b)).value(), schoolbook_times(a, b));
            EXPECT_EQ((Gf16(a) + Gf16(b)).value(), a ^ b);
        }
    }
    EXPECT_EQ(Gf16().inverse(), Gf16());
}

PQC_POLICY_SUITE(Gf16Matrices);

template <std::size_t Rank, class Policy>
void check_rank() {
    using Matrix = math::Gf16Matrix<Rank, Policy>;
    static_assert(Matrix::scalar(Gf16(2)) * Matrix::scalar(Gf16(9)) + Matrix::identity() == Matrix());
    const auto convert = [](const Dense& dense) {
        return Matrix::generate([&](std::size_t i, std::size_t j) { return Gf16(dense.at(i, j)); });
    };
    SeededRng rng(Rank);
    for (int trial = 0; trial < 200; ++trial) {
        const Dense a = Dense::random(Rank, Rank, rng);
        const Dense b = Dense::random(Rank, Rank, rng);
        ASSERT_TRUE(convert(a) + convert(b) == convert(a + b));
        ASSERT_TRUE(convert(a) * convert(b) == convert(a * b));
        ASSERT_TRUE(convert(a).transposed() == convert(a.transposed()));
        ASSERT_EQ(convert(a * b).determinant(), convert(a).determinant() * convert(b).determinant());
    }
    Matrix scaled = Matrix::identity();
    scaled.set(Rank - 1, Rank - 1, Gf16(7));
    EXPECT_EQ(scaled.determinant(), Gf16(7));
    EXPECT_FALSE(scaled == Matrix::identity());
}

TYPED_TEST(Gf16Matrices, EqualSchoolbook) {
    for_each_feature_set<TypeParam>([] {
        check_rank<2, TypeParam>();
        check_rank<3, TypeParam>();
        check_rank<4, TypeParam>();
        check_rank<5, TypeParam>();
    });
}

}  // namespace
}  // namespace pqc::test::gf16
