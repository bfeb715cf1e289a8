// On bare metal too, an operation leaves nothing secret in the dead stack: after two runs with other secrets it is the
// same. The exit status has a bit for each algorithm that differs.
#include <array>
#include <cstddef>
#include <cstdint>
#include <new>

#include <pqc/pqc.hpp>

#include "support/seeded_rng.hpp"

namespace {

using DeadStack = std::array<std::uint8_t, 4096>;

// Hands out bytes that were drawn beforehand, so that it leaves nothing on the stack itself.
std::array<std::uint8_t, 64> stored_coins;
bool coins(std::span<std::uint8_t> out) {
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = stored_coins[i];
    return true;
}

// Paints the stack below this frame, and copies what the operation makes of it.
[[gnu::noinline]] bool run(bool (*operation)(), DeadStack& dead) {
    constexpr std::size_t own_frame = 64;
    volatile std::uint8_t* const deepest =
        static_cast<std::uint8_t*>(__builtin_frame_address(0)) - own_frame - dead.size();
    for (std::size_t i = 0; i < dead.size(); ++i) deepest[i] = 0xcd;
    const bool succeeded = operation();
    for (std::size_t i = 0; i < dead.size(); ++i) dead[i] = deepest[i];
    return succeeded;
}

// One place for every workspace in turn: the board has no room for them side by side.
alignas(64) std::array<std::uint8_t, std::size_t{32} * 1024> arena;

// The key pair is made anew for each run.
template <class A>
struct Subject {
    using Workspace = typename A::template WorkspaceOf<0>;
    static_assert(sizeof(Workspace) <= sizeof arena);

    static inline typename A::KeyPair keys;
    static inline Workspace* work;

    static bool keygen() { return static_cast<bool>(A::keygen(keys.public_key, keys.secret_key, coins, *work)); }

    static bool use() {
        if constexpr (requires { typename A::Ciphertext; }) {
            static typename A::Encapsulation sent;
            return A::encaps(sent.ciphertext, sent.shared_secret, keys.public_key, coins, *work) &&
                   A::decaps(sent.shared_secret, keys.secret_key, sent.ciphertext, *work);
        } else {
            static typename A::Signature signature;
            return static_cast<bool>(A::sign(signature, keys.secret_key, {}, coins, *work));
        }
    }
};

std::array<DeadStack, 2> remains;

// One copy of the call, so that the registers that it saves on the stack are the same.
[[gnu::noinline]] bool remains_of(bool (*keygen)(), bool (*use)()) {
    return run(keygen, remains[0]) && run(use, remains[1]);
}

[[gnu::noinline]] bool leaves_no_trace(bool (*keygen)(), bool (*use)()) {
    static std::array<DeadStack, 2> before;
    static volatile unsigned seed;
    seed = 0;
    while (seed < 2) {
        before = remains;
        pqc::test::SeededRng(seed).fill(stored_coins);
        if (!remains_of(keygen, use)) return false;
        seed = seed + 1;
    }
    return before == remains;
}

template <class A>
int fault(int bit) {
    Subject<A>::work = new (arena.data()) typename Subject<A>::Workspace;
    return leaves_no_trace(Subject<A>::keygen, Subject<A>::use) ? 0 : bit;
}

template <class Policy>
int faults() {
    return fault<pqc::hqc_1_v5_1::with<Policy>>(1) | fault<pqc::snova_i_k::with<Policy>>(2) |
           fault<pqc::perk_128_fast_3::with<Policy>>(4);
}

bool forgets_a_secret() {
    [[maybe_unused]] volatile std::uint8_t forgotten[1024];
    forgotten[100] = stored_coins[0];
    return true;
}

}  // namespace

int main() {
    const int missed_leak = leaves_no_trace(forgets_a_secret, forgets_a_secret) ? 8 : 0;
#ifdef PQC_TEST_COMPACT
    if (const int found = faults<pqc::arch::Compact>(); found != 0) return found << 4;
#endif
    return faults<pqc::arch::Auto>() | missed_leak;
}
