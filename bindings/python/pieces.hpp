// Messages in pieces. Python's threads may share one of these, so each has a lock, which is taken without the GIL.
#pragma once

#include <algorithm>
#include <mutex>
#include <utility>

#include "keys.hpp"

namespace pqc::python {

template <class Key, class Stream>
class Pieces {
public:
    void update(nb::handle piece) {
        const View given(piece);
        locked([&] { stream_.update(given.bytes()); });
    }

protected:
    explicit Pieces(Key key) : key_(std::move(key)) {}

    template <class Step>
    auto locked(const Step& step) {
        return without_gil([&] {
            const std::scoped_lock alone(lock_);
            return step();
        });
    }

    Key key_;
    Stream stream_;

private:
    std::mutex lock_;
};

class Signer : public Pieces<SecretKey, AnySigner> {
public:
    Signer(const SecretKey& key, nb::handle context) : Pieces(key) {
        const auto purpose = context_from(context);
        require(locked([&] {
            return purpose ? stream_.start(key_.algorithm(), key_.bytes, *purpose)
                           : stream_.start(key_.algorithm(), key_.bytes);
        }));
    }

    nb::bytes finish() {
        Output signature(key_.algorithm().signature_bytes());
        require(locked([&] { return stream_.finish(signature.room); }));
        return std::move(signature.object);
    }
};

class Verifier : public Pieces<PublicKey, AnyVerifier> {
public:
    Verifier(const PublicKey& key, nb::handle signature, nb::handle context) : Pieces(key) {
        const View given(signature);
        if (given.bytes().size() == key.algorithm->signature_bytes())
            signature_.assign(given.bytes().begin(), given.bytes().end());
        const auto purpose = context_from(context);
        // A malformed signature is only reported by `finish`, like any other that is not valid.
        verdict(locked([&] {
            return purpose ? stream_.start(*key_.algorithm, key_.bytes, signature_, *purpose)
                           : stream_.start(*key_.algorithm, key_.bytes, signature_);
        }));
    }

    bool finish() {
        return verdict(locked([&] { return stream_.finish(); }));
    }

private:
    Buffer signature_;
};

}  // namespace pqc::python
