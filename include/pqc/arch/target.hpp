// Target regions: functions defined between a PQC_BEGIN_ macro and PQC_END_TARGET may use that instruction set, with no
// compiler flag. Include every header before opening one, and let only spans and scalars cross its edge: GCC passes
// vectors wrongly between functions of different targets.
#pragma once

#include <pqc/core/config.hpp>

#if defined(__clang__)
#define PQC_BEGIN_TARGET(features) \
    PQC_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define PQC_END_TARGET PQC_PRAGMA(clang attribute pop)
#else
#define PQC_BEGIN_TARGET(features) \
    PQC_PRAGMA(GCC diagnostic push) PQC_PRAGMA(GCC push_options) PQC_PRAGMA(GCC target(features))
#define PQC_END_TARGET PQC_PRAGMA(GCC pop_options) PQC_PRAGMA(GCC diagnostic pop)
#endif
