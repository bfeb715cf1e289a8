// What malloc does and returns depends on the runs before, so an operation's one allocation gets a fixed place. Include
// this in one source file of a hosted program.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>

namespace pqc::test {

inline std::span<std::uint8_t> last_allocation;

}  // namespace pqc::test

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, misc-definitions-in-headers)
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    static std::array<std::uint8_t, std::size_t{16} << 20> heap;
    if (size > heap.size()) return nullptr;
    pqc::test::last_allocation = std::span(heap).first(size);
    return heap.data();
}
[[gnu::noinline]] void operator delete[](void* /*block*/) noexcept {}
[[gnu::noinline]] void operator delete[](void* /*block*/, std::size_t /*size*/) noexcept {}
// NOLINTEND(readability-inconsistent-declaration-parameter-name, misc-definitions-in-headers)
