// Verifies a signed update piece by piece, straight from flash, then agrees on a secret with the chip's generator.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <pqc/hqc.hpp>

#include "../board/board.hpp"
#include "signed_update.hpp"
#include "update.hpp"

namespace {

void report(std::string_view step, pqc::Status status) {
    for (const std::string_view text : {step, {": "}, status.message(), {"\n"}}) board::print(text);
}

// The pieces pass through a small buffer, as they would from a radio. `damage` is XORed into each piece's first byte.
pqc::Status verify_update(std::uint8_t damage) {
    using Scheme = update::Scheme;
    Scheme::Verifier verifier;
    const pqc::Status started =
        verifier.start(Scheme::PublicKey::View(update::vendor_key), Scheme::Signature::View(update::signature));
    if (!started) return started;

    std::array<std::uint8_t, 256> buffer{};
    for (std::span<const std::uint8_t> left = update::image; !left.empty();) {
        const std::size_t size = std::min(left.size(), buffer.size());
        std::ranges::copy(left.first(size), buffer.begin());
        buffer[0] ^= damage;
        verifier.update(std::span(buffer).first(size));
        left = left.subspan(size);
    }
    return verifier.finish();
}

// Both ends run here. On a network the public key goes one way and the ciphertext comes back.
bool exchange_keys() {
    using Kem = pqc::hqc_1_v5_1;
    Kem::PublicKey public_key;
    Kem::SecretKey secret_key;
    Kem::Ciphertext ciphertext;
    Kem::SharedSecret sent;
    Kem::SharedSecret received;

    pqc::Status status = Kem::keygen(public_key, secret_key, board::random_bytes);
    if (status) status = Kem::encaps(ciphertext, sent, public_key, board::random_bytes);
    if (status) status = Kem::decaps(received, secret_key, ciphertext);
    report("key exchange", status);
    return status && sent == received;
}

}  // namespace

bool firmware_main() {
    if (!board::set_clock(board::Clock::Mhz168)) board::print("the PLL did not lock: running at 16 MHz\n");

    const pqc::Status genuine = verify_update(0);
    report("update", genuine);
    const pqc::Status damaged = verify_update(1);
    report("damaged update", damaged);
    return exchange_keys() && genuine && !damaged;
}
