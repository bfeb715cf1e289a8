// The bytes of an encrypted file, apart from the key exchange itself. docs/guide/file-format.md defines them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/buffer.hpp"
#include "formats/pieces.hpp"

namespace pqc::formats {

inline constexpr std::string_view encrypted_version = "1";
inline constexpr std::size_t chunk_bytes = 65536;

// What comes before the stream.
struct Envelope {
    std::string algorithm;
    Buffer ciphertext;
};

// Also true of one that was converted as if it were text.
bool starts_as_encrypted(Bytes content);

// An encrypted file is read with these three in turn. The first returns the algorithm's name.
std::string read_first_line(const Reader& file);
Buffer read_ciphertext(const Reader& file, std::size_t size);
// Passes on each chunk once it proves genuine. Only a normal return shows that there were no more.
void decrypt_stream(const Envelope& envelope, Bytes shared_secret, const Reader& file, const Consumer& write);

// Writes the whole file.
void encrypt_file(const Envelope& envelope, Bytes shared_secret, const Reader& plain, const Consumer& write);

}  // namespace pqc::formats
