// Between the code under test (subjects.cpp) and each check's harness. The subjects are compiled apart and once, so
// that every check looks at the same instructions.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace pqc::test {

inline constexpr int skipped_status = 77;

struct Operation {
    void operator()() const { call(state); }

    void (*call)(void*);
    void* state;
};

// An algorithm, or a deliberate leak. `run` passes each secret operation to `watch`, and tells whether all succeeded.
struct Subject {
    std::string_view name;
    bool (*run)();
};

std::span<const Subject> subjects();
std::string_view policy_name();
bool policy_available();

// Each harness defines these.
void draw_secret(std::span<std::uint8_t> out);
void mark_secret(std::span<std::uint8_t> bytes);
bool may_be_secret(std::span<const std::uint8_t> bytes);
void watch(const char* label, Operation operation);

}  // namespace pqc::test
