#include "known_answers/first_records.hpp"

#include <unistd.h>

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "known_answers/digests.hpp"
#include "support/hex.hpp"
#include "support/response_file.hpp"

namespace pqc::test {
namespace {

std::optional<std::string_view> find_fault(const Algorithm& algorithm, MutableBytes scratch) {
    const KnownAnswer* answer = find_known_answer(algorithm.name);
    if (answer == nullptr) return "it has no known answer";

    ResponseFile file(algorithm, answer->format, scratch);
    if (const auto fault = file.add_record()) return fault;

    std::array<char, 64> digits{};
    write_hex(digits, file.digest(), lower_hex_digits);
    if (std::string_view(digits.data(), digits.size()) != answer->first_record) return "the digest differs";
    return std::nullopt;
}

}  // namespace

bool check_first_record(const Algorithm& algorithm, MutableBytes scratch) {
    const auto fault = find_fault(algorithm, scratch);
    bool written = true;
    for (const std::string_view text : std::array<std::string_view, 6>{algorithm.name, " under ", algorithm.policy,
                                                                       ": ", fault.value_or("matches"), "\n"}) {
        written = write(STDOUT_FILENO, text.data(), static_cast<unsigned>(text.size())) >= 0 && written;
    }
    return written && !fault;
}

}  // namespace pqc::test
