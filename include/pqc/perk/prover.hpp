// Signing: three passes over the rounds, to commit, to respond and to open.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/perk/challenges.hpp>
#include <pqc/perk/commitments.hpp>
#include <pqc/perk/keys.hpp>
#include <pqc/perk/packing.hpp>
#include <pqc/perk/parties.hpp>
#include <pqc/perk/permutation_codec.hpp>
#include <pqc/perk/seed_tree.hpp>
#include <pqc/perk/setting.hpp>
#include <pqc/perk/signer_store.hpp>

namespace pqc::detail::perk {

template <class S>
struct ProverMemory {
    Parties<S> parties;
    alignas(64) std::array<typename S::Row, S::batch> masks;
    std::array<typename S::Route, S::batch> routes;
    std::array<typename S::Seed, S::group_parties> nodes;
    std::array<typename S::Seed, S::rounds> roots;
    std::array<typename S::Permutation, S::rounds> first_permutations;  // pi_0 of each round.
    typename S::Permutation pi;
    typename S::Vector state;
    CommitmentHash<S> commitments;
    StateHash<S, S::batch> states;
    Challenges<S> challenges;
};

template <class S>
class Prover {
    using Seed = typename S::Seed;
    using Row = typename S::Row;
    using Route = typename S::Route;
    using Policy = typename S::Policy;
    using Kernels = typename S::Permutations;
    static constexpr std::size_t n = S::n;
    static constexpr std::size_t parties = S::parties;

public:
    // `memory.pi` holds the secret key.
    Prover(Out<S::signature_bytes> signature, const PublicView<S>& key, ProverMemory<S>& memory, SignerStore<S> store)
        : signature_(signature), key_(key), memory_(memory), store_(store) {}

    // `prefix` has absorbed the salt, the message and the public key.
    void sign(const typename S::Hash& prefix, In<S::coin_bytes> coins) {
        const auto salt = after_seed<S>(coins);
        HashLanes<S>& lanes = memory_.parties.lanes;
        WordStream<S>& stream = memory_.parties.stream;
        copy_bytes(signature_.salt(), salt);
        memory_.parties.start(salt);
        stream.start(salt, leading_seed<S>(coins), Domain::Stream);
        for (Seed& root : memory_.roots) copy_bytes(root, stream.template take<S::seed_bytes>());

        memory_.commitments.start(prefix);
        lanes.carry({&memory_.commitments.h1});
        for_each_range(S::rounds, S::group_rounds, [&](Range group) { run_group(group, Pass::First); });
        memory_.commitments.h1.finish(signature_.h1(), Domain::FirstChallenge);
        ct::declassify(signature_.h1());  // Public: part of the signature.
        memory_.challenges.derive_first(stream, signature_.h1());

        memory_.states.start(prefix, signature_.h1());
        lanes.carry({&memory_.states.h2});
        for_each_range(S::rounds, S::group_rounds, [&](Range group) { run_group(group, Pass::Later); });
        memory_.states.h2.finish(signature_.h2(), Domain::SecondChallenge);
        ct::declassify(signature_.h2());  // Public: part of the signature.
        memory_.challenges.derive_second(stream, signature_.h2());

        BitWriter responses(signature_.responses());
        for_each_range(S::rounds, S::group_rounds, [&](Range group) { open(group, responses); });
        responses.finish();
        show_first_permutations();
        ct::declassify(signature_.all());  // Public: the result.
    }

private:
    enum class Pass : std::uint8_t { First, Later };

    struct Batch {
        Route* routes;
        Row* masks;
    };

    // The first or the second pass over a group: its parties in order, a run at a time.
    PQC_NOINLINE void run_group(Range group, Pass pass) {
        const std::size_t first = group.first * parties;
        const bool kept = first < store_.leaves.size();
        Seed* leaves = kept ? &store_.leaves[first] : memory_.nodes.data();
        if (pass == Pass::First || !kept) {
            plant(group, leaves);
            for (std::size_t level = 0; level < S::depth; ++level) {
                grow_level(memory_.parties.lanes, leaves, group.count, level, nullptr);
            }
        }
        for_each_range(group.count * parties, S::batch, [&](Range range) {
            const Batch batch = load({first + range.first, range.count}, leaves + range.first, pass);
            for (std::size_t at = 0; at < range.count; at += S::run) {
                const std::size_t party = first + range.first + at;
                const Batch run{batch.routes + at, batch.masks + at};
                if (pass == Pass::First) {
                    commit(party / parties, party % parties, run);
                } else {
                    respond(party / parties, party % parties, run);
                }
            }
        });
        if (pass == Pass::First) memory_.commitments.absorb(committer(group, leaves), {});
    }

    // For the run from party i of round e on. With T = pi_{N-1} ... pi_1, finds u and pi_0 = T^-1 pi: moving the
    // identity along with u gives T^-1.
    PQC_NOINLINE void commit(std::size_t e, std::size_t i, Batch run) {
        Row& u = Storage::of(memory_.state);
        auto& first = memory_.first_permutations[e];
        const std::size_t skip = i == 0 ? 1 : 0;
        if (i == 0) fq::copy_row(u, run.masks[0]);
        Kernels::template fold<q, n>(u, Storage::of(first), run.routes + skip, {run.masks + skip, S::run - skip});
        if (i + S::run != parties) return;
        first.template compose<Policy>(memory_.pi);
        multiply<S>(memory_.commitments.syndromes[e % S::group_rounds], key_.matrix, memory_.state);
    }

