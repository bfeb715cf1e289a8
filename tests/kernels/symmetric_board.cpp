// The Cortex-M4's Keccak and AES against Portable, where GoogleTest cannot run. Each failure sets a bit of the status.
#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/symmetric/aes_ctr.hpp>
#include <pqc/symmetric/sha3.hpp>
#include <pqc/symmetric/shake_ctr.hpp>

#include "support/seeded_rng.hpp"

namespace {

using namespace pqc::detail;
using pqc::arch::CortexM4;
using pqc::arch::Portable;
using pqc::test::SeededRng;
using Buffer = std::array<std::uint8_t, 720>;

// Calls write(policy, random, out) under both policies, at every alignment and many lengths.
template <class Write>
bool differs(Write write) {
    SeededRng rng;
    for (std::size_t trial = 0; trial < 100; ++trial) {
        const std::size_t size = rng.below(700U);
        Buffer ours{};
        Buffer expected{};
        write(CortexM4{}, SeededRng(trial), MutableBytes(ours).subspan(trial % 8, size));
        write(Portable{}, SeededRng(trial), MutableBytes(expected).subspan(trial % 8, size));
        if (ours != expected) return true;
    }
    return false;
}

constexpr auto hash_in_pieces = []<class Policy>(Policy, SeededRng rng, MutableBytes out) {
    const auto in = rng.array<std::uint8_t, 400>();
    pqc::symmetric::Shake256<Policy> xof;
    for (int piece = 0; piece < 3; ++piece) {
        const Bytes rest = Bytes(in).subspan(rng.below(8U));
        xof.absorb(rest.first(rng.below(rest.size())));
    }
    const std::size_t cut = rng.below(out.size() + 1);
    xof.squeeze(out.first(cut));
    xof.squeeze(out.subspan(cut));
};

// Starts shortly before a carry into the second, third or fourth byte of the counter.
template <template <class> class Stream>
constexpr auto expand_seed = []<class Policy>(Policy, SeededRng rng, MutableBytes out) {
    const Stream<Policy> stream(rng.array<std::uint8_t, 16>());
    const std::size_t carry = std::size_t{256} << (8 * rng.below(3U));
    stream.generate(carry - rng.below(20U), out);
};

}  // namespace

int main() {
    const Buffer message{1, 2, 3};
    const bool auto_differs =
        pqc::symmetric::Sha3_512<>::hash(message) != pqc::symmetric::Sha3_512<Portable>::hash(message);
    return (differs(hash_in_pieces) ? 1 : 0) | (differs(expand_seed<Shake128Ctr>) ? 2 : 0) |
           (differs(expand_seed<Aes128Ctr>) ? 4 : 0) | (auto_differs ? 8 : 0);
}
