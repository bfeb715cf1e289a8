// HQC, the code-based key exchange that NIST selected in 2025.
//
//     using Kem = pqc::hqc_1_v5_1;
//     Kem::keygen(public_key, secret_key);
//     Kem::encaps(ciphertext, sent, public_key);
//     Kem::decaps(received, secret_key, ciphertext);
//
// Each call returns a Status. The three revisions do not interoperate, and a mismatch shows only as different secrets.
#pragma once

#include <pqc/arch/policies.hpp>
#include <pqc/hqc/parameters.hpp>
#include <pqc/hqc/scheme.hpp>
#include <pqc/interface/kem.hpp>

namespace pqc {

// HQC with any parameter struct like those of hqc/parameters.hpp.
template <class Params, class Policy = arch::Auto>
using Hqc = detail::Kem<detail::hqc::Scheme<Params>, Policy>;

// Release 5.1.0: the current one, and the one to choose.
using hqc_1_v5_1 = Hqc<hqc::Hqc1V5_1>;
using hqc_3_v5_1 = Hqc<hqc::Hqc3V5_1>;
using hqc_5_v5_1 = Hqc<hqc::Hqc5V5_1>;

// Superseded: for talking to liboqs.
using hqc_1_oqs = Hqc<hqc::Hqc1Oqs>;
using hqc_3_oqs = Hqc<hqc::Hqc3Oqs>;
using hqc_5_oqs = Hqc<hqc::Hqc5Oqs>;

// Superseded: for talking to PQClean and pqm4, and for comparison with published figures.
using hqc_r4_128 = Hqc<hqc::HqcR4_128>;
using hqc_r4_192 = Hqc<hqc::HqcR4_192>;
using hqc_r4_256 = Hqc<hqc::HqcR4_256>;

}  // namespace pqc
