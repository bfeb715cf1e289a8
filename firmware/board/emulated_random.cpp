// Takes the place of random.cpp under QEMU, which does not emulate the chip's generator. NOT for a real board.
#include "../round_trip.hpp"
#include "board.hpp"

bool board::random_bytes(std::span<std::uint8_t> out) {
    static firmware::RepeatableCoins coins;
    print("warning: emulator build, the coins are not random\n");
    return coins(out);
}
