// The text form of keys, signatures, ciphertexts and shared secrets. docs/guide/file-format.md defines it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/buffer.hpp"

namespace pqc::formats {

enum class Kind : std::uint8_t { PublicKey, SecretKey, Signature, Ciphertext, SharedSecret };

inline constexpr std::array kinds = {Kind::PublicKey, Kind::SecretKey, Kind::Signature, Kind::Ciphertext,
                                     Kind::SharedSecret};

// "public key"
std::string_view name_of(Kind kind);

// What a secret key under a passphrase states in the clear.
struct Protection {
    // The limits bound what a file can make its reader spend.
    static constexpr std::uint64_t most_passes = 10;
    static constexpr std::uint64_t least_mebibytes = 8;
    static constexpr std::uint64_t most_mebibytes = 1024;

    bool operator==(const Protection&) const = default;

    std::string fingerprint;
    std::uint64_t passes = 0;
    std::uint64_t mebibytes = 0;
};

struct Block {
    bool operator==(const Block&) const = default;

    Kind kind{};
    std::string algorithm;
    Buffer bytes;
    std::optional<Protection> protection{};  // with it, the bytes are encrypted
};

std::string_view version_of(const Block& block);

// The block's kind and fields in one line, as the checksum and the encryption cover them.
std::string heading_of(const Block& block);

// Names a public key, in 64 hexadecimal digits.
std::string fingerprint_of(std::string_view algorithm, Bytes public_key);

Buffer write_text(const Block& block);

// The one block of this kind that the text holds. A Failure's message follows a file's name, and may give the advice on
// how to read bare bytes.
Block read_text(Bytes text, Kind kind, std::string_view bare_bytes_advice = {});

// Whether writing the block again would lose nothing but the text's layout.
bool holds_only(Bytes text, const Block& block);

bool mentions(Bytes text, Kind kind);

// The kinds of the blocks that the text holds, whole or damaged.
std::vector<Kind> kinds_in(Bytes text);

}  // namespace pqc::formats
