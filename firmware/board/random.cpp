// The chip's true random generator.
#include <cstddef>
#include <optional>

#include "board.hpp"
#include "registers.hpp"

namespace board {
namespace {

constexpr std::uint32_t enable = bit(2);
constexpr std::uint32_t ready = bit(0);
constexpr std::uint32_t clock_and_seed_errors = bit(1) | bit(2) | bit(5) | bit(6);  // current, and latched

std::optional<std::uint32_t> next_word() {
    if (!rng::status.wait_for(ready, ready)) return std::nullopt;
    const std::uint32_t word = rng::data.read();
    if ((rng::status.read() & clock_and_seed_errors) != 0) return std::nullopt;
    return word;
}

// The first word is only compared with the second: a stuck generator repeats itself.
bool fill(std::span<std::uint8_t> out) {
    std::optional<std::uint32_t> previous = next_word();
    for (std::size_t done = 0; done < out.size();) {
        const std::optional<std::uint32_t> word = next_word();
        if (!previous || !word || *word == *previous) return false;
        for (unsigned shift = 0; shift < 32 && done < out.size(); shift += 8) {
            out[done++] = static_cast<std::uint8_t>(*word >> shift);
        }
        previous = word;
    }
    return true;
}

}  // namespace

// Starts the generator afresh each time, which is also how it recovers from a seed error.
bool random_bytes(std::span<std::uint8_t> out) {
    rcc::ahb2_enable.set(bit(6));
    static_cast<void>(rcc::ahb2_enable.read());  // the clock needs two cycles to start
    rng::status.write(0);
    rng::control.write(enable);
    const bool filled = fill(out);
    rng::control.write(0);
    return filled;
}

}  // namespace board
