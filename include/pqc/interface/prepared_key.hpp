// Prepared keys, and the uniform way in which operations read any form of key.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include <pqc/core/bytes.hpp>
#include <pqc/core/status.hpp>
#include <pqc/core/typed_bytes.hpp>
#include <pqc/interface/engine_state.hpp>

namespace pqc::detail {

template <class Scheme, class Policy, Role R>
class PreparedKey {
public:
    PreparedKey() = default;
    PreparedKey(const PreparedKey&) = default;
    PreparedKey& operator=(const PreparedKey&) = default;
    ~PreparedKey() {
        if constexpr (is_secret(R)) state_.wipe();
    }

private:
    friend struct KeyAccess;

    template <class Engine>
    using Part = std::conditional_t<is_secret(R), typename Engine::PreparedSecret, typename Engine::PreparedPublic>;

    EngineState<Scheme, Policy, Part> state_;
    bool ready_ = false;
};

// A key, a view of one, or its prepared twin.
template <class Key, class Packed, class Prepared>
concept KeyForm = std::same_as<Key, Packed> || std::same_as<Key, typename Packed::View> || std::same_as<Key, Prepared>;

struct KeyAccess {
    // A cheap handle on a key: its bytes, or the address of the prepared one.
    template <class Key>
    static auto handle(const Key& key) -> decltype(key.bytes()) {
        return key.bytes();
    }
    template <class Scheme, class Policy, Role R>
    static const PreparedKey<Scheme, Policy, R>* handle(const PreparedKey<Scheme, Policy, R>& key) {
        return &key;
    }

    template <std::size_t N>
    static Status check(In<N> /*key*/) {
        return {};
    }
    template <class Prepared>
    static Status check(const Prepared* key) {
        return key->ready_ ? Error::None : Error::NotPrepared;
    }

    // What the engine of policy P takes.
    template <class P, std::size_t N>
    static In<N> for_engine(In<N> key) {
        return key;
    }
    template <class P, class Prepared>
    static const auto& for_engine(const Prepared* key) {
        return key->state_.template get<P>();
    }

    // Runs `fill(state)` and records whether the key is usable.
    template <class Prepared, class Fill>
    static Status prepare(Prepared& key, Fill fill) {
        const Status status = fill(key.state_);
        key.ready_ = static_cast<bool>(status);
        if (!status) key.state_.wipe();
        return status;
    }
};

}  // namespace pqc::detail
