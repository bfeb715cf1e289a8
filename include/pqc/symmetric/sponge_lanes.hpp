// Several sponges of one kind in step, one in each vector lane. For unequal lengths see sponge_tasks.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/keccak.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/symmetric/state_bytes.hpp>

namespace pqc::detail {

// L is a power of two up to the policy's `lanes`. Like Sponge, this is trivially copyable and does not wipe itself.
template <std::size_t Rate, std::uint8_t Suffix, class Policy, std::size_t L = KeccakKernels<Policy>::lanes>
class SpongeLanes {
    using Kernels = KeccakKernels<Policy>;
    using State = keccak::StateBytes<Kernels, L>;
    static_assert(keccak::is_rate(Rate) && L <= Kernels::lanes);

public:
    static constexpr std::size_t rate = Rate;
    static constexpr std::size_t lanes = L;

    // Absorbs `size` bytes from each source. Must not follow `squeeze`.
    void absorb(keccak::Sources<L> sources, std::size_t size) {
        while (size != 0) {
            const std::size_t step = next_step(size);
            if (position_ % 8 == 0 && step % 8 == 0) {
                Kernels::template add_words<L>(&words_[position_ / 8 * L], sources, step / 8);
            } else {
                for (std::size_t lane = 0; lane < L; ++lane)
                    State::add(&words_[lane], position_, {sources[lane], step});
            }
            for (const std::uint8_t*& source : sources) source += step;
            position_ += step;
            size -= step;
        }
    }

    // Absorbs the same bytes in every lane.
    void absorb(Bytes in) {
        keccak::Sources<L> sources;
        sources.fill(in.data());
        absorb(sources, in.size());
    }

    // Squeezes `size` bytes into each sink. The first call ends the input.
    void squeeze(keccak::Sinks<L> sinks, std::size_t size) {
        if (!squeezing_) pad();
        while (size != 0) {
            const std::size_t step = next_step(size);
            if (position_ % 8 == 0 && step % 8 == 0) {
                Kernels::template read_words<L>(&words_[position_ / 8 * L], sinks, step / 8);
            } else {
                for (std::size_t lane = 0; lane < L; ++lane) State::read(&words_[lane], position_, {sinks[lane], step});
            }
            for (std::uint8_t*& sink : sinks) sink += step;
            position_ += step;
            size -= step;
        }
    }

    // Ends the input. After `permute`, the first block of output is in `words`.
    void pad() {
        if (position_ == Rate) permute();
        for (std::size_t lane = 0; lane < L; ++lane) State::pad(&words_[lane], position_, Rate, Suffix);
        position_ = Rate;
        squeezing_ = true;
    }

    // Starts the next block.
    void permute() {
        Kernels::template permute<L>(words_);
        position_ = 0;
    }

    // For callers that write or read whole words: word w of lane i is at [w * L + i], in the policy's encoding.
    keccak::States<L> words() { return words_; }

private:
    // How many of `size` bytes to move next: up to the end of a word if inside one, otherwise whole words if any.
    std::size_t next_step(std::size_t size) {
        if (position_ == Rate) permute();
        if (position_ % 8 != 0 || size < 8) return std::min(size, 8 - position_ % 8);
        return std::min(size - size % 8, Rate - position_);
    }

    alignas(8 * L) std::array<std::uint64_t, keccak::state_words * L> words_{};
    std::size_t position_ = 0;
    bool squeezing_ = false;
};

}  // namespace pqc::detail
