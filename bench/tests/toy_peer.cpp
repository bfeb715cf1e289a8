// Stand-ins for a peer, with no cryptography, told apart by the prefix of their symbols.
#include <algorithm>
#include <cstddef>
#include <cstdint>

extern "C" int randombytes(std::uint8_t* out, std::size_t size);

namespace {

using Length = unsigned long long;
enum class Flaw : std::uint8_t { None, RejectsAll, AcceptsAll };

constexpr std::size_t key_bytes = 32;
constexpr std::size_t packet_bytes = 16384;  // more than half of any ciphertext, so that damage lands inside

int keypair(std::uint8_t* pk, std::uint8_t* sk) {
    const int status = randombytes(pk, key_bytes);
    std::copy_n(pk, key_bytes, sk);
    return status;
}

// A packet is its payload, repeated.
int pack(std::uint8_t* packet, const std::uint8_t* payload) {
    for (std::size_t i = 0; i < packet_bytes; i += key_bytes) std::copy_n(payload, key_bytes, packet + i);
    return 0;
}

int unpack(std::uint8_t* payload, const std::uint8_t* packet, Flaw flaw) {
    std::copy_n(packet, key_bytes, payload);
    if (flaw != Flaw::None) return flaw == Flaw::AcceptsAll ? 0 : 1;
    return std::equal(packet + key_bytes, packet + packet_bytes, packet) ? 0 : 1;
}

}  // namespace

#define PQC_TOY_PEER(prefix, flaw)                                                                                     \
    extern "C" int prefix##_kem_keypair(std::uint8_t* pk, std::uint8_t* sk) { return keypair(pk, sk); }                \
    extern "C" int prefix##_kem_enc(std::uint8_t* ct, std::uint8_t* ss, const std::uint8_t* pk) {                      \
        std::copy_n(pk, key_bytes, ss);                                                                                \
        return pack(ct, ss);                                                                                           \
    }                                                                                                                  \
    extern "C" int prefix##_kem_dec(std::uint8_t* ss, const std::uint8_t* ct, const std::uint8_t*) {                   \
        return unpack(ss, ct, flaw);                                                                                   \
    }                                                                                                                  \
    extern "C" int prefix##_sign_keypair(std::uint8_t* pk, std::uint8_t* sk) { return keypair(pk, sk); }               \
    extern "C" int prefix##_sign(std::uint8_t* sm, Length* size, const std::uint8_t* m, Length, const std::uint8_t*) { \
        *size = packet_bytes;                                                                                          \
        return pack(sm, m);                                                                                            \
    }                                                                                                                  \
    extern "C" int prefix##_sign_open(std::uint8_t* m, Length* size, const std::uint8_t* sm, Length,                   \
                                      const std::uint8_t*) {                                                           \
        *size = key_bytes;                                                                                             \
        return unpack(m, sm, flaw);                                                                                    \
    }

PQC_TOY_PEER(crypto, Flaw::None)
PQC_TOY_PEER(named_crypto, Flaw::None)
PQC_TOY_PEER(rejecting_crypto, Flaw::RejectsAll)
PQC_TOY_PEER(accepting_crypto, Flaw::AcceptsAll)
