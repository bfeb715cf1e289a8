// Verification: one pass that redoes the work of every party but the hidden ones. Nothing here is secret.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/core/bytes.hpp>
#include <pqc/perk/challenges.hpp>
#include <pqc/perk/commitments.hpp>
#include <pqc/perk/keys.hpp>
#include <pqc/perk/packing.hpp>
#include <pqc/perk/parties.hpp>
#include <pqc/perk/permutation_codec.hpp>
#include <pqc/perk/seed_tree.hpp>
#include <pqc/perk/setting.hpp>

namespace pqc::detail::perk {

template <class S>
struct CheckerMemory {
    Parties<S> parties;
    alignas(64) std::array<typename S::Row, S::batch> masks;
    std::array<typename S::Route, S::batch> routes;
    std::array<typename S::Seed, S::group_parties> nodes;
    std::array<typename S::Permutation, S::group_rounds> first_permutations;
    std::array<typename S::Vector, S::group_rounds> responses;
    typename S::Vector state;
    CommitmentHash<S> commitments;
    StateHash<S, S::group_parties> states;
    Challenges<S> challenges;
};

template <class S>
class Checker {
    using Row = typename S::Row;
    using Route = typename S::Route;
    using Policy = typename S::Policy;
    static constexpr std::size_t n = S::n;
    static constexpr std::size_t parties = S::parties;
    // Nothing can ride beside the first group's parties, so it is only long enough to supply the next with riders.
    static constexpr std::size_t opening_rounds = ceil_div(S::group_rounds, 2);

public:
    Checker(In<S::signature_bytes> signature, const PublicView<S>& key, CheckerMemory<S>& memory)
        : signature_(signature),
          key_(key),
          memory_(memory),
          responses_(signature_.responses()),
          permutations_(signature_.permutations()) {}

    // `prefix` has absorbed the salt, the message and the public key.
    bool verify(const typename S::Hash& prefix) {
        memory_.parties.start(signature_.salt());
        memory_.challenges.derive_first(memory_.parties.stream, signature_.h1());
        memory_.challenges.derive_second(memory_.parties.stream, signature_.h2());
        memory_.commitments.start(prefix);
        memory_.states.start(prefix, signature_.h1());
        memory_.parties.lanes.carry({&memory_.states.h2, &memory_.commitments.h1});

        for (std::size_t first = 0; first < S::rounds; first += group_.count) {
            group_ = {first, std::min(first == 0 ? opening_rounds : S::group_rounds, S::rounds - first)};
            if (!decode_rounds()) return false;
            grow_from_copaths();
            for_each_range(group_.count * parties, S::batch, [&](Range batch) { run_parties(batch); });
            absorb_commitments();
        }
        return responses_.padding_is_zero() && permutations_.padding_is_zero() &&
               matches(memory_.commitments.h1, Domain::FirstChallenge, signature_.h1()) &&
               matches(memory_.states.h2, Domain::SecondChallenge, signature_.h2());
    }

private:
    // From here on, rounds and parties are counted from the start of the group.
    [[nodiscard]] std::uint8_t alpha(std::size_t e) const { return memory_.challenges.alpha[group_.first + e]; }
    [[nodiscard]] bool is_hidden(std::size_t party) const { return party % parties == alpha(party / parties); }

    PQC_NOINLINE bool decode_rounds() {
        for (std::size_t e = 0; e < group_.count; ++e) {
            if (!responses_.get_elements({Storage::of(memory_.responses[e]).data(), n})) return false;
            const auto shown = permutations_.get();
            // With party 0 hidden the permutation is never hashed, so only the identity may stand there.
            if (!shown || (alpha(e) == 0 && Storage::of(*shown) != permutation::identity<n>)) return false;
            memory_.first_permutations[e] = *shown;
        }
        return true;
    }

