// Value numbering: an operation that a dominating one has already done is not done again.
#include <algorithm>
#include <functional>
#include <unordered_set>

#include "ir/dominators.h"
#include "ir/fold.h"
#include "optimize/rewrite.h"
#include "optimize/scalar_passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

// The order of the operands does not count, so that it suits phis and commutative operations.
struct ComputationHash {
    size_t operator()(const Instruction* instruction) const {
        uint64_t hash =
            instruction->op == Op::Phi ? instruction->block()->id() << 8 : static_cast<int>(instruction->op);
        for (Value operand : instruction->operands()) {
            const uint64_t identity = operand.instruction() ? operand.instruction()->id()
                                                            : std::hash<const Symbol*>()(operand.symbol()) << 16;
            const uint64_t mixed = (identity * 65599 + operand.bits()) * 0x9E3779B97F4A7C15;
            hash += mixed ^ (mixed >> 29);
        }
        return hash;
    }
};

struct SameComputation {
    bool operator()(const Instruction* a, const Instruction* b) const {
        if (a->op != b->op || a->width() != b->width()) return false;
        if (a->op == Op::Phi)
            return a->block() == b->block() && std::ranges::all_of(a->blocks(), [&](Block* from) {
                       return a->incoming(from) == b->incoming(from);
                   });
        const bool compares = a->op == Op::Compare || a->op == Op::FCompare;
        if (std::ranges::equal(a->operands(), b->operands())) return !compares || a->condition == b->condition;
        return (compares ? a->condition == swapped(b->condition) : isCommutative(a->op)) &&
               a->operand(0) == b->operand(1) && a->operand(1) == b->operand(0);
    }
};

using Computations = std::unordered_set<Instruction*, ComputationHash, SameComputation>;

// Phis have a table for each block, as their operands may be replaced later on.
bool mergeEqualPhis(const Block* block) {
    if (block->first()->op != Op::Phi || block->first()->next()->op != Op::Phi) return false;
    std::vector<std::pair<Instruction*, Instruction*>> repeats;
    Computations seen;
    for (Instruction* phi : phisOf(block))
        if (const auto [found, isNew] = seen.insert(phi); !isNew) repeats.emplace_back(phi, *found);
    for (const auto& [repeat, first] : repeats) replace(repeat, first);
    return !repeats.empty();
}

}  // namespace

bool numberValues(Function& function) {
    const Dominators dominators(function);
    Computations seen;
    bool changed = false;
    for (const Block* block : dominators.preorder()) {
        changed |= mergeEqualPhis(block);
        for (Instruction* instruction : *block) {
            if (!isPure(instruction->op)) continue;
            const auto [found, isNew] = seen.insert(instruction);
            if (isNew) continue;
            if (Instruction* earlier = *found; dominators.dominates(earlier->block(), block)) {
                earlier->noSignedWrap &= instruction->noSignedWrap;
                replace(instruction, earlier);
                changed = true;
            } else {
                seen.erase(found);  // the walk has left its subtree for good
                seen.insert(instruction);
            }
        }
    }
    return changed;
}

}  // namespace elfc::optimize
