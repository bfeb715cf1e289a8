// Sparse vectors from streams of SHAKE256.
//
// Callers squeeze the start of a stream themselves, so that it can run beside other hashes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/barrier.hpp>
#include <pqc/arch/support.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/core/wipe.hpp>
#include <pqc/hqc/revisions.hpp>
#include <pqc/math/gf2_vector.hpp>

namespace pqc::detail::hqc {

constexpr std::uint32_t reciprocal(std::size_t divisor) {
    return static_cast<std::uint32_t>((std::uint64_t{1} << 32) / divisor);
}

// Barrett's reduction: a division instruction would take a time that depends on the value.
PQC_INLINE std::uint32_t remainder(std::uint32_t value, std::uint32_t divisor, std::uint32_t divisor_reciprocal) {
    const auto quotient = static_cast<std::uint32_t>((std::uint64_t{value} * divisor_reciprocal) >> 32);
    const std::uint32_t reduced = value - (quotient + 1) * divisor;
    return reduced + (divisor & opaque(0U - (reduced >> 31)));
}

// One schedule for every input, and nothing declassified: in decapsulation the stream depends on the decrypted message.
template <class Params, std::size_t W, class Policy>
class FixedSampler {
    using Rules = RulesOf<Params>;

    static constexpr auto reciprocals = [] {
        std::array<std::uint32_t, W> list{};
        for (std::size_t i = 0; i < W; ++i) list[i] = reciprocal(Params::n - i);
        return list;
    }();

public:
    static constexpr std::size_t read_bytes = round_up(4 * W, Rules::read_unit);

    // Uses the stream's read with this index.
    PQC_NOINLINE static void sample(math::SparseGf2Vector<Params::n, W>& out, Bytes stream, std::size_t read) {
        const std::uint8_t* const words = &stream[read * read_bytes];
        std::uint16_t* const positions = Gf2Storage::of(out);
        std::fill(positions + W, positions + gf2::support_capacity(W), std::uint16_t{0});
        for (std::uint32_t i = 0; i < W; ++i) {
            const auto word = load_le<std::uint32_t>(words + std::size_t{4} * i);
            const std::uint32_t range = std::uint32_t{Params::n} - i;
            if constexpr (Rules::noise_by_remainder) {
                positions[i] = static_cast<std::uint16_t>(i + remainder(word, range, reciprocals[i]));
            } else {
                positions[i] = static_cast<std::uint16_t>(i + ((std::uint64_t{word} * range) >> 32));
            }
        }
        SupportKernels<Policy>::replace_repeats(positions, W);
    }
};

// Reads three bytes for each candidate, first from `start` and then from `rest`, which has `squeeze(out)`.
template <std::size_t N, std::size_t W, class Policy, class Stream>
class RejectionSampler {
public:
    RejectionSampler(Bytes start, Stream& rest) : start_(start), rest_(&rest) {}

    // Each round draws as many candidates as are missing, so none is read that drawing one by one would not read.
    PQC_NOINLINE void sample(math::SparseGf2Vector<N, W>& out) {
        out = {};
        std::uint16_t* const positions = Gf2Storage::of(out);
        std::array<std::uint16_t, gf2::support_capacity(W)> repeated;
        for (std::size_t held = 0; held < W;) {
            const std::size_t first = held;
            draw(out.positions().subspan(first));
            SupportKernels<Policy>::mark_repeats(repeated.data(), positions, first, W);
            for (std::size_t i = first; i < W; ++i) {
                const std::uint32_t flaws = repeated[i] | ((positions[i] + 1U) >> 16);
                positions[held] = positions[i];
                // Public: whether a candidate is kept is independent of the set that results.
                held += ct::declassify((flaws - 1) >> 31);
            }
        }
        wipe_object(repeated);
    }

private:
    static constexpr std::uint32_t bound = (std::uint32_t{1} << 24) / N * N;

    // 0xffff, which is no position, for a value that would bias the result.
    PQC_INLINE static std::uint16_t candidate(const std::uint8_t* bytes) {
        constexpr std::uint32_t n_reciprocal = reciprocal(N);
        const std::uint32_t value = load_le<std::uint16_t>(bytes) | (std::uint32_t{bytes[2]} << 16);
        return static_cast<std::uint16_t>(remainder(value, N, n_reciprocal) |
                                          (opaque(bound - 1 - value) >> 24) * 0x101);
    }

    void draw(std::span<std::uint16_t> candidates) {
        std::size_t drawn = 0;
        for (; drawn < candidates.size() && 3 * drawn + 3 <= start_.size(); ++drawn) {
            candidates[drawn] = candidate(&start_[3 * drawn]);
        }
        start_ = start_.subspan(3 * drawn);
        for (; drawn < candidates.size(); ++drawn) {
            std::array<std::uint8_t, 3> bytes{};
            copy_bytes(bytes, start_);
            rest_->squeeze(MutableBytes(bytes).subspan(start_.size()));
            start_ = {};
            candidates[drawn] = candidate(bytes.data());
            wipe(bytes);
        }
    }

    Bytes start_;
    Stream* rest_;
};

}  // namespace pqc::detail::hqc
