#pragma once

#include <pthread.h>
#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <vector>

namespace pqc::test {

// A thread's stack with so many bytes to spare, and then pages that fault. Its address is the same for every run.
class GuardedStack {
public:
    static constexpr std::uint8_t paint = 0xcd;

    explicit GuardedStack(std::size_t spare)
        : spare_(spare), mapping_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
        if (mapping_ == MAP_FAILED) throw std::runtime_error("mmap failed");  // NOLINT(performance-no-int-to-ptr)
    }
    GuardedStack(const GuardedStack&) = delete;
    GuardedStack& operator=(const GuardedStack&) = delete;
    ~GuardedStack() { munmap(mapping_, size); }

    // Returns the spare bytes, which were painted, as the operation left them. The deepest comes first.
    std::vector<std::uint8_t> run(const std::function<void()>& operation) {
        operation_ = &operation;
        dead_.assign(spare_, 0);
        pthread_attr_t attributes;
        pthread_t thread{};
        const bool ran = pthread_attr_init(&attributes) == 0 &&
                         pthread_attr_setstack(&attributes, mapping_, size) == 0 &&
                         pthread_create(&thread, &attributes, enter, this) == 0 && pthread_join(thread, nullptr) == 0;
        pthread_attr_destroy(&attributes);
        if (!ran || !guarded_) throw std::runtime_error("no guarded thread");
        return dead_;
    }

private:
    static constexpr std::size_t size = std::size_t{1024} * 1024;

    // Guards whole pages, and uses up the stack until `spare_` bytes are left above them.
    static void* enter(void* argument) {
        auto& self = *static_cast<GuardedStack*>(argument);
        auto* const base = static_cast<std::uint8_t*>(self.mapping_);
        constexpr std::size_t guard = size / 2;
        self.guarded_ = mprotect(base, guard, PROT_NONE) == 0;
        std::uint8_t* const top = base + guard + self.spare_;
        auto* const here = static_cast<std::uint8_t*>(__builtin_frame_address(0));
        constexpr std::size_t own_frame = 128;
        void* volatile const filler = __builtin_alloca(static_cast<std::size_t>(here - top) - own_frame);
        static_cast<void>(filler);

        volatile std::uint8_t* const spare = base + guard;  // volatile, so that no call overwrites it
        for (std::size_t i = 0; i < self.spare_; ++i) spare[i] = paint;
        (*self.operation_)();
        for (std::size_t i = 0; i < self.spare_; ++i) self.dead_[i] = spare[i];
        return nullptr;
    }

    std::size_t spare_;
    void* mapping_;
    const std::function<void()>* operation_ = nullptr;
    std::vector<std::uint8_t> dead_;
    bool guarded_ = false;
};

}  // namespace pqc::test
