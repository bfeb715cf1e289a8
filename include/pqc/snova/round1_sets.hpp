// The parameter sets of SNOVA Round 1, named v-o-16-l. They have been attacked: use them only for comparison.
#pragma once

#include <cstddef>
#include <string_view>

#include <pqc/core/standing.hpp>
#include <pqc/snova/parameters.hpp>

namespace pqc::detail::snova {

struct Round1Defaults {
    static constexpr Standing standing = Standing::Attacked;
    static constexpr Round round = Round::One;
    static constexpr KeyFormat key_format = KeyFormat::Seeds;
};

}  // namespace pqc::detail::snova

namespace pqc::snova {

struct SnovaR1_24_5_16_4_Ssk : detail::snova::Round1Defaults {
    static constexpr std::string_view name = "snova-r1-24-5-16-4-ssk";
    static constexpr std::size_t v = 24, o = 5, l = 4;
};
struct SnovaR1_24_5_16_4_Esk : SnovaR1_24_5_16_4_Ssk {
    static constexpr std::string_view name = "snova-r1-24-5-16-4-esk";
    static constexpr KeyFormat key_format = KeyFormat::Expanded;
};
static_assert(detail::snova::has_sizes<SnovaR1_24_5_16_4_Esk>(1016, 34160, 248));

struct SnovaR1_25_8_16_3_Ssk : detail::snova::Round1Defaults {
    static constexpr std::string_view name = "snova-r1-25-8-16-3-ssk";
    static constexpr std::size_t v = 25, o = 8, l = 3;
};
struct SnovaR1_25_8_16_3_Esk : SnovaR1_25_8_16_3_Ssk {
    static constexpr std::string_view name = "snova-r1-25-8-16-3-esk";
    static constexpr KeyFormat key_format = KeyFormat::Expanded;
};
static_assert(detail::snova::has_sizes<SnovaR1_25_8_16_3_Esk>(2320, 38010, 165));

struct SnovaR1_28_17_16_2_Ssk : detail::snova::Round1Defaults {
    static constexpr std::string_view name = "snova-r1-28-17-16-2-ssk";
    static constexpr std::size_t v = 28, o = 17, l = 2;
};
struct SnovaR1_28_17_16_2_Esk : SnovaR1_28_17_16_2_Ssk {
    static constexpr std::string_view name = "snova-r1-28-17-16-2-esk";
    static constexpr KeyFormat key_format = KeyFormat::Expanded;
};
static_assert(detail::snova::has_sizes<SnovaR1_28_17_16_2_Esk>(9842, 60056, 106));

struct SnovaR1_37_8_16_4_Ssk : detail::snova::Round1Defaults {
    static constexpr std::string_view name = "snova-r1-37-8-16-4-ssk";
    static constexpr std::size_t v = 37, o = 8, l = 4;
};
struct SnovaR1_37_8_16_4_Esk : SnovaR1_37_8_16_4_Ssk {
    static constexpr std::string_view name = "snova-r1-37-8-16-4-esk";
    static constexpr KeyFormat key_format = KeyFormat::Expanded;
};
static_assert(detail::snova::has_sizes<SnovaR1_37_8_16_4_Esk>(4112, 128432, 376));

struct SnovaR1_49_11_16_3_Ssk : detail::snova::Round1Defaults {
    static constexpr std::string_view name = "snova-r1-49-11-16-3-ssk";
    static constexpr std::size_t v = 49, o = 11, l = 3;
};
struct SnovaR1_49_11_16_3_Esk : SnovaR1_49_11_16_3_Ssk {
    static constexpr std::string_view name = "snova-r1-49-11-16-3-esk";
    static constexpr KeyFormat key_format = KeyFormat::Expanded;
};
static_assert(detail::snova::has_sizes<SnovaR1_49_11_16_3_Esk>(6006, 174846, 286));

struct SnovaR1_43_25_16_2_Ssk : detail::snova::Round1Defaults {
    static constexpr std::string_view name = "snova-r1-43-25-16-2-ssk";
    static constexpr std::size_t v = 43, o = 25, l = 2;
};
struct SnovaR1_43_25_16_2_Esk : SnovaR1_43_25_16_2_Ssk {
    static constexpr std::string_view name = "snova-r1-43-25-16-2-esk";
    static constexpr KeyFormat key_format = KeyFormat::Expanded;
};
static_assert(detail::snova::has_sizes<SnovaR1_43_25_16_2_Esk>(31266, 202180, 152));

struct SnovaR1_60_10_16_4_Ssk : detail::snova::Round1Defaults {
    static constexpr std::string_view name = "snova-r1-60-10-16-4-ssk";
    static constexpr std::size_t v = 60, o = 10, l = 4;
};
struct SnovaR1_60_10_16_4_Esk : SnovaR1_60_10_16_4_Ssk {
    static constexpr std::string_view name = "snova-r1-60-10-16-4-esk";
    static constexpr KeyFormat key_format = KeyFormat::Expanded;
};
static_assert(detail::snova::has_sizes<SnovaR1_60_10_16_4_Esk>(8016, 389360, 576));

struct SnovaR1_66_15_16_3_Ssk : detail::snova::Round1Defaults {
    static constexpr std::string_view name = "snova-r1-66-15-16-3-ssk";
    static constexpr std::size_t v = 66, o = 15, l = 3;
};
struct SnovaR1_66_15_16_3_Esk : SnovaR1_66_15_16_3_Ssk {
    static constexpr std::string_view name = "snova-r1-66-15-16-3-esk";
    static constexpr KeyFormat key_format = KeyFormat::Expanded;
};
static_assert(detail::snova::has_sizes<SnovaR1_66_15_16_3_Esk>(15204, 432345, 381));

struct SnovaR1_61_33_16_2_Ssk : detail::snova::Round1Defaults {
    static constexpr std::string_view name = "snova-r1-61-33-16-2-ssk";
    static constexpr std::size_t v = 61, o = 33, l = 2;
};
struct SnovaR1_61_33_16_2_Esk : SnovaR1_61_33_16_2_Ssk {
    static constexpr std::string_view name = "snova-r1-61-33-16-2-esk";
    static constexpr KeyFormat key_format = KeyFormat::Expanded;
};
static_assert(detail::snova::has_sizes<SnovaR1_61_33_16_2_Esk>(71890, 515408, 204));

}  // namespace pqc::snova
