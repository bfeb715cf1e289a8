// The system takes about as long to write a piece as the cipher takes to make it, so the two work side by side.
#pragma once

#include "basics.hpp"
#include "formats/pieces.hpp"

namespace pqc::command {

// Does what `produce(write)` does, but calls `write` from another thread once there is enough to gain by it.
// All that was produced is written before this returns or throws, unless writing fails.
void write_behind(const Producer& produce, const Consumer& write);

}  // namespace pqc::command
