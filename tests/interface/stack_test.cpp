// Every operation fits in 64 KiB of stack, and leaves no secret there.
#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <pqc/interface/memory.hpp>

#include "properties/trial.hpp"
#include "support/catch.hpp"

// Sanitizers and unoptimised builds inflate frames, so there the test has nothing to say.
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)

namespace pqc::test {
namespace {

constexpr std::size_t promised_bytes = std::size_t{64} * 1024;
constexpr std::uint8_t paint = 0xcd;

// Runs the operation on a painted stack, and returns what lay below its caller afterwards, from the deepest store up.
Trial::Buffer dead_stack_of(const std::function<void()>& operation) {
    constexpr std::size_t size = std::size_t{1024} * 1024;
    void* const mapping = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(mapping != MAP_FAILED);  // NOLINT(performance-no-int-to-ptr)
    struct Run {
        const std::function<void()>& operation;
        MutableBytes stack;
        Trial::Buffer copy;
    } run{operation, {static_cast<std::uint8_t*>(mapping), size}, Trial::Buffer(size)};
    std::ranges::fill(run.stack, paint);

    const auto body = [](void* argument) -> void* {
        auto& self = *static_cast<Run*>(argument);
        const auto below =
            static_cast<std::size_t>(static_cast<std::uint8_t*>(__builtin_frame_address(0)) - self.stack.data());
        self.operation();
        const volatile std::uint8_t* const stack = self.stack.data();  // volatile, so that no call overwrites it
        for (std::size_t i = 0; i < below; ++i) self.copy[i] = stack[i];
        self.copy.resize(below);
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_t thread{};
    REQUIRE(pthread_attr_init(&attributes) == 0);
    REQUIRE(pthread_attr_setstack(&attributes, mapping, size) == 0);
    REQUIRE(pthread_create(&thread, &attributes, body, &run) == 0);
    REQUIRE(pthread_join(thread, nullptr) == 0);
    pthread_attr_destroy(&attributes);
    munmap(mapping, size);
    return {std::ranges::find_if(run.copy, [](std::uint8_t byte) { return byte != paint; }), run.copy.end()};
}

bool holds(Bytes haystack, Bytes needle) { return !std::ranges::search(haystack, needle).empty(); }

// Whether some eight bytes of `secret` are on the stack, other than those that the public values show anyway.
bool leaks(Bytes stack, Bytes secret, const Trial& trial) {
    for (; secret.size() >= 8; secret = secret.subspan(8)) {
        const Bytes word = secret.first(8);
        if (holds(stack, word) && !holds(trial.public_key, word) && !holds(trial.output, word)) return true;
    }
    return false;
}

// Whether the wipe of dead frames was the deepest thing to run: under it lies only the frame of memset.
bool wiped_to_the_bottom(Bytes stack) {
    const Trial::Buffer zeros(detail::engine_frame_bytes / 2);  // freeing the heap reuses the upper part
    return holds(stack.first(std::min(stack.size(), zeros.size() + 128)), zeros);
}

struct RecordingRng {
    bool operator()(MutableBytes out) {
        source.fill(out);
        std::ranges::copy(out, drawn.begin() + static_cast<std::ptrdiff_t>(count));
        count += out.size();
        return true;
    }

    SeededRng source{99};
    Trial::Buffer drawn = Trial::Buffer(512);
    std::size_t count = 0;
};

TEST_CASE("every operation fits in 64 KiB of stack, and leaves no secret there") {
    for (const Algorithm* algorithm : runnable_algorithms()) {
        if (algorithm->policy == "Auto") continue;
        Trial trial(*algorithm, 1);
        RecordingRng rng;
        const auto check = [&](const char* label, bool secret, const std::function<Status()>& operation) {
            Status status;
            const Trial::Buffer stack = dead_stack_of([&] { status = operation(); });
            CAPTURE(algorithm->name, algorithm->policy, label);
            CHECK(status);
            CHECK(stack.size() <= promised_bytes);
            if (!secret) return;
            CHECK(wiped_to_the_bottom(stack));
            CHECK_FALSE(leaks(stack, Bytes(rng.drawn).first(rng.count), trial));
            CHECK_FALSE(leaks(stack, trial.secret, trial));
        };

        Trial::Buffer& pk = trial.public_key;
        Trial::Buffer& sk = trial.secret_key;
        check("keygen", true, [&] { return algorithm->keygen(pk, sk, rng); });
        if (algorithm->kind == Kind::Kem) {
            check("encaps", true, [&] { return algorithm->encaps(trial.output, trial.secret, pk, rng); });
            check("decaps", true, [&] { return algorithm->decaps(trial.secret, sk, trial.output); });
        } else {
            check("sign", true, [&] { return algorithm->sign(trial.output, sk, trial.message, rng); });
            check("verify", false, [&] { return algorithm->verify(pk, trial.message, trial.output); });
        }
    }
}

TEST_CASE("the search finds a secret that was left behind") {
    const Trial trial(*runnable_algorithms().front(), 1);
    const Trial::Buffer secret = SeededRng(5).bytes(64);
    const Trial::Buffer stack = dead_stack_of([&] {
        [[maybe_unused]] volatile std::uint8_t forgotten[2048];
        for (std::size_t i = 0; i < secret.size(); ++i) forgotten[i] = secret[i];
    });
    CHECK(stack.size() >= 2048);
    CHECK(leaks(stack, secret, trial));
    CHECK_FALSE(wiped_to_the_bottom(stack));
}

}  // namespace
}  // namespace pqc::test

#endif
