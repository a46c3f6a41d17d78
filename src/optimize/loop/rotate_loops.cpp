// Moves the test of a loop from its top to its bottom, next to the step. A copy guards the entry.
#include <algorithm>
#include <utility>
#include <vector>

#include "ir/fold.h"
#include "ir/rewrite/duplicate.h"
#include "optimize/loop/induction.h"
#include "optimize/loop/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

bool keepsVariablesInMemory(const Loop& loop) {
    bool stores = false;
    for (const Block* block : loop.blocks) {
        for (const Instruction* at : *block) {
            if (at->op == Op::Call || at->isVolatile) return false;
            stores |= at->op == Op::Store && loop.isInvariant(splitOffset(at->operand(0)).value);
        }
    }
    return stores;
}

bool isWorthRotating(const Loop& loop, const FlowAnalyses& flow, const ValueRanges& ranges, const Context& context) {
    const Instruction* branch = loop.header->terminator();
    const auto leaves = [&](const Block* target) { return !loop.contains(target); };
    if (branch->op != Op::Branch || std::ranges::none_of(branch->blocks(), leaves)) return false;
    if (std::ranges::any_of(loop.latches[0]->successors(), leaves)) return false;
    // Already tested at the bottom, with only an empty block after it.
    const Block* latch = loop.latches[0];
    if (latch->first()->isTerminator() && latch->predecessors().size() == 1 && latch->predecessors()[0] == loop.header)
        return false;

    int bytes = 0;
    for (const Instruction* instruction : *loop.header) {
        if (instruction->hasSideEffects() && instruction != branch) return false;
        if (instruction->op != Op::ZExt) bytes += costOf(context.costs, *instruction).bytes;
    }
    Test test = testOf(branch->operand(0));
    const Inductions inductions(loop);
    if (!inductions.variableOf(inductions.formOf(test.left))) test = test.swapped();
    const bool counts = inductions.variableOf(inductions.formOf(test.left)) || inductions.find(test.right);

    const auto atStart = [&](Value value) {
        const Instruction* phi = definedBy(Op::Phi, value);
        return phi && phi->block() == loop.header ? phi->incoming(loop.preheader()) : value;
    };
    const Test guard{test.condition, atStart(test.left), atStart(test.right)};
    const Cost saved = context.costs.logic.word + context.costs.branch;
    if (loop.isInvariant(guard.left) && loop.isInvariant(guard.right) &&
        ((!guard.left.instruction() && !guard.right.instruction()) || ranges.decide(guard, loop.preheader())))
        bytes -= costOf(context.costs, *branch).bytes + context.costs.logic[test.left.width()].bytes;  // it folds
    if (bytes <= 0) return true;
    // What the loop keeps in memory can move into registers behind the guard, at no cost if there are no rounds.
    if (keepsVariablesInMemory(loop) && bytes <= flow.rate(context, loop.header).price({saved.cycles, 0})) return true;
    // Other loops save only a jump, and lose it again if the body needs what the header has loaded.
    const auto servesBody = [&](const Instruction* value) {
        return value->op != Op::Phi && std::ranges::any_of(value->users(), [&](const Instruction* user) {
                   return user->block() != loop.header;
               });
    };
    for (const Instruction* instruction : *loop.header)
        if (!counts && servesBody(instruction)) return false;
    return bytes <= flow.rate(context, loop.header).price({counts ? saved.cycles : context.costs.branch.cycles, 0});
}

}  // namespace

bool rotateLoops(Function& function, const Context& context) {
    normalizeLoops(function);
    const FlowAnalyses flow(function);
    if (flow.loops.innermostFirst().empty()) return false;
    const ValueRanges ranges(function, flow.dominators, context.ranges);
    std::vector<std::pair<Block*, Block*>> entries;
    for (const Loop* loop : flow.loops.innermostFirst())
        if (loop->preheader() && isWorthRotating(*loop, flow, ranges, context))
            entries.emplace_back(loop->preheader(), loop->header);
    for (const auto& [preheader, header] : entries) duplicateForEdge(preheader, header);
    return !entries.empty();
}

}  // namespace elfc::optimize
