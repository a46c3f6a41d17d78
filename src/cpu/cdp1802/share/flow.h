// The control flow of a finished function's instructions, and what is known and what is wanted at each.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "assemble/list.h"
#include "codegen/machine/byte.h"
#include "codegen/machine/goal.h"
#include "codegen/share/items.h"
#include "cpu/cdp1802/instructions.h"
#include "cpu/cdp1802/registers.h"

namespace elfc::cdp1802 {

// What the instructions between two labels do. They make a call, or are an intrinsic.
struct MarkedCall {
    codegen::SymbolId end = codegen::SymbolId::None;
    codegen::SymbolId callee = codegen::SymbolId::None;
    codegen::UnitMask reads = 0;
    codegen::UnitMask writes = 0;
    std::optional<int> x;  // afterwards
    bool neverReturns = false;
};
using MarkedCalls = std::map<codegen::SymbolId, MarkedCall>;  // by the first label

// Stands for X in a mask of units. The byte on the stack, whose bit this is, is not followed.
constexpr codegen::UnitMask xMask = codegen::unitMask(stackTop);

// An instruction, a marked call, or the empty place after one.
struct FlowStep {
    uint32_t item = 0;
    const assemble::Instruction* instruction = nullptr;
    const MarkedCall* call = nullptr;
    std::vector<codegen::SymbolId> labels;
    codegen::Weight weight = 0;

    bool fallsThrough = true;
    std::vector<uint32_t> targets;
    bool isTarget = false;
    bool leaves = false;  // the function, by a branch or a return
    bool mayBeSkipped = false;
    bool isInPageRun = false;

    std::optional<int> x;  // before it
    codegen::UnitMask reads = 0;
    codegen::UnitMask writes = 0;
    codegen::UnitMask live = 0;  // before it

    bool isPlain() const { return instruction && fallsThrough && targets.empty() && !leaves && !mayBeSkipped; }
};

struct FlowContext {
    const MarkedCalls& calls;
    const codegen::BlockWeights& blockWeights;
};

bool readsX(Opcode opcode);
// Empty if the unit holds anything whose effects are not known. `results` are live wherever it is left.
std::vector<FlowStep> flowOf(const assemble::Unit& unit, codegen::UnitMask results, const FlowContext& context);

}  // namespace elfc::cdp1802
