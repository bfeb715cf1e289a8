/* Region markers for armmeter. Header only, C or C++, no library needed.
 *
 *     armmeter_run("sign", [&] { status = sign(...); });      (C++)
 *     armmeter_begin("sign");  sign(...);  armmeter_end();    (C, for a function in another file)
 *
 * The markers are ordinary functions that the meter finds by symbol name, so they are harmless on
 * real hardware. They are written in assembly so that no optimisation level changes them.
 * A QEMU 7.2 plugin sees the address of a load but no register and no data. The marker therefore
 * spells the label as one load of armmeter_alphabet[c] per character, and shows the stack pointer
 * by loading from it. */
#ifndef ARMMETER_H
#define ARMMETER_H

#if defined(__thumb2__) || (defined(__aarch64__) && defined(__ELF__))

#ifdef __cplusplus
extern "C" {
#endif
void armmeter_begin(const char* label); /* ASCII, may be built at run time; regions do not nest */
void armmeter_end(void);
#ifdef __cplusplus
}
#endif

__asm__(
    ".ifndef armmeter_begin\n"
    ".pushsection .text.armmeter,\"axG\",%progbits,armmeter_begin,comdat\n"
    ".weak armmeter_begin, armmeter_end\n"
    ".type armmeter_begin, %function\n"
    ".type armmeter_end, %function\n"
    ".balign 4\n"
#ifdef __thumb2__
    ".syntax unified\n"
    ".thumb\n"
    "armmeter_begin:\n"
    "    adr  r2, armmeter_alphabet\n"
    "1:  ldrb r1, [r0], #1\n"
    "    ands r1, r1, #127\n"
    "armmeter_spell:\n"
    "    ldrb r3, [r2, r1]\n"
    "    bne  1b\n"
    "armmeter_start:\n"
    "    ldr  r3, [sp]\n"
    "    bx   lr\n"
    "armmeter_end:\n"
    "    bx   lr\n"
#else
    "armmeter_begin:\n"
    "    adr  x2, armmeter_alphabet\n"
    "1:  ldrb w1, [x0], #1\n"
    "    and  x1, x1, #127\n"
    "armmeter_spell:\n"
    "    ldrb w3, [x2, x1]\n"
    "    cbnz x1, 1b\n"
    "armmeter_start:\n"
    "    ldr  x3, [sp]\n"
    "    ret\n"
    "armmeter_end:\n"
    "    ret\n"
#endif
    ".balign 4\n"
    "armmeter_alphabet:\n"
    "    .space 128\n"
    ".popsection\n"
    ".endif\n");

#else /* Any other target: the same benchmark source still compiles. */

static inline void armmeter_begin(const char* label) { (void)label; }
static inline void armmeter_end() {}

#endif

#ifdef __cplusplus
/* A compiler may move inlined work out from between two markers, and it allocates that work's stack
 * before the first one. A call through a volatile pointer prevents both, for about ten instructions.
 * The operation must leave its results in variables that it captured by reference. */
template <class Operation>
[[gnu::noinline]] void armmeter_run(const char* label, Operation operation) {
    void (*volatile call)(Operation&) = [](Operation& wrapped) { wrapped(); };
    armmeter_begin(label);
    call(operation);
    armmeter_end();
    call = nullptr; /* keeps this function's epilogue out of the region */
}
#endif

#endif
