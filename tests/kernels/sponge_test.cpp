// However the bytes are cut up and the sponges scheduled, the result is that of one call under Portable.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <pqc/symmetric/sponge.hpp>
#include <pqc/symmetric/sponge_tasks.hpp>

#include "support/policies.hpp"
#include "support/seeded_rng.hpp"

namespace {

using namespace pqc::detail;
using pqc::arch::Portable;
using pqc::test::SeededRng;
using Buffer = std::vector<std::uint8_t>;

template <class S>
Buffer reference(Bytes in, std::size_t size) {
    Buffer out(size);
    Sponge<S::rate, S::suffix, Portable>::hash(out, in);
    return out;
}

// Often at or next to the end of a block.
std::size_t random_length(SeededRng& rng, std::size_t rate) {
    return rng.below(2) == 0 ? rng.below(4 * rate) : (1 + rng.below(3U)) * rate + rng.below(3U) - 1;
}

template <class Action>
void in_pieces(SeededRng& rng, std::size_t size, Action action) {
    for (std::size_t done = 0; done < size;) {
        const std::size_t step = std::min<std::size_t>(size - done, rng.below(rng.below(2) == 0 ? 12U : 400U));
        action(done, step);
        done += step;
    }
}

// A task with random lengths, whose output goes on after it is done.
template <class S>
struct Job {
    explicit Job(SeededRng& rng)
        : in(rng.bytes(random_length(rng, S::rate))),
          out(random_length(rng, S::rate) + extra),
          cut(rng.below(in.size() + 1)) {}

    auto task() {
        return SpongeTask(sponge, std::span(out).first(out.size() - extra), Bytes(in).first(cut), Bytes(),
                          Bytes(in).subspan(cut));
    }

    bool is_right() {
        sponge.squeeze(std::span(out).last(extra));
        return out == reference<S>(in, out.size());
    }

    static constexpr std::size_t extra = 9;
    S sponge;
    Buffer in;
    Buffer out;
    std::size_t cut;
};

PQC_POLICY_SUITE(Sponges);

TYPED_TEST(Sponges, TakeAndGiveBytesInAnyPieces) {
    using S = Shake256<TypeParam>;
    SeededRng rng;
    for (int trial = 0; trial < 100; ++trial) {
        const Buffer in = rng.bytes(random_length(rng, S::rate));
        Buffer out(random_length(rng, S::rate));
        S sponge;
        in_pieces(rng, in.size(), [&](std::size_t at, std::size_t size) { sponge.absorb({&in[at], size}); });
        in_pieces(rng, out.size(), [&](std::size_t at, std::size_t size) { sponge.squeeze({&out[at], size}); });
        ASSERT_EQ(out, reference<S>(in, out.size())) << "trial " << trial;
    }
}

TYPED_TEST(Sponges, RunAsTasksOfUnequalLength) {
    SeededRng rng;
    for (int trial = 0; trial < 50; ++trial) {
        Job<Shake128<TypeParam>> a(rng);
        Job<Shake256<TypeParam>> b(rng);
        Job<Sha3_256<TypeParam>> c(rng);
        Job<Sha3_384<TypeParam>> d(rng);
        Job<Sha3_512<TypeParam>> e(rng);
        std::array tasks{a.task(), b.task(), c.task(), d.task(), e.task()};
        if (trial % 2 == 0) {
            run_beside(tasks[0], tasks[1]);
            ASSERT_TRUE(a.is_right()) << "trial " << trial;
        }
        run_together(tasks[0], tasks[1], tasks[2], tasks[3], tasks[4]);
        ASSERT_TRUE((trial % 2 == 0 || a.is_right()) && b.is_right() && c.is_right() && d.is_right() && e.is_right())
            << "trial " << trial;
    }
}

TYPED_TEST(Sponges, StayOpenAfterATaskWithoutOutput) {
    using S = Sha3_256<TypeParam>;
    SeededRng rng;
    for (int trial = 0; trial < 30; ++trial) {
        const Buffer in = rng.bytes(4 * S::rate + 5);
        const std::array cuts{random_length(rng, S::rate), random_length(rng, S::rate)};
        std::array<S, 2> sponges;
        SpongeTask first(sponges[0], {}, Bytes(in).first(cuts[0]));
        SpongeTask second(sponges[1], {}, Bytes(in).first(cuts[1]));
        run_together(first, second);
        for (std::size_t i = 0; i < 2; ++i) {
            Buffer out(32);
            sponges[i].absorb(Bytes(in).subspan(cuts[i]));
            sponges[i].squeeze(out);
            ASSERT_EQ(out, reference<S>(in, out.size())) << "trial " << trial;
        }
    }
}

}  // namespace
