// The first-record check for targets that have no GoogleTest.
#pragma once

#include "support/registry.hpp"

namespace pqc::test {

/// Writes one line about the outcome to standard output. `scratch` is as ResponseFile takes it.
bool check_first_record(const Algorithm& algorithm, MutableBytes scratch);

}  // namespace pqc::test
