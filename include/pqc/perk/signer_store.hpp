// What a signer keeps from one pass to the next, in whatever memory it is given.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>

#include <pqc/core/bytes.hpp>
#include <pqc/perk/layout.hpp>
#include <pqc/perk/packing.hpp>

namespace pqc::detail::perk {

// Memory goes first to what saves the most time per byte: checkpoints, leaves, permutations, and then masks.
// Each list holds the first so many parties of the signature, and the others are derived again when needed.
template <class S>
class SignerStore {
    using Seed = typename S::Seed;
    using Route = typename S::Route;
    using Row = typename S::Row;

    static constexpr std::size_t all_parties = S::rounds * S::parties;
    static constexpr std::size_t checkpoint_bytes = packed_bytes(S::n);

    // Past about sqrt(parties) / 2 checkpoints a round, the same bytes save more as leaves.
    static constexpr std::size_t useful_checkpoints = (std::size_t{1} << std::min(S::depth / 2, std::size_t{3})) - 1;
    static constexpr std::size_t useful_bytes = useful_checkpoints * S::rounds * checkpoint_bytes;

    // Enough for all useful checkpoints at the lowest security level.
    static constexpr std::size_t lean_bytes = std::min(useful_bytes, std::size_t{14} * 1024);

public:
    // The rows that hold H in the first pass, and checkpoints after it.
    static constexpr std::size_t shared_rows = std::max(S::m, ceil_div(lean_bytes, sizeof(Row)));

    // With this much spare memory nothing is derived twice.
    static constexpr std::size_t full_bytes = all_parties * (sizeof(Seed) + sizeof(Route) + sizeof(Row));

    std::span<Seed> leaves;
    std::span<Route> routes;
    std::span<Row> masks;  // The second pass turns each into its party's state.

    SignerStore(MutableBytes shared, MutableBytes spare) : shared_(shared) {
        if (spare.size() < full_bytes) {
            constexpr std::size_t missing = std::max(useful_checkpoints * S::rounds, shared_slots) - shared_slots;
            const std::size_t slots = std::min(missing, spare.size() / checkpoint_bytes);
            extra_ = spare.last(slots * checkpoint_bytes);
            spare = spare.first(spare.size() - extra_.size());
            checkpoints_ = std::min(useful_checkpoints, (shared_slots + slots) / S::rounds);
            while (spacing_ * (checkpoints_ + 1) < S::parties) ++spacing_;
        }
        leaves = carve<Seed, S::group_parties>(spare, all_parties);
        routes = carve<Route, S::batch>(spare, leaves.size());
        masks = carve<Row, S::group_parties>(spare, routes.size() == all_parties ? all_parties : 0);
    }

    // Saves the checkpoints among the states of a run. They are public: a verifier computes every state.
    void save_states(std::size_t first_party, std::span<const Row> states) {
        for (std::size_t k = 0; k < checkpoints_; ++k) {
            const std::size_t index = parties_before(k) - 1 - first_party % S::parties;
            if (index >= states.size()) continue;
            BitWriter writer(checkpoint(first_party / S::parties, k));
            writer.put_elements({states[index].data(), S::n});
            writer.finish();
        }
    }

    // How many parties of the round need not be run again to reach the state of `party`.
    [[nodiscard]] std::size_t parties_done(std::size_t round, std::size_t party) const {
        if (round * S::parties < masks.size()) return party + 1;
        const std::size_t passed = checkpoints_passed(party);
        return passed == 0 ? 0 : parties_before(passed - 1);
    }

    // The state after those parties, if there are any.
    void load_state(Row& state, std::size_t round, std::size_t party) const {
        if (round * S::parties < masks.size()) {
            state = masks[round * S::parties + party];
        } else {
            BitReader reader(checkpoint(round, checkpoints_passed(party) - 1));
            for (std::size_t j = 0; j < S::n; ++j) state[j] = static_cast<std::uint16_t>(reader.get(element_bits));
        }
    }

private:
    static constexpr std::size_t shared_slots = shared_rows * sizeof(Row) / checkpoint_bytes;

    // Takes room for up to `wanted` items, in whole units unless all fit.
    template <class Item, std::size_t Unit>
    static std::span<Item> carve(MutableBytes& spare, std::size_t wanted) {
        std::size_t count = wanted * sizeof(Item) <= spare.size() ? wanted : 0;
        while (count < wanted && (count + Unit) * sizeof(Item) <= spare.size()) count += Unit;
        if (count == 0) return {};
        Item* const items = new (spare.data()) Item[count];
        spare = spare.subspan(count * sizeof(Item));
        return {items, count};
    }

    [[nodiscard]] std::size_t parties_before(std::size_t k) const { return (k + 1) * spacing_; }

    [[nodiscard]] std::size_t checkpoints_passed(std::size_t party) const {
        std::size_t passed = 0;
        while (passed < checkpoints_ && parties_before(passed) <= party + 1) ++passed;
        return passed;
    }

    [[nodiscard]] MutableBytes checkpoint(std::size_t round, std::size_t k) const {
        const std::size_t slot = k * S::rounds + round;
        return slot < shared_slots ? shared_.subspan(slot * checkpoint_bytes, checkpoint_bytes)
                                   : extra_.subspan((slot - shared_slots) * checkpoint_bytes, checkpoint_bytes);
    }

    MutableBytes shared_;
    MutableBytes extra_;
    std::size_t checkpoints_ = 0;  // In each round.
    std::size_t spacing_ = 0;
};

}  // namespace pqc::detail::perk
