// Checks a secret key by repeating key generation from the seeds inside it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <pqc/core/bytes.hpp>
#include <pqc/core/constant_time.hpp>
#include <pqc/core/status.hpp>
#include <pqc/interface/calls.hpp>
#include <pqc/interface/coins.hpp>
#include <pqc/interface/engine_state.hpp>
#include <pqc/interface/memory.hpp>
#include <pqc/interface/plans.hpp>

namespace pqc::detail {

template <class Scheme, class Policy>
class KeyCheck {
    static constexpr std::size_t coin_bytes = Coins<Scheme::keygen_draws>::size;

    struct Memory {
        alignas(memory_alignment) std::array<std::uint8_t, WorkspaceSizes<Scheme, Policy, KeygenPlan>::least> keygen;
        alignas(std::size_t) std::array<std::uint8_t, Scheme::public_key_bytes> public_key;
        alignas(std::size_t) std::array<std::uint8_t, Scheme::secret_key_bytes> secret_key;
        std::array<std::uint8_t, coin_bytes> coins;
    };
    using Plan = MemoryPlan<Memory, true>;

public:
    static constexpr std::size_t workspace_bytes = Plan::least;

    // An empty `public_key` is not compared.
    static Status run(In<Scheme::secret_key_bytes> secret_key, Bytes public_key, MutableBytes work) {
        return Plan::run(work, [&](Memory& memory, MutableBytes /*spare*/) -> Status {
            Scheme::recover_keygen_coins(memory.coins, secret_key);
            if (const Status status = generate(memory); !status) return status;
            // Public: the caller asked for the answer.
            if (!ct::declassify(ct::equal(secret_key, memory.secret_key))) return Error::InvalidKey;
            // Public: as above.
            return ct::declassify(ct::equal(public_key, memory.public_key)) ? Error::None : Error::KeyMismatch;
        });
    }

private:
    // The arguments have the types that `keygen` passes, so that the engine is compiled once for both.
    static Status generate(Memory& memory) {
        return with_policy<Policy>([&]<class P>(P) {
            return CallsOf<Scheme, P>::keygen(memory.keygen, Out<Scheme::public_key_bytes>(memory.public_key),
                                              Out<Scheme::secret_key_bytes>(memory.secret_key),
                                              In<coin_bytes>(memory.coins));
        });
    }
};

}  // namespace pqc::detail
