// The permutations and masks of a batch of parties, from their leaves.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/perk/hash_lanes.hpp>
#include <pqc/perk/layout.hpp>
#include <pqc/perk/word_stream.hpp>

namespace pqc::detail::perk {

enum class Secrecy : std::uint8_t { Secret, Public };

// Which parties of a batch to work on.
template <class S>
class Selection {
public:
    template <class Predicate>
    Selection(std::size_t count, const Predicate& wanted) : count_(count) {
        for (std::size_t i = 0; i < count; ++i) wanted_[i] = wanted(i);
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    bool operator()(std::size_t i) const { return wanted_[i]; }
    void set(std::size_t i, bool wanted) { wanted_[i] = wanted; }

private:
    std::array<bool, S::batch> wanted_;
    std::size_t count_;
};

template <class S>
class Parties {
    using Seed = typename S::Seed;
    using Sorter = typename S::Permutations;
    static constexpr std::size_t rate = S::Xof::rate;
    static constexpr std::size_t key_bytes = 2 * S::n;

public:
    HashLanes<S> lanes;
    WordStream<S> stream;

    void start(In<S::digest_bytes> salt) {
        salt_ = salt.data();
        lanes.start(salt);
    }

    // Parties whose keys tie stay selected. They all stand at the same place in their streams, so each further attempt
    // is again a set of full batches.
    PQC_NOINLINE void derive_permutations(typename S::Route* routes, const Seed* leaves, Selection<S> pending,
                                          Secrecy keys) {
        constexpr std::size_t first_blocks = ceil_div(key_bytes, rate);
        using Shape = HashShape<typename S::Xof, S::seed_bytes + 1, first_blocks, keccak::state_words>;
        std::size_t unread = first_blocks * rate;
        lanes.template hash<Shape>(pending.count(), pending, [&](std::size_t i, auto input) {
            input.set(0, leaves[i], Domain::Stream);
            return last_bytes(i, unread);
        });
        while (sort(routes, pending, unread, keys)) {
            unread -= key_bytes;
            if (unread >= key_bytes) continue;
            const std::size_t blocks = ceil_div(key_bytes - unread, rate);
            lanes.resume(pending.count(), pending, blocks, [&](std::size_t i, const auto& load_state) {
                load_state(last_bytes(i, rate));
                move_down(last_bytes(i, unread + blocks * rate), last_bytes(i, unread), unread);
                return last_bytes(i, blocks * rate);
            });
            unread += blocks * rate;
        }
    }

    PQC_NOINLINE void derive_masks(typename S::Row* masks, const Seed* leaves, const Selection<S>& wanted) {
        // No block more than the elements need, and within those a few words more, to stand in for dropped ones.
        constexpr std::size_t blocks = ceil_div(key_bytes, rate);
        constexpr std::size_t size = std::min(blocks * rate, round_up(key_bytes + 10, 8));
        using Shape = HashShape<typename S::Xof, S::seed_bytes + 1, blocks, (size - (blocks - 1) * rate) / 8>;
        lanes.template hash<Shape>(wanted.count(), wanted, [&](std::size_t i, auto input) {
            input.set(0, leaves[i], Domain::Mask);
            return records_[i].data();
        });
        for (std::size_t i = 0; i < wanted.count(); ++i) {
            if (!wanted(i) || S::Fq::template sample<q, S::n>(masks[i], {records_[i].data(), size}) != 0) continue;
            stream.start({salt_, S::digest_bytes}, leaves[i], Domain::Mask);
            stream.template elements<S::n>(masks[i]);
        }
    }

private:
    // A party's record holds the end of its stream so far, up to `stream_end`, and then the rest of the Keccak state.
    static constexpr std::size_t stream_end = round_up(key_bytes + rate, 8);
    static constexpr std::size_t record_bytes =
        std::max(stream_end + 8 * keccak::state_words - rate, key_bytes + 16 + fq::sample_overread_bytes);

    std::uint8_t* last_bytes(std::size_t i, std::size_t size) { return &records_[i][stream_end - size]; }

    // Sorts the next keys of the pending parties. Returns whether any is still pending.
    bool sort(typename S::Route* routes, Selection<S>& pending, std::size_t unread, Secrecy keys) {
        bool any_tie = false;
        for (std::size_t i = 0; i < pending.count();) {
            std::array<permutation::SortJob<S::n>, Sorter::sort_lanes> jobs;
            std::size_t count = 0;
            for (; i < pending.count() && count < jobs.size(); ++i) {
                if (pending(i)) jobs[count++] = {last_bytes(i, unread), routes + i};
            }
            if (count == 0) break;
            const auto batch = std::span(jobs).first(count);
            std::uint32_t ties = 0;
            if (keys == Secrecy::Secret) {
                // Public: a tie says nothing about the keys that are drawn in their place.
                ties = ct::declassify(Sorter::template sort<S::n>(batch, scratch_.data()));
            } else {
                ties = Sorter::template sort_public<S::n>(batch, scratch_.data());
            }
            for (std::size_t lane = 0; lane < count; ++lane) {
                const bool tie = (ties >> lane & 1) != 0;
                pending.set(static_cast<std::size_t>(jobs[lane].route - routes), tie);
                any_tie |= tie;
            }
        }
        return any_tie;
    }

    const std::uint8_t* salt_;
    alignas(8) std::array<std::array<std::uint8_t, round_up(record_bytes, 8)>, S::batch> records_;
    alignas(64) std::array<std::uint32_t, Sorter::template scratch_words<S::n>> scratch_;
};

}  // namespace pqc::detail::perk
