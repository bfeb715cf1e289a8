// Keys and the like in files, as text or as bare bytes, checked against their algorithm.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <pqc/runtime/any_algorithm.hpp>

#include "basics.hpp"
#include "formats/text_format.hpp"
#include "output.hpp"

namespace pqc::command {

struct Encoding {
    bool raw = false;
    std::string algorithm;          // needed for bare bytes; otherwise the files must agree with it, if it is given
    std::string passphrase_file{};  // without it, the terminal is asked
};

struct Value {
    // Zeros, for an operation to fill.
    Value(const AnyAlgorithm& of, Kind what);

    const AnyAlgorithm* algorithm;
    Kind kind;
    Buffer bytes;
};

// What a file holds, checked against its algorithm. A protected key is still encrypted.
struct Stored {
    const AnyAlgorithm* algorithm;
    Block block;
    std::string name;  // of the file, for messages
};

Stored decode(Bytes content, const std::string& path, Kind kind, const Encoding& encoding);

// Decrypts a protected key, and checks any secret key.
Value unlock(Stored stored, const Encoding& encoding);

// The kinds of the blocks in a text, or the one kind that bare bytes of this length can be. Fails if there is none.
std::vector<Kind> kinds_held(Bytes content, const std::string& path, const Encoding& encoding);

// Reads a key of an algorithm that has values of the kind `use`, such as signatures.
Value load_key(const std::string& path, Kind kind, Kind use, const Encoding& encoding);

// Reads a signature or ciphertext that must be of the key's algorithm.
Value load_for(const Value& key, const std::string& path, Kind kind, const Encoding& encoding);

// Reads a value of any kind. Unless `kind` is given, the text or the length of the bare bytes must leave no doubt.
Stored load_any(const std::string& path, std::optional<Kind> kind, const Encoding& encoding);

Value public_key_of(const Value& secret_key, const std::string& path);

// Blames the key's file if the key is at fault, and otherwise the operation.
void require_with_key(Status status, const char* operation, const std::string& path);

// As --kind spells it: "public-key".
std::string option_for(Kind kind);

Block to_block(const Value& value);
Output to_output(const Value& value, const std::string& path, bool may_replace, const Encoding& encoding);

}  // namespace pqc::command
