// Reading files, or standard input where the name is "-".
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "basics.hpp"
#include "formats/pieces.hpp"
#include "formats/stored_value.hpp"

namespace pqc::command {

// A file of any size. If standard error is a terminal, it shows the progress for as long as the reader lives.
Reader open_input(const std::string& path);

// The start of a file: all of it, or else somewhat more than the limit.
Buffer read_past(const std::string& path, std::size_t limit);

// All of a file, or nothing if it is larger than the limit.
std::optional<Buffer> read_at_most(const std::string& path, std::size_t limit);

// All of a file that should hold a key or the like. A far larger one is refused without being read.
Buffer read_small_file(const std::string& path);
void require_small(Bytes start, const std::string& path);

// Passes on a file of any size in pieces.
void stream_file(const std::string& path, const Consumer& consume);

}  // namespace pqc::command
