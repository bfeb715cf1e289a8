// NIST's known-answer ("response") files, hashed as they are written. Nothing here uses the heap.
#pragma once

#include <pqc/arch/policies.hpp>
#include <pqc/symmetric/sha3.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "support/nist_drbg.hpp"
#include "support/registry.hpp"
#include "support/sha256.hpp"

namespace pqc::test {

/// What stands in for the random generator: NIST's, or SHAKE256 of the seed and one more byte, 0 or 1.
enum class Generator : std::uint8_t { Drbg, Shake0, Shake1 };

struct FileFormat {
    /// With a title, the file starts with "# title" and an empty line follows each part; without, one only
    /// separates the records.
    std::string_view title;
    Generator generator = Generator::Drbg;
};

class KnownAnswerRng {
public:
    KnownAnswerRng(Generator generator, const NistDrbg::Seed& seed);
    bool operator()(MutableBytes out);

private:
    std::variant<NistDrbg, symmetric::Shake256<arch::Portable>> state_;
};

class ResponseFile {
public:
    /// The bytes that hold the keys and outputs of one record, in a file of this many.
    static std::size_t scratch_bytes(const Algorithm& algorithm, std::size_t records);

    ResponseFile(const Algorithm& algorithm, FileFormat format, MutableBytes scratch);

    /// Makes the next record, and also decapsulates or verifies it. Returns the step that went wrong, if any.
    [[nodiscard]] std::optional<std::string_view> add_record();

    /// SHA-256 of the file, were it to end here.
    Sha256::Digest digest() const { return hash_.digest(); }

private:
    std::optional<std::string_view> add_encapsulation(Bytes pk, Bytes sk, MutableBytes rest, KnownAnswerRng& rng);
    std::optional<std::string_view> add_signature(Bytes pk, Bytes sk, Bytes message, MutableBytes rest,
                                                  KnownAnswerRng& rng);
    void write(std::string_view text);
    void write_number(std::string_view label, std::size_t value);
    void write_bytes(std::string_view label, Bytes first, Bytes second = {});

    const Algorithm* algorithm_;
    FileFormat format_;
    MutableBytes scratch_;
    KnownAnswerRng seeds_;
    Sha256 hash_;
    std::size_t count_ = 0;
};

}  // namespace pqc::test
