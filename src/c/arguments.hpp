// From the arguments of <pqc/pqc.h> to those of the C++ interface.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <pqc/pqc.h>
#include <pqc/runtime/any_algorithm.hpp>

namespace pqc::c {

// Not yet a span, since C may give a size with a null pointer.
template <class Byte>
struct Buffer {
    [[nodiscard]] bool is_missing() const { return data == nullptr && size != 0; }
    [[nodiscard]] std::span<Byte> span() const { return {data, size}; }

    void clear_if_output() const {
        if constexpr (!std::is_const_v<Byte>) pqc_wipe(data, size);
    }

    Byte* data;
    std::size_t size;
};

using In = Buffer<const std::uint8_t>;
using Out = Buffer<std::uint8_t>;

inline const AnyAlgorithm* from_c(const pqc_algorithm* algorithm) {
    return reinterpret_cast<const AnyAlgorithm*>(algorithm);
}

inline pqc_status to_c(Status status) { return static_cast<pqc_status>(status.error()); }

inline auto generator(const pqc_rng* rng) {
    return [rng](std::span<std::uint8_t> out) {
        if (rng == nullptr) return SystemRng()(out);
        return rng->fill != nullptr && rng->fill(rng->state, out.data(), out.size()) == 0;
    };
}

// Calls `operation` with the algorithm and a span for each buffer, if they are all there.
template <class Operation, class... Buffers>
pqc_status run(const pqc_algorithm* algorithm, const Operation& operation, Buffers... buffers) {
    if (algorithm != nullptr && !(buffers.is_missing() || ...))
        return to_c(operation(*from_c(algorithm), buffers.span()...));
    (buffers.clear_if_output(), ...);
    return algorithm == nullptr ? PQC_ERROR_UNKNOWN_ALGORITHM : PQC_ERROR_NULL_POINTER;
}

}  // namespace pqc::c
