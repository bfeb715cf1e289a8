// Getting a passphrase from a file, or from the terminal if the file's name is empty.
#pragma once

#include <string>

#include "basics.hpp"

namespace pqc::command {

Buffer current_passphrase(const std::string& file, const std::string& key_name);

// The terminal is asked twice. `file_option` is the option to suggest where there is no terminal.
Buffer new_passphrase(const std::string& file, const std::string& key_name, const char* file_option);

}  // namespace pqc::command
