// The stand-in for a firmware update, and the scheme that signs it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/snova.hpp>

namespace update {

using Scheme = pqc::snova_i_k;

inline constexpr auto image = [] {
    std::array<std::uint8_t, 20'000> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<std::uint8_t>(i * i >> 3);
    return bytes;
}();

}  // namespace update
