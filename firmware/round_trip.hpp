// The measured work, shared by the benchmark firmware and the meter's table so that their figures can be compared.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <pqc/core/status.hpp>

namespace firmware {

// Xorshift. NOT a secure generator: it only makes every run, on a board or under the meter, do the same work.
class RepeatableCoins {
public:
    bool operator()(std::span<std::uint8_t> out) {
        for (std::uint8_t& byte : out) {
            state_ ^= state_ << 13;
            state_ ^= state_ >> 17;
            state_ ^= state_ << 5;
            byte = static_cast<std::uint8_t>(state_ >> 24);
        }
        return true;
    }

private:
    std::uint32_t state_ = 0x70716321;
};

// Runs the algorithm's three operations, each as `measure(label, operation)`, and tells whether they agreed.
// Keys and outputs lie in this frame, outside what is measured. `work` is a workspace, or nothing.
template <class Algorithm, class Measure, class... Work>
[[gnu::noinline]] bool round_trip(RepeatableCoins& coins, Measure measure, Work&... work) {
    bool agreed = true;
    const auto run = [&](const char* label, auto operation) {
        pqc::Status status;
        measure(label, [&] { status = operation(); });
        agreed = agreed && static_cast<bool>(status);
    };

    typename Algorithm::PublicKey public_key;
    typename Algorithm::SecretKey secret_key;
    run("keygen", [&] { return Algorithm::keygen(public_key, secret_key, coins, work...); });
    if constexpr (requires { typename Algorithm::Ciphertext; }) {
        typename Algorithm::Ciphertext ciphertext;
        typename Algorithm::SharedSecret sent;
        typename Algorithm::SharedSecret received;
        run("encaps", [&] { return Algorithm::encaps(ciphertext, sent, public_key, coins, work...); });
        run("decaps", [&] { return Algorithm::decaps(received, secret_key, ciphertext, work...); });
        return agreed && sent == received;
    } else {
        std::array<std::uint8_t, 32> message{};
        coins(message);
        typename Algorithm::Signature signature;
        run("sign", [&] { return Algorithm::sign(signature, secret_key, message, coins, work...); });
        run("verify", [&] { return Algorithm::verify(public_key, message, signature, work...); });
        return agreed;
    }
}

}  // namespace firmware
