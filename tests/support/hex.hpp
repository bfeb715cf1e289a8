#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pqc::test {

inline constexpr std::string_view lower_hex_digits = "0123456789abcdef";
inline constexpr std::string_view upper_hex_digits = "0123456789ABCDEF";

/// Either case. Anything else is a mistake in a test, and ends it (or the compilation).
constexpr std::uint8_t hex_byte(char high, char low) {
    const auto value = [](char digit) {
        for (std::size_t i = 0; i < 16; ++i) {
            if (digit == lower_hex_digits[i] || digit == upper_hex_digits[i]) return i;
        }
        std::abort();
    };
    return static_cast<std::uint8_t>(value(high) << 4 | value(low));
}

/// `hex_array("00ff")` is a `std::array` of two bytes.
template <std::size_t N>
constexpr std::array<std::uint8_t, N / 2> hex_array(const char (&text)[N]) {
    static_assert(N % 2 == 1, "a byte takes two digits");
    std::array<std::uint8_t, N / 2> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = hex_byte(text[2 * i], text[2 * i + 1]);
    return bytes;
}

inline std::vector<std::uint8_t> from_hex(std::string_view text) {
    if (text.size() % 2 != 0) std::abort();
    std::vector<std::uint8_t> bytes(text.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = hex_byte(text[2 * i], text[2 * i + 1]);
    return bytes;
}

/// `text` takes two digits for each byte.
inline void write_hex(std::span<char> text, std::span<const std::uint8_t> bytes, std::string_view digits) {
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        text[2 * i] = digits[bytes[i] >> 4];
        text[2 * i + 1] = digits[bytes[i] & 15];
    }
}

inline std::string to_hex(std::span<const std::uint8_t> bytes) {
    std::string text(2 * bytes.size(), ' ');
    write_hex(text, bytes, lower_hex_digits);
    return text;
}

}  // namespace pqc::test
