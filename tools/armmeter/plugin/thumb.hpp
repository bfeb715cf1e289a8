// Just enough of a Thumb-2 (ARMv7E-M with FPv4) decoder to time an instruction.
#pragma once

#include <bit>
#include <cstdint>

#include "model.hpp"

namespace armmeter::thumb {

enum class Kind : std::uint8_t {
    Alu,
    Nop,
    IfThen,
    Divide,
    FloatMovePair,
    FloatMultiplyAdd,
    FloatDivide,
    Load,
    Store,
    LoadMultiple,
    StoreMultiple,  // the multiple forms include LDRD, STRD, PUSH and POP
    ConditionalBranch,
    Branch,
    RegisterBranch,
    TableBranch,
};

using Registers = std::uint32_t;  // one bit per core register
constexpr Registers reg(unsigned number) { return 1u << (number & 15); }
inline constexpr Registers kSp = reg(13), kPc = reg(15);

struct Instruction {
    Kind kind = Kind::Alu;
    Registers results = 0;    // computed or loaded
    Registers address = 0;    // base and offset
    Registers writeback = 0;  // the base, if it is updated
    unsigned words = 0;       // moved by a multiple transfer
    unsigned width = 4;       // bytes moved by a single transfer
    unsigned predicates = 0;  // length of an IT block
    bool register_offset = false;
};

constexpr Instruction alu(Registers results) { return {.results = results & ~kPc}; }

constexpr Instruction single(bool load, unsigned width, Registers data, Registers base, Registers offset = 0) {
    return {.kind = load ? Kind::Load : Kind::Store,
            .results = load ? data : 0,
            .address = base | offset,
            .width = width,
            .register_offset = offset != 0};
}

constexpr Instruction multiple(bool load, unsigned words, Registers data, Registers base, bool update) {
    return {.kind = load ? Kind::LoadMultiple : Kind::StoreMultiple,
            .results = load ? data : 0,
            .address = base,
            .writeback = update ? base : 0,
            .words = words};
}

constexpr Instruction register_list(bool load, Registers list, Registers base, bool update) {
    return multiple(load, static_cast<unsigned>(std::popcount(list)), list, base, update);
}

constexpr Instruction decode_miscellaneous(std::uint32_t h) {
    if ((h & 0x0500) == 0x0100) return {.kind = Kind::ConditionalBranch};  // CBZ, CBNZ
    if ((h & 0x0600) == 0x0400) {                                          // PUSH, POP
        const bool pop = (h & 0x0800) != 0u;
        return register_list(pop, (h & 0xff) | (h & 0x100 ? reg(pop ? 15 : 14) : 0), kSp, true);
    }
    if ((h & 0x0f00) == 0x0f00) {
        if ((h & 15) == 0) return {.kind = Kind::Nop};
        return {.kind = Kind::IfThen, .predicates = 4u - static_cast<unsigned>(std::countr_zero(h & 15))};
    }
    if ((h & 0x0f00) == 0) return alu(kSp);
    return alu((h & 0x0700) == 0x0200 ? reg(h & 7) : 0);  // extend and reverse; CPS and BKPT
}

constexpr Instruction decode16(std::uint32_t h) {
    const Registers low = reg(h & 7), middle = reg(h >> 3 & 7), high = reg(h >> 8 & 7);
    const bool load = (h & 0x0800) != 0u;
    switch (h >> 12) {
        case 0:
        case 1:
            return alu(low);
        case 2:
        case 3:
            return alu((h & 0x1800) == 0x0800 ? 0 : high);
        case 4: {
            if (load) return single(true, 4, high, kPc);
            if (!(h & 0x0400)) {
                const unsigned op = h >> 6 & 15;
                return alu(op == 8 || op == 10 || op == 11 ? 0 : low);  // TST, CMP and CMN write no register
            }
            const unsigned op = h >> 8 & 3;
            const Registers target = reg((h & 7) | (h >> 4 & 8));
            if (op == 1) return alu(0);
            return op == 3 || target == kPc ? Instruction{.kind = Kind::RegisterBranch} : alu(target);
        }
        case 5: {
            constexpr unsigned widths[] = {4, 2, 1, 1, 4, 2, 1, 2};
            const unsigned op = h >> 9 & 7;
            return single(op >= 3, widths[op], low, middle, reg(h >> 6 & 7));
        }
        case 6:
            return single(load, 4, low, middle);
        case 7:
            return single(load, 1, low, middle);
        case 8:
            return single(load, 2, low, middle);
        case 9:
            return single(load, 4, high, kSp);
        case 10:
            return alu(high);
        case 11:
            return decode_miscellaneous(h);
        case 12:
            return register_list(load, h & 0xff, high, !(load && ((h & high & 0xff) != 0u)));
        case 13:
            return {.kind = Kind::ConditionalBranch};
        default:
            return {.kind = Kind::Branch};
    }
}

constexpr Instruction decode_float(std::uint32_t h1, std::uint32_t h2) {
    const bool to_core = (h1 & 0x10) != 0u;
    if ((h1 & 0xffe0) == 0xec40) return {.kind = Kind::FloatMovePair, .results = to_core ? reg(h1) | reg(h2 >> 12) : 0};
    if (!(h1 & 0x0200)) {
        if ((h1 & 0x0120) != 0x0100) return multiple(to_core, h2 & 0xff, 0, reg(h1), (h1 & 0x20) != 0u);
        return h2 & 0x0100 ? multiple(to_core, 2, 0, reg(h1), false) : single(to_core, 4, 0, reg(h1));
    }
    if (h2 & 0x10) return alu(to_core ? reg(h2 >> 12) : 0);  // VMOV, VMRS, VMSR
    const unsigned op = h1 >> 4 & 11;
    const bool square_root = op == 11 && (h1 & 15) == 1 && (h2 & 0xc0) == 0xc0;
    if (op == 8 || square_root) return {.kind = Kind::FloatDivide};
    return {.kind = op <= 1 || op == 9 || op == 10 ? Kind::FloatMultiplyAdd : Kind::Alu};
}

constexpr Instruction decode32(std::uint32_t h1, std::uint32_t h2) {
    const Registers base = reg(h1), data = reg(h2 >> 12), result = reg(h2 >> 8);
    const bool load = (h1 & 0x10) != 0u;
    if ((h1 & 0xfe40) == 0xe800) return register_list(load, h2, base, (h1 & 0x20) != 0u);
    if ((h1 & 0xfe40) == 0xe840) {
        if (h1 & 0x0120) return multiple(load, 2, data | result, base, (h1 & 0x20) != 0u);
        if ((h1 & 0x90) == 0x90 && (h2 & 0xe0) == 0) return {.kind = Kind::TableBranch, .address = base | reg(h2)};
        return single(load, 4, data, base);  // exclusive access
    }
    if ((h1 & 0xec00) == 0xec00) return decode_float(h1, h2);
    if ((h1 & 0xf800) == 0xf000 && (h2 & 0x8000)) {
        if (h2 & 0x5000) return {.kind = Kind::Branch};
        if ((h1 & 0x0380) != 0x0380) return {.kind = Kind::ConditionalBranch};
        return {.kind = h1 == 0xf3af ? Kind::Nop : Kind::Alu};
    }
    if ((h1 & 0xfe00) == 0xf800) {
        const unsigned width = 1u << (h1 >> 5 & 3);
        if (load && data == kPc && width < 4) return {.kind = Kind::Nop};  // preload hint
        const bool long_offset = base == kPc || ((h1 & 0x80) != 0u);
        if (!long_offset && !(h2 & 0x0800)) return single(load, width, data, base, reg(h2));
        Instruction access = single(load, width, data, base);
        if (!long_offset && (h2 & 0x0100)) access.writeback = base;
        return access;
    }
    if ((h1 & 0xffd0) == 0xfb90) return {.kind = Kind::Divide, .results = result};
    return alu((h1 & 0xff80) == 0xfb80 ? result | data : result);
}

constexpr Instruction decode(const Code& code) {
    return code.size == 2 ? decode16(code.bits & 0xffff) : decode32(code.bits & 0xffff, code.bits >> 16);
}

}  // namespace armmeter::thumb
