// Assembly text for the steps of a Keccak round on two states, with the SHA3 instructions.
//
// Registers 0-24 hold the state. 25-31 hold the column parities, then theta's effects, and then chi's copies.
#pragma once

// clang-format off

// A round is pqc_theta_effects, the chain of pqc_theta_rho_pi, and pqc_chi_iota, whose `next` walks the constants.
#define PQC_KECCAK_DEFINE_STEPS                                                \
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
    ".macro pqc_theta_effects\n"                                               \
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
    ".endm\n"                                                                  \
    ".macro pqc_chi_iota next\n"                                               \
    "    ld1r {v30.2d}, [\\next], #8\n"                                        \
    "    pqc_chi 25, 20, 21, 22, 23, 24\n"                                     \
    "    mov v20.16b, v25.16b\n"                                               \
    "    pqc_chi 25, 15, 16, 17, 18, 19\n"                                     \
    "    mov v15.16b, v25.16b\n"                                               \
    "    pqc_chi 0, 29, 1, 2, 3, 4\n"                                          \
    "    eor v0.16b, v0.16b, v30.16b\n"                                        \
    "    pqc_chi 10, 31, 11, 12, 13, 14\n"                                     \
    "    pqc_chi 25, 5, 6, 7, 8, 9\n"                                          \
    "    mov v5.16b, v25.16b\n"                                                \
    ".endm\n"

#define PQC_KECCAK_PURGE_STEPS                                                                     \
    ".irp name, pqc_op4, pqc_parity, pqc_theta_rho_pi, pqc_chi, pqc_theta_effects, pqc_chi_iota\n" \
    "    .purgem \\name\n"                                                                         \
    ".endr\n"

#define PQC_KECCAK_EACH_PAIR(step)                                             \
    step " 0, 1\n" step " 2, 3\n" step " 4, 5\n" step " 6, 7\n" step " 8, 9\n" \
    step " 10, 11\n" step " 12, 13\n" step " 14, 15\n" step " 16, 17\n" step " 18, 19\n"

// Writes a SHAKE128 block from each lane.
#define PQC_KECCAK_STORE_BLOCKS(out, other)       \
    ".macro pqc_store_pair a, b\n"                \
    "    trn1 v25.2d, v\\a\\().2d, v\\b\\().2d\n" \
    "    trn2 v26.2d, v\\a\\().2d, v\\b\\().2d\n" \
    "    str q25, [" out ", #8 * \\a]\n"          \
    "    str q26, [" other ", #8 * \\a]\n"        \
    ".endm\n"                                     \
    PQC_KECCAK_EACH_PAIR("pqc_store_pair")        \
    ".purgem pqc_store_pair\n"                    \
    "    trn2 v26.2d, v20.2d, v20.2d\n"           \
    "    str d20, [" out ", #160]\n"              \
    "    str d26, [" other ", #160]\n"

#define PQC_KECCAK_CLOBBERS                                                                                         \
    "cc", "memory", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12", "v13", "v14",  \
    "v15", "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29", "v30", \
    "v31"

// clang-format on
