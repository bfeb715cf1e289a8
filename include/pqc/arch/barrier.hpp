// An optimiser barrier that costs no instruction.
#pragma once

#include <concepts>

#include <pqc/core/config.hpp>

namespace pqc::detail {

// Returns its argument, but the optimiser forgets all it knew about it, such as that a mask has only two values.
template <std::integral Word>
PQC_INLINE Word opaque(Word word) {
#if defined(__GNUC__)
    __asm__("" : "+r"(word));
    return word;
#else
    const volatile Word hidden = word;
    return hidden;
#endif
}

}  // namespace pqc::detail
