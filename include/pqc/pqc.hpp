// The whole library: the HQC key exchange, and the SNOVA and PERK signatures.
#pragma once

// The key exchange.

// The multivariate signatures.

// The permuted-kernel signatures.
