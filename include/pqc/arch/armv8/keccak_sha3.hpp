// Keccak-f[1600] with the SHA3 instructions: 66 operations a round for two states. It is assembly because GCC and
// Clang spill a state of 25 words from 32 registers. It equals keccak::portable::permute in each lane.
//
// Registers 0-24 hold the state. 25-31 hold the column parities, then theta's effects, and then chi's copies.
#pragma once

#include <cstddef>
#include <cstdint>

#include <pqc/arch/armv8/target.hpp>
#include <pqc/arch/contracts/keccak.hpp>
#include <pqc/arch/portable/keccak_constants.hpp>
#include <pqc/arch/vector/keccak_assembly.hpp>
#include <pqc/core/config.hpp>

// clang-format off

// All 24 rounds. Needs the operands `constants`, `end` and `next`.
#define PQC_KECCAK_ROUNDS                                                      \
    ".macro pqc_op4 op, d, a, b, c\n"                                          \
    "    \\op v\\d\\().16b, v\\a\\().16b, v\\b\\().16b, v\\c\\().16b\n"        \
    ".endm\n"                                                                  \
    ".macro pqc_parity c, a0, a1, a2, a3, a4\n"                                \
    "    pqc_op4 eor3, \\c, \\a0, \\a1, \\a2\n"                                \
    "    pqc_op4 eor3, \\c, \\c, \\a3, \\a4\n"                                 \
    ".endm\n"                                                                  \
    ".macro pqc_theta_rho_pi target, source, column, bits\n"                   \
    "    .if \\column == 0\n"                                                  \
    "        xar v\\target\\().2d, v\\source\\().2d, v30.2d, #(64 - \\bits)\n" \
    "    .elseif \\column == 1\n"                                              \
    "        xar v\\target\\().2d, v\\source\\().2d, v25.2d, #(64 - \\bits)\n" \
    "    .elseif \\column == 2\n"                                              \
    "        xar v\\target\\().2d, v\\source\\().2d, v26.2d, #(64 - \\bits)\n" \
    "    .elseif \\column == 3\n"                                              \
    "        xar v\\target\\().2d, v\\source\\().2d, v27.2d, #(64 - \\bits)\n" \
    "    .elseif \\column == 4\n"                                              \
    "        xar v\\target\\().2d, v\\source\\().2d, v28.2d, #(64 - \\bits)\n" \
    "    .endif\n"                                                             \
    ".endm\n"                                                                  \
    ".macro pqc_chi first, b0, a1, a2, a3, a4\n"                               \
    "    pqc_op4 bcax, \\first, \\b0, \\a2, \\a1\n"                            \
    "    pqc_op4 bcax, 26, \\a1, \\a3, \\a2\n"                                 \
    "    pqc_op4 bcax, \\a2, \\a2, \\a4, \\a3\n"                               \
    "    pqc_op4 bcax, \\a3, \\a3, \\b0, \\a4\n"                               \
    "    pqc_op4 bcax, \\a4, \\a4, \\a1, \\b0\n"                               \
    "    mov v\\a1\\().16b, v26.16b\n"                                         \
    ".endm\n"                                                                  \
    "    mov %[next], %[constants]\n"                                          \
    "1:\n"                                                                     \
    "    pqc_parity 25, 20, 15, 0, 10, 5\n"                                    \
    "    pqc_parity 26, 21, 16, 1, 11, 6\n"                                    \
    "    pqc_parity 27, 22, 17, 2, 12, 7\n"                                    \
    "    pqc_parity 28, 23, 18, 3, 13, 8\n"                                    \
    "    pqc_parity 29, 24, 19, 4, 14, 9\n"                                    \
    "    rax1 v30.2d, v29.2d, v26.2d\n"                                        \
    "    rax1 v26.2d, v26.2d, v28.2d\n"                                        \
    "    rax1 v28.2d, v28.2d, v25.2d\n"                                        \
    "    rax1 v25.2d, v25.2d, v27.2d\n"                                        \
    "    rax1 v27.2d, v27.2d, v29.2d\n"                                        \
    "    eor v29.16b, v0.16b, v30.16b\n"                                       \
         PQC_KECCAK_RHO_PI_CHAIN("pqc_theta_rho_pi", "31")                     \
    "    ld1r {v30.2d}, [%[next]], #8\n"                                       \
    "    pqc_chi 25, 20, 21, 22, 23, 24\n"                                     \
    "    mov v20.16b, v25.16b\n"                                               \
    "    pqc_chi 25, 15, 16, 17, 18, 19\n"                                     \
    "    mov v15.16b, v25.16b\n"                                               \
    "    pqc_chi 0, 29, 1, 2, 3, 4\n"                                          \
    "    eor v0.16b, v0.16b, v30.16b\n"                                        \
    "    pqc_chi 10, 31, 11, 12, 13, 14\n"                                     \
    "    pqc_chi 25, 5, 6, 7, 8, 9\n"                                          \
    "    mov v5.16b, v25.16b\n"                                                \
    "    cmp %[next], %[end]\n"                                                \
    "    b.ne 1b\n"                                                            \
    ".irp name, pqc_op4, pqc_parity, pqc_theta_rho_pi, pqc_chi\n"              \
    "    .purgem \\name\n"                                                     \
    ".endr\n"

