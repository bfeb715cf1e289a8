// The AES kernels of every policy that this target has.
#pragma once

#include <pqc/arch/contracts/aes.hpp>
#include <pqc/arch/portable/aes.hpp>
#include <pqc/core/config.hpp>
