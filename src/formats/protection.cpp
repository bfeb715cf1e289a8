#include "formats/protection.hpp"

#include <sodium.h>

#include <string>

#include <pqc/core/typed_bytes.hpp>

#include "formats/failure.hpp"

namespace pqc::formats {
namespace {

// The data is a salt, a nonce, the encrypted key and its tag.
constexpr std::size_t nonce_at = crypto_pwhash_argon2id_SALTBYTES;
constexpr std::size_t key_at = nonce_at + crypto_aead_xchacha20poly1305_ietf_NPUBBYTES;
constexpr std::size_t overhead = key_at + crypto_aead_xchacha20poly1305_ietf_ABYTES;

Buffer stretch(Bytes passphrase, const Block& block) {
    const Protection& cost = *block.protection;
    Buffer cipher_key(crypto_aead_xchacha20poly1305_ietf_KEYBYTES);
    if (crypto_pwhash(cipher_key.data(), cipher_key.size(), reinterpret_cast<const char*>(passphrase.data()),
                      passphrase.size(), block.bytes.data(), cost.passes,
                      static_cast<std::size_t>(cost.mebibytes << 20), crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw Failure("out of memory: the passphrase needs ", std::to_string(cost.mebibytes), " MiB");
    }
    return cipher_key;
}

}  // namespace

std::size_t protected_size(std::size_t key_bytes) { return key_bytes + overhead; }

Block protect(const Block& key, const Protection& protection, Bytes passphrase) {
    Block sealed{key.kind, key.algorithm, Buffer(protected_size(key.bytes.size())), protection};
    randombytes_buf(sealed.bytes.data(), key_at);
    const std::string heading = heading_of(sealed);
    crypto_aead_xchacha20poly1305_ietf_encrypt(&sealed.bytes[key_at], nullptr, key.bytes.data(), key.bytes.size(),
                                               bytes_of(heading).data(), heading.size(), nullptr,
                                               &sealed.bytes[nonce_at], stretch(passphrase, sealed).data());
    return sealed;
}

std::optional<Block> unprotect(const Block& key, Bytes passphrase) {
    if (key.bytes.size() <= overhead) return std::nullopt;
    Block opened{key.kind, key.algorithm, Buffer(key.bytes.size() - overhead)};
    const std::string heading = heading_of(key);
    if (crypto_aead_xchacha20poly1305_ietf_decrypt(opened.bytes.data(), nullptr, nullptr, &key.bytes[key_at],
                                                   key.bytes.size() - key_at, bytes_of(heading).data(), heading.size(),
                                                   &key.bytes[nonce_at], stretch(passphrase, key).data()) != 0) {
        return std::nullopt;
    }
    return opened;
}

}  // namespace pqc::formats
