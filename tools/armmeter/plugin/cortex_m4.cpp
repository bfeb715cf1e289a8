// Cortex-M4 timing at zero wait states. The rules are those of Arm's Technical Reference Manual,
// completed by the STM32F407 pipeline measurements in jnk0le/random (000daf5). Where these say
// that a cycle "might" be lost, half a cycle is charged.
#include "model.hpp"
#include "thumb.hpp"

namespace armmeter {
namespace {

using thumb::Instruction;
using thumb::Kind;

enum Cause : std::uint8_t {
    kInstruction,
    kLoad,
    kLoadAfterStore,
    kLiteral,
    kStoreRegisterOffset,
    kStoreAfterLoad,
    kBaseReuse,
    kMisalignedOpcode,
    kAddressStall,
    kMultipleWord,
    kMisalignedData,
    kRefill,
    kMisalignedTarget,
    kFolded,
    kDivide,
    kFloat,
    kCauses,
};

constexpr Event kEvents[kCauses] = {
    {"instruction", 1},
    {"load", 1},              // the first load of a run, or one whose address the last one loaded
    {"load_after_store", 1},  // waits for the store's data phase
    {"literal", 0.5},         // a PC-relative load competes with instruction fetch
    {"store_register_offset", 1},
    {"store_after_load", -1},    // issues during the load's data phase
    {"base_reuse", 1},           // its base was written back by the access just before
    {"misaligned_opcode", 0.5},  // a 32-bit opcode across two words may fail to pipeline
    {"address_stall", 1},        // its address was computed by the instruction just before
    {"multiple_word", 1},        // each word of LDM, STM, LDRD, STRD, PUSH, POP, VLDM, VSTM
    {"misaligned_data", 1},      // each extra bus transfer
    {"refill", 1},               // a taken branch: 1 to a label, 2 to a register, 3 to a loaded address
    {"misaligned_target", 1},    // a branch lands on a 32-bit opcode across two words
    {"folded", -1},              // IT after a 16-bit opcode; NOP after a two-cycle access
    {"divide", 6},               // SDIV and UDIV take 2 to 12 cycles by operand; 7 is charged
    {"float", 1},                // cycles beyond the first of an FPU instruction
};

constexpr bool is_single_access(const Instruction& i) { return i.kind == Kind::Load || i.kind == Kind::Store; }
constexpr bool reads_memory(const Instruction& i) { return i.kind == Kind::Load || i.kind == Kind::LoadMultiple; }
constexpr bool straddles_words(const Code& code) { return code.size == 4 && ((code.address & 2) != 0u); }

Tally only(Cause cause, std::int64_t count = 1) {
    Tally tally;
    tally.count[cause] = count;
    return tally;
}

class CortexM4 final : public Model {
public:
    std::span<const Event> events() const override { return kEvents; }

    double cycles(const Tally& tally) const override {
        double sum = 0;
        for (std::size_t i = 0; i < kCauses; ++i) sum += kEvents[i].cycles * static_cast<double>(tally.count[i]);
        return sum;
    }

    std::uint32_t size(std::uint32_t bits) const override { return (bits & 0xf800) >= 0xe800 ? 4 : 2; }

    Traits traits(const Code& code) const override {
        const Instruction now = thumb::decode(code);
        return {.loads = reads_memory(now),
                .stores = now.kind == Kind::Store || now.kind == Kind::StoreMultiple,
                .uses_sp = (now.address & thumb::kSp) != 0,
                .may_misalign = is_single_access(now) && now.width > 1,
                .predicates = now.predicates};
    }

    Tally execute(const Code* previous, const Code& code) const override {
        const Instruction now = thumb::decode(code), last = previous ? thumb::decode(*previous) : Instruction{};
        const bool needs_result = (last.results & now.address) != 0u, needs_base = (last.writeback & now.address) != 0u;
        const bool follows_load = last.kind == Kind::Load && !needs_result;
        const bool pipelined = is_single_access(now) && follows_load && !needs_base;
        const bool slow_store = last.kind == Kind::Store && last.register_offset;

        Tally tally = only(kInstruction);
        auto& count = tally.count;
        count[kAddressStall] = static_cast<std::int64_t>(needs_result && !reads_memory(last));
        count[kMisalignedOpcode] = static_cast<std::int64_t>(pipelined && straddles_words(code));
        count[kMultipleWord] = now.words;
        switch (now.kind) {
            case Kind::Load:
                count[kLoad] = static_cast<std::int64_t>(!follows_load);
                count[kBaseReuse] = static_cast<std::int64_t>(follows_load && needs_base);
                count[kLoadAfterStore] = static_cast<std::int64_t>(last.kind == Kind::Store && !slow_store);
                count[kLiteral] = static_cast<std::int64_t>(now.address == thumb::kPc);
                break;
            case Kind::Store:
                count[kStoreRegisterOffset] = static_cast<std::int64_t>(now.register_offset);
                count[kStoreAfterLoad] = static_cast<std::int64_t>(pipelined);
                count[kBaseReuse] = static_cast<std::int64_t>(last.kind == Kind::Store && needs_base);
                break;
            case Kind::IfThen:
                count[kFolded] = static_cast<std::int64_t>((previous != nullptr) && previous->size == 2);
                break;
            case Kind::Nop:
                count[kFolded] = static_cast<std::int64_t>(last.kind == Kind::Load || slow_store);
                break;
            case Kind::TableBranch:
                count[kLoad] = 1;
                break;
            case Kind::Divide:
                count[kDivide] = 1;
                break;
            case Kind::FloatMovePair:
                count[kFloat] = 1;
                break;
            case Kind::FloatMultiplyAdd:
                count[kFloat] = 2;
                break;
            case Kind::FloatDivide:
                count[kFloat] = 13;
                break;
            default:
                break;
        }
        return tally;
    }

    Tally skip() const override { return only(kInstruction); }

    Tally leave(const Code& branch) const override {
        switch (thumb::decode(branch).kind) {
            case Kind::RegisterBranch:
                return only(kRefill, 2);
            case Kind::Load:
            case Kind::LoadMultiple:
                return only(kRefill, 3);
            case Kind::TableBranch:
                return only(kRefill, 4);  // including the addition to the PC
            default:
                return only(kRefill, 1);
        }
    }

    Tally land(const Code& target) const override {
        return only(kMisalignedTarget, static_cast<std::int64_t>(straddles_words(target)));
    }
    Tally split() const override { return only(kMisalignedData); }
};

}  // namespace

const Model& cortex_m4() {
    static const CortexM4 model;
    return model;
}

}  // namespace armmeter
