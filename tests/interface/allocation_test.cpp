// The heap: a workspace avoids it, and its refusal is a Status.
#include <cstddef>
#include <cstdlib>
#include <new>

#include <pqc/core/typed_bytes.hpp>

#include "properties/for_every.hpp"
#include "support/operations.hpp"

namespace {

bool refusing = false;
int requests = 0;

// Runs the operation while the heap refuses all that it may.
template <class Operation>
pqc::Error without_heap(const Operation& operation) {
    requests = 0;
    refusing = true;
    const pqc::Status status = operation();
    refusing = false;
    return status.error();
}

void* allocate(std::size_t size, bool may_fail) {
    requests += refusing ? 1 : 0;
    return refusing && may_fail ? nullptr : std::malloc(size + 1);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
[[gnu::noinline]] void* operator new(std::size_t size) { return allocate(size, false); }
[[gnu::noinline]] void* operator new[](std::size_t size) { return allocate(size, false); }
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return allocate(size, true);
}
[[gnu::noinline]] void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return allocate(size, true);
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete[](void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete[](void* block, std::size_t /*size*/) noexcept { std::free(block); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace pqc::test {
namespace {

TEST_CASE("with a workspace nothing is allocated, and without one a refusal is an error that leaves zeros") {
    for_every(under_each_policy(), [](const Algorithm& algorithm, Trial& trial) {
        const OperationList list(algorithm, trial, trial.coins);
        int refusals = 0;
        for (const NamedOperation& operation : list.all()) {
            CAPTURE(operation.label);
            REQUIRE(operation.run());
            const Trial before = trial;
            const Error error = without_heap(operation.run);
            CHECK((requests == 0 || operation.work.empty()));
            CHECK(error == (requests == 0 ? Error::None : Error::OutOfMemory));
            if (error == Error::None) continue;

            ++refusals;
            const std::string_view label = operation.label;
            if (label == "keygen") CHECK((is_zero(trial.public_key) && is_zero(trial.secret_key)));
            if (label.ends_with("sign") || label.ends_with("encaps")) CHECK(is_zero(trial.output));
            if (operation.secret && label.find("caps") != std::string_view::npos) CHECK(is_zero(trial.secret));
            trial = before;
            REQUIRE(operation.run());
        }
        if (algorithm.name.starts_with("perk")) CHECK(refusals > 0);  // its signer needs more than the stack may give
    });
}

TEST_CASE("a result whose value finds no room says so") {
    using Large = detail::TypedBytes<void, detail::Role::Signature, 2000>;
    const Trial::Buffer bytes(Large::size);
    CHECK(Large::from_bytes(bytes));
    CHECK(without_heap([&] { return Large::from_bytes(bytes).status(); }) == Error::OutOfMemory);
}

}  // namespace
}  // namespace pqc::test
