// The library and its peers behind one interface, so that both are timed by the same code.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/registry.hpp"

namespace pqc::bench {

/// Send is encapsulation or signing; Receive is decapsulation or verification.
enum class Step : std::uint8_t { Keygen, Send, Receive, PreparePublic, PrepareSecret, SendPrepared, ReceivePrepared };

inline constexpr std::array packed_steps = {Step::Keygen, Step::Send, Step::Receive};
inline constexpr std::array prepared_steps = {Step::PreparePublic, Step::PrepareSecret, Step::SendPrepared,
                                              Step::ReceivePrepared};
inline constexpr std::size_t message_bytes = 32;

std::string_view step_name(Step step, test::Kind kind);

/// Bytes that start on a cache line, so that no implementation is timed with worse alignment than another.
class Buffer {
public:
    explicit Buffer(std::size_t size) : storage_(size + line_bytes) {
        void* start = storage_.data();
        std::size_t space = storage_.size();
        bytes_ = {static_cast<std::uint8_t*>(std::align(line_bytes, size, start, space)), size};
    }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    std::span<std::uint8_t> bytes() { return bytes_; }
    std::uint8_t* data() { return bytes_.data(); }

private:
    static constexpr std::size_t line_bytes = 64;
    std::vector<std::uint8_t> storage_;
    std::span<std::uint8_t> bytes_;
};

/// Holds one key pair and what was last sent with it. A failed step throws std::runtime_error.
class Implementation {
public:
    Implementation(std::string name, test::Kind kind) : name_(std::move(name)), kind_(kind) {}
    virtual ~Implementation() = default;

    void run(Step step);

    /// Draws a new key, and does whatever else must come before `step`.
    void renew(Step step);

    [[nodiscard]] test::Kind kind() const { return kind_; }

private:
    /// Receive succeeds only if the signature verifies or the shared secrets agree.
    virtual bool attempt(Step step) = 0;

    std::string name_;
    test::Kind kind_;
};

std::unique_ptr<Implementation> make_implementation(const test::Algorithm& algorithm);

}  // namespace pqc::bench
