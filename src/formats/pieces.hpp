// The two ends of data that is too large to hold.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "formats/buffer.hpp"

namespace pqc::formats {

struct Reader {
    std::string name;  // for messages
    // Returns how many bytes it gave. They are fewer than the room holds only at the end.
    std::function<std::size_t(std::span<std::uint8_t> room)> fill;
};

// The bytes must outlive the result.
inline Reader read_from_memory(Bytes bytes, const std::string& name) {
    return {name, [bytes](std::span<std::uint8_t> room) mutable {
                const std::size_t size = std::min(room.size(), bytes.size());
                std::ranges::copy(bytes.first(size), room.begin());
                bytes = bytes.subspan(size);
                return size;
            }};
}

using Consumer = std::function<void(Bytes)>;
using Producer = std::function<void(const Consumer&)>;

}  // namespace pqc::formats
