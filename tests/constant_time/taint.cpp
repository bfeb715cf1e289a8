// Runs under valgrind, with every coin marked as undefined: a branch or an address that depends on a secret is then an
// error. Usage: taint POLICY, or `taint leak` for the case that valgrind must catch.
#include <valgrind/memcheck.h>

#include <array>
#include <cstdio>
#include <string_view>

#include <pqc/pqc.hpp>

#include "operations.hpp"
#include "support/seeded_rng.hpp"

extern "C" void pqc_declassified(const void* data, std::size_t size) { VALGRIND_MAKE_MEM_DEFINED(data, size); }

namespace {

constexpr int skipped = 77;

class SecretCoins {
public:
    bool operator()(std::span<std::uint8_t> out) {
        source_.fill(out);
        VALGRIND_MAKE_MEM_UNDEFINED(out.data(), out.size());
        return true;
    }

private:
    pqc::test::SeededRng source_;
};

template <class Policy, class... Algorithms>
bool run_all() {
    SecretCoins coins;
    const auto call = [](const char* /*label*/, auto operation) { operation(); };
    return (pqc::test::run_secret_operations<typename Algorithms::template with<Policy>>(coins, call) && ...);
}

template <class Policy>
int check() {
    using namespace pqc;
    if (!Policy::available()) return skipped;
    return run_all<Policy, hqc_1_v5_1, hqc_r4_128, snova_i_k, snova_r1_25_8_16_3_esk, perk_128_fast_3>() ? 0 : 1;
}

int leak() {
    std::array<std::uint8_t, 1> secret{};
    SecretCoins()(secret);
    if (secret[0] == 1) std::puts("one");
    return 0;
}

}  // namespace

int main(int count, char** arguments) {
    const std::string_view choice = count == 2 ? arguments[1] : "";
    if (choice == "Portable") return check<pqc::arch::Portable>();
    if (choice == "Avx2") return check<pqc::arch::Avx2>();
    return choice == "leak" ? leak() : 2;
}
