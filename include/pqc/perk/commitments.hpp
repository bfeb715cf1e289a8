// The commitments of a group of rounds, and their order in h1.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/perk/hash_lanes.hpp>
#include <pqc/perk/layout.hpp>
#include <pqc/perk/serial_hash.hpp>
#include <pqc/perk/setting.hpp>

namespace pqc::detail::perk {

// Rounds and parties are counted from the start of the group, and so are the arrays.
template <class S>
struct Committer {
    template <std::size_t InputBytes>
    using Shape = HashShape<typename S::Hash, InputBytes, 1, S::digest_bytes / 8>;

    HashLanes<S>& lanes;
    Range group;
    const typename S::Seed* leaves;
    const typename S::Permutation* first_permutations;

    // c_{e,i} for the wanted ones among `count` parties; job j is party `party(j)`, which is not a round's first.
    template <class Wanted, class Party, class Sink>
    void to_leaves(std::size_t count, const Wanted& wanted, const Party& party, const Sink& sink) const {
        lanes.template hash<Shape<2 + S::seed_bytes + 1>>(count, wanted, [&](std::size_t job, auto input) {
            const std::size_t at = party(job);
            input.set((group.first + at / S::parties) | (at % S::parties) << 8, leaves[at], Domain::Commitment);
            return sink(job);
        });
    }

    // c_{e,0} for the rounds that have a sink.
    PQC_NOINLINE void to_first_parties(const std::array<std::uint8_t*, S::group_rounds>& sinks) const {
        const auto wanted = [&](std::size_t e) { return sinks[e] != nullptr; };
        lanes.template hash<Shape<2 + S::n + S::seed_bytes + 1>>(group.count, wanted, [&](std::size_t e, auto input) {
            const auto write = [&](MutableBytes bytes) {
                bytes[0] = static_cast<std::uint8_t>(group.first + e);
                bytes[1] = 0;
                copy_bytes(bytes.subspan(2), first_permutations[e].images());
                copy_bytes(bytes.last(S::seed_bytes), leaves[e * S::parties]);
            };
            input.set(write, Domain::Commitment);
            return sinks[e];
        });
    }

    // C_e for every round.
    void to_syndromes(typename S::Digest* out, const typename S::Syndrome* syndromes) const {
        const auto all = [](std::size_t) { return true; };
        lanes.template hash<Shape<1 + 2 * S::m + 1>>(group.count, all, [&](std::size_t e, auto input) {
            const auto write = [&](MutableBytes bytes) {
                bytes[0] = static_cast<std::uint8_t>(group.first + e);
                for (std::size_t j = 0; j < S::m; ++j) store_le(&bytes[1 + 2 * j], syndromes[e].elements()[j]);
            };
            input.set(write, Domain::Commitment);
            return out[e].data();
        });
    }
};

template <class S>
struct CommitmentHash {
    using Digest = typename S::Digest;

    SerialHash<S> h1;
    std::array<typename S::Syndrome, S::group_rounds> syndromes;  // H u of each round in the group.

    void start(const typename S::Hash& prefix) { h1.start(prefix, queue_); }

    // A commitment that comes from the signature, and is not to be computed.
    struct Given {
        std::size_t party = S::parties;
        const std::uint8_t* digest = nullptr;
    };

    // Adds each round's c_{e,N-1}, ..., c_{e,0} and C_e.
    PQC_NOINLINE void absorb(const Committer<S>& commit, const std::array<Given, S::group_rounds>& hidden) {
        const auto given = [&](std::size_t party) {
            const Given& round = hidden[party / S::parties];
            return round.party == party % S::parties ? round.digest : nullptr;
        };
        std::array<std::uint8_t*, S::group_rounds> sinks{};
        for (std::size_t e = 0; e < S::group_rounds; ++e) sinks[e] = hidden[e].party == 0 ? nullptr : firsts_[e].data();
        commit.to_first_parties(sinks);
        commit.to_syndromes(closings_.data(), syndromes.data());
        for_each_range(commit.group.count * S::parties, S::batch, [&](Range batch) {
            const auto party = [&](std::size_t i) { return (batch.first + i) ^ (S::parties - 1); };
            commit.to_leaves(
                batch.count, [&](std::size_t i) { return party(i) % S::parties != 0 && !given(party(i)); }, party,
                [&](std::size_t i) { return digests_[i].data(); });
            if (batch.first == 0) h1.catch_up();
            for (std::size_t i = 0; i < batch.count; ++i) {
                const std::size_t e = party(i) / S::parties;
                const bool last = party(i) % S::parties == 0;
                const std::uint8_t* digest = given(party(i));
                if (!digest) digest = last ? firsts_[e].data() : digests_[i].data();
                h1.absorb({digest, S::digest_bytes});
                if (last) h1.absorb(closings_[e]);
            }
        });
    }

private:
    alignas(8) std::array<Digest, S::batch> digests_;
    std::array<Digest, S::group_rounds> firsts_;
    std::array<Digest, S::group_rounds> closings_;
    HashQueue<S, (S::group_parties + S::group_rounds) * S::digest_bytes> queue_;
};

}  // namespace pqc::detail::perk
