// The steps of an operation share memory: each is a member of one union.
#pragma once

#include <new>

namespace pqc::detail::snova {

// Makes a member of a union the live one, without initialising it.
template <class T>
T& begin_phase(T& member) {
    return *::new (static_cast<void*>(&member)) T;
}

}  // namespace pqc::detail::snova
