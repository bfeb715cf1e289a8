#pragma once

#include <sodium/utils.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace pqc::formats {

template <class T>
struct WipingAllocator {
    using value_type = T;

    WipingAllocator() = default;
    template <class Other>
    explicit WipingAllocator(WipingAllocator<Other> /*other*/) {}
    bool operator==(const WipingAllocator&) const = default;

    T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
    void deallocate(T* block, std::size_t count) {
        sodium_memzero(block, count * sizeof(T));
        std::allocator<T>().deallocate(block, count);
    }
};

// Bytes that may be secret: every block that held them is wiped when it is freed.
using Buffer = std::vector<std::uint8_t, WipingAllocator<std::uint8_t>>;
using Bytes = std::span<const std::uint8_t>;

// Only the sizes and the answer show in its timing.
inline bool same_secret(Bytes a, Bytes b) {
    return a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

inline std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

}  // namespace pqc::formats
