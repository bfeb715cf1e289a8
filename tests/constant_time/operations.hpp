// The secret operations of an algorithm, as every constant-time check runs them.
#pragma once

#include <pqc/core/constant_time.hpp>
#include <pqc/core/typed_bytes.hpp>

namespace pqc::test {

// Calls `watch(label, operation)` for each, and tells whether all succeeded. Values that are sent are declassified.
template <class Algorithm, class Coins, class Watch>
bool run_secret_operations(Coins& coins, Watch watch) {
    bool succeeded = true;
    const auto run = [&](const char* label, auto operation, auto&... sent) {
        Status status;
        watch(label, [&] { status = operation(); });
        succeeded = succeeded && static_cast<bool>(status);
        (detail::ct::declassify(sent.bytes()), ...);
    };

    static typename Algorithm::KeyPair keys;
    static typename Algorithm::PreparedSecretKey prepared;
    run("keygen", [&] { return Algorithm::keygen(keys.public_key, keys.secret_key, coins); }, keys.public_key);
    run("prepare", [&] { return Algorithm::prepare(prepared, keys.secret_key); });
    if constexpr (requires { typename Algorithm::Ciphertext; }) {
        static typename Algorithm::Ciphertext ciphertext;
        static typename Algorithm::SharedSecret secret;
        run("encaps", [&] { return Algorithm::encaps(ciphertext, secret, keys.public_key, coins); }, ciphertext);
        run("decaps", [&] { return Algorithm::decaps(secret, keys.secret_key, ciphertext); });
        ciphertext.bytes()[Algorithm::PublicKey::size] ^= 1;  // in v: it still decodes, and is rejected
        run("reject", [&] { return Algorithm::decaps(secret, prepared, ciphertext); });
    } else {
        static typename Algorithm::Signature signature;
        const auto message = bytes_of("message");
        run("sign", [&] { return Algorithm::sign(signature, keys.secret_key, message, coins); }, signature);
    }
    return succeeded;
}

}  // namespace pqc::test
