// Traces x86-64 Linux code on the real processor, which reaches what valgrind and QEMU cannot run: AVX-512, GFNI, VAES
// and VPCLMULQDQ. The trap flag stops after each instruction; a handler hashes the next one's address and the registers
// that form its memory address. traces.py finds those in the disassembly, and sends them on
// standard input as lines of "address registers", the second a bit set over ucontext's numbering.
#include <ucontext.h>

#include <bit>
#include <cinttypes>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "observer.hpp"

namespace pqc::test {
namespace {

class SingleStep {
public:
    SingleStep() {
        std::size_t address = 0;
        unsigned registers = 0;
        while (std::scanf("%zx %x", &address, &registers) == 2) {
            if (address >= watched_.size()) watched_.resize(address + 1);
            watched_[address] = registers;
        }
        struct sigaction action = {};
        action.sa_sigaction = on_signal;
        action.sa_flags = SA_SIGINFO;
        sigaction(SIGTRAP, &action, nullptr);
    }

    static SingleStep& instance() {
        static SingleStep tracer;
        return tracer;
    }

    void start() {
        steps_ = 0;
        hash_ = 0;
        running_ = true;
        std::raise(SIGTRAP);
    }

    // Prints the label, the number of steps and the hash.
    void stop(const char* label) {
        running_ = false;
        std::printf("%s %" PRIu64 " %016" PRIx64 "\n", label, steps_, hash_);
    }

private:
    static void on_signal(int /*number*/, siginfo_t* /*details*/, void* context) {
        instance().step(static_cast<ucontext_t*>(context)->uc_mcontext.gregs);
    }

    void step(greg_t* registers) {
        constexpr greg_t trap_flag = 0x100;
        registers[REG_EFL] = running_ ? registers[REG_EFL] | trap_flag : registers[REG_EFL] & ~trap_flag;
        if (!running_) return;
        steps_ = steps_ + 1;
        const auto address = static_cast<std::size_t>(registers[REG_RIP]);
        mix(registers[REG_RIP]);
        for (unsigned left = address < watched_.size() ? watched_[address] : 0; left != 0; left &= left - 1) {
            mix(registers[std::countr_zero(left)]);
        }
    }

    void mix(greg_t value) { hash_ = std::rotl((hash_ ^ static_cast<std::uint64_t>(value)) * 0x9e3779b97f4a7c15, 29); }

    std::vector<unsigned> watched_;
    volatile std::uint64_t steps_ = 0;
    volatile std::uint64_t hash_ = 0;
    volatile bool running_ = false;
};

}  // namespace

void observe(const char* label, Operation operation) {
    SingleStep::instance().start();
    operation();
    SingleStep::instance().stop(label);
}

}  // namespace pqc::test
