// The subcommand that says what a file is. It prints nothing secret, and never asks for a passphrase.
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "algorithms.hpp"
#include "basics.hpp"
#include "commands.hpp"
#include "each_file.hpp"
#include "formats/encrypted_file.hpp"
#include "input.hpp"
#include "place.hpp"

namespace pqc::command {
namespace {

std::string row(std::string_view label, std::string_view value) {
    constexpr std::size_t width = 15;
    std::string start = "  " + std::string(label) + ":";
    start.resize(width, ' ');
    return start + std::string(value) + "\n";
}

std::string opening(const std::string& name, std::string_view what, const AnyAlgorithm& algorithm,
                    std::string_view format) {
    const char* const exchange = algorithm.is_hybrid() ? "hybrid key exchange" : "key exchange";
    return printable(name) + ": " + std::string(what) + "\n" +
           row("algorithm", std::string(algorithm.name()) + " (" +
                                (algorithm.is_kem() ? exchange : "signature scheme") + ", " +
                                std::string(describe(algorithm.standing())) + ")") +
           row("format", format);
}

std::string describe_encrypted(Bytes start, const std::string& name) {
    const Reader file = read_from_memory(start, name);
    const AnyAlgorithm& algorithm = algorithm_named(read_first_line(file));
    if (!algorithm.is_kem()) throw Failure(name, " is damaged: ", algorithm.name(), " cannot encrypt");
    read_ciphertext(file, algorithm.ciphertext_bytes());
    return opening(name, "encrypted file", algorithm, encrypted_version);
}

std::string describe_value(const Stored& stored, const std::string& path, const Encoding& encoding) {
    const Block& block = stored.block;
    std::string text =
        opening(stored.name, name_of(block.kind), *stored.algorithm, encoding.raw ? "bare bytes" : version_of(block));
    if (block.kind == Kind::PublicKey) return text + row("fingerprint", fingerprint_of(block.algorithm, block.bytes));
    if (block.kind != Kind::SecretKey) return text;

    if (const auto& stated = block.protection) {
        text += row("passphrase", "yes (Argon2id, " + std::to_string(stated->passes) + " passes over " +
                                      std::to_string(stated->mebibytes) + " MiB)");
        if (encoding.passphrase_file.empty())
            return text + row("fingerprint", stated->fingerprint + " (as the file states)");
    } else {
        text += row("passphrase", "none");
    }
    return text +
           row("fingerprint", fingerprint_of(block.algorithm, public_key_of(unlock(stored, encoding), path).bytes));
}

Exit inspect_file(const std::string& path, const Options& options) {
    const Buffer content = read_past(path, small_file_limit);
    if (starts_as_encrypted(content)) {
        std::fputs(describe_encrypted(content, describe_input(path)).c_str(), stdout);
        return Exit::Success;
    }
    require_small(content, path);
    for (const Kind kind : options.kind ? std::vector{*options.kind} : kinds_held(content, path, options.encoding)) {
        std::fputs(describe_value(decode(content, path, kind, options.encoding), path, options.encoding).c_str(),
                   stdout);
    }
    return Exit::Success;
}

}  // namespace

Exit inspect(const Options& options) {
    const std::vector<std::string> files = options.inputs_or_standard();
    std::vector<std::string> inputs = those_present(files);
    inputs.push_back(options.encoding.passphrase_file);
    require_separate(inputs, {});
    return for_each_file(files, [&](const std::string& file) { return inspect_file(file, options); });
}

}  // namespace pqc::command
