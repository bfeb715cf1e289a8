// The benchmarks "<algorithm>/<operation>/<policy>".
#pragma once

#include <span>
#include <string_view>

#include "bench/suite/peer.hpp"

namespace pqc::bench {

/// "hqc", "snova", "snova-r1" or "perk": ratios are averaged within each.
std::string_view family_of(std::string_view algorithm);

/// The sets that claims are made on, and the recommended revision of HQC, which is compared with them.
bool is_headline(std::string_view algorithm);

/// Registers every operation of one algorithm under each policy. The peers must outlive the run.
/// An operation with a peer gets `seconds`, and any other a fifth of that.
void register_algorithm(std::string_view algorithm, std::span<const Peer> peers, double seconds);

}  // namespace pqc::bench
