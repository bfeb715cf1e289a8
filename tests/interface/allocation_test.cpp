// The heap: a workspace avoids it, and its refusal is a Status.
#include <cstddef>
#include <memory>
#include <new>

#include <pqc/perk.hpp>

#include "fixtures.hpp"

namespace {

bool refusing = false;
int refused = 0;

// Runs the operation while the heap refuses everything.
template <class Operation>
pqc::Error without_heap(Operation operation) {
    refusing = true;
    const pqc::Status status = operation();
    refusing = false;
    return status.error();
}

}  // namespace

// The library allocates through these two alone.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    refused += refusing ? 1 : 0;
    return refusing ? nullptr : ::operator new(size);
}
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    refused += refusing ? 1 : 0;
    return refusing ? nullptr : ::operator new[](size);
}

namespace pqc::test {
namespace {

// Its signer wants more memory than the stack may give.
using Scheme = perk_128_fast_3::with<arch::Portable>;

TEST_CASE("with a workspace nothing is allocated, and without one a refusal is reported") {
    const auto work = std::make_unique<Scheme::Workspace>();
    const auto message = bytes_of("a message");
    Scheme::KeyPair keys;
    Scheme::Signature signature;

    CHECK(without_heap([&] { return Scheme::keygen(keys.public_key, keys.secret_key, *work); }) == Error::None);
    CHECK(without_heap([&] { return Scheme::sign(signature, keys.secret_key, message, *work); }) == Error::None);
    CHECK(without_heap([&] { return Scheme::verify(keys.public_key, message, signature, *work); }) == Error::None);
    CHECK(refused == 0);

    CHECK(without_heap([&] { return Scheme::sign(signature, keys.secret_key, message); }) == Error::OutOfMemory);
    CHECK(all_zero(signature));
    CHECK(without_heap([&] { return Scheme::sign(keys.secret_key, message).status(); }) == Error::OutOfMemory);
    CHECK(refused == 2);
}

}  // namespace
}  // namespace pqc::test
