// Algorithms by name, for servers and bindings.
//
//     using Offered = pqc::Catalogue<pqc::hqc_1_v5_1, pqc::snova_i_k>;  // or pqc::FullCatalogue
//     if (const pqc::AnyAlgorithm* algorithm = Offered::find(name)) status = algorithm->keygen(public_key, secret_key);
//
// A catalogue compiles its algorithms in each source file that calls it, at some seconds each.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <pqc/hqc.hpp>
#include <pqc/perk.hpp>
#include <pqc/runtime/any_algorithm.hpp>
#include <pqc/snova.hpp>

namespace pqc {

template <class... Algorithms>
struct Catalogue {
    template <class Policy>
    using with = Catalogue<typename Algorithms::template with<Policy>...>;

    static constexpr std::size_t size = sizeof...(Algorithms);

    [[nodiscard]] static std::array<const AnyAlgorithm*, size> list() { return {&any_algorithm<Algorithms>()...}; }

    // Null if none has exactly this name.
    [[nodiscard]] static const AnyAlgorithm* find(std::string_view name) {
        for (const AnyAlgorithm* algorithm : list()) {
            if (algorithm->name() == name) return algorithm;
        }
        return nullptr;
    }
};

// Every algorithm of this release, the attacked ones too.
using FullCatalogue =
    Catalogue<hqc_1_v5_1, hqc_3_v5_1, hqc_5_v5_1, hqc_1_oqs, hqc_3_oqs, hqc_5_oqs, hqc_r4_128, hqc_r4_192, hqc_r4_256,
              snova_i_k, snova_i_k_aes, snova_i_b, snova_i_b_aes, snova_i_s, snova_i_s_aes, snova_iii_k,
              snova_iii_k_aes, snova_iii_b, snova_iii_b_aes, snova_iii_s, snova_iii_s_aes, snova_v_k, snova_v_k_aes,
              snova_v_b, snova_v_b_aes, snova_v_s, snova_v_s_aes, snova_r1_24_5_16_4_ssk, snova_r1_24_5_16_4_esk,
              snova_r1_25_8_16_3_ssk, snova_r1_25_8_16_3_esk, snova_r1_28_17_16_2_ssk, snova_r1_28_17_16_2_esk,
              snova_r1_37_8_16_4_ssk, snova_r1_37_8_16_4_esk, snova_r1_49_11_16_3_ssk, snova_r1_49_11_16_3_esk,
              snova_r1_43_25_16_2_ssk, snova_r1_43_25_16_2_esk, snova_r1_60_10_16_4_ssk, snova_r1_60_10_16_4_esk,
              snova_r1_66_15_16_3_ssk, snova_r1_66_15_16_3_esk, snova_r1_61_33_16_2_ssk, snova_r1_61_33_16_2_esk,
              perk_128_fast_3, perk_128_fast_5, perk_128_short_3, perk_128_short_5, perk_192_fast_3, perk_192_fast_5,
              perk_192_short_3, perk_192_short_5, perk_256_fast_3, perk_256_fast_5, perk_256_short_3, perk_256_short_5>;

}  // namespace pqc
