// An operation's randomness, drawn in the calls that its known answers expect.
#pragma once

#include <cstddef>

#include <pqc/core/bytes.hpp>
#include <pqc/core/random.hpp>
#include <pqc/core/status.hpp>
#include <pqc/core/typed_bytes.hpp>
#include <pqc/core/wipe.hpp>

namespace pqc::detail {

// `Draws` lists the size of each call to the generator.
template <auto Draws>
class Coins {
public:
    static constexpr std::size_t size = [] {
        std::size_t sum = 0;
        for (const std::size_t draw : Draws) sum += draw;
        return sum;
    }();

    template <Rng R>
    Status draw(R& rng) {
        MutableBytes left = store_.data;
        for (const std::size_t count : Draws) {
            if (!rng(left.first(count))) return Error::RngFailure;
            left = left.subspan(count);
        }
        return {};
    }

    [[nodiscard]] In<size> bytes() const { return store_.data; }
    void clear() { wipe(store_.data); }

private:
    ByteStore<size, true> store_;
};

}  // namespace pqc::detail
