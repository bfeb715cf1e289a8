// A fuzzer's input as a list of edits to valid values, so that most runs get past the checks of length and format.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <vector>

namespace pqc::test {

inline void expect(bool condition, const char* claim) {
    if (condition) return;
    std::fprintf(stderr, "violated: %s\n", claim);
    std::abort();
}

class Edits {
public:
    using Buffer = std::vector<std::uint8_t>;

    Edits(const std::uint8_t* data, std::size_t size) : left_(data, size) {}

    // The next bytes as a number. Past the end they are zero.
    std::size_t number(std::size_t bytes) {
        std::size_t value = 0;
        for (const std::uint8_t byte : take(bytes)) value = value << 8 | byte;
        return value;
    }

    // Uses up the input. Each value ends in an allocation of its exact size, where ASan sees any overrun.
    void apply(std::span<Buffer* const> values) {
        while (!left_.empty()) {
            const std::size_t choice = number(1);
            edit(*values[choice / kinds % values.size()], choice % kinds);
        }
        for (Buffer* value : values) *value = Buffer(value->begin(), value->end());
    }

private:
    static constexpr std::size_t kinds = 16;

    std::span<const std::uint8_t> take(std::size_t count) {
        const auto taken = left_.first(std::min(count, left_.size()));
        left_ = left_.subspan(taken.size());
        return taken;
    }

    void edit(Buffer& value, std::size_t kind) {
        if (kind == 0) {
            value.resize(number(1) % 2 == 0 ? value.size() + 1 : number(3) % (value.size() + 1));
            return;
        }
        if (value.empty()) return;
        // Padding lies at the end, which a uniform offset seldom meets.
        const std::size_t offset = kind == 1 ? value.size() - 1 - number(1) % value.size() : number(3) % value.size();
        const auto rest = std::span(value).subspan(offset);
        if (kind == 2) {
            const std::size_t count = std::min(rest.size(), number(2));
            std::ranges::fill(rest.first(count), static_cast<std::uint8_t>(number(1)));
        } else if (kind == 3) {
            const Buffer source(value.begin() + static_cast<std::ptrdiff_t>(number(3) % value.size()), value.end());
            std::copy_n(source.begin(), std::min({rest.size(), source.size(), number(1)}), rest.begin());
        } else if (kind < 8) {
            std::ranges::copy(take(std::min(rest.size(), number(1))), rest.begin());
        } else {
            rest[0] ^= static_cast<std::uint8_t>(1U << kind % 8);
        }
    }

    std::span<const std::uint8_t> left_;
};

}  // namespace pqc::test
