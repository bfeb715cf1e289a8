// From reset to `firmware_main`.
#include <array>
#include <cstdint>

#include <pqc/arch/cortex_m4/pipeline.hpp>

#include "board.hpp"
#include "registers.hpp"

using Handler = void (*)();

// NOLINTBEGIN(*-avoid-c-arrays): addresses from the linker script
extern "C" {
extern std::uint32_t stack_top[], data_in_flash[], data_start[], data_end[], bss_start[], bss_end[];
extern Handler constructors_start[], constructors_end[];
}
// NOLINTEND(*-avoid-c-arrays)

namespace {

[[noreturn]] void finish(bool succeeded) {
    board::print(succeeded ? "result: ok\n" : "result: FAILED\n");
    while (true) board::drain_serial();
}

[[noreturn]] void fault_handler() {
    board::print("\nfault\n");
    finish(false);
}

// Apart from the reset handler, which must use no floating-point register before it has enabled them.
[[gnu::noinline]] bool start() {
    const std::uint32_t* source = data_in_flash;
    for (volatile std::uint32_t* word = data_start; word != data_end; ++word) *word = *source++;
    for (volatile std::uint32_t* word = bss_start; word != bss_end; ++word) *word = 0;
    for (const Handler* constructor = constructors_start; constructor != constructors_end; ++constructor)
        (*constructor)();
    board::start_serial(16'000'000);
    return firmware_main();
}

}  // namespace

extern "C" [[noreturn]] void reset_handler() {
    board::core::coprocessor_access.set(0xfU << 20);
    pqc::detail::flush_pipeline();
    finish(start());
}

namespace {

struct VectorTable {
    std::uint32_t* stack;
    std::array<Handler, 6> handlers;  // no interrupt is enabled, so the table ends with the faults
};

[[gnu::section(".vectors"), gnu::used]] const VectorTable vectors{
    stack_top, {reset_handler, fault_handler, fault_handler, fault_handler, fault_handler, fault_handler}};

}  // namespace