    void respond(std::size_t e, std::size_t i, Batch run) {
        walk(e, {i, S::run}, run);
        memory_.states.absorb({run.masks, S::run});
        store_.save_states(e * parties + i, {run.masks, S::run});
    }

    // Writes the co-paths, the hidden parties' commitments, and their states.
    PQC_NOINLINE void open(Range group, BitWriter& responses) {
        const std::uint8_t* alpha = &memory_.challenges.alpha[group.first];
        const bool kept = group.first * parties < store_.leaves.size();
        std::array<std::size_t, S::group_rounds> done{};
        std::array<Branches, S::group_rounds> branches{};
        std::array<std::uint8_t*, S::group_rounds> first_sinks{};
        const auto sink = [&](std::size_t e) { return signature_.hidden_commitment(group.first + e).data(); };
        for (std::size_t e = 0; e < group.count; ++e) {
            done[e] = store_.parties_done(group.first + e, alpha[e]);
            const std::size_t lowest = kept ? alpha[e] : std::min<std::size_t>(done[e], alpha[e]);
            branches[e] = {static_cast<std::uint8_t>(lowest), alpha[e], false};
            first_sinks[e] = alpha[e] == 0 ? sink(e) : nullptr;
        }

        Seed* nodes = memory_.nodes.data();
        const Seed* leaves = kept ? &store_.leaves[group.first * parties] : nodes;
        plant(group, nodes);
        for (std::size_t level = 1; level <= S::depth; ++level) {
            const Seed* row = level == S::depth ? leaves : nodes;
            if (row == nodes) grow_level(memory_.parties.lanes, nodes, group.count, level - 1, branches.data());
            for (std::size_t e = 0; e < group.count; ++e) {
                copy_bytes(signature_.copath_node(group.first + e, level), row[ancestor<S>(e, alpha[e], level) ^ 1]);
            }
        }

        const Committer<S> hidden = committer(group, leaves);
        hidden.to_first_parties(first_sinks);
        hidden.to_leaves(
            group.count, [&](std::size_t e) { return alpha[e] != 0; },
            [&](std::size_t e) { return e * parties + alpha[e]; }, sink);

        for (std::size_t e = 0; e < group.count; ++e) {
            reach_hidden_party(group.first + e, leaves + e * parties, done[e]);
            responses.put_elements(memory_.state.elements());
        }
    }

    // Runs the chain from the last checkpoint, which has `done` parties behind it, up to party alpha.
    void reach_hidden_party(std::size_t e, const Seed* leaves, std::size_t done) {
        const std::size_t end = memory_.challenges.alpha[e] + std::size_t{1};
        if (done != 0) store_.load_state(Storage::of(memory_.state), e, end - 1);
        for (std::size_t i = done; i < end;) {
            const std::size_t count = std::min(end, round_up(i + 1, S::run)) - i;
            walk(e, {i, count}, load({e * parties + i, count}, leaves + i, Pass::Later));
            i += count;
        }
    }

    // If party 0 is the hidden one, its permutation stays secret and the identity stands in for it.
    void show_first_permutations() {
        PermutationWriter<S> writer(signature_.permutations());
        for (std::size_t e = 0; e < S::rounds; ++e) {
            auto& shown = memory_.first_permutations[e];
            if (memory_.challenges.alpha[e] == 0) shown = {};
            ct::declassify(shown.images());  // Public: part of the signature.
            writer.put(shown);
        }
        writer.finish();
    }

    // Turns the masks of some parties of round e into their states: s_i = pi_i . s_{i-1} + v_i.
    PQC_NOINLINE void walk(std::size_t e, Range range, Batch run) {
        if (range.first == 0) {
            memory_.challenges.start_chain(memory_.state, e, key_.x);
            permutation::make_route<Policy, n>(run.routes[0], Storage::of(memory_.first_permutations[e]));
        }
        Row& state = Storage::of(memory_.state);
        Kernels::template walk<q, n>({run.masks, range.count}, state, run.routes);
        fq::copy_row(state, run.masks[range.count - 1]);
    }

    // The permutations and masks of parties within one batch. Party 0 of a round has no permutation yet.
    PQC_NOINLINE Batch load(Range range, const Seed* leaves, Pass pass) {
        const bool routes_kept = range.first < store_.routes.size();
        const bool masks_kept = range.first < store_.masks.size();
        const Batch batch{routes_kept ? &store_.routes[range.first] : memory_.routes.data(),
                          masks_kept ? &store_.masks[range.first] : memory_.masks.data()};
        if (pass == Pass::First || !routes_kept) {
            const auto has_seed = [&](std::size_t i) { return (range.first + i) % parties != 0; };
            memory_.parties.derive_permutations(batch.routes, leaves, {range.count, has_seed}, Secrecy::Secret);
        }
        if (pass == Pass::First || !masks_kept) {
            memory_.parties.derive_masks(batch.masks, leaves, {range.count, [](std::size_t) { return true; }});
        }
        return batch;
    }

    void plant(Range group, Seed* nodes) { std::copy_n(&memory_.roots[group.first], group.count, nodes); }

    Committer<S> committer(Range group, const Seed* leaves) {
        return {memory_.parties.lanes, group, leaves, &memory_.first_permutations[group.first]};
    }

    SignatureFields<S, std::uint8_t> signature_;
    PublicView<S> key_;
    ProverMemory<S>& memory_;
    SignerStore<S> store_;
};

}  // namespace pqc::detail::perk
