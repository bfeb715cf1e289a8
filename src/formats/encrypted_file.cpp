#include "formats/encrypted_file.hpp"

#include <sodium/crypto_secretstream_xchacha20poly1305.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include <pqc/core/typed_bytes.hpp>
#include <pqc/symmetric/sha3.hpp>

#include "formats/failure.hpp"

namespace pqc::formats {
namespace {

constexpr std::string_view magic = "pqc-encrypted;";
constexpr std::size_t longest_line = 128;
constexpr std::size_t chunk_overhead = crypto_secretstream_xchacha20poly1305_ABYTES;

using StreamHeader = std::array<std::uint8_t, crypto_secretstream_xchacha20poly1305_HEADERBYTES>;

std::string first_line(const Envelope& envelope) {
    return std::string(magic) + std::string(encrypted_version) + ";" + envelope.algorithm + "\n";
}

struct StreamSecrets {
    StreamSecrets(const Envelope& envelope, Bytes shared_secret) : key(derive(envelope, shared_secret)) {}
    StreamSecrets(const StreamSecrets&) = delete;
    StreamSecrets& operator=(const StreamSecrets&) = delete;
    ~StreamSecrets() {
        sodium_memzero(key.data(), key.size());
        sodium_memzero(&state, sizeof state);
    }

    using Key = std::array<std::uint8_t, crypto_secretstream_xchacha20poly1305_KEYBYTES>;

    static Key derive(const Envelope& envelope, Bytes shared_secret) {
        symmetric::Sha3_256<arch::Portable> hash;
        hash.absorb(shared_secret);
        hash.absorb(first_line(envelope));
        hash.absorb(envelope.ciphertext);
        return hash.finish();
    }

    Key key;
    crypto_secretstream_xchacha20poly1305_state state{};
};

std::uint8_t tag_for(std::size_t plain_size) {
    return plain_size == chunk_bytes ? crypto_secretstream_xchacha20poly1305_TAG_MESSAGE
                                     : crypto_secretstream_xchacha20poly1305_TAG_FINAL;
}

bool is_visible(char c) { return c > ' ' && c <= '~'; }

Failure cut_short(const Reader& file) { return Failure(file.name, " is truncated: its end is missing"); }

Failure not_genuine(const Reader& file, std::uint64_t chunk, bool is_last) {
    const char* const damage = is_last ? "truncated, extended or altered" : "altered";
    if (chunk == 1) return Failure(file.name, " was encrypted for another key, or is ", damage);
    return Failure(file.name, " is ", damage, ": chunk ", std::to_string(chunk), " is not genuine");
}

}  // namespace

bool starts_as_encrypted(Bytes content) {
    std::string start(as_text(content).substr(0, longest_line));
    std::erase_if(start, [](char c) { return !is_visible(c); });
    return start.starts_with(magic);
}

std::string read_first_line(const Reader& file) {
    std::string line;
    std::array<std::uint8_t, 1> next{};
    while (line.size() < longest_line && file.fill(next) == 1 && next[0] != '\n') line += as_text(next);
    const bool is_whole = next[0] == '\n';

    if (line.empty() && !is_whole) throw Failure(file.name, " is empty");
    if (!is_whole && magic.starts_with(line)) throw cut_short(file);
    if (!starts_as_encrypted(bytes_of(line))) {
        throw Failure(file.name, " is not a file that `pqc encrypt` wrote: it does not start with ", magic);
    }
    if (!std::ranges::all_of(line, is_visible)) {
        throw Failure(file.name,
                      " is damaged, as by a change of line endings or encoding: it must be copied as binary");
    }
    if (!is_whole && line.size() < longest_line) throw cut_short(file);
    const std::size_t end = line.find(';', magic.size());
    if (!is_whole || end == std::string::npos) throw Failure(file.name, " is damaged: its first line is altered");
    if (const std::string version = line.substr(magic.size(), end - magic.size()); version != encrypted_version) {
        throw Failure(file.name, " has format version ", version, ", and this pqc reads only version ",
                      encrypted_version, "; a newer pqc may");
    }
    return line.substr(end + 1);
}

Buffer read_ciphertext(const Reader& file, std::size_t size) {
    Buffer ciphertext(size);
    if (file.fill(ciphertext) != size) throw cut_short(file);
    return ciphertext;
}

void decrypt_stream(const Envelope& envelope, Bytes shared_secret, const Reader& file, const Consumer& write) {
    StreamSecrets stream(envelope, shared_secret);
    StreamHeader header{};
    if (file.fill(header) != header.size()) throw cut_short(file);
    crypto_secretstream_xchacha20poly1305_init_pull(&stream.state, header.data(), stream.key.data());

    Buffer sealed(chunk_bytes + chunk_overhead);
    Buffer plain(chunk_bytes);
    // The last chunk is short, so any byte after it is read as a part of it, and spoils it.
    bool is_last = false;
    for (std::uint64_t chunk = 1; !is_last; ++chunk) {
        const std::size_t size = file.fill(sealed);
        if (size < chunk_overhead) throw cut_short(file);
        is_last = size < sealed.size();
        std::uint8_t tag = 0;
        if (crypto_secretstream_xchacha20poly1305_pull(&stream.state, plain.data(), nullptr, &tag, sealed.data(), size,
                                                       nullptr, 0) != 0) {
            throw not_genuine(file, chunk, is_last);
        }
        if (tag != tag_for(size - chunk_overhead)) {
            throw Failure(file.name, " is malformed: chunk ", std::to_string(chunk),
                          " has the wrong tag for its length");
        }
        write(Bytes(plain).first(size - chunk_overhead));
    }
}

void encrypt_file(const Envelope& envelope, Bytes shared_secret, const Reader& plain, const Consumer& write) {
    StreamSecrets stream(envelope, shared_secret);
    StreamHeader header{};
    crypto_secretstream_xchacha20poly1305_init_push(&stream.state, header.data(), stream.key.data());
    const std::string line = first_line(envelope);
    write(bytes_of(line));
    write(envelope.ciphertext);
    write(header);

    Buffer chunk(chunk_bytes);
    Buffer sealed(chunk_bytes + chunk_overhead);
    for (std::size_t size = chunk_bytes; size == chunk_bytes;) {
        size = plain.fill(chunk);
        crypto_secretstream_xchacha20poly1305_push(&stream.state, sealed.data(), nullptr, chunk.data(), size, nullptr,
                                                   0, tag_for(size));
        write(Bytes(sealed).first(size + chunk_overhead));
    }
}

}  // namespace pqc::formats
