// The algorithms of this build, hybrids first, for the command, the C library and Python.
#pragma once

#include <span>
#include <string_view>

#include <pqc/runtime/any_algorithm.hpp>

namespace pqc::built {

// A zero follows each one's name in memory.
std::span<const AnyAlgorithm* const> algorithms();

// Null if none has exactly this name.
const AnyAlgorithm* find(std::string_view name);

}  // namespace pqc::built
