// What every part of the command uses. A Failure ends it with Exit::Error.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string_view>

#include "formats/buffer.hpp"
#include "formats/failure.hpp"
#include "formats/printable.hpp"

namespace pqc::command {

using namespace formats;

enum class Exit : std::uint8_t { Success = 0, InvalidSignature = 1, Error = 2 };

// Prints "pqc: " and the printable message, as a line of standard error.
inline void complain(std::string_view message) { std::fprintf(stderr, "pqc: %s\n", printable(message).c_str()); }

}  // namespace pqc::command
