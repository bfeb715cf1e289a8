// The Keccak kernels of every policy that this target has.
#pragma once

#include <pqc/arch/contracts/keccak.hpp>
#include <pqc/arch/portable/keccak.hpp>
#include <pqc/core/config.hpp>
