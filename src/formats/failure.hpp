#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <pqc/core/status.hpp>

namespace pqc::formats {

// The message is for the user.
class Failure : public std::runtime_error {
public:
    template <class... Parts>
    explicit Failure(const Parts&... parts) : std::runtime_error((std::string() + ... + std::string(parts))) {}
};

inline void require(Status status, std::string_view subject) {
    if (!status) throw Failure(subject, ": ", status.message());
}

}  // namespace pqc::formats
