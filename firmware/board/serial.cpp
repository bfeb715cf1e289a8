// Text output on USART2.
#include <array>
#include <cstddef>

#include "board.hpp"
#include "registers.hpp"

namespace board {
namespace {

constexpr std::uint32_t sent_all = bit(6);
constexpr std::uint32_t can_send = bit(7);

void send(char character) {
    if (usart2::status.wait_for(can_send, can_send)) usart2::data.write(static_cast<std::uint8_t>(character));
}

}  // namespace

void start_serial(std::uint32_t bus_hertz) {
    constexpr std::uint32_t baud = 115'200;
    rcc::ahb1_enable.set(bit(0));
    rcc::apb1_enable.set(bit(17));
    static_cast<void>(rcc::apb1_enable.read());  // the clocks need two cycles to start
    gpio_a::alternate_low.replace(15U << 8, 7U << 8);
    gpio_a::mode.replace(3U << 4, 2U << 4);
    usart2::baud_rate.write((bus_hertz + baud / 2) / baud);
    usart2::control.write(bit(13) | bit(3));  // on, sending
}

void drain_serial() { static_cast<void>(usart2::status.wait_for(sent_all, sent_all)); }

void print(std::string_view text) {
    for (const char character : text) {
        if (character == '\n') send('\r');
        send(character);
    }
}

void print(std::uint32_t number) {
    std::array<char, 10> digits{};
    std::size_t first = digits.size();
    do {
        digits[--first] = static_cast<char>('0' + number % 10);
        number /= 10;
    } while (number != 0);
    print(std::string_view(&digits[first], digits.size() - first));
}

}  // namespace board
