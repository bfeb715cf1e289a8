// The guest of traces.py. It runs an algorithm three times: once to record every declassified value, and then with two
// different secrets, each time forcing the recorded values in. The two now agree in all that is public, so any
// difference between their traces is a leak, even though rejection sampling and retries steer the code.
//
// The second secret key is unrelated to the forced public key, so decapsulation is compared over a valid ciphertext,
// an invalid one that decodes, and ones that do not.
//
// Built with -DALGORITHM=hqc_1_v5_1 -DPOLICY=CortexM4, and -DLEAK=branch, address or division for a leak to be caught.
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

#include <pqc/pqc.hpp>

#include "operations.hpp"
#include "support/seeded_rng.hpp"

#if PQC_ARCH_X86
#include "single_step.hpp"
#else
#include "../../tools/armmeter/guest/armmeter.h"
#endif

namespace {

struct {
    std::array<std::uint8_t, std::size_t{2400} * 1024> bytes;
    std::size_t position;
    bool recording;
    bool overflowed;
} tape;

volatile std::uint32_t sink;

[[maybe_unused]] void branch(std::uint8_t secret) {
    for (; secret != 0; --secret) sink = secret;
}
[[maybe_unused]] void address(std::uint8_t secret) {
    static constexpr std::array<std::uint8_t, 256> in_flash{1};
    sink = in_flash[secret];
}
[[maybe_unused]] void division(std::uint8_t secret) { sink = 1'000'000 / (secret + 1U); }

[[gnu::noinline]] bool run(std::uint64_t seed) {
    static pqc::test::SeededRng coins;
    coins = pqc::test::SeededRng(seed);
    tape.position = 0;
    const auto watch = [](const char* label, auto operation) {
        if (tape.recording) return operation();
#if PQC_ARCH_X86
        pqc::test::trace_steps(label, operation);
#else
        armmeter_run(label, operation);
#endif
    };
#ifdef LEAK
    watch("leak", [secret = coins.next<std::uint8_t>()] { LEAK(secret); });
    return true;
#else
    return pqc::test::run_secret_operations<pqc::ALGORITHM::with<pqc::arch::POLICY> >(coins, watch);
#endif
}

}  // namespace

extern "C" [[gnu::noinline]] void pqc_declassified(const void* data, std::size_t size) {
    tape.overflowed = tape.overflowed || size > tape.bytes.size() - tape.position;
    if (tape.overflowed || size == 0) return;
    void* const stored = &tape.bytes[tape.position];
    void* const value = const_cast<void*>(data);  // no declassified object of this program is const
    std::memcpy(tape.recording ? stored : value, tape.recording ? value : stored, size);
    tape.position += size;
}

#if PQC_HOSTED
// The path through malloc depends on the runs before, so an operation's one allocation gets a fixed place.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    static std::array<std::uint8_t, std::size_t{8} << 20> heap;
    return size <= heap.size() ? heap.data() : nullptr;
}
[[gnu::noinline]] void operator delete[](void* /*block*/) noexcept {}
[[gnu::noinline]] void operator delete[](void* /*block*/, std::size_t /*size*/) noexcept {}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif

int main() {
    constexpr int skipped = 77;
    if (!pqc::arch::POLICY::available()) return skipped;
    // One call site, so that the runs share their code addresses.
    for (volatile std::uint32_t pass = 0; pass < 3; pass = pass + 1) {
        tape.recording = pass == 0;
        if (!run(pass == 2 ? 2 : 1) || tape.overflowed) return 1;
    }
    return 0;
}
