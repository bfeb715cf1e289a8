// Many short salted hashes, as many at a time as the policy has Keccak lanes, with h1 and h2 riding beside them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/arch/keccak.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/config.hpp>
#include <pqc/core/wipe.hpp>
#include <pqc/perk/layout.hpp>
#include <pqc/perk/serial_hash.hpp>

namespace pqc::detail::perk {

// A hash whose input has `InputBytes` after the salt, domain byte included. Its output is `Blocks` blocks, the last
// of which has `LastWords` words: 25 words are the whole state, from which `resume` can go on.
template <class Function, std::size_t InputBytes, std::size_t Blocks, std::size_t LastWords>
struct HashShape {
    static constexpr std::size_t rate = Function::rate;
    static constexpr std::uint8_t suffix = Function::suffix;
    static constexpr std::size_t input_bytes = InputBytes;
    static constexpr std::size_t input_words = InputBytes / 8 + 1;  // With the suffix.
    static constexpr std::size_t blocks = Blocks;
    static constexpr std::size_t last_words = LastWords;
};

template <class S>
class HashLanes {
    using Keccak = KeccakKernels<typename S::Policy>;
    static constexpr std::size_t lanes = Keccak::lanes;
    static constexpr std::size_t salt_words = S::digest_bytes / 8;
    static constexpr std::size_t longest_input = std::max(S::n + S::seed_bytes + 3, 2 * S::m + 2);

public:
    // What follows the salt in one lane.
    template <class Shape>
    class Input {
    public:
        explicit Input(std::uint64_t* words) : words_(words) {}

        // The low bytes of `counters`, then the seed and the domain. Shifting spares a trip through memory.
        PQC_INLINE void set(std::uint64_t counters, const typename S::Seed& seed, Domain domain) const {
            constexpr std::size_t shift = 8 * (Shape::input_bytes - S::seed_bytes - 1);
            std::uint64_t carry = counters;
            PQC_UNROLL(4)
            for (std::size_t w = 0; w < S::seed_bytes / 8; ++w) {
                const auto word = load_le<std::uint64_t>(&seed[8 * w]);
                words_[w * lanes] = Keccak::encode(word << shift | carry);
                carry = word >> 1 >> (63 - shift);
            }
            const std::uint64_t ending = static_cast<std::uint64_t>(domain) | std::uint64_t{Shape::suffix} << 8;
            words_[S::seed_bytes / 8 * lanes] = Keccak::encode(ending << shift | carry);
        }

        // Calls `write` on room for the bytes before the domain.
        template <class Write>
        void set(const Write& write, Domain domain) const {
            std::array<std::uint8_t, 8 * Shape::input_words> bytes{};
            write(std::span(bytes).template first<Shape::input_bytes - 1>());
            bytes[Shape::input_bytes - 1] = static_cast<std::uint8_t>(domain);
            bytes[Shape::input_bytes] = Shape::suffix;
            for (std::size_t w = 0; w < Shape::input_words; ++w) {
                words_[w * lanes] = Keccak::encode(load_le<std::uint64_t>(&bytes[8 * w]));
            }
            wipe(bytes);
        }

    private:
        std::uint64_t* words_;
    };

    void start(In<S::digest_bytes> salt) {
        for (std::size_t w = 0; w < salt_words; ++w) {
            std::fill_n(&inputs_[w * lanes], lanes, Keccak::encode(load_le<std::uint64_t>(&salt[8 * w])));
        }
        carry({});
    }

    // Offers lanes to these hashes, the first by preference.
    void carry(std::array<SerialHash<S>*, 2> riders) { riders_ = riders; }

    // For each wanted job, from count - 1 down: `prepare(job, input)` sets its input and returns where its output goes.
    // That may be over the input of this job or of an earlier one.
    template <class Shape, class Wanted, class Prepare>
    void hash(std::size_t count, const Wanted& wanted, const Prepare& prepare) {
        for_each_batch(
            count, wanted, input_blocks<Shape> - 1 + Shape::blocks,
            [&](std::size_t job, std::size_t lane) {
                sinks_[lane] = prepare(job, Input<Shape>(&inputs_[salt_words * lanes + lane]));
            },
            [&] { hash_batch<Shape>(); });
    }

    // Squeezes `blocks` more blocks of each wanted stream, and its whole state again. `prepare(job, state)` copies
    // the stream's state into `state`, and returns where the output goes.
    template <class Wanted, class Prepare>
    void resume(std::size_t count, const Wanted& wanted, std::size_t blocks, const Prepare& prepare) {
        for_each_batch(
            count, wanted, blocks,
            [&](std::size_t job, std::size_t lane) {
                sinks_[lane] = prepare(job, [&](const std::uint8_t* state) {
                    for (std::size_t w = 0; w < keccak::state_words; ++w) {
                        states_[w * lanes + lane] = Keccak::encode(load_le<std::uint64_t>(state + 8 * w));
                    }
                });
            },
            [&] {
                board();
                squeeze(S::Xof::rate, blocks, keccak::state_words);
            });
    }

private:
    template <class Shape>
    static constexpr std::size_t input_blocks = ceil_div(salt_words + Shape::input_words, Shape::rate / 8);

