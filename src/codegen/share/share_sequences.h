// Turns sequences of instructions that occur more than once into subroutines.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "assemble/list.h"
#include "codegen/machine/goal.h"
#include "codegen/share/guards.h"
#include "codegen/share/items.h"

namespace elfc::codegen {

// What may move on a CPU, and what it costs to reach it there.
class SharingRules {
public:
    enum class Role : uint8_t {
        Fixed,
        Plain,  // does the same in a subroutine
        Call,   // may end a sequence, as a jump, so that the callee finds the stack as it would have been
        Exit,   // may end a sequence, which is then reached by a jump
        Guard,  // see guards.h
    };
    struct Step {
        Role role = Role::Fixed;
        int bytes = 0;
        int pushes = 0;  // negative if it pops
    };
    struct Prices {
        Price call;
        Price jump;
        Price comeBack;
        Price restart;  // a short call of a fixed address
        int restartSpacing = 0;
        int callStack = 0;
        int instructionCycles = 0;
    };

    virtual ~SharingRules() = default;
    virtual Prices prices() const = 0;
    virtual Step stepOf(const assemble::Instruction& instruction) const = 0;
    // A call or jump holds its target as the first operand.
    virtual assemble::Instruction call(assemble::Value target) const = 0;
    virtual assemble::Instruction jump(assemble::Value target) const = 0;
    virtual assemble::Instruction comeBack() const = 0;
    virtual std::optional<ConditionalBranch> branchOf(const assemble::Instruction& instruction) const = 0;
    virtual assemble::Instruction comeBackIf(uint16_t condition) const = 0;
    virtual assemble::Instruction restart(uint16_t address) const = 0;
};

// The code that may be changed.
struct Sharable {
    std::set<assemble::SymbolId> units;
    BlockWeights blockWeights;                      // code that has no weight stays
    std::set<assemble::SymbolId> ignoreStackDepth;  // callees, which a subroutine may therefore call
};

// What the memory map allows.
struct SharingRoom {
    std::optional<int> largestProgram;   // in bytes; a larger one is banked, and gets no subroutines
    std::vector<uint16_t> freeRestarts;  // where the commonest calls may go, if that pays
};

struct Shared {
    int stackBytes = 0;    // that the subroutines add to any chain of calls
    int stackPerCall = 0;  // and to each call in it
    bool usesRestarts = false;
};

Shared shareSequences(assemble::List& list, Sharable sharable, const SharingRules& rules, const SharingRoom& room);

}  // namespace elfc::codegen