// `pair` is "ldp" or "stp", `single` is "ldr" or "str", and `r` is "d" or "q", of `bytes` each.
#define PQC_KECCAK_MOVE_STATE(pair, single, r, bytes)                 \
    ".macro pqc_move a, b\n"                                          \
    "    " pair " " r "\\a, " r "\\b, [%[words], #" bytes " * \\a]\n" \
    ".endm\n"                                                         \
         PQC_KECCAK_EACH_PAIR("pqc_move")                             \
    "    pqc_move 20, 21\n"                                           \
    "    pqc_move 22, 23\n"                                           \
    "    " single " " r "24, [%[words], #" bytes " * 24]\n"           \
    ".purgem pqc_move\n"

#define PQC_KECCAK_EACH_PAIR(step)                                             \
    step " 0, 1\n" step " 2, 3\n" step " 4, 5\n" step " 6, 7\n" step " 8, 9\n" \
    step " 10, 11\n" step " 12, 13\n" step " 14, 15\n" step " 16, 17\n" step " 18, 19\n"

#define PQC_KECCAK_LEAVE(rate) "cmp %[" rate "], #8 * \\w\n b.eq 2f"

#define PQC_KECCAK_CONSTANTS [constants] "r"(round_constants.data()), [end] "r"(round_constants.data() + rounds)

#define PQC_KECCAK_CLOBBERS                                                                                         \
    "cc", "memory", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12", "v13", "v14",  \
    "v15", "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29", "v30", \
    "v31"

