// Writing files whole or not at all, or standard output where the name is "-".
#pragma once

#include <span>
#include <string>

#include "basics.hpp"
#include "formats/pieces.hpp"

namespace pqc::command {

struct Destination {
    std::string path;
    bool secret = false;  // for its owner's eyes alone
    bool may_replace = false;
};

struct Output : Destination {
    Buffer content;
};

// Fails if writing would. Call it before slow work; `write_files` checks again.
void require_writable(const Destination& destination);

// Writes every file and then prints the message, if there is one. After a failure or a signal, every file is as it was.
// It must be the command's last step: once it has succeeded, signals no longer end the process.
void write_files(std::span<const Output> outputs, const std::string& message = {});

// Likewise for one file of any size. A stream gets each piece at once, and a file appears only if `produce` returns.
void write_in_pieces(const Destination& destination, const Producer& produce);

// Likewise for a file that must still have the content `old`. At every moment the disk has a whole copy, old or new.
void rewrite_file(const Output& output, Bytes old, const std::string& message);

}  // namespace pqc::command
