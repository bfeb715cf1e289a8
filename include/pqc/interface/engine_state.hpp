// State that outlives a call, and whose type depends on the policy that Auto picks at run time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>

#include <pqc/arch/dispatch.hpp>
#include <pqc/arch/secrets.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/status.hpp>
#include <pqc/interface/plans.hpp>

namespace pqc::detail {

// Calls `action` with the tag of the policy to run, if the processor can run it.
template <class Policy, class Action>
Status with_policy(Action&& action) {
    return Policy::available() ? dispatch<Policy>(action) : Status(Error::UnsupportedProcessor);
}

// Room for `Part<Engine>` under any candidate policy. Its owner knows whether one has been made.
template <class Scheme, class Policy, template <class> class Part>
class EngineState {
    template <class P>
    using Value = Part<EngineOf<Scheme, P>>;

    static constexpr std::size_t size = largest_over(Candidates<Policy>{}, []<class P>(P) { return sizeof(Value<P>); });
    static constexpr std::size_t alignment =
        largest_over(Candidates<Policy>{}, []<class P>(P) { return alignof(Value<P>); });

public:
    template <class P>
    Value<P>& make() {
        return *new (bytes_.data()) Value<P>;
    }
    template <class P>
    Value<P>& get() {
        void* const place = bytes_.data();
        return *std::launder(static_cast<Value<P>*>(place));
    }
    template <class P>
    [[nodiscard]] const Value<P>& get() const {
        const void* const place = bytes_.data();
        return *std::launder(static_cast<const Value<P>*>(place));
    }
    void wipe() { wipe_large(bytes_); }

private:
    alignas(alignment) std::array<std::uint8_t, size> bytes_;
};

}  // namespace pqc::detail
