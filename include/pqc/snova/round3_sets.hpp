// The parameter sets of SNOVA Round 3. K has the small key, S the small signature, and B lies between.
#pragma once

#include <cstddef>
#include <string_view>

#include <pqc/core/standing.hpp>
#include <pqc/snova/parameters.hpp>

namespace pqc::detail::snova {

struct Round3Defaults {
    static constexpr Standing standing = Standing::Candidate;
    static constexpr Round round = Round::Three;
    static constexpr Expansion expansion = Expansion::Shake;
};

}  // namespace pqc::detail::snova

namespace pqc::snova {

struct SnovaI_K : detail::snova::Round3Defaults {
    static constexpr std::string_view name = "snova-i-k";
    static constexpr std::size_t v = 29, o = 3, l = 4, r = 8, m1 = 5;
};
struct SnovaI_K_Aes : SnovaI_K {
    static constexpr std::string_view name = "snova-i-k-aes";
    static constexpr Expansion expansion = Expansion::Aes;
};
static_assert(detail::snova::has_sizes<SnovaI_K>(376, 96, 528));

struct SnovaI_B : detail::snova::Round3Defaults {
    static constexpr std::string_view name = "snova-i-b";
    static constexpr std::size_t v = 27, o = 4, l = 4, r = 6, m1 = 5;
};
struct SnovaI_B_Aes : SnovaI_B {
    static constexpr std::string_view name = "snova-i-b-aes";
    static constexpr Expansion expansion = Expansion::Aes;
};
static_assert(detail::snova::has_sizes<SnovaI_B>(656, 96, 388));

struct SnovaI_S : detail::snova::Round3Defaults {
    static constexpr std::string_view name = "snova-i-s";
    static constexpr std::size_t v = 27, o = 5, l = 4, r = 4, m1 = 5;
};
struct SnovaI_S_Aes : SnovaI_S {
    static constexpr std::string_view name = "snova-i-s-aes";
    static constexpr Expansion expansion = Expansion::Aes;
};
static_assert(detail::snova::has_sizes<SnovaI_S>(1016, 96, 272));

struct SnovaIII_K : detail::snova::Round3Defaults {
    static constexpr std::string_view name = "snova-iii-k";
    static constexpr std::size_t v = 38, o = 4, l = 4, r = 8, m1 = 7;
};
struct SnovaIII_K_Aes : SnovaIII_K {
    static constexpr std::string_view name = "snova-iii-k-aes";
    static constexpr Expansion expansion = Expansion::Aes;
};
static_assert(detail::snova::has_sizes<SnovaIII_K>(912, 96, 688));

struct SnovaIII_B : detail::snova::Round3Defaults {
    static constexpr std::string_view name = "snova-iii-b";
    static constexpr std::size_t v = 38, o = 5, l = 4, r = 6, m1 = 7;
};
struct SnovaIII_B_Aes : SnovaIII_B {
    static constexpr std::string_view name = "snova-iii-b-aes";
    static constexpr Expansion expansion = Expansion::Aes;
};
static_assert(detail::snova::has_sizes<SnovaIII_B>(1416, 96, 532));

struct SnovaIII_S : detail::snova::Round3Defaults {
    static constexpr std::string_view name = "snova-iii-s";
    static constexpr std::size_t v = 38, o = 6, l = 4, r = 5, m1 = 7;
};
struct SnovaIII_S_Aes : SnovaIII_S {
    static constexpr std::string_view name = "snova-iii-s-aes";
    static constexpr Expansion expansion = Expansion::Aes;
};
static_assert(detail::snova::has_sizes<SnovaIII_S>(2032, 96, 456));

struct SnovaV_K : detail::snova::Round3Defaults {
    static constexpr std::string_view name = "snova-v-k";
    static constexpr std::size_t v = 40, o = 4, l = 5, r = 8, m1 = 6;
};
struct SnovaV_K_Aes : SnovaV_K {
    static constexpr std::string_view name = "snova-v-k-aes";
    static constexpr Expansion expansion = Expansion::Aes;
};
static_assert(detail::snova::has_sizes<SnovaV_K>(1216, 96, 896));

struct SnovaV_B : detail::snova::Round3Defaults {
    static constexpr std::string_view name = "snova-v-b";
    static constexpr std::size_t v = 40, o = 5, l = 5, r = 6, m1 = 6;
};
struct SnovaV_B_Aes : SnovaV_B {
    static constexpr std::string_view name = "snova-v-b-aes";
    static constexpr Expansion expansion = Expansion::Aes;
};
static_assert(detail::snova::has_sizes<SnovaV_B>(1891, 96, 691));

struct SnovaV_S : detail::snova::Round3Defaults {
    static constexpr std::string_view name = "snova-v-s";
    static constexpr std::size_t v = 40, o = 6, l = 5, r = 5, m1 = 6;
};
struct SnovaV_S_Aes : SnovaV_S {
    static constexpr std::string_view name = "snova-v-s-aes";
    static constexpr Expansion expansion = Expansion::Aes;
};
static_assert(detail::snova::has_sizes<SnovaV_S>(2716, 96, 591));

}  // namespace pqc::snova
