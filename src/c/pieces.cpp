// libpqc's signers and verifiers. They own their keys, since a caller in another language may move or free its own.
#include <memory>
#include <new>
#include <optional>

#include "c/arguments.hpp"

using namespace pqc::c;
using pqc::AnyAlgorithm;
using pqc::Context;
using pqc::Error;
using pqc::Status;

namespace {

class Copy {
public:
    Copy() = default;
    Copy(const Copy&) = delete;
    Copy& operator=(const Copy&) = delete;
    ~Copy() { pqc_wipe(data_.get(), size_); }

    // Keeps nothing of a value of another size, which the start then refuses for being empty.
    bool take(std::span<const uint8_t> value, size_t expected_size) {
        if (value.size() != expected_size) return true;
        data_.reset(new (std::nothrow) uint8_t[expected_size]);
        if (!data_) return false;
        size_ = expected_size;
        std::ranges::copy(value, data_.get());
        return true;
    }

    [[nodiscard]] std::span<const uint8_t> bytes() const { return {data_.get(), size_}; }

private:
    std::unique_ptr<uint8_t[]> data_;
    size_t size_ = 0;
};

template <class Stream>
struct Pieces {
    struct Message {
        Copy key, signature;
        Stream stream;
    };

    void end(pqc_status cause) {
        message.reset();
        status = cause;
    }

    std::optional<Message> message;  // there while the status is PQC_OK
    pqc_status status = PQC_ERROR_NOT_STARTED;
};

template <class State, class Start, class... Buffers>
pqc_status start(const pqc_algorithm* algorithm, State* state, const Start& begin, Buffers... buffers) {
    if (state == nullptr) return PQC_ERROR_NULL_POINTER;
    const auto call = [&](const AnyAlgorithm& a, auto... spans) {
        return begin(a, state->message.emplace(), spans...);
    };
    state->status = run(algorithm, call, buffers...);
    if (state->status != PQC_OK) state->end(state->status);
    return state->status;
}

template <class State>
void update(State* state, In piece) {
    if (state == nullptr || state->status != PQC_OK) return;
    if (piece.is_missing()) {
        state->end(PQC_ERROR_NULL_POINTER);
    } else {
        state->message->stream.update(piece.span());
    }
}

template <class State, class... Outputs>
pqc_status finish(State* state, Outputs... outputs) {
    pqc_status status = state == nullptr || (outputs.is_missing() || ...) ? PQC_ERROR_NULL_POINTER : state->status;
    if (status == PQC_OK) {
        status = to_c(state->message->stream.finish(outputs.span()...));
    } else {
        (outputs.clear_if_output(), ...);
    }
    if (state != nullptr) state->end(PQC_ERROR_NOT_STARTED);
    return status;
}

// These two take a context's bytes last, or nothing there.
auto start_signing(const pqc_rng* rng) {
    return [rng](const AnyAlgorithm& a, auto& message, auto secret_key, auto... context) -> Status {
        if (!message.key.take(secret_key, a.secret_key_bytes())) return Error::OutOfMemory;
        return message.stream.start(a, message.key.bytes(), Context(context)..., generator(rng));
    };
}

constexpr auto start_verifying = [](const AnyAlgorithm& a, auto& message, auto public_key, auto signature,
                                    auto... context) -> Status {
    if (!message.key.take(public_key, a.public_key_bytes()) || !message.signature.take(signature, a.signature_bytes()))
        return Error::OutOfMemory;
    return message.stream.start(a, message.key.bytes(), message.signature.bytes(), Context(context)...);
};

}  // namespace

struct pqc_signer : Pieces<pqc::AnySigner> {};
struct pqc_verifier : Pieces<pqc::AnyVerifier> {};

pqc_signer* pqc_signer_new() { return new (std::nothrow) pqc_signer; }
void pqc_signer_free(pqc_signer* signer) { delete signer; }

pqc_status pqc_sign_start(const pqc_algorithm* algorithm, pqc_signer* signer, const uint8_t* secret_key,
                          size_t secret_key_size, const pqc_rng* rng) {
    return start(algorithm, signer, start_signing(rng), In{secret_key, secret_key_size});
}

pqc_status pqc_sign_start_in_context(const pqc_algorithm* algorithm, pqc_signer* signer, const uint8_t* secret_key,
                                     size_t secret_key_size, const uint8_t* context, size_t context_size,
                                     const pqc_rng* rng) {
    return start(algorithm, signer, start_signing(rng), In{secret_key, secret_key_size}, In{context, context_size});
}

void pqc_sign_update(pqc_signer* signer, const uint8_t* piece, size_t piece_size) {
    update(signer, In{piece, piece_size});
}

pqc_status pqc_sign_finish(pqc_signer* signer, uint8_t* signature, size_t signature_size) {
    return finish(signer, Out{signature, signature_size});
}

pqc_verifier* pqc_verifier_new() { return new (std::nothrow) pqc_verifier; }
void pqc_verifier_free(pqc_verifier* verifier) { delete verifier; }

pqc_status pqc_verify_start(const pqc_algorithm* algorithm, pqc_verifier* verifier, const uint8_t* public_key,
                            size_t public_key_size, const uint8_t* signature, size_t signature_size) {
    return start(algorithm, verifier, start_verifying, In{public_key, public_key_size}, In{signature, signature_size});
}

pqc_status pqc_verify_start_in_context(const pqc_algorithm* algorithm, pqc_verifier* verifier,
                                       const uint8_t* public_key, size_t public_key_size, const uint8_t* signature,
                                       size_t signature_size, const uint8_t* context, size_t context_size) {
    return start(algorithm, verifier, start_verifying, In{public_key, public_key_size}, In{signature, signature_size},
                 In{context, context_size});
}

void pqc_verify_update(pqc_verifier* verifier, const uint8_t* piece, size_t piece_size) {
    update(verifier, In{piece, piece_size});
}

pqc_status pqc_verify_finish(pqc_verifier* verifier) { return finish(verifier); }
