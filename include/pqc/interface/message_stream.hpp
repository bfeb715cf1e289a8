// What a signer and a verifier share: a running hash of the message, a borrowed key, and whether finish may follow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <pqc/arch/dispatch.hpp>
#include <pqc/core/bytes.hpp>
#include <pqc/core/status.hpp>
#include <pqc/core/typed_bytes.hpp>
#include <pqc/interface/engine_state.hpp>
#include <pqc/interface/prepared_key.hpp>

namespace pqc::detail {

// An argument that stays valid after the call: a named object, or a view of bytes that lie elsewhere.
template <class Argument, class Packed>
concept Borrowable =
    std::is_lvalue_reference_v<Argument> || std::is_same_v<std::remove_cv_t<Argument>, typename Packed::View>;

template <class Scheme, class Policy>
class MessageStream {
public:
    MessageStream() = default;
    MessageStream(const MessageStream&) = delete;
    MessageStream& operator=(const MessageStream&) = delete;
    ~MessageStream() { transcript_.wipe(); }

    // Does nothing unless `start` succeeded.
    void update(Bytes piece) {
        if (status_) dispatch<Policy>([&]<class P>(P) { transcript<P>().absorb(piece); });
    }

protected:
    // Borrows the key and, if all is well so far, calls `begin(engine tag, fresh transcript)`.
    template <class Handle, class Begin>
    Status open(Status so_far, Handle key, Begin begin) {
        key_ = address_of(key);
        status_ = so_far ? KeyAccess::check(key) : so_far;
        if (status_) {
            status_ = with_policy<Policy>([&]<class P>(P tag) {
                begin(tag, transcript_.template make<P>());
                return Status();
            });
        }
        return status_;
    }

    // A `start` that fails before it has a key.
    Status refuse(Error cause) { return status_ = cause; }

    // The outcome of `start`, once.
    Status close() { return std::exchange(status_, Status(Error::NotStarted)); }

    template <class Handle>
    [[nodiscard]] Handle key() const {
        if constexpr (std::is_pointer_v<Handle>) {
            return static_cast<Handle>(key_);
        } else {
            return Handle(static_cast<const std::uint8_t*>(key_), Handle::extent);
        }
    }

    // Calls `action(policy tag, engine's key, transcript)`. The key is checked again: it may have been prepared anew.
    template <class Handle, class Action>
    Status with_key_and_transcript(Action action) {
        const auto handle = key<Handle>();
        const Status status = KeyAccess::check(handle);
        if (!status) return status;
        return dispatch<Policy>(
            [&]<class P>(P tag) { return action(tag, KeyAccess::for_engine<P>(handle), transcript<P>()); });
    }

private:
    template <class Engine>
    using Transcript = typename Engine::Transcript;

    template <class P>
    auto& transcript() {
        return transcript_.template get<P>();
    }

    template <std::size_t N>
    static const void* address_of(In<N> key) {
        return key.data();
    }
    static const void* address_of(const void* prepared) { return prepared; }

    EngineState<Scheme, Policy, Transcript> transcript_;
    const void* key_ = nullptr;
    Status status_ = Error::NotStarted;
};

}  // namespace pqc::detail
