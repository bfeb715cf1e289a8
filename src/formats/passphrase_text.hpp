// Finds the passphrase in what was typed or saved, so that both give the same bytes.
#pragma once

#include <cstddef>
#include <string_view>

#include "formats/buffer.hpp"

namespace pqc::formats {

// In bytes of UTF-8. Some terminals take no more than 1,024 in a line.
inline constexpr std::size_t longest_passphrase = 1000;

// The text's one line as UTF-8, without a byte-order mark or the white space around it. `name` is for messages.
Buffer passphrase_in(Bytes text, std::string_view name);

}  // namespace pqc::formats
