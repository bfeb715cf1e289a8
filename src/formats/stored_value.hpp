// What a block must be for its algorithm, and a secret key's way into and out of a passphrase. Each `name` is the
// file's, for messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <pqc/runtime/any_algorithm.hpp>

#include "formats/buffer.hpp"
#include "formats/text_format.hpp"

namespace pqc::formats {

// The largest key takes 0.7 MB as text, and twice that in UTF-16.
inline constexpr std::size_t small_file_limit = 4'000'000;

// Zero if the algorithm has no such value.
std::size_t size_of(const AnyAlgorithm& algorithm, Kind kind);

void require_length(const Block& block, const AnyAlgorithm& algorithm, std::string_view name);

// Zero mebibytes stand for the default.
Buffer protected_text(const Block& secret_key, Bytes public_key, Bytes passphrase, std::uint64_t mebibytes);

Block open_protected(const Block& secret_key, Bytes passphrase, std::string_view name);

}  // namespace pqc::formats
