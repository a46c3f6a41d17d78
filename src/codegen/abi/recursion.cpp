// The calls that end a recursion are often half of all. They need no check and no locals, so both come as late as they
// can: at the last point outside loops that lies before all that needs them.
#include "codegen/abi/recursion.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace elfc::codegen {

namespace {

// What each of them pushes is added to the stack that the program reserves.
constexpr size_t mostUnchecked = 8;

bool isLocal(ir::Value value) { return value.isAddress() && value.symbol()->asLocal(); }

bool onlyReturns(const ir::Block* block) {
    for (const ir::Instruction* instruction : *block)
        if (!instruction->addresses().empty() || instruction->op == ir::Op::Call) return false;
    return block->terminator()->op == ir::Op::Return;
}

// Whether the locals could end wherever a path leaves the blocks that `top` dominates.
bool holdsItsPaths(const ir::Block* top, const ir::Dominators& dominators) {
    return std::ranges::all_of(dominators.reversePostorder(), [&](const ir::Block* block) {
        return !dominators.dominates(top, block) ||
               std::ranges::all_of(block->successors(), [&](const ir::Block* next) {
                   return dominators.dominates(top, next) || onlyReturns(next);
               });
    });
}

bool leadsTo(const ir::Function* from, const ir::Function* goal, std::vector<const ir::Function*>& through,
             const ir::CallGraph& calls) {
    return std::ranges::any_of(calls[from].callees, [&](const ir::Function* callee) {
        return callee == goal || (std::erase(through, callee) && leadsTo(callee, goal, through, calls));
    });
}

}  // namespace

bool mayReenter(const ir::Instruction& instruction, const ir::CallGraph& calls) {
    if (instruction.op != ir::Op::Call && instruction.op != ir::Op::Assembly) return false;
    const ir::CallGraph::Node& caller = calls[instruction.block()->function()];
    if (!caller.isRecursive) return false;
    const ir::Function* callee = instruction.op == ir::Op::Call ? instruction.callee() : nullptr;
    if (!callee || ir::runsForeignCode(instruction)) return true;
    return callee->hasBody() && calls[callee].component == caller.component;
}

const ir::Block* findOpeningBlock(const ir::Function& function, const ir::CallGraph& calls, const Weights& weights) {
    const ir::Dominators& dominators = weights[&function].dominators;
    ir::Block* common = nullptr;
    const auto include = [&](ir::Block* block) {
        if (dominators.isReachable(block)) common = common ? dominators.commonAncestor(common, block) : block;
    };
    for (ir::Block* block : dominators.reversePostorder()) {
        for (const ir::Instruction* instruction : *block) {
            if (mayReenter(*instruction, calls)) include(block);
            for (size_t i = 0; i < instruction->operands().size(); ++i)
                if (isLocal(instruction->operand(i)))
                    include(instruction->op == ir::Op::Phi ? instruction->blocks()[i] : block);
        }
    }
    while (common && weights[&function].loops.loopOf(common)) common = dominators.parent(common);
    if (function.locals.empty()) return common;
    // A cycle with two entries is no loop, but must not pass through it either.
    const auto isBelow = [&](const ir::Block* block) { return dominators.dominates(common, block); };
    const bool mayWait = common && !function.isLeftAsWritten && std::ranges::none_of(common->predecessors(), isBelow) &&
                         holdsItsPaths(common, dominators);
    return mayWait ? common : function.entry();
}

std::vector<const ir::Function*> findUncheckedFunctions(const std::vector<ir::Function*>& component,
                                                        const ir::CallGraph& calls, const Weights& weights) {
    std::vector<std::pair<Weight, const ir::Function*>> candidates;
    for (const ir::Function* function : component) {
        if (component.size() == 1 || !function->locals.empty() || calls[function].callsForeignCode) continue;
        if (const ir::Block* check = findOpeningBlock(*function, calls, weights))
            candidates.emplace_back(weights[function].of(check), function);
    }
    std::ranges::stable_sort(candidates, std::greater(), [](const auto& candidate) { return candidate.first; });
    std::vector<const ir::Function*> unchecked;
    for (const auto& [weight, function] : candidates) {
        std::vector<const ir::Function*> through = unchecked;
        if (unchecked.size() < mostUnchecked && !leadsTo(function, function, through, calls))
            unchecked.push_back(function);
    }
    return unchecked;
}

}  // namespace elfc::codegen
