#pragma once

#include <array>
#include <string>
#include <utility>

#include "algorithms.hpp"
#include "basics.hpp"
#include "output.hpp"
#include "place.hpp"

namespace pqc::command {

// Two files that share the name of -o.
struct FilePair {
    FilePair(const std::string& name, const char* open_suffix, const char* secret_suffix)
        : open(name + open_suffix), secret(name + secret_suffix) {
        if (name == standard_stream || !std::filesystem::path(name).has_filename()) {
            throw Failure("-o needs a name, to which ", open_suffix, " and ", secret_suffix, " are added");
        }
    }

    void write(Output open_file, Output secret_file, const AnyAlgorithm& algorithm) const {
        write_files(std::array{std::move(open_file), std::move(secret_file)},
                    "wrote " + open + " and " + secret + " " + name_and_standing(algorithm));
    }

    std::string open;
    std::string secret;
};

}  // namespace pqc::command
