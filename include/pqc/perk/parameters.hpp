// The parameter sets of PERK v1.1. A user's own struct lists the same members.
#pragma once

#include <cstddef>
#include <string_view>

#include <pqc/core/standing.hpp>

namespace pqc::perk {

// H is an m x n matrix over F_1021, and the key holds t pairs. Each of the `rounds` simulates `parties` parties.
// Signatures hold permutations as ranks if `ranked`, and otherwise as pairs of images.
struct Perk128Fast3 {
    static constexpr std::string_view name = "perk-128-fast-3";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 16, n = 79, m = 35, t = 3, parties = 32, rounds = 30;
    static constexpr bool ranked = false;
};

struct Perk128Short3 {
    static constexpr std::string_view name = "perk-128-short-3";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 16, n = 79, m = 35, t = 3, parties = 256, rounds = 20;
    static constexpr bool ranked = true;
};

struct Perk128Fast5 {
    static constexpr std::string_view name = "perk-128-fast-5";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 16, n = 83, m = 36, t = 5, parties = 32, rounds = 28;
    static constexpr bool ranked = false;
};

struct Perk128Short5 {
    static constexpr std::string_view name = "perk-128-short-5";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 16, n = 83, m = 36, t = 5, parties = 256, rounds = 18;
    static constexpr bool ranked = true;
};

struct Perk192Fast3 {
    static constexpr std::string_view name = "perk-192-fast-3";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 24, n = 112, m = 54, t = 3, parties = 32, rounds = 46;
    static constexpr bool ranked = false;
};

struct Perk192Short3 {
    static constexpr std::string_view name = "perk-192-short-3";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 24, n = 112, m = 54, t = 3, parties = 256, rounds = 31;
    static constexpr bool ranked = true;
};

struct Perk192Fast5 {
    static constexpr std::string_view name = "perk-192-fast-5";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 24, n = 116, m = 55, t = 5, parties = 32, rounds = 43;
    static constexpr bool ranked = false;
};

struct Perk192Short5 {
    static constexpr std::string_view name = "perk-192-short-5";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 24, n = 116, m = 55, t = 5, parties = 256, rounds = 28;
    static constexpr bool ranked = true;
};

struct Perk256Fast3 {
    static constexpr std::string_view name = "perk-256-fast-3";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 32, n = 146, m = 75, t = 3, parties = 32, rounds = 61;
    static constexpr bool ranked = false;
};

struct Perk256Short3 {
    static constexpr std::string_view name = "perk-256-short-3";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 32, n = 146, m = 75, t = 3, parties = 256, rounds = 41;
    static constexpr bool ranked = true;
};

struct Perk256Fast5 {
    static constexpr std::string_view name = "perk-256-fast-5";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 32, n = 150, m = 76, t = 5, parties = 32, rounds = 57;
    static constexpr bool ranked = false;
};

struct Perk256Short5 {
    static constexpr std::string_view name = "perk-256-short-5";
    static constexpr Standing standing = Standing::Dropped;
    static constexpr std::size_t seed_bytes = 32, n = 150, m = 76, t = 5, parties = 256, rounds = 37;
    static constexpr bool ranked = true;
};

}  // namespace pqc::perk
