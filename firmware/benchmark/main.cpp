// Prints the cycles of each operation, from the DWT counter, at 24 MHz (to check the modelled figures) and at 168 MHz.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/pqc.hpp>

#include "../board/board.hpp"
#include "../round_trip.hpp"

namespace {

constexpr std::size_t runs = 5;  // as in tools/modelled, so that both see the same keys and messages
constexpr std::size_t operations = 3;

template <class Algorithm, class Policy>
bool report(bool counting) {
    std::array<const char*, operations> labels{};
    std::array<std::array<std::uint32_t, runs>, operations> cycles{};
    std::size_t count = 0;
    const auto measure = [&](const char* label, auto operation) {
        const std::uint32_t before = board::cycles();
        operation();
        cycles[count % operations][count / operations] = board::cycles() - before;
        labels[count++ % operations] = label;
    };

    firmware::RepeatableCoins coins;
    bool agreed = true;
    for (std::size_t run = 0; run < (counting ? runs : 1); ++run) {
        agreed = firmware::round_trip<typename Algorithm::template with<Policy>>(coins, measure) && agreed;
    }

    for (const std::string_view text :
         {Algorithm::name, {" ("}, describe(Algorithm::standing), {"), "}, Policy::name}) {
        board::print(text);
    }
    board::print(agreed ? ": round trip ok" : ": round trip FAILED");
    for (std::size_t i = 0; counting && i < operations; ++i) {
        std::ranges::sort(cycles[i]);
        for (const char* text : {", ", labels[i], " "}) board::print(text);
        board::print(cycles[i][runs / 2]);
    }
    board::print("\n");
    return agreed;
}

template <class Policy, class... Algorithms>
bool report_all(bool counting) {
    bool agreed = true;
    ((agreed = report<Algorithms, Policy>(counting) && agreed), ...);
    return agreed;
}

}  // namespace

bool firmware_main() {
    using Policy = pqc::arch::PQC_FIRMWARE_POLICY;
    if (!board::start_cycle_counter()) {
        board::print("no cycle counter (an emulator?): round trips only\n");
        return report_all<Policy, PQC_FIRMWARE_ALGORITHMS>(false);
    }
    bool agreed = true;
    for (const board::Clock clock : {board::Clock::Mhz24, board::Clock::Mhz168}) {
        if (!board::set_clock(clock)) {
            board::print("the PLL did not lock\n");
            return false;
        }
        board::print(clock == board::Clock::Mhz24 ? "median cycles at 24 MHz\n" : "median cycles at 168 MHz\n");
        agreed = report_all<Policy, PQC_FIRMWARE_ALGORITHMS>(true) && agreed;
    }
    return agreed;
}
