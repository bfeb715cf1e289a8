#include "formats/stored_value.hpp"

#include <sodium/crypto_pwhash_argon2id.h>

#include <array>
#include <string>
#include <utility>

#include "formats/failure.hpp"
#include "formats/protection.hpp"

namespace pqc::formats {

std::size_t size_of(const AnyAlgorithm& algorithm, Kind kind) {
    const std::array sizes = {algorithm.public_key_bytes(), algorithm.secret_key_bytes(), algorithm.signature_bytes(),
                              algorithm.ciphertext_bytes(), algorithm.shared_secret_bytes()};
    return sizes[static_cast<std::size_t>(kind)];
}

void require_length(const Block& block, const AnyAlgorithm& algorithm, std::string_view name) {
    const std::size_t size = size_of(algorithm, block.kind);
    if (size == 0) throw Failure(block.algorithm, " has no ", name_of(block.kind));
    const std::size_t expected = block.protection ? protected_size(size) : size;
    if (block.bytes.size() == expected) return;
    throw Failure(name, " has the wrong length: ", std::to_string(block.bytes.size()), " bytes, where a ",
                  block.protection ? "protected " : "", name_of(block.kind), " of ", block.algorithm, " has ",
                  std::to_string(expected));
}

Buffer protected_text(const Block& secret_key, Bytes public_key, Bytes passphrase, std::uint64_t mebibytes) {
    const Protection protection{fingerprint_of(secret_key.algorithm, public_key),
                                crypto_pwhash_argon2id_OPSLIMIT_MODERATE,
                                mebibytes != 0 ? mebibytes : crypto_pwhash_argon2id_MEMLIMIT_MODERATE >> 20};
    Buffer text = write_text(protect(secret_key, protection, passphrase));
    // It may become the key's only copy, so it is opened again before it is trusted.
    const auto again = unprotect(read_text(text, Kind::SecretKey), passphrase);
    if (!again || !same_secret(again->bytes, secret_key.bytes))
        throw Failure("the protected key did not open again, so nothing was written");
    return text;
}

Block open_protected(const Block& secret_key, Bytes passphrase, std::string_view name) {
    if (auto opened = unprotect(secret_key, passphrase)) return std::move(*opened);
    std::uint8_t bits = 0;
    for (const std::uint8_t byte : passphrase) bits |= byte;
    throw Failure("wrong passphrase for ", name,
                  bits < 0x80 ? "" : "; accents (composed or not) and no-break spaces must be as when it was set");
}

}  // namespace pqc::formats
