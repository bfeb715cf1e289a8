// The subcommands that use a key exchange: for a shared secret, or to encrypt a file with one.
#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "algorithms.hpp"
#include "basics.hpp"
#include "commands.hpp"
#include "file_pair.hpp"
#include "formats/encrypted_file.hpp"
#include "input.hpp"
#include "place.hpp"

namespace pqc::command {
namespace {

struct Encapsulation {
    Value ciphertext;
    Value secret;
};

Encapsulation encapsulate(const Options& options) {
    const Value key = load_key(options.key, Kind::PublicKey, Kind::Ciphertext, options.encoding);
    Encapsulation made{{*key.algorithm, Kind::Ciphertext}, {*key.algorithm, Kind::SharedSecret}};
    require_with_key(key.algorithm->encaps(made.ciphertext.bytes, made.secret.bytes, key.bytes), "encaps", options.key);
    return made;
}

Value decapsulate(const Value& key, Bytes ciphertext, const Options& options) {
    Value secret(*key.algorithm, Kind::SharedSecret);
    require_with_key(key.algorithm->decaps(secret.bytes, key.bytes, ciphertext), "decaps", options.key);
    return secret;
}

void decrypt_to(const Consumer& write, const Options& options) {
    const Reader file = open_input(options.input);
    Envelope envelope{read_first_line(file), {}};
    const Value key = load_key(options.key, Kind::SecretKey, Kind::Ciphertext, options.encoding);
    if (envelope.algorithm != key.algorithm->name()) {
        throw Failure(file.name, " was encrypted for another key: it is for the algorithm ", envelope.algorithm,
                      ", but the key is for ", key.algorithm->name());
    }
    envelope.ciphertext = read_ciphertext(file, key.algorithm->ciphertext_bytes());
    decrypt_stream(envelope, decapsulate(key, envelope.ciphertext, options).bytes, file, write);
}

bool is_plain_text(std::string_view text) {
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (line.ends_with('\r')) line.remove_suffix(1);
        if (!is_printable(line)) return false;
    }
    return true;
}

// Anyone can encrypt to a public key, so the content must not be able to command the terminal.
Buffer decrypt_for_terminal(const Options& options) {
    constexpr std::size_t limit = 1'000'000;
    constexpr std::string_view advice = ", so it is not for a terminal: name a file with -o, or use a pipe";
    Buffer text;
    const auto collect = [&](Bytes piece) {
        text.insert(text.end(), piece.begin(), piece.end());
        if (text.size() > limit) throw Failure("the content is over 1 MB", advice);
    };
    decrypt_to(collect, options);
    if (!is_plain_text(as_text(text))) throw Failure("the content is not plain text", advice);
    return text;
}

}  // namespace

Exit encaps(const Options& options) {
    const FilePair paths(options.output, ".ct", ".ss");
    require_separate({options.key}, {paths.open, paths.secret});
    const auto [ciphertext, secret] = encapsulate(options);
    paths.write(to_output(ciphertext, paths.open, options.force, options.encoding),
                to_output(secret, paths.secret, options.force, options.encoding), *secret.algorithm);
    return Exit::Success;
}

Exit decaps(const Options& options) {
    const std::string path = options.output_or_standard();
    require_separate({options.key, options.input, options.encoding.passphrase_file}, {path});
    const Value key = load_key(options.key, Kind::SecretKey, Kind::Ciphertext, options.encoding);
    const Value ciphertext = load_for(key, options.input, Kind::Ciphertext, options.encoding);
    write_files(
        std::array{to_output(decapsulate(key, ciphertext.bytes, options), path, options.force, options.encoding)});
    return Exit::Success;
}

Exit encrypt(const Options& options) {
    const Destination destination{options.output_or_standard(), false, options.force};
    require_separate({options.key, options.input}, {destination.path});
    if (locate_output(destination.path).is_terminal()) {
        throw Failure("an encrypted file is not for a terminal: name a file with -o, or use a pipe");
    }
    const Encapsulation made = encapsulate(options);
    const AnyAlgorithm& algorithm = *made.secret.algorithm;
    const Envelope envelope{std::string(algorithm.name()), made.ciphertext.bytes};
    warn_of_standing(algorithm);
    if (!algorithm.is_hybrid()) {
        complain("warning: " + envelope.algorithm +
                 " is not a hybrid: the file is safe only while HQC is. Prefer x25519-hqc-1-v5.1.");
    }
    write_in_pieces(destination, [&](const Consumer& write) {
        encrypt_file(envelope, made.secret.bytes, open_input(options.input), write);
    });
    return Exit::Success;
}

Exit decrypt(const Options& options) {
    const Destination destination{options.output_or_standard(), true, options.force};
    require_separate({options.key, options.input, options.encoding.passphrase_file}, {destination.path});
    if (locate_output(destination.path).is_terminal()) {
        write_files(std::array{Output{destination, decrypt_for_terminal(options)}});
    } else {
        write_in_pieces(destination, [&](const Consumer& write) { decrypt_to(write, options); });
    }
    return Exit::Success;
}

}  // namespace pqc::command
