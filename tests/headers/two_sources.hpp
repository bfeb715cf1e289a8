#pragma once

#include <pqc/hqc.hpp>

using Kem = pqc::hqc_1_v5_1;

pqc::Result<Kem::Encapsulation> encapsulate_elsewhere(const Kem::PublicKey& key);
