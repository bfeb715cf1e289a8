// TLS 1.3 handshakes a second: client and server in one thread, in memory, with an Ed25519 certificate.
//
//     pqc_bench_tls [BENCHMARK OPTION...] [MODULE...]    each module is another provider, timed on the groups that it
//     has
#include <benchmark/benchmark.h>

#include <cstdio>
#include <exception>
#include <list>
#include <string>
#include <vector>

#include "support/tls.hpp"

namespace {

using namespace pqc::test;

struct Subjects {
    // Passes over a group that the library lacks.
    void add(const std::string& label, const std::vector<std::string>& modules,
             const std::vector<const char*>& groups) {
        const Library& library = libraries.emplace_back(modules);
        for (const char* group : groups) {
            try {
                const TlsPair& pair =
                    pairs.emplace_back(TlsPair::Side{library, group}, TlsPair::Side{library, group}, "ED25519");
                benchmark::RegisterBenchmark((std::string(group) + "/" + label).c_str(), [&pair](
                                                                                             benchmark::State& state) {
                    while (state.KeepRunning()) {
                        if (!pair.handshake().completed) state.SkipWithError("the handshake failed");
                    }
                    state.SetItemsProcessed(state.iterations());
                })->Unit(benchmark::kMicrosecond);
            } catch (const std::exception&) {
                std::fprintf(stderr, "skipped: %s has no %s\n", label.c_str(), group);
            }
        }
    }

    std::list<Library> libraries;
    std::list<TlsPair> pairs;
};

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    benchmark::AddCustomContext("openssl", OpenSSL_version(OPENSSL_VERSION));
    const std::vector<const char*> shared = {"hqc1", "x25519_hqc1", "hqc3", "x448_hqc3", "hqc5"};
    Subjects subjects;
    subjects.add("openssl", {}, {"X25519", "X25519MLKEM768"});
    subjects.add("pqcprovider", {PQC_PROVIDER_PATH},
                 {"X25519HQC1v51", "X25519HQC3v51", "X448HQC5v51", "X25519MLKEM768HQC3v51"});
    subjects.add("pqcprovider", {PQC_PROVIDER_PATH}, shared);
    for (const std::string& module : std::vector<std::string>(argv + 1, argv + argc))
        subjects.add(module.substr(module.rfind('/') + 1), {module}, shared);
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
