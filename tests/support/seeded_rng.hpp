#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <vector>

namespace pqc::test {

/// SplitMix64: the same inputs on every run and every platform. It also serves as an operation's `rng`.
class SeededRng {
public:
    explicit constexpr SeededRng(std::uint64_t seed = 1) : state_(seed) {}

    template <std::integral T = std::uint64_t>
    constexpr T next() {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return static_cast<T>(z ^ (z >> 31));
    }

    /// A value in [0, bound).
    template <std::integral T>
    constexpr T below(T bound) {
        return static_cast<T>(next() % static_cast<std::uint64_t>(bound));
    }

    /// Fills an array, vector or span of integers.
    template <std::ranges::range Range>
    constexpr void fill(Range&& values) {
        for (auto& value : values) value = next<std::ranges::range_value_t<Range>>();
    }

    template <class T, std::size_t N>
    constexpr std::array<T, N> array() {
        std::array<T, N> values{};
        fill(values);
        return values;
    }

    template <class T>
    std::vector<T> vector(std::size_t size) {
        std::vector<T> values(size);
        fill(values);
        return values;
    }

    std::vector<std::uint8_t> bytes(std::size_t size) { return vector<std::uint8_t>(size); }

    constexpr bool operator()(std::span<std::uint8_t> out) {
        fill(out);
        return true;
    }

private:
    std::uint64_t state_;
};

}  // namespace pqc::test
