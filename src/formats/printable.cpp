#include "formats/printable.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>

namespace pqc::formats {
namespace {

struct Range {
    std::uint32_t first, last;
};

// Controls, line breaks, changes of direction and invisible marks. The joiners stay, since scripts and emoji need them.
constexpr std::array<Range, 9> unprintable = {{{0x00, 0x1f},
                                               {0x7f, 0x9f},
                                               {0x61c, 0x61c},
                                               {0x200b, 0x200b},
                                               {0x200e, 0x200f},
                                               {0x2028, 0x202e},
                                               {0x2060, 0x206f},
                                               {0xfeff, 0xfeff},
                                               {0xfff9, 0xfffb}}};

struct Character {
    std::uint32_t code;
    std::size_t bytes;
};

// Empty for invalid UTF-8. The C library's decoder follows the locale, which is often "C" on a UTF-8 terminal.
std::optional<Character> first_character(std::string_view text) {
    const auto lead = static_cast<std::uint8_t>(text[0]);
    const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
    if (bytes == 0) return Character{lead, 1};
    if (bytes == 1 || bytes > 4 || bytes > text.size()) return std::nullopt;
    std::uint32_t code = lead & (0x7fU >> bytes);
    for (const char next : text.substr(1, bytes - 1)) {
        if ((next & 0xc0) != 0x80) return std::nullopt;
        code = code << 6 | (static_cast<std::uint8_t>(next) & 0x3fU);
    }
    constexpr std::array<std::uint32_t, 3> least = {0x80, 0x800, 0x10000};
    if (code < least[bytes - 2] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return std::nullopt;
    return Character{code, bytes};
}

bool needs_escape(Character character) {
    return std::ranges::any_of(unprintable,
                               [&](Range range) { return character.code - range.first <= range.last - range.first; });
}

}  // namespace

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::optional<Character> valid = first_character(text);
        const Character character = valid.value_or(Character{static_cast<std::uint8_t>(text[0]), 1});
        if (valid && !needs_escape(character)) {
            shown += text.substr(0, character.bytes);
        } else {
            std::array<char, 12> escape{};
            std::snprintf(escape.data(), escape.size(), character.bytes == 1 ? "\\x%02x" : "\\u%04x", character.code);
            shown += escape.data();
        }
        text.remove_prefix(character.bytes);
    }
    return shown;
}

bool is_printable(std::string_view text) {
    while (!text.empty()) {
        const std::optional<Character> character = first_character(text);
        if (!character || (needs_escape(*character) && character->code != '\t')) return false;
        text.remove_prefix(character->bytes);
    }
    return true;
}

}  // namespace pqc::formats