    template <class Wanted, class Load, class Run>
    PQC_INLINE void for_each_batch(std::size_t count, const Wanted& wanted, std::size_t permutations, const Load& load,
                                   const Run& run) {
        while (count != 0) {
            const std::size_t free = reserve_rides(permutations);
            std::size_t jobs = 0;
            while (count != 0 && jobs < free) {
                if (wanted(--count)) load(count, jobs++);
            }
            jobs_ = jobs;
            if (jobs != 0) run();
        }
    }

    // Riders take the last lanes, if they have a block for each permutation. Returns the number of lanes left.
    std::size_t reserve_rides([[maybe_unused]] std::size_t permutations) {
        if constexpr (serial_hashes_ride<S>) {
            riding_ = 0;
            for (SerialHash<S>* rider : riders_) {
                if (rider && riding_ + 1 < lanes && rider->has_blocks(permutations)) aboard_[riding_++] = rider;
            }
            return lanes - riding_;
        } else {
            return lanes;
        }
    }

    // Calls `action(rider, words)`, where word w of the rider's state is words[w * lanes].
    template <class Action>
    PQC_INLINE void for_each_rider([[maybe_unused]] const Action& action) {
        if constexpr (serial_hashes_ride<S>) {
            for (std::size_t i = 0, count = riding_; i < count; ++i) action(*aboard_[i], &states_[lanes - 1 - i]);
        }
    }

    template <class Shape>
    PQC_NOINLINE void hash_batch() {
        constexpr std::size_t rate_words = Shape::rate / 8;
        constexpr std::size_t words = salt_words + Shape::input_words;
        constexpr std::uint64_t last_bit = Keccak::encode(keccak::last_padding_word);
        PQC_UNROLL(25)
        for (std::size_t w = 0; w < keccak::state_words; ++w) {
            const std::uint64_t padding = w + 1 == rate_words && words <= rate_words ? last_bit : 0;
            PQC_UNROLL(8)
            for (std::size_t i = w * lanes; i < (w + 1) * lanes; ++i) {
                states_[i] = w < std::min(words, rate_words) ? inputs_[i] | padding : padding;
            }
        }
        board();
        PQC_UNROLL(4)
        for (std::size_t first = rate_words; first < words; first += rate_words) {
            permute();
            for (std::size_t lane = 0, jobs = jobs_; lane < jobs; ++lane) {
                for (std::size_t w = 0; w < std::min(words - first, rate_words); ++w) {
                    states_[w * lanes + lane] ^= inputs_[(first + w) * lanes + lane];
                }
                if (words - first <= rate_words) states_[(rate_words - 1) * lanes + lane] ^= last_bit;
            }
        }
        squeeze(Shape::rate, Shape::blocks, Shape::last_words);
    }

    void board() {
        for_each_rider([](SerialHash<S>& rider, std::uint64_t* words) {
            const keccak::States<1> state = rider.state();
            PQC_UNROLL(25)
            for (std::size_t w = 0; w < keccak::state_words; ++w) words[w * lanes] = state[w];
        });
    }

    void permute() {
        for_each_rider([](SerialHash<S>& rider, std::uint64_t* words) {
            const std::uint8_t* block = rider.take_block();
            PQC_UNROLL(17)
            for (std::size_t w = 0; w < S::Hash::rate / 8; ++w) {
                words[w * lanes] ^= Keccak::encode(load_le<std::uint64_t>(block + 8 * w));
            }
        });
        Keccak::template permute<lanes>(states_);
    }

    void squeeze(std::size_t rate, std::size_t blocks, std::size_t last_words) {
        const std::size_t jobs = lanes == 1 ? 1 : jobs_;
        for (std::size_t lane = jobs; lane < lanes; ++lane) sinks_[lane] = unused_.data();
        for (; blocks != 0; --blocks) {
            permute();
            Keccak::template read_words<lanes>(states_.data(), sinks_, blocks == 1 ? last_words : rate / 8);
            for (std::size_t lane = 0; blocks != 1 && lane < jobs; ++lane) sinks_[lane] += rate;
        }
        for_each_rider([](SerialHash<S>& rider, const std::uint64_t* words) {
            const keccak::States<1> state = rider.state();
            PQC_UNROLL(25)
            for (std::size_t w = 0; w < keccak::state_words; ++w) state[w] = words[w * lanes];
        });
    }

    alignas(8 * lanes) std::array<std::uint64_t, keccak::state_words * lanes> states_{};
    alignas(8 * lanes) std::array<std::uint64_t, (salt_words + longest_input / 8 + 1) * lanes> inputs_{};
    std::array<std::uint8_t, lanes == 1 ? 1 : 8 * keccak::state_words> unused_;  // Takes idle lanes' output.
    keccak::Sinks<lanes> sinks_;
    std::size_t jobs_;
    std::array<SerialHash<S>*, 2> riders_;
    std::array<SerialHash<S>*, 2> aboard_;
    std::size_t riding_;
};

}  // namespace pqc::detail::perk
