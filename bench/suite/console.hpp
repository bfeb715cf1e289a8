// The run as a table, followed by the geometric means of the ratios to the peers.
#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace pqc::bench {

class Console : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override;
    void ReportRuns(const std::vector<Run>& runs) override;
    void Finalize() override;

private:
    void print(const Run& run);

    std::map<std::pair<std::string, std::string>, std::vector<double>> ratios_;  // by family and policy
};

}  // namespace pqc::bench
