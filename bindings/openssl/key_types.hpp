// Every kind of key that the provider knows, with its default identifiers. All of those are provisional.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace pqc::provider {

// The half of a hybrid group that OpenSSL computes.
struct OtherHalf {
    const char* name;
    std::size_t public_key_bytes, secret_key_bytes, ciphertext_bytes, shared_secret_bytes;
    bool is_kem = false;       // otherwise Diffie-Hellman, whose ciphertext is a fresh public key
    unsigned since_minor = 0;  // of OpenSSL 3
};

inline constexpr OtherHalf x25519{"X25519", 32, 32, 32, 32};
inline constexpr OtherHalf x448{"X448", 56, 56, 56, 56};
inline constexpr OtherHalf x25519_ml_kem{"X25519MLKEM768", 1216, 2432, 1120, 64, true, 5};

enum class Use : std::uint8_t { Group, Exchange, Signature };

struct KeyType {
    Use use;
    const char* name;
    const char* algorithm;
    int security_bits;
    unsigned code_point;  // of the TLS group or signature scheme; zero for none
    const OtherHalf* other = nullptr;
    const char* oid = nullptr;
    const char* alias = nullptr;
};

constexpr KeyType exchange(const char* name, int security_bits, const char* oid) {
    return {Use::Exchange, name, name, security_bits, 0, nullptr, oid};
}

constexpr KeyType signature(const char* name, const char* alias, int security_bits, unsigned scheme, const char* oid) {
    return {Use::Signature, name, name, security_bits, scheme, nullptr, oid, alias};
}

inline constexpr std::array key_types = {
    KeyType{Use::Group, "X25519HQC1v51", "hqc-1-v5.1", 128, 0xFEC1, &x25519},
    KeyType{Use::Group, "X25519HQC3v51", "hqc-3-v5.1", 192, 0xFEC3, &x25519},
    KeyType{Use::Group, "X448HQC5v51", "hqc-5-v5.1", 256, 0xFEC5, &x448},
    KeyType{Use::Group, "X25519MLKEM768HQC3v51", "hqc-3-v5.1", 192, 0xFEC7, &x25519_ml_kem},
    // As oqs-provider has them.
    KeyType{Use::Group, "hqc1", "hqc-1-oqs", 128, 65075},
    KeyType{Use::Group, "x25519_hqc1", "hqc-1-oqs", 128, 65077, &x25519},
    KeyType{Use::Group, "hqc3", "hqc-3-oqs", 192, 65078},
    KeyType{Use::Group, "x448_hqc3", "hqc-3-oqs", 192, 65080, &x448},
    KeyType{Use::Group, "hqc5", "hqc-5-oqs", 256, 65081},
    // Under a UUID, which needs no registry.
    exchange("hqc-1-v5.1", 128, "2.25.11277844954353592053821745162990486751.1.1"),
    exchange("hqc-3-v5.1", 192, "2.25.11277844954353592053821745162990486751.1.3"),
    exchange("hqc-5-v5.1", 256, "2.25.11277844954353592053821745162990486751.1.5"),
    // As oqs-provider has them.
    signature("snova-i-k", "snova1k", 128, 0xFF83, "1.3.9999.10.1.3"),
    signature("snova-i-b", "snova1b", 128, 0xFF85, "1.3.9999.10.2.3"),
    signature("snova-i-s", "snova1s", 128, 0xFF87, "1.3.9999.10.3.3"),
    signature("snova-iii-k", "snova3k", 192, 0xFF89, "1.3.9999.10.4.3"),
    signature("snova-iii-b", "snova3b", 192, 0xFF8B, "1.3.9999.10.5.3"),
    signature("snova-iii-s", "snova3s", 192, 0xFF8D, "1.3.9999.10.6.3"),
    signature("snova-v-k", "snova5k", 256, 0xFF8F, "1.3.9999.10.7.3"),
    signature("snova-v-b", "snova5b", 256, 0xFF91, "1.3.9999.10.8.3"),
    signature("snova-v-s", "snova5s", 256, 0xFF93, "1.3.9999.10.9.3"),
};

}  // namespace pqc::provider
