// The whole library: the HQC key exchange, and the SNOVA and PERK signatures.
#pragma once

#include <pqc/hqc.hpp>
#include <pqc/perk.hpp>
#include <pqc/snova.hpp>
