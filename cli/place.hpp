// What a file's name leads to, and whether two names lead to the same thing.
#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "basics.hpp"

namespace pqc::command {

inline constexpr std::string_view standard_stream = "-";

using FileFacts = struct stat;

struct Place {
    [[nodiscard]] bool is(mode_t type) const { return facts && (facts->st_mode & S_IFMT) == type; }
    [[nodiscard]] bool is_open_only_for(int access) const;
    [[nodiscard]] bool is_terminal() const;
    [[nodiscard]] std::filesystem::path folder() const { return target.has_parent_path() ? target.parent_path() : "."; }

    std::string path;                // as the user gave it
    std::string name;                // for messages
    std::filesystem::path target;    // the path after its symbolic links, even dangling ones
    std::optional<int> descriptor;   // for "-", /dev/stdin, /dev/fd/3 and the like
    std::optional<FileFacts> facts;  // empty if nothing is there yet
};

// "standard input", or the path.
std::string describe_input(const std::string& path);

// Fails unless something is there.
Place locate_input(const std::string& path);
Place locate_output(const std::string& path);

Failure cannot_read(const Place& place, int cause);
Failure cannot_write(const Place& place, int cause);
Failure already_exists(const Place& place);

bool same_file(const FileFacts& a, const FileFacts& b);
bool same_place(const Place& a, const Place& b);

// Fails if two inputs share a stream, if two outputs are one file, or if an output or standard output is an input.
// An empty name, of an option that was not given, is passed over.
void require_separate(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs);

}  // namespace pqc::command
