#pragma once

#include <cstddef>

extern "C" {
void mark_secret(const void* data, std::size_t size);
unsigned reports();
// Branches on the byte. If valgrind says nothing, the secret was lost on the way and the check saw nothing.
bool leak_is_caught(const unsigned char* secret);
}
