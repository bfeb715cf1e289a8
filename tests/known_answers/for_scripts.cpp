// The known answers' generators and digests, for response_files.py. Preloaded, it also stands in for the system's
// generator, so that an interface which takes no other can write the files too.
#include <algorithm>
#include <array>
#include <optional>

#include "known_answers/digests.hpp"

using namespace pqc::test;

namespace {

// One draws the records' seeds and messages, and the other a record's coins.
std::array<std::optional<KnownAnswerRng>, 2> generators;

}  // namespace

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): they are literals
extern "C" const char* known_title(const char* name) { return find_known_answer(name)->format.title.data(); }

extern "C" const char* known_digest(const char* name, bool whole) {
    const KnownAnswer& answer = *find_known_answer(name);
    return (whole ? answer.all_records : answer.first_record).data();
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

extern "C" void known_seed(std::size_t generator, const char* name, const std::uint8_t* seed) {
    NistDrbg::Seed copy{};
    std::copy_n(seed, copy.size(), copy.begin());
    generators[generator].emplace(find_known_answer(name)->format.generator, copy);
}

// It has the form of pqc_rng's function.
extern "C" int known_draw(std::size_t generator, std::uint8_t* out, std::size_t size) {
    return generators[generator] && (*generators[generator])({out, size}) ? 0 : -1;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int getentropy(void* out, std::size_t size) { return known_draw(1, static_cast<std::uint8_t*>(out), size); }
