// What a signer and a verifier of any algorithm share: the room for the real one, and its life.
#pragma once

#include <pqc/core/bytes.hpp>
#include <pqc/core/status.hpp>
#include <pqc/runtime/table.hpp>

namespace pqc::detail::runtime {

template <class Functions>
class AnyStream {
public:
    AnyStream() = default;
    AnyStream(const AnyStream&) = delete;
    AnyStream& operator=(const AnyStream&) = delete;
    ~AnyStream() { clear(); }

    // Does nothing unless `start` succeeded.
    void update(Bytes piece) {
        if (functions_ != nullptr) functions_->update(room_, piece);
    }

protected:
    template <class Second>
    Status open(const Functions& functions, Bytes key, Second second) {
        clear();
        if (functions.start == nullptr) return failure_ = Error::WrongKind;
        functions_ = &functions;
        return functions.start(room_, key, second);
    }

    template <class... Outputs>
    Status close(Outputs... outputs) {
        const Status status =
            functions_ != nullptr ? functions_->finish(room_, outputs...) : zero_on_failure(failure_, outputs...);
        clear();
        return status;
    }

private:
    void clear() {
        if (functions_ != nullptr) functions_->destroy(room_);
        functions_ = nullptr;
        failure_ = Error::NotStarted;
    }

    StreamRoom room_;
    const Functions* functions_ = nullptr;
    Status failure_ = Error::NotStarted;
};

}  // namespace pqc::detail::runtime
