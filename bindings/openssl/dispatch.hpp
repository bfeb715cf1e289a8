// The tables of functions that OpenSSL calls.
#pragma once

#include <openssl/core.h>
#include <openssl/core_dispatch.h>

#include <array>
#include <cstddef>
#include <exception>
#include <utility>
#include <vector>

#include "offer.hpp"

namespace pqc::provider {

struct Implementation {
    int operation;
    const char* properties;
    std::vector<OSSL_DISPATCH> functions;
};

Implementation key_management(const Offer& offer);
Implementation key_encapsulation();
Implementation signing();
std::vector<Implementation> encoders(const Offer& offer);
std::vector<Implementation> decoders(const Offer& offer);

// Puts the exception being handled into the error queue.
void queue_exception() noexcept;

// No exception crosses into OpenSSL: the function returns zero or null instead.
template <auto Function>
struct Guarded;
template <class Result, class... Arguments, Result (*Function)(Arguments...)>
struct Guarded<Function> {
    static Result call(Arguments... arguments) noexcept {
        try {
            return Function(arguments...);
        } catch (...) {
            queue_exception();
            return Result();
        }
    }
};

template <auto Function>
OSSL_DISPATCH entry(int id) {
    return {id, reinterpret_cast<void (*)()>(&Guarded<Function>::call)};
}

// OpenSSL does not tell a function which algorithm it was fetched for, so each key type has its own copy.
template <auto Function>
struct ForOffer;
template <class Result, class... Arguments, Result (*Function)(const Offer&, Arguments...)>
struct ForOffer<Function> {
    template <std::size_t Index>
    static Result call(void* provider, Arguments... arguments) noexcept {
        return Guarded<Function>::call((*static_cast<const Offers*>(provider))[Index], arguments...);
    }

    template <std::size_t... Index>
    static auto pick(std::size_t index, std::index_sequence<Index...> /*all*/) {
        return std::array{&call<Index>...}[index];
    }
};

template <auto Function>
OSSL_DISPATCH entry(int id, const Offer& offer) {
    const auto copy = ForOffer<Function>::pick(offer.index(), std::make_index_sequence<key_types.size()>());
    return {id, reinterpret_cast<void (*)()>(copy)};
}

template <class T>
T& as(void* object) {
    return *static_cast<T*>(object);
}
template <class T>
const T& as(const void* object) {
    return *static_cast<const T*>(object);
}

template <class T>
void destroy(void* object) {
    delete static_cast<T*>(object);
}
template <class T>
void* duplicate(void* object) {
    return new T(as<T>(object));
}

// The function that names the parameters of another.
template <const auto& Params, class... Unused>
const OSSL_PARAM* listing(Unused... /*unused*/) {
    return Params.data();
}

constexpr OSSL_PARAM listed(const char* name, unsigned type) { return {name, type, nullptr, 0, OSSL_PARAM_UNMODIFIED}; }

// An encoder or decoder serves the most secret part that is selected.
template <int Part>
int does_selection(void* /*provider*/, int selection) {
    const bool secret = (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0;
    return selection == 0 || (secret ? Part == OSSL_KEYMGMT_SELECT_PRIVATE_KEY : (selection & Part) != 0) ? 1 : 0;
}

}  // namespace pqc::provider
