// The whole library: the HQC key exchange, and the SNOVA and PERK signatures.
#pragma once

#include <pqc/hqc.hpp>

// The multivariate signatures.

// The permuted-kernel signatures.
#include <pqc/perk.hpp>
