// What replay.cpp asks of the observer that it is linked with.
#pragma once

#include "harness.hpp"

namespace pqc::test {

// Runs the operation, and records what must not depend on a secret. Each label comes twice, once for each secret.
void observe(const char* label, Operation operation);

}  // namespace pqc::test
