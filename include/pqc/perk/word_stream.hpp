// One XOF stream, read as 16-bit words: the samplers of keys and challenges.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/arch/fq.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/perk/layout.hpp>

namespace pqc::detail::perk {

template <class Sponge>
void absorb_domain(Sponge& sponge, Domain domain) {
    sponge.absorb(std::array{static_cast<std::uint8_t>(domain)});
}

// Moves `size` bytes to a lower address, eight at a time, and so up to seven more with them.
inline void move_down(std::uint8_t* target, const std::uint8_t* source, std::size_t size) {
    for (std::size_t i = 0; i < size; i += 8) store_le(target + i, load_le<std::uint64_t>(source + i));
}

template <class S>
class WordStream {
    using Xof = typename S::Xof;

public:
    void start(Bytes salt, In<S::seed_bytes> seed, Domain domain) {
        xof_ = {};
        xof_.absorb(salt);
        xof_.absorb(seed);
        absorb_domain(xof_, domain);
        begin_ = end_ = 0;
    }

    void start(In<S::seed_bytes> seed) { start({}, seed, Domain::Stream); }

    // The bytes stay valid until the next call.
    template <std::size_t Size>
    In<Size> take() {
        static_assert(Size <= longest_read);
        while (end_ - begin_ < Size) refill();
        begin_ += Size;
        return In<Size>(&buffer_[begin_ - Size], Size);
    }

    template <std::size_t N>
    void elements(fq::Row<N>& out) {
        for (;; drop_rejected_words()) {
            while (end_ - begin_ < 2 * N) refill();
            if (const std::size_t used = S::Fq::template sample<q, N>(out, {&buffer_[begin_], end_ - begin_})) {
                begin_ += used;
                return;
            }
        }
    }

    void permutation(typename S::Permutation& out) {
        while (!out.template sort<typename S::Policy>(take<2 * S::n>())) {
        }
    }

    // A block is squeezed only when it is needed, so whatever is left belongs to the current one.
    void skip_to_block() { begin_ = end_; }

private:
    static constexpr std::size_t longest_read = std::max(2 * S::n, S::seed_bytes);

    void refill() {
        end_ -= begin_;
        move_down(buffer_.data(), &buffer_[begin_], end_);
        begin_ = 0;
        xof_.squeeze({&buffer_[end_], Xof::rate});
        end_ += Xof::rate;
    }

    // Leaves fewer words than were asked for, which makes room for another block however many are rejected.
    void drop_rejected_words() {
        std::size_t kept = begin_;
        for (std::size_t i = begin_; i < end_; i += 2) {
            const auto word = load_le<std::uint16_t>(&buffer_[i]);
            // Public: whether a word is dropped says nothing about the words that are kept.
            if (ct::declassify(((word & fq::candidate_mask<q>)-q) >> 31) == 0) continue;
            store_le(&buffer_[kept], word);
            kept += 2;
        }
        end_ = kept;
    }

    Xof xof_;
    std::size_t begin_;
    std::size_t end_;
    std::array<std::uint8_t, longest_read + Xof::rate + fq::sample_overread_bytes> buffer_;
};

}  // namespace pqc::detail::perk