    void grow_from_copaths() {
        std::array<Branches, S::group_rounds> branches{};
        for (std::size_t e = 0; e < group_.count; ++e) branches[e] = {alpha(e), alpha(e), true};
        for (std::size_t level = 1; level <= S::depth; ++level) {
            grow_level(memory_.parties.lanes, memory_.nodes.data(), group_.count, level - 1, branches.data());
            for (std::size_t e = 0; e < group_.count; ++e) {
                copy_bytes(memory_.nodes[ancestor<S>(e, alpha(e), level) ^ 1],
                           signature_.copath_node(group_.first + e, level));
            }
        }
    }

    PQC_NOINLINE void run_parties(Range batch) {
        const auto* leaves = &memory_.nodes[batch.first];
        const auto is_open = [&](std::size_t i) { return !is_hidden(batch.first + i); };
        const auto has_seed = [&](std::size_t i) { return is_open(i) && (batch.first + i) % parties != 0; };
        memory_.parties.derive_permutations(memory_.routes.data(), leaves, {batch.count, has_seed}, Secrecy::Public);
        memory_.parties.derive_masks(memory_.masks.data(), leaves, {batch.count, is_open});
        if (batch.first == 0) memory_.states.h2.catch_up();
        for (std::size_t at = 0; at < batch.count; at += S::run) {
            run_chain((batch.first + at) / parties, (batch.first + at) % parties, {&memory_.masks[at], S::run},
                      &memory_.routes[at]);
        }
    }

    // Turns the masks of a run, which begins with party i of round e, into states. The signature has the hidden one.
    void run_chain(std::size_t e, std::size_t i, std::span<Row> rows, Route* routes) {
        Row& state = Storage::of(memory_.state);
        if (i == 0) {
            memory_.challenges.start_chain(memory_.state, group_.first + e, key_.x);
            permutation::make_route<Policy, n>(routes[0], Storage::of(memory_.first_permutations[e]));
        }
        const std::size_t hidden = std::min(alpha(e) - i, rows.size());  // Wraps around if it came earlier.
        S::Permutations::template walk_public<q, n>(rows.first(hidden), state, routes);
        if (hidden != rows.size()) {
            rows[hidden] = Storage::of(memory_.responses[e]);
            S::Permutations::template walk_public<q, n>(rows.subspan(hidden + 1), rows[hidden], routes + hidden + 1);
        }
        fq::copy_row(state, rows.back());
        memory_.states.absorb(rows);
        if (i + rows.size() == parties) recover_syndrome(e);
    }

    // H u = H s_{N-1} - the sum of kappa_j y_j.
    void recover_syndrome(std::size_t e) {
        auto& syndrome = memory_.commitments.syndromes[e];
        multiply<S>(syndrome, key_.matrix, memory_.state);
        for (std::size_t j = 0; j < S::t; ++j) {
            syndrome.template add_multiple<Policy>(q - memory_.challenges.kappa[group_.first + e][j], key_.y[j]);
        }
    }

    PQC_NOINLINE void absorb_commitments() {
        std::array<typename CommitmentHash<S>::Given, S::group_rounds> hidden{};
        for (std::size_t e = 0; e < group_.count; ++e)
            hidden[e] = {alpha(e), signature_.hidden_commitment(group_.first + e).data()};
        memory_.commitments.absorb(
            {memory_.parties.lanes, group_, memory_.nodes.data(), memory_.first_permutations.data()}, hidden);
    }

    static bool matches(SerialHash<S>& hash, Domain domain, In<S::digest_bytes> claimed) {
        typename S::Digest digest;
        hash.finish(digest, domain);
        return std::equal(digest.begin(), digest.end(), claimed.begin());
    }

    SignatureFields<S, const std::uint8_t> signature_;
    PublicView<S> key_;
    CheckerMemory<S>& memory_;
    BitReader responses_;
    PermutationReader<S> permutations_;
    Range group_{};
};

}  // namespace pqc::detail::perk
