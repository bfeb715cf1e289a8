// The two challenges, and the hash of the parties' states that gives the second.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/perk/layout.hpp>
#include <pqc/perk/serial_hash.hpp>
#include <pqc/perk/word_stream.hpp>

namespace pqc::detail::perk {

// Only the first half of each digest seeds its challenge.
template <class S>
struct Challenges {
    using Kappa = std::array<std::uint16_t, S::t>;

    std::array<Kappa, S::rounds> kappa;         // The combination of the key's pairs that a round proves.
    std::array<std::uint8_t, S::rounds> alpha;  // The party that stays hidden.

    PQC_NOINLINE void derive_first(WordStream<S>& stream, In<S::digest_bytes> h1) {
        stream.start(leading_seed<S>(h1));
        for (Kappa& factors : kappa) {
            do {
                fq::Row<S::t> row;
                stream.template elements<S::t>(row);
                std::copy_n(row.begin(), S::t, factors.begin());
            } while (factors == Kappa{});
        }
    }

    PQC_NOINLINE void derive_second(WordStream<S>& stream, In<S::digest_bytes> h2) {
        stream.start(leading_seed<S>(h2));
        for (std::uint8_t& party : alpha) party = static_cast<std::uint8_t>(stream.template take<2>()[0] % S::parties);
    }

    // The state before a round's first party: the sum of kappa_j x_j.
    PQC_NOINLINE void start_chain(typename S::Vector& state, std::size_t round,
                                  const std::array<typename S::Vector, S::t>& x) const {
        state = {};
        for (std::size_t j = 0; j < S::t; ++j) state.template add_multiple<typename S::Policy>(kappa[round][j], x[j]);
    }
};

// `QueuedRows` states can wait for a lane.
template <class S, std::size_t QueuedRows>
struct StateHash {
    SerialHash<S> h2;

    void start(const typename S::Hash& prefix, In<S::digest_bytes> h1) {
        h2.start(prefix, queue_);
        h2.absorb(h1);
    }

    void absorb(std::span<const typename S::Row> states) {
        for (const auto& state : states) h2.absorb_elements(std::span(state).template first<S::n>());
    }

private:
    HashQueue<S, std::max(QueuedRows * 2 * S::n, S::digest_bytes)> queue_;
};

}  // namespace pqc::detail::perk
