// Valgrind's marks, in a library of their own so that Python can load them too.
#include "marks.hpp"

#include <valgrind/memcheck.h>

extern "C" void pqc_declassified(const void* data, std::size_t size) { VALGRIND_MAKE_MEM_DEFINED(data, size); }

void mark_secret(const void* data, std::size_t size) { VALGRIND_MAKE_MEM_UNDEFINED(data, size); }

unsigned reports() { return VALGRIND_COUNT_ERRORS; }

bool leak_is_caught(const unsigned char* secret) {
    static volatile int sink = 0;
    const unsigned before = reports();
    if (*secret > 127) sink = sink + 1;
    return reports() > before;
}
