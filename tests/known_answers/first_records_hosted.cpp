// Checks every algorithm under every policy that the processor can run. Cross-built for a Mac, it is the program to
// copy over.
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "known_answers/first_records.hpp"
#include "support/response_file.hpp"

int main() {
    using namespace pqc::test;
    bool passed = true;
    for (const Algorithm* algorithm : runnable_algorithms()) {
        std::vector<std::uint8_t> scratch(ResponseFile::scratch_bytes(*algorithm, 1));
        passed = check_first_record(*algorithm, scratch) && passed;
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
