// The few STM32F407 and Cortex-M4 registers that the firmware uses.
#pragma once

#include <cstdint>

namespace board {

class Register {
public:
    constexpr explicit Register(std::uintptr_t address) : address_(address) {}

    [[nodiscard]] std::uint32_t read() const { return *pointer(); }
    void write(std::uint32_t value) const { *pointer() = value; }
    void replace(std::uint32_t mask, std::uint32_t value) const { write((read() & ~mask) | value); }
    void set(std::uint32_t bits) const { replace(bits, bits); }
    void clear(std::uint32_t bits) const { replace(bits, 0); }

    // Gives up after some milliseconds, so that a dead or absent peripheral cannot hang the firmware.
    [[nodiscard]] bool wait_for(std::uint32_t mask, std::uint32_t value) const {
        for (int tries = 0; tries < 200'000; ++tries) {
            if ((read() & mask) == value) return true;
        }
        return false;
    }

private:
    [[nodiscard]] volatile std::uint32_t* pointer() const {
        return reinterpret_cast<volatile std::uint32_t*>(address_);  // NOLINT(performance-no-int-to-ptr)
    }

    std::uintptr_t address_;
};

constexpr std::uint32_t bit(unsigned position) { return std::uint32_t{1} << position; }

namespace rcc {
constexpr Register control{0x4002'3800};
constexpr Register pll{0x4002'3804};
constexpr Register configuration{0x4002'3808};
constexpr Register ahb1_enable{0x4002'3830};
constexpr Register ahb2_enable{0x4002'3834};
constexpr Register apb1_enable{0x4002'3840};
}  // namespace rcc

constexpr Register flash_access{0x4002'3c00};

namespace gpio_a {
constexpr Register mode{0x4002'0000};
constexpr Register alternate_low{0x4002'0020};
}  // namespace gpio_a

namespace usart2 {
constexpr Register status{0x4000'4400};
constexpr Register data{0x4000'4404};
constexpr Register baud_rate{0x4000'4408};
constexpr Register control{0x4000'440c};
}  // namespace usart2

namespace rng {
constexpr Register control{0x5006'0800};
constexpr Register status{0x5006'0804};
constexpr Register data{0x5006'0808};
}  // namespace rng

namespace core {
constexpr Register dwt_control{0xe000'1000};
constexpr Register dwt_cycles{0xe000'1004};
constexpr Register coprocessor_access{0xe000'ed88};
constexpr Register debug_control{0xe000'edfc};
}  // namespace core

}  // namespace board
