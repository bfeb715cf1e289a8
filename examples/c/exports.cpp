// The one C++ file of a C program.
#include <pqc/nist.hpp>

PQC_EXPORT_NIST_KEM(hqc_, pqc::hqc_1_v5_1);
PQC_EXPORT_NIST_SIGNATURE(snova_, pqc::snova_i_k);
