// The subcommands that make keys, or write them in another form.
#include <array>
#include <string>
#include <utility>

#include "algorithms.hpp"
#include "basics.hpp"
#include "commands.hpp"
#include "file_pair.hpp"
#include "formats/stored_value.hpp"
#include "input.hpp"
#include "passphrase.hpp"
#include "place.hpp"

namespace pqc::command {
namespace {

void require_text_for_passphrase(const Options& options) {
    if (options.encoding.raw) throw Failure("bare bytes cannot have a passphrase: leave out --raw");
}

void require_rewritable(const std::string& path, Bytes content, const Block& key) {
    const Place place = locate_input(path);
    if (!place.is(S_IFREG) || place.descriptor)
        throw Failure(place.name, " cannot be changed in place; name a file with -o");
    if (!holds_only(content, key))
        throw Failure(place.name, " holds more than the key, and the rest would be lost; name another file with -o");
}

}  // namespace

Exit keygen(const Options& options) {
    if (options.encoding.algorithm.empty()) throw Failure("keygen needs an algorithm; `pqc list` shows them");
    const AnyAlgorithm& algorithm = algorithm_named(options.encoding.algorithm);
    const bool protects = options.ask_passphrase || !options.new_passphrase_file.empty();
    if (protects) require_text_for_passphrase(options);
    if (!protects && options.passphrase_mebibytes != 0)
        throw Failure("--passphrase-memory needs --passphrase or --passphrase-file");
    const FilePair paths(options.output, ".pub", ".key");
    require_separate({options.new_passphrase_file}, {paths.open, paths.secret});
    warn_of_standing(algorithm);

    Value public_key(algorithm, Kind::PublicKey);
    Value secret_key(algorithm, Kind::SecretKey);
    require(algorithm.keygen(public_key.bytes, secret_key.bytes), "keygen");
    Output open = to_output(public_key, paths.open, options.force, options.encoding);
    Output secret = to_output(secret_key, paths.secret, options.force, options.encoding);
    if (protects) {
        require_writable(open);
        require_writable(secret);
        const Buffer passphrase = new_passphrase(options.new_passphrase_file, paths.secret, "--passphrase-file");
        secret.content =
            protected_text(to_block(secret_key), public_key.bytes, passphrase, options.passphrase_mebibytes);
    }
    paths.write(std::move(open), std::move(secret), algorithm);
    return Exit::Success;
}

Exit write_public_key(const Options& options) {
    const std::string path = options.output_or_standard();
    require_separate({options.key, options.encoding.passphrase_file}, {path});
    require_writable({path, false, options.force});
    const Value key = load_key(options.key, Kind::SecretKey, Kind::PublicKey, options.encoding);
    write_files(std::array{to_output(public_key_of(key, options.key), path, options.force, options.encoding)});
    return Exit::Success;
}

Exit change_passphrase(const Options& options) {
    require_text_for_passphrase(options);
    const bool in_place = options.output.empty();
    const Destination destination{in_place ? options.key : options.output, true, in_place || options.force};
    require_separate({options.key, options.encoding.passphrase_file, options.new_passphrase_file}, {options.output});
    const Buffer content = read_small_file(options.key);
    const Stored stored = decode(content, options.key, Kind::SecretKey, options.encoding);
    if (in_place) require_rewritable(options.key, content, stored.block);
    require_writable(destination);
    if (!stored.block.protection) {
        if (options.remove_passphrase) throw Failure(stored.name, " has no passphrase to remove");
        if (!options.encoding.passphrase_file.empty() && options.new_passphrase_file.empty()) {
            throw Failure(stored.name, " has no passphrase yet; name the new one with --new-passphrase-file");
        }
    }

    const Value key = unlock(stored, options.encoding);
    const std::string name = locate_output(destination.path).name;
    Output output{destination, write_text(to_block(key))};
    if (!options.remove_passphrase) {
        const Buffer passphrase = new_passphrase(options.new_passphrase_file, name, "--new-passphrase-file");
        output.content = protected_text(to_block(key), public_key_of(key, options.key).bytes, passphrase,
                                        options.passphrase_mebibytes);
    }
    const std::string message =
        "wrote " + name + (options.remove_passphrase ? " without a passphrase" : " with its new passphrase");
    if (in_place) {
        rewrite_file(output, content, message);
    } else {
        write_files({&output, 1}, message);
    }
    return Exit::Success;
}

Exit convert(const Options& options) {
    if (options.encoding.raw) throw Failure("convert takes --to raw or --to text, and not --raw");
    Encoding from = options.encoding;
    from.raw = options.to == "text";
    if (from.raw && from.algorithm.empty())
        throw Failure("--to text needs --algorithm NAME, since bare bytes do not name one");
    if (from.raw && !from.passphrase_file.empty()) throw Failure("--to text adds no passphrase; `pqc passphrase` does");
    const std::string path = options.output_or_standard();
    require_separate({options.input, from.passphrase_file}, {path});
    const Stored stored = load_any(options.input, options.kind, from);
    const Output output = to_output(unlock(stored, from), path, options.force, {!from.raw, from.algorithm});
    if (stored.block.protection) complain("warning: the bare bytes of " + stored.name + " have no passphrase");
    write_files({&output, 1});
    return Exit::Success;
}

}  // namespace pqc::command
