#pragma once

#include <string>
#include <string_view>

namespace pqc::formats {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

// The text with escapes such as \x1b and \u202e for whatever a terminal would obey or hide, and for invalid UTF-8.
std::string printable(std::string_view text);

// Whether it needs no such escape, except for tabs.
bool is_printable(std::string_view text);

}  // namespace pqc::formats
