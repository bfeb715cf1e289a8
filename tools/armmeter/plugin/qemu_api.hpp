// The part of QEMU's TCG plugin interface (version 1, QEMU 7.2) that the meter uses.
// Debian exports these functions from its QEMU binaries but does not package the header.
#pragma once

#include <cstddef>
#include <cstdint>

namespace qemu {
struct Block;
struct Instruction;
using PluginId = std::uint64_t;
using AccessInfo = std::uint32_t;
inline constexpr int kApiVersion = 1;
inline constexpr int kNoRegisters = 0;  // the callback does not look at guest registers
inline constexpr int kReadsAndWrites = 3;
}  // namespace qemu

extern "C" {
void qemu_plugin_register_vcpu_init_cb(qemu::PluginId, void (*)(qemu::PluginId, unsigned cpu));
void qemu_plugin_register_atexit_cb(qemu::PluginId, void (*)(qemu::PluginId, void*), void*);
void qemu_plugin_register_vcpu_tb_trans_cb(qemu::PluginId, void (*)(qemu::PluginId, qemu::Block*));
void qemu_plugin_register_vcpu_tb_exec_cb(qemu::Block*, void (*)(unsigned cpu, void*), int registers, void*);
void qemu_plugin_register_vcpu_mem_cb(qemu::Instruction*,
                                      void (*)(unsigned cpu, qemu::AccessInfo, std::uint64_t address, void*),
                                      int registers, int directions, void*);
std::size_t qemu_plugin_tb_n_insns(const qemu::Block*);
qemu::Instruction* qemu_plugin_tb_get_insn(const qemu::Block*, std::size_t index);
const void* qemu_plugin_insn_data(const qemu::Instruction*);
std::size_t qemu_plugin_insn_size(const qemu::Instruction*);
std::uint64_t qemu_plugin_insn_vaddr(const qemu::Instruction*);
unsigned qemu_plugin_mem_size_shift(qemu::AccessInfo);
bool qemu_plugin_mem_is_store(qemu::AccessInfo);
}
