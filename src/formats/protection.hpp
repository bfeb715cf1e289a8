// Secret keys under a passphrase. docs/guide/file-format.md defines the bytes.
#pragma once

#include <cstddef>
#include <optional>

#include "formats/buffer.hpp"
#include "formats/text_format.hpp"

namespace pqc::formats {

std::size_t protected_size(std::size_t key_bytes);

Block protect(const Block& key, const Protection& protection, Bytes passphrase);

// Empty for a wrong passphrase.
std::optional<Block> unprotect(const Block& key, Bytes passphrase);

}  // namespace pqc::formats
