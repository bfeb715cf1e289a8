// Every algorithm under every policy of this target, behind one type. The algorithms are compiled once, into the
// object library pqc_registry, which tests and benchmarks share.
#pragma once

#include <pqc/core/standing.hpp>
#include <pqc/core/status.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace pqc::test {

using Bytes = std::span<const std::uint8_t>;
using MutableBytes = std::span<std::uint8_t>;
using Pieces = std::span<const Bytes>;

/// A reference to any generator.
class RngRef {
public:
    template <std::invocable<MutableBytes> Rng>
        requires(!std::same_as<std::remove_cv_t<Rng>, RngRef>)
    RngRef(Rng& rng)
        : rng_(&rng), call_([](void* self, MutableBytes out) -> bool { return (*static_cast<Rng*>(self))(out); }) {}

    bool operator()(MutableBytes out) const { return call_(rng_, out); }

private:
    void* rng_;
    bool (*call_)(void*, MutableBytes);
};

/// Holds a prepared key for the entry that made it. Preparing into it again reuses its memory.
struct PreparedKey {
    std::unique_ptr<void, void (*)(void*)> object{nullptr, nullptr};
};

enum class Kind : std::uint8_t { Kem, Signature };

/// An output that is aligned like a `std::size_t` and this long is written in place, with no copy or allocation. On
/// bare metal it must be.
constexpr std::size_t padded_size(std::size_t size) {
    return (size + alignof(std::size_t) - 1) / alignof(std::size_t) * alignof(std::size_t);
}

/// One algorithm under one policy. Inputs must have exactly the sizes given here, and outputs at least those. The other
/// kind's sizes are zero and its operations null; so are the prepared and piecewise operations on bare metal, where
/// they would fill the flash.
struct Algorithm {
    std::string_view name;    // "hqc-1-v5.1"
    std::string_view policy;  // "Avx2"
    Standing standing{};
    Kind kind{};
    bool (*available)() = nullptr;

    std::size_t public_key_bytes = 0;
    std::size_t secret_key_bytes = 0;
    std::size_t ciphertext_bytes = 0;
    std::size_t shared_secret_bytes = 0;
    std::size_t signature_bytes = 0;
    std::size_t workspace_bytes = 0;
    std::size_t prepared_public_key_bytes = 0;
    std::size_t prepared_secret_key_bytes = 0;

    Status (*keygen)(MutableBytes pk, MutableBytes sk, RngRef rng) = nullptr;
    Status (*encaps)(MutableBytes ct, MutableBytes ss, Bytes pk, RngRef rng) = nullptr;
    Status (*decaps)(MutableBytes ss, Bytes sk, Bytes ct) = nullptr;
    Status (*sign)(MutableBytes signature, Bytes sk, Bytes message, RngRef rng) = nullptr;
    Status (*verify)(Bytes pk, Bytes message, Bytes signature) = nullptr;

    Status (*prepare_public)(PreparedKey& prepared, Bytes pk) = nullptr;
    Status (*prepare_secret)(PreparedKey& prepared, Bytes sk) = nullptr;
    Status (*encaps_prepared)(MutableBytes ct, MutableBytes ss, const PreparedKey& pk, RngRef rng) = nullptr;
    Status (*decaps_prepared)(MutableBytes ss, const PreparedKey& sk, Bytes ct) = nullptr;
    Status (*sign_prepared)(MutableBytes signature, const PreparedKey& sk, Bytes message, RngRef rng) = nullptr;
    Status (*verify_prepared)(const PreparedKey& pk, Bytes message, Bytes signature) = nullptr;

    Status (*sign_pieces)(MutableBytes signature, Bytes sk, Pieces message, RngRef rng) = nullptr;
    Status (*verify_pieces)(Bytes pk, Pieces message, Bytes signature) = nullptr;
};

/// Every entry of this build, whether or not this processor can run it: by algorithm, then by policy from Portable to
/// Auto. The CMake variable PQC_ALGORITHMS may have left algorithms out.
std::span<const Algorithm* const> registry();

/// Null if this build leaves the algorithm or the policy out.
inline const Algorithm* find_algorithm(std::string_view name, std::string_view policy = "Auto") {
    for (const Algorithm* entry : registry()) {
        if (entry->name == name && entry->policy == policy) return entry;
    }
    return nullptr;
}

/// The entries that this processor can run and whose names start with `prefix`; under one policy, if it is given.
inline std::vector<const Algorithm*> runnable_algorithms(std::string_view prefix = {}, std::string_view policy = {}) {
    std::vector<const Algorithm*> found;
    for (const Algorithm* entry : registry()) {
        const bool wanted = entry->name.starts_with(prefix) && (policy.empty() || entry->policy == policy);
        if (wanted && entry->available()) found.push_back(entry);
    }
    return found;
}

}  // namespace pqc::test
