// An optimiser barrier that costs no instruction.
#pragma once

#include <concepts>

#include <pqc/core/config.hpp>

// A barrier for a vector, in the kind of register that `constraint` names. These barriers serve speed or work around a
// compiler, and MemorySanitizer would take each for a use of the value.
#if PQC_MEMORY_SANITIZER || !PQC_GNU_KERNELS
#define PQC_PIN_VECTOR(constraint, vector) static_cast<void>(vector)
#else
#define PQC_PIN_VECTOR(constraint, vector) __asm__("" : constraint(vector))
#endif

namespace pqc::detail {

// Returns its argument, but the optimiser forgets all it knew about it, such as that a mask has only two values.
template <std::integral Word>
PQC_INLINE Word opaque(Word word) {
#if defined(__GNUC__) && !PQC_MEMORY_SANITIZER
    __asm__("" : "+r"(word));
    return word;
#else
    const volatile Word hidden = word;
    return hidden;
#endif
}

}  // namespace pqc::detail
