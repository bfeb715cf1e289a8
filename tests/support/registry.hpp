// Every algorithm under every policy of this target, behind one type. The algorithms are compiled once, into the
// object library pqc_registry, which tests and benchmarks share.
#pragma once

#include <pqc/core/random.hpp>
#include <pqc/core/standing.hpp>
#include <pqc/core/status.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace pqc::test {

using Bytes = std::span<const std::uint8_t>;
using MutableBytes = std::span<std::uint8_t>;
using Pieces = std::span<const Bytes>;
using detail::RngRef;

/// Holds a prepared key for the entry that made it. Preparing into it again reuses its memory.
struct PreparedKey {
    std::unique_ptr<void, void (*)(void*)> object{nullptr, nullptr};
};

enum class Kind : std::uint8_t { Kem, Signature };

/// One algorithm under one policy. Every span must have exactly its size, and is used in place at any alignment. `work`
/// is empty, or `workspace_bytes` long (for `check`, `check_workspace_bytes`) and aligned to 64. The other kind's sizes
/// are zero and its operations null; so are all but the basic operations on bare metal, where they would fill the
/// flash.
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
    std::size_t check_workspace_bytes = 0;
    std::size_t prepared_public_key_bytes = 0;
    std::size_t prepared_secret_key_bytes = 0;

    struct {
        Status (*keygen)(MutableBytes, MutableBytes, RngRef, MutableBytes) = nullptr;
        Status (*check)(Bytes, Bytes, MutableBytes) = nullptr;
        Status (*encaps)(MutableBytes, MutableBytes, Bytes, RngRef, MutableBytes) = nullptr;
        Status (*decaps)(MutableBytes, Bytes, Bytes, MutableBytes) = nullptr;
        Status (*sign)(MutableBytes, Bytes, Bytes, RngRef, MutableBytes) = nullptr;
        Status (*verify)(Bytes, Bytes, Bytes, MutableBytes) = nullptr;
    } call;

    Status keygen(MutableBytes pk, MutableBytes sk, RngRef rng, MutableBytes work = {}) const {
        return call.keygen(pk, sk, rng, work);
    }
    Status check(Bytes pk, Bytes sk, MutableBytes work = {}) const { return call.check(pk, sk, work); }
    Status encaps(MutableBytes ct, MutableBytes ss, Bytes pk, RngRef rng, MutableBytes work = {}) const {
        return call.encaps(ct, ss, pk, rng, work);
    }
    Status decaps(MutableBytes ss, Bytes sk, Bytes ct, MutableBytes work = {}) const {
        return call.decaps(ss, sk, ct, work);
    }
    Status sign(MutableBytes signature, Bytes sk, Bytes message, RngRef rng, MutableBytes work = {}) const {
        return call.sign(signature, sk, message, rng, work);
    }
    Status verify(Bytes pk, Bytes message, Bytes signature, MutableBytes work = {}) const {
        return call.verify(pk, message, signature, work);
    }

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
