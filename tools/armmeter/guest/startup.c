/* Minimal Cortex-M4 start-up for QEMU: runs constructors and main, reports through semihosting.
 * Link with -nostartfiles and one of the linker scripts in this folder. With --specs=nosys.specs,
 * newlib's stdout works too. A fault ends the run with status 70. */
#include <stdint.h>

#ifdef __cplusplus /* g++ compiles .c files as C++ */
extern "C" {
#endif

extern uint32_t __data_load[], __data_start[], __data_end[], __bss_start[], __bss_end[], __StackTop[];
extern void (*__init_array_start[])(void), (*__init_array_end[])(void);
int guest_main(void) __asm__("main"); /* C++ may not call main by name */

enum { SYS_WRITEC = 0x03, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026, FAULT_STATUS = 70 };

static void semihost(uint32_t operation, const void* argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register const void* r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

__attribute__((used)) int _write(int file, const char* text, int length) {
    (void)file;
    for (int i = 0; i < length; ++i) semihost(SYS_WRITEC, text + i);
    return length;
}

__attribute__((used, noreturn)) void _exit(int status) {
    const uint32_t report[2] = {APPLICATION_EXIT, (uint32_t)status};
    for (;;) semihost(SYS_EXIT_EXTENDED, report);
}

static void fault(void) {
    static const char text[] = "guest: fault\n";
    _write(2, text, sizeof text - 1);
    _exit(FAULT_STATUS);
}

void* __dso_handle; /* referred to by C++ objects with destructors, which are never run here */

void reset(void) {
    *(volatile uint32_t*)0xE000ED88 |= 0xFu << 20; /* CPACR: allow the FPU */
    __asm__ volatile("dsb\n isb" ::: "memory");
    const uint32_t* from = __data_load;
    for (volatile uint32_t* to = __data_start; to < __data_end; ++to) *to = *from++;
    for (volatile uint32_t* to = __bss_start; to < __bss_end; ++to) *to = 0;
    for (void (**constructor)(void) = __init_array_start; constructor < __init_array_end; ++constructor)
        (*constructor)();
    _exit(guest_main());
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t* stack;
    void (*handlers[6])(void);
} vectors = {__StackTop, {reset, fault, fault, fault, fault, fault}};

#ifdef __cplusplus
}
#endif