PQC_BEGIN_ARMV8_SHA3
// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through these pointers.
namespace pqc::detail::keccak::sha3 {

PQC_NOINLINE inline void permute_two(std::uint64_t* words) {
    const std::uint64_t* next = nullptr;
    __asm__ volatile(
        PQC_KECCAK_MOVE_STATE("ldp", "ldr", "q", "16")
        PQC_KECCAK_ROUNDS
        PQC_KECCAK_MOVE_STATE("stp", "str", "q", "16")
        : [next] "=&r"(next)
        : [words] "r"(words), PQC_KECCAK_CONSTANTS
        : PQC_KECCAK_CLOBBERS);
}

PQC_NOINLINE inline void permute_and_move(std::uint64_t* words, LaneFlow low, LaneFlow high, std::size_t blocks) {
    const std::uint64_t* next = nullptr;
    __asm__ volatile(
        PQC_KECCAK_MOVE_STATE("ldp", "ldr", "q", "16")
        "3:\n"
        PQC_KECCAK_ROUNDS
        "    cbz %[in0], 2f\n"
        PQC_KECCAK_EACH_RATE_WORD(PQC_KECCAK_LEAVE("rate0"),
                                  "ldr d25, [%[in0]], #8\n eor v\\w\\().16b, v\\w\\().16b, v25.16b")
        "    cbz %[in1], 2f\n"
        PQC_KECCAK_EACH_RATE_WORD(PQC_KECCAK_LEAVE("rate1"),
                                  "ldr d25, [%[in1]], #8\n ext v25.16b, v25.16b, v25.16b, #8\n"
                                  "eor v\\w\\().16b, v\\w\\().16b, v25.16b")
        "    cbz %[out0], 2f\n"
        PQC_KECCAK_EACH_RATE_WORD(PQC_KECCAK_LEAVE("rate0"), "str d\\w, [%[out0]], #8")
        "    cbz %[out1], 2f\n"
        PQC_KECCAK_EACH_RATE_WORD(PQC_KECCAK_LEAVE("rate1"), "st1 {v\\w\\().d}[1], [%[out1]], #8")
        "    subs %[blocks], %[blocks], #1\n"
        "    b.ne 3b\n"
        PQC_KECCAK_MOVE_STATE("stp", "str", "q", "16")
        : [next] "=&r"(next), [in0] "+&r"(low.in), [in1] "+&r"(high.in), [out0] "+&r"(low.out),
          [out1] "+&r"(high.out), [blocks] "+&r"(blocks)
        : [words] "r"(words), [rate0] "r"(low.rate), [rate1] "r"(high.rate), PQC_KECCAK_CONSTANTS
        : PQC_KECCAK_CLOBBERS);
}

// See StreamDefaults.
PQC_NOINLINE inline void stream(std::uint64_t* words, std::size_t rate, const std::uint8_t* in, std::uint8_t* out,
                                std::size_t size) {
    const std::uint64_t* next = nullptr;
    __asm__ volatile(
        PQC_KECCAK_MOVE_STATE("ldp", "ldr", "d", "8")
        "3:  cbz %[in], 4f\n"
        PQC_KECCAK_EACH_RATE_WORD(PQC_KECCAK_LEAVE("rate"),
                                  "ldr d25, [%[in], #8 * \\w]\n eor v\\w\\().8b, v\\w\\().8b, v25.8b")
        "    add %[in], %[in], %[rate]\n"
        "4:\n"
        PQC_KECCAK_ROUNDS
        "    cbz %[out], 5f\n"
        PQC_KECCAK_EACH_RATE_WORD(PQC_KECCAK_LEAVE("rate"), "str d\\w, [%[out], #8 * \\w]")
        "    add %[out], %[out], %[rate]\n"
        "5:  subs %[size], %[size], %[rate]\n"
        "    b.ne 3b\n"
        PQC_KECCAK_MOVE_STATE("stp", "str", "d", "8")
        : [next] "=&r"(next), [in] "+&r"(in), [out] "+&r"(out), [size] "+&r"(size)
        : [words] "r"(words), [rate] "r"(rate), PQC_KECCAK_CONSTANTS
        : PQC_KECCAK_CLOBBERS);
}

// Two blocks of shake128_counter. The states start in registers, and leave them transposed.
PQC_NOINLINE inline void shake128_two(const std::uint8_t* seed, std::uint64_t counter, std::uint8_t* out) {
    const std::uint64_t* next = nullptr;
    __asm__ volatile(
        PQC_KECCAK_EACH_WORD("movi v\\w\\().2d, #0")
        "    ld2r {v0.2d, v1.2d}, [%[seed]]\n"
        "    fmov d2, %[first]\n"
        "    mov v2.d[1], %[second]\n"
        "    dup v3.2d, %[suffix]\n"
        "    dup v20.2d, %[padding]\n"
        PQC_KECCAK_ROUNDS
        ".macro pqc_store_pair a, b\n"
        "    trn1 v25.2d, v\\a\\().2d, v\\b\\().2d\n"
        "    trn2 v26.2d, v\\a\\().2d, v\\b\\().2d\n"
        "    str q25, [%[out], #8 * \\a]\n"
        "    str q26, [%[other], #8 * \\a]\n"
        ".endm\n"
        PQC_KECCAK_EACH_PAIR("pqc_store_pair")
        ".purgem pqc_store_pair\n"
        "    trn2 v26.2d, v20.2d, v20.2d\n"
        "    str d20, [%[out], #160]\n"
        "    str d26, [%[other], #160]\n"
        : [next] "=&r"(next)
        : [seed] "r"(seed), [first] "r"(counter), [second] "r"(counter + 1), [out] "r"(out),
          [other] "r"(out + shake128_rate), [suffix] "r"(std::uint64_t{shake_suffix}), [padding] "r"(last_padding_word),
          PQC_KECCAK_CONSTANTS
        : PQC_KECCAK_CLOBBERS);
}

}  // namespace pqc::detail::keccak::sha3
// NOLINTEND(readability-non-const-parameter)
PQC_END_TARGET

// clang-format on

#undef PQC_KECCAK_ROUNDS
#undef PQC_KECCAK_MOVE_STATE
#undef PQC_KECCAK_EACH_PAIR
#undef PQC_KECCAK_LEAVE
#undef PQC_KECCAK_CONSTANTS
#undef PQC_KECCAK_CLOBBERS
