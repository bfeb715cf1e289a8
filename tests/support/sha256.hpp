#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace pqc::test {

/// FIPS 180-4, in which the known answers are published. It shares no code with the library.
class Sha256 {
public:
    using Digest = std::array<std::uint8_t, 32>;

    Sha256();
    void update(std::span<const std::uint8_t> bytes);
    /// The digest of the bytes so far; more may follow.
    Digest digest() const;

private:
    void compress();

    std::array<std::uint32_t, 8> state_;
    std::array<std::uint8_t, 64> block_{};
    std::uint64_t length_ = 0;
};

Sha256::Digest sha256(std::span<const std::uint8_t> bytes);

}  // namespace pqc::test
