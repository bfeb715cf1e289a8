// The benchmarks "unit/<work>/<policy>": the prices with which tools/report turns counts of work into floors.
#pragma once

namespace pqc::bench {

/// Each benchmark times a batch, and its counter `unit_ns` is a low quantile of the time for one unit.
void register_unit_costs(double seconds);

}  // namespace pqc::bench
