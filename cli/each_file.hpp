// For subcommands that take many files.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

#include "basics.hpp"
#include "place.hpp"

namespace pqc::command {

// A missing file is reported in its turn, so checks that come before must pass it over.
inline std::vector<std::string> those_present(std::vector<std::string> paths) {
    std::error_code ignored;
    std::erase_if(paths, [&](const std::string& path) {
        return path != standard_stream && !std::filesystem::exists(path, ignored);
    });
    return paths;
}

// Goes on after a file fails, and returns the worst outcome.
template <class Handle>
Exit for_each_file(const std::vector<std::string>& files, const Handle& handle) {
    Exit worst = Exit::Success;
    std::size_t failed = 0;
    for (const std::string& file : files) {
        Exit outcome = Exit::Error;
        try {
            outcome = handle(file);
        } catch (const Failure& failure) {
            complain(failure.what());
        }
        std::fflush(stdout);  // keeps both streams in order
        worst = std::max(worst, outcome);
        if (outcome != Exit::Success) ++failed;
    }
    if (failed != 0 && files.size() > 1)
        complain(std::to_string(failed) + " of " + std::to_string(files.size()) + " files failed");
    return worst;
}

}  // namespace pqc::command
