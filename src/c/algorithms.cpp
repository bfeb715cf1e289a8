// What libpqc tells about itself and its algorithms.
#include "c/arguments.hpp"
#include "catalogue.hpp"

using pqc::AnyAlgorithm;

namespace {

const pqc_algorithm* handle_of(const AnyAlgorithm* algorithm) {
    return reinterpret_cast<const pqc_algorithm*>(algorithm);
}

template <class Answer>
Answer ask(const pqc_algorithm* algorithm, Answer (AnyAlgorithm::*question)() const) {
    return algorithm == nullptr ? Answer() : (pqc::c::from_c(algorithm)->*question)();
}

static_assert(PQC_STANDING_SELECTED == static_cast<int>(pqc::Standing::Selected) + 1 &&
              PQC_STANDING_ATTACKED == static_cast<int>(pqc::Standing::Attacked) + 1);

}  // namespace

const char* pqc_version() { return PQC_VERSION_TEXT; }

const char* pqc_status_message(pqc_status status) {
    if (status == PQC_ERROR_UNKNOWN_ALGORITHM) return "this library has no algorithm of that name";
    if (status == PQC_ERROR_NULL_POINTER) return "a pointer that is needed is null";
    const auto error = static_cast<pqc::Error>(status >= 0 && status < UINT8_MAX ? status : UINT8_MAX);
    return pqc::Status(error).message().data();  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal
}

const pqc_algorithm* pqc_algorithm_named(const char* name) {
    return name == nullptr ? nullptr : handle_of(pqc::built::find(name));
}

const pqc_algorithm* pqc_algorithm_at(size_t index) {
    const auto all = pqc::built::algorithms();
    return index < all.size() ? handle_of(all[index]) : nullptr;
}

const char* pqc_algorithm_name(const pqc_algorithm* algorithm) { return ask(algorithm, &AnyAlgorithm::name).data(); }

int pqc_algorithm_standing(const pqc_algorithm* algorithm) {
    return algorithm == nullptr ? 0 : static_cast<int>(pqc::c::from_c(algorithm)->standing()) + 1;
}

int pqc_algorithm_is_kem(const pqc_algorithm* algorithm) { return ask(algorithm, &AnyAlgorithm::is_kem) ? 1 : 0; }
int pqc_algorithm_is_signature(const pqc_algorithm* algorithm) {
    return ask(algorithm, &AnyAlgorithm::is_signature) ? 1 : 0;
}
int pqc_algorithm_is_hybrid(const pqc_algorithm* algorithm) { return ask(algorithm, &AnyAlgorithm::is_hybrid) ? 1 : 0; }

size_t pqc_seed_bytes(const pqc_algorithm* algorithm) { return ask(algorithm, &AnyAlgorithm::seed_bytes); }
size_t pqc_public_key_bytes(const pqc_algorithm* algorithm) { return ask(algorithm, &AnyAlgorithm::public_key_bytes); }
size_t pqc_secret_key_bytes(const pqc_algorithm* algorithm) { return ask(algorithm, &AnyAlgorithm::secret_key_bytes); }
size_t pqc_ciphertext_bytes(const pqc_algorithm* algorithm) { return ask(algorithm, &AnyAlgorithm::ciphertext_bytes); }
size_t pqc_shared_secret_bytes(const pqc_algorithm* algorithm) {
    return ask(algorithm, &AnyAlgorithm::shared_secret_bytes);
}
size_t pqc_signature_bytes(const pqc_algorithm* algorithm) { return ask(algorithm, &AnyAlgorithm::signature_bytes); }
