#include "algorithms.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <cstddef>

#include "basics.hpp"
#include "catalogue.hpp"

namespace pqc::command {
namespace {

Failure unknown(std::string_view name) {
    std::string start(name);
    for (char& c : start) c = c == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    std::string near;
    for (; start.size() >= 3 && near.empty(); start.pop_back()) {
        std::size_t count = 0;
        for (const AnyAlgorithm* algorithm : built::algorithms()) {
            if (algorithm->name().starts_with(start) && count++ < 3) near += std::string(algorithm->name()) + ", ";
        }
    }
    return Failure("unknown algorithm '", name, "'; try ", near, near.empty() ? "" : "or ", "`pqc list`");
}

}  // namespace

const AnyAlgorithm& algorithm_named(std::string_view name) {
    if (const AnyAlgorithm* algorithm = built::find(name)) return *algorithm;
    throw unknown(name);
}

std::vector<const AnyAlgorithm*> algorithms_matching(const std::vector<std::string>& patterns) {
    const auto all = built::algorithms();
    if (patterns.empty()) return {all.begin(), all.end()};
    std::vector<const AnyAlgorithm*> found;
    for (const std::string& pattern : patterns) {
        const auto matches = [&](const AnyAlgorithm* algorithm) {
            return fnmatch(pattern.c_str(), std::string(algorithm->name()).c_str(), 0) == 0;
        };
        if (std::ranges::none_of(all, matches)) throw unknown(pattern);
        for (const AnyAlgorithm* algorithm : all) {
            if (matches(algorithm) && std::ranges::count(found, algorithm) == 0) found.push_back(algorithm);
        }
    }
    return found;
}

std::string name_and_standing(const AnyAlgorithm& algorithm) {
    return "(" + std::string(algorithm.name()) + ", " + std::string(describe(algorithm.standing())) + ")";
}

void warn_of_standing(const AnyAlgorithm& algorithm) {
    const std::string start = "warning: " + std::string(algorithm.name());
    if (algorithm.standing() == Standing::Attacked) {
        complain(start + " is attacked: protect nothing with it. Prefer snova-i-k.");
    } else if (algorithm.standing() == Standing::Superseded) {
        complain(start + " is superseded: use it only to talk to older software. Prefer x25519-hqc-1-v5.1.");
    }
}

}  // namespace pqc::command
