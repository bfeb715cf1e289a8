// What each subcommand does, apart from reading its arguments.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "basics.hpp"
#include "values.hpp"

namespace pqc::command {

struct Options {
    [[nodiscard]] std::string output_or_standard() const { return output.empty() ? "-" : output; }
    [[nodiscard]] std::vector<std::string> inputs_or_standard() const {
        return inputs.empty() ? std::vector{input} : inputs;
    }

    Encoding encoding;
    bool force = false;
    std::string key;
    std::string input = "-";
    std::vector<std::string> inputs;
    std::string output;
    std::string signature;
    std::string to;
    std::optional<Kind> kind;
    std::optional<std::string> context;
    bool ask_passphrase = false;
    bool remove_passphrase = false;
    std::string new_passphrase_file;
    std::uint64_t passphrase_mebibytes = 0;  // zero for the default
    std::vector<std::string> patterns;
    double seconds = 0.2;
};

Exit keygen(const Options& options);
Exit write_public_key(const Options& options);
Exit change_passphrase(const Options& options);
Exit convert(const Options& options);

Exit sign(const Options& options);
Exit verify(const Options& options);

Exit encaps(const Options& options);
Exit decaps(const Options& options);
Exit encrypt(const Options& options);
Exit decrypt(const Options& options);

Exit inspect(const Options& options);

Exit list(const Options& options);
Exit speed(const Options& options);

}  // namespace pqc::command
