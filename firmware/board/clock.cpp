// The system clock and the cycle counter.
#include "board.hpp"
#include "registers.hpp"

namespace board {
namespace {

constexpr std::uint32_t internal_hertz = 16'000'000;
constexpr std::uint32_t pll_on = bit(24);
constexpr std::uint32_t pll_ready = bit(25);
constexpr std::uint32_t source_mask = 3;
constexpr std::uint32_t source_pll = 2;
constexpr std::uint32_t bus_divider_mask = 0x3fU << 10;

struct Setting {
    std::uint32_t pll;
    std::uint32_t flash;
    std::uint32_t bus_dividers;
    std::uint32_t apb1_hertz;
};

// From the internal oscillator divided down to 2 MHz. Output q must be 48 MHz, for the random generator.
constexpr std::uint32_t pll_bits(std::uint32_t n, std::uint32_t p, std::uint32_t q) {
    return 8U | n << 6 | (p / 2 - 1) << 16 | q << 24;
}

constexpr std::uint32_t pll_mask = 0x0f43'7fff;
constexpr std::uint32_t prefetch_and_caches = bit(8) | bit(9) | bit(10);
constexpr Setting slow{pll_bits(96, 8, 4), prefetch_and_caches, 0, 24'000'000};
constexpr Setting fast{pll_bits(168, 2, 7), prefetch_and_caches | 5, 5U << 10 | 4U << 13, 42'000'000};

bool select_source(std::uint32_t source) {
    rcc::configuration.replace(source_mask, source);
    return rcc::configuration.wait_for(source_mask << 2, source << 2);
}

bool start_pll(const Setting& setting) {
    if (!select_source(0)) return false;
    rcc::control.clear(pll_on);
    if (!rcc::control.wait_for(pll_ready, 0)) return false;
    rcc::pll.replace(pll_mask, setting.pll);
    rcc::control.set(pll_on);
    if (!rcc::control.wait_for(pll_ready, pll_ready)) return false;
    flash_access.write(setting.flash);
    if (!flash_access.wait_for(7, setting.flash & 7)) return false;
    rcc::configuration.replace(bus_divider_mask, setting.bus_dividers);
    return select_source(source_pll);
}

}  // namespace

bool set_clock(Clock clock) {
    const Setting& setting = clock == Clock::Mhz24 ? slow : fast;
    drain_serial();
    const bool locked = start_pll(setting);
    if (!locked) rcc::configuration.clear(source_mask | bus_divider_mask);
    start_serial(locked ? setting.apb1_hertz : internal_hertz);
    return locked;
}

bool start_cycle_counter() {
    core::debug_control.set(bit(24));
    core::dwt_control.set(bit(0));
    const std::uint32_t before = cycles();
    return cycles() != before;
}

std::uint32_t cycles() { return core::dwt_cycles.read(); }

}  // namespace board
