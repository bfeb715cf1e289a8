// One engine's operations, each with its working memory. They do not depend on how the policy was chosen or on the
// generator's type, so a program that uses Auto beside pinned policies compiles each of them once.
#pragma once

#include <pqc/core/bytes.hpp>
#include <pqc/core/status.hpp>
#include <pqc/interface/plans.hpp>

namespace pqc::detail {

template <class Engine>
struct Calls {
    template <class... Arguments>
    static Status keygen(MutableBytes work, const Arguments&... arguments) {
        return KeygenPlan<Engine>::run(work, [&](auto& memory, MutableBytes /*spare*/) {
            Engine::keygen(arguments..., memory);
            return Status();
        });
    }

    template <class Prepared, class Key>
    static Status prepare(MutableBytes work, Prepared& prepared, Key key) {
        return PreparePlan<Engine>::run(
            work, [&](auto& memory, MutableBytes /*spare*/) { return Engine::prepare(prepared, key, memory); });
    }

    template <class... Arguments>
    static Status encaps(MutableBytes work, const Arguments&... arguments) {
        return EncapsPlan<Engine>::run(work, [&](auto& memory, MutableBytes /*spare*/) {
            Engine::encaps(arguments..., memory);
            return Status();
        });
    }

    template <class... Arguments>
    static Status decaps(MutableBytes work, const Arguments&... arguments) {
        return DecapsPlan<Engine>::run(work, [&](auto& memory, MutableBytes /*spare*/) {
            Engine::decaps(arguments..., memory);
            return Status();
        });
    }

    template <class Signature, class Key, class Transcript, class Coins>
    static Status sign(MutableBytes work, Signature signature, const Key& key, Transcript& transcript, Coins coins) {
        return SignPlan<Engine>::run(work, [&](auto& memory, [[maybe_unused]] MutableBytes spare) {
            if constexpr (SignsWithSpare<Engine>) {
                return Engine::sign(signature, key, transcript, coins, memory, spare);
            } else {
                return Engine::sign(signature, key, transcript, coins, memory);
            }
        });
    }

    template <class Key, class Transcript, class Signature>
    static Status verify(MutableBytes work, const Key& key, Transcript& transcript, Signature signature) {
        return VerifyPlan<Engine>::run(work, [&](auto& memory, MutableBytes /*spare*/) {
            return Engine::verify(key, transcript, signature, memory);
        });
    }
};

template <class Scheme, class Policy>
using CallsOf = Calls<EngineOf<Scheme, Policy>>;

}  // namespace pqc::detail
