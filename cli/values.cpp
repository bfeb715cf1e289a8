#include "values.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "algorithms.hpp"
#include "basics.hpp"
#include "formats/encrypted_file.hpp"
#include "formats/stored_value.hpp"
#include "input.hpp"
#include "passphrase.hpp"
#include "place.hpp"

namespace pqc::command {
namespace {

void require_algorithm(const Encoding& encoding) {
    if (encoding.raw && encoding.algorithm.empty())
        throw Failure("--raw needs --algorithm NAME, since bare bytes do not name one");
}

Buffer read_value_file(const std::string& path) {
    Buffer content = read_past(path, small_file_limit);
    if (starts_as_encrypted(content))
        throw Failure(describe_input(path), " is an encrypted file, which only `pqc decrypt` opens");
    require_small(content, path);
    return content;
}

// Its length is not checked yet. `reason` says why the algorithm is expected, if one is.
Stored parse(Bytes content, const std::string& path, Kind kind, const Encoding& encoding,
             std::string_view reason = "--algorithm says") {
    require_algorithm(encoding);
    const std::string name = describe_input(path);
    const std::string& expected = encoding.algorithm;
    if (encoding.raw && mentions(content, kind)) throw Failure(name, " is text, not bare bytes: leave out --raw");
    constexpr std::string_view advice = " (bare bytes need --raw --algorithm NAME)";
    Block block;
    try {
        block = encoding.raw ? Block{kind, expected, Buffer(content.begin(), content.end())}
                             : read_text(content, kind, advice);
    } catch (const Failure& failure) {
        throw Failure(name, " ", failure.what());
    }
    const AnyAlgorithm& algorithm = algorithm_named(block.algorithm);
    if (!expected.empty() && block.algorithm != expected) {
        throw Failure(name, " is for the algorithm ", block.algorithm, ", but ", reason, " ", expected);
    }
    return {&algorithm, std::move(block), name};
}

Kind only_kind(const std::vector<Kind>& found, const std::string& path) {
    if (found.size() == 1) return found.front();
    std::string choices;
    for (const Kind kind : found) choices += (choices.empty() ? "--kind " : " or --kind ") + option_for(kind);
    throw Failure(describe_input(path), " could give more than one value: choose with ", choices);
}

Kind kind_of_length(std::size_t length, const AnyAlgorithm& algorithm, const std::string& path) {
    std::vector<Kind> found;
    for (const Kind kind : kinds) {
        if (length != 0 && size_of(algorithm, kind) == length) found.push_back(kind);
    }
    if (found.empty()) {
        throw Failure(describe_input(path), " has the wrong length: no value of ", algorithm.name(), " has ",
                      std::to_string(length), " bytes");
    }
    return only_kind(found, path);
}

}  // namespace

Value::Value(const AnyAlgorithm& of, Kind what) : algorithm(&of), kind(what), bytes(size_of(of, what)) {}

Stored decode(Bytes content, const std::string& path, Kind kind, const Encoding& encoding) {
    Stored stored = parse(content, path, kind, encoding);
    require_length(stored.block, *stored.algorithm, stored.name);
    return stored;
}

Value unlock(Stored stored, const Encoding& encoding) {
    Value value(*stored.algorithm, stored.block.kind);
    if (stored.block.protection) {
        const Buffer passphrase = current_passphrase(encoding.passphrase_file, stored.name);
        stored.block = open_protected(stored.block, passphrase, stored.name);
    }
    value.bytes = std::move(stored.block.bytes);
    if (value.kind == Kind::SecretKey) require(value.algorithm->check(value.bytes), stored.name);
    return value;
}

std::vector<Kind> kinds_held(Bytes content, const std::string& path, const Encoding& encoding) {
    require_algorithm(encoding);
    if (encoding.raw) return {kind_of_length(content.size(), algorithm_named(encoding.algorithm), path)};
    std::vector<Kind> found = kinds_in(content);
    if (!found.empty()) return found;
    // What is left of a block names its own damage.
    for (const Kind kind : kinds) {
        if (mentions(content, kind)) return {kind};
    }
    throw Failure(
        describe_input(path),
        content.empty() ? " is empty" : " holds no pqc value as text; is it bare bytes, or another program's file?");
}

Value load_key(const std::string& path, Kind kind, Kind use, const Encoding& encoding) {
    Stored key = parse(read_value_file(path), path, kind, encoding);
    if (size_of(*key.algorithm, use) == 0) {
        throw Failure(key.name, " is for the algorithm ", key.block.algorithm,
                      key.algorithm->is_kem()
                          ? ", a key exchange: it cannot sign or verify, only exchange keys and encrypt"
                          : ", a signature scheme: it cannot exchange keys or encrypt, only sign and verify");
    }
    require_length(key.block, *key.algorithm, key.name);
    return unlock(std::move(key), encoding);
}

Value load_for(const Value& key, const std::string& path, Kind kind, const Encoding& encoding) {
    Stored stored =
        parse(read_value_file(path), path, kind, {encoding.raw, std::string(key.algorithm->name())}, "the key is for");
    require_length(stored.block, *stored.algorithm, stored.name);
    return unlock(std::move(stored), encoding);
}

Stored load_any(const std::string& path, std::optional<Kind> kind, const Encoding& encoding) {
    const Buffer content = read_value_file(path);
    if (encoding.raw && !kinds_in(content).empty()) throw Failure(describe_input(path), " is text already");
    return decode(content, path, kind ? *kind : only_kind(kinds_held(content, path, encoding), path), encoding);
}

Value public_key_of(const Value& secret_key, const std::string& path) {
    Value key(*secret_key.algorithm, Kind::PublicKey);
    require(key.algorithm->derive_public_key(key.bytes, secret_key.bytes), describe_input(path));
    return key;
}

void require_with_key(Status status, const char* operation, const std::string& path) {
    require(status, status == Error::InvalidKey ? describe_input(path) : operation);
}

std::string option_for(Kind kind) {
    std::string name(name_of(kind));
    std::ranges::replace(name, ' ', '-');
    return name;
}

Block to_block(const Value& value) { return {value.kind, std::string(value.algorithm->name()), value.bytes}; }

Output to_output(const Value& value, const std::string& path, bool may_replace, const Encoding& encoding) {
    if (encoding.raw && locate_output(path).is_terminal()) {
        throw Failure("bare bytes are not for a terminal: name a file with -o, or use a pipe");
    }
    const bool secret = value.kind == Kind::SecretKey || value.kind == Kind::SharedSecret;
    return {{path, secret, may_replace}, encoding.raw ? value.bytes : write_text(to_block(value))};
}

}  // namespace pqc::command
