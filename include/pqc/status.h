/* The outcome of a call from C. The codes are those of pqc::Error, and keep their values in every release. */
#ifndef PQC_STATUS_H
#define PQC_STATUS_H

/* NOLINTBEGIN(modernize-*, *-enum-size, *-use-enum-class, readability-identifier-naming): this is also C. */

#ifdef __cplusplus
#define PQC_C_FUNCTION extern "C"
#else
#define PQC_C_FUNCTION extern
#endif

#ifdef __GNUC__
#define PQC_C_MUST_USE __attribute__((warn_unused_result))
#else
#define PQC_C_MUST_USE
#endif

/* Not the enumeration itself, whose size differs between compilers for Arm. */
typedef int pqc_status;

enum {
    PQC_OK = 0,
    PQC_ERROR_WRONG_LENGTH = 1,
    PQC_ERROR_RNG_FAILURE = 2,
    PQC_ERROR_OUT_OF_MEMORY = 3,
    PQC_ERROR_INVALID_KEY = 4,
    PQC_ERROR_INVALID_SIGNATURE = 5,
    PQC_ERROR_SIGNING_FAILED = 6,
    PQC_ERROR_NOT_PREPARED = 7,
    PQC_ERROR_NOT_STARTED = 8,
    PQC_ERROR_UNSUPPORTED_PROCESSOR = 9,
    PQC_ERROR_KEY_MISMATCH = 10,
    PQC_ERROR_WRONG_KIND = 11,
    PQC_ERROR_OVERLAP = 12,
    PQC_ERROR_MOVED_FROM = 13,
    PQC_ERROR_CONTEXT_TOO_LONG = 14,
    PQC_ERROR_CURVE_FAILURE = 15,

    /* Only libpqc gives these, which have no pqc::Error. */
    PQC_ERROR_UNKNOWN_ALGORITHM = 256,
    PQC_ERROR_NULL_POINTER = 257
};

/* The name of a code as it is spelled above, such as "PQC_ERROR_INVALID_KEY". */
static inline const char* pqc_status_name(pqc_status status) {
#define PQC_NAME(code) \
    case code:         \
        return #code
    switch (status) {
        PQC_NAME(PQC_OK);
        PQC_NAME(PQC_ERROR_WRONG_LENGTH);
        PQC_NAME(PQC_ERROR_RNG_FAILURE);
        PQC_NAME(PQC_ERROR_OUT_OF_MEMORY);
        PQC_NAME(PQC_ERROR_INVALID_KEY);
        PQC_NAME(PQC_ERROR_INVALID_SIGNATURE);
        PQC_NAME(PQC_ERROR_SIGNING_FAILED);
        PQC_NAME(PQC_ERROR_NOT_PREPARED);
        PQC_NAME(PQC_ERROR_NOT_STARTED);
        PQC_NAME(PQC_ERROR_UNSUPPORTED_PROCESSOR);
        PQC_NAME(PQC_ERROR_KEY_MISMATCH);
        PQC_NAME(PQC_ERROR_WRONG_KIND);
        PQC_NAME(PQC_ERROR_OVERLAP);
        PQC_NAME(PQC_ERROR_MOVED_FROM);
        PQC_NAME(PQC_ERROR_CONTEXT_TOO_LONG);
        PQC_NAME(PQC_ERROR_CURVE_FAILURE);
        PQC_NAME(PQC_ERROR_UNKNOWN_ALGORITHM);
        PQC_NAME(PQC_ERROR_NULL_POINTER);
        default:
            return "unknown status";
    }
#undef PQC_NAME
}

/* NOLINTEND(modernize-*, *-enum-size, *-use-enum-class, readability-identifier-naming) */

#endif
