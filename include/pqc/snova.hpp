// SNOVA signatures: oil and vinegar over matrices of GF(16). No version is standardised.
#pragma once

#include <pqc/arch/policies.hpp>
#include <pqc/interface/signature.hpp>
#include <pqc/snova/round1_sets.hpp>
#include <pqc/snova/round3_sets.hpp>
#include <pqc/snova/scheme.hpp>

namespace pqc {

// snova/parameters.hpp says what a parameter set lists.
template <class Params, class Policy = arch::Auto>
using Snova = detail::SignatureScheme<detail::snova::Scheme<Params>, Policy>;

// Round 3 (v3.0 and v3.1), a candidate in NIST's third round. A plain name expands the public seed with SHAKE128.
using snova_i_k = Snova<snova::SnovaI_K>;
using snova_i_k_aes = Snova<snova::SnovaI_K_Aes>;
using snova_i_b = Snova<snova::SnovaI_B>;
using snova_i_b_aes = Snova<snova::SnovaI_B_Aes>;
using snova_i_s = Snova<snova::SnovaI_S>;
using snova_i_s_aes = Snova<snova::SnovaI_S_Aes>;
using snova_iii_k = Snova<snova::SnovaIII_K>;
using snova_iii_k_aes = Snova<snova::SnovaIII_K_Aes>;
using snova_iii_b = Snova<snova::SnovaIII_B>;
using snova_iii_b_aes = Snova<snova::SnovaIII_B_Aes>;
using snova_iii_s = Snova<snova::SnovaIII_S>;
using snova_iii_s_aes = Snova<snova::SnovaIII_S_Aes>;
using snova_v_k = Snova<snova::SnovaV_K>;
using snova_v_k_aes = Snova<snova::SnovaV_K_Aes>;
using snova_v_b = Snova<snova::SnovaV_B>;
using snova_v_b_aes = Snova<snova::SnovaV_B_Aes>;
using snova_v_s = Snova<snova::SnovaV_S>;
using snova_v_s_aes = Snova<snova::SnovaV_S_Aes>;

// Round 1, which has been attacked. An ssk secret key is two seeds, and an esk is expanded.
using snova_r1_24_5_16_4_ssk = Snova<snova::SnovaR1_24_5_16_4_Ssk>;
using snova_r1_24_5_16_4_esk = Snova<snova::SnovaR1_24_5_16_4_Esk>;
using snova_r1_25_8_16_3_ssk = Snova<snova::SnovaR1_25_8_16_3_Ssk>;
using snova_r1_25_8_16_3_esk = Snova<snova::SnovaR1_25_8_16_3_Esk>;
using snova_r1_28_17_16_2_ssk = Snova<snova::SnovaR1_28_17_16_2_Ssk>;
using snova_r1_28_17_16_2_esk = Snova<snova::SnovaR1_28_17_16_2_Esk>;
using snova_r1_37_8_16_4_ssk = Snova<snova::SnovaR1_37_8_16_4_Ssk>;
using snova_r1_37_8_16_4_esk = Snova<snova::SnovaR1_37_8_16_4_Esk>;
using snova_r1_49_11_16_3_ssk = Snova<snova::SnovaR1_49_11_16_3_Ssk>;
using snova_r1_49_11_16_3_esk = Snova<snova::SnovaR1_49_11_16_3_Esk>;
using snova_r1_43_25_16_2_ssk = Snova<snova::SnovaR1_43_25_16_2_Ssk>;
using snova_r1_43_25_16_2_esk = Snova<snova::SnovaR1_43_25_16_2_Esk>;
using snova_r1_60_10_16_4_ssk = Snova<snova::SnovaR1_60_10_16_4_Ssk>;
using snova_r1_60_10_16_4_esk = Snova<snova::SnovaR1_60_10_16_4_Esk>;
using snova_r1_66_15_16_3_ssk = Snova<snova::SnovaR1_66_15_16_3_Ssk>;
using snova_r1_66_15_16_3_esk = Snova<snova::SnovaR1_66_15_16_3_Esk>;
using snova_r1_61_33_16_2_ssk = Snova<snova::SnovaR1_61_33_16_2_Ssk>;
using snova_r1_61_33_16_2_esk = Snova<snova::SnovaR1_61_33_16_2_Esk>;

}  // namespace pqc
