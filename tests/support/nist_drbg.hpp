#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace pqc::test {

/// The generator of NIST's known-answer files: the AES-256 CTR_DRBG of SP 800-90A, with no derivation function.
/// Its state moves on after every call, so the sizes of the calls matter. For tests only: it is not constant-time.
class NistDrbg {
public:
    using Seed = std::array<std::uint8_t, 48>;

    explicit NistDrbg(const Seed& seed);
    bool operator()(std::span<std::uint8_t> out);

private:
    using Block = std::array<std::uint8_t, 16>;

    void set_key(std::span<const std::uint8_t, 32> key);
    void keystream(std::span<std::uint8_t> out);
    void update(const Seed& mix);

    std::array<std::uint8_t, 240> round_keys_{};
    Block counter_{};
};

}  // namespace pqc::test
