// The vendor's side, for a host: signs the update with a fresh key and prints signed_update.hpp.
//     c++ -std=c++20 -O2 -Iinclude firmware/example/sign_update.cpp -o sign_update
#include <cstdio>
#include <span>

#include "update.hpp"

namespace {

void print_array(const char* name, std::span<const std::uint8_t> bytes) {
    std::printf("inline constexpr std::array<std::uint8_t, %zu> %s = {", bytes.size(), name);
    for (const std::uint8_t byte : bytes) std::printf("0x%02x, ", byte);
    std::puts("};\n");
}

}  // namespace

int main() {
    const auto keys = update::Scheme::keygen();
    if (!keys) return 1;
    const auto signature = update::Scheme::sign(keys->secret_key, update::image);
    if (!signature) return 1;

    std::puts(
        "// Printed by sign_update.cpp.\n#pragma once\n\n#include <array>\n#include <cstdint>\n\nnamespace update {\n");
    print_array("vendor_key", keys->public_key.bytes());
    print_array("signature", signature->bytes());
    std::puts("}  // namespace update");
}
