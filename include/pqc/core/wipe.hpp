// Erasing secrets in a way that the optimiser cannot drop.
#pragma once

#include <cstddef>
#include <cstring>

#include <pqc/core/bytes.hpp>

namespace pqc::detail {

inline void wipe(MutableBytes bytes) {
    // The compiler cannot know what a volatile pointer calls, so the stores are never dead.
    void* (*const volatile fill)(void*, int, std::size_t) = std::memset;
    if (!bytes.empty()) fill(bytes.data(), 0, bytes.size());
}

template <class T>
void wipe_object(T& object) {
    wipe(object_bytes(object));
}

}  // namespace pqc::detail
