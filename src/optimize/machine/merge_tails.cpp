// Saves space where cold paths join: the instruction that they all end with moves into the join, with phis for the
// operands that differ, and then the one before it.
#include <algorithm>
#include <vector>

#include "ir/edit.h"
#include "ir/fold.h"
#include "optimize/machine/group_blocks.h"
#include "optimize/machine/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

Instruction* tailOf(const Block* block) {
    Instruction* last = block->terminator()->previous();
    if (block->terminator()->op != Op::Jump || !last) return nullptr;
    return last->op == Op::Phi || last->op == Op::Parameter || last->op == Op::Assembly ? nullptr : last;
}

// The operands may differ where the value would pass through a register anyway.
bool mayDiffer(const Instruction& instruction, size_t index, Value a, Value b) {
    if (a.width() != b.width()) return false;
    if (a.instruction() && b.instruction()) return !isResize(instruction.op) || (hasOneUse(a) && hasOneUse(b));
    return instruction.op == Op::Call && index > 0;
}

bool endAlike(const Block* first, const Block* second, const Block* join) {
    const Instruction* a = tailOf(first);
    const Instruction* b = tailOf(second);
    if (a->op != b->op || a->width() != b->width() || a->condition != b->condition || a->isVolatile != b->isVolatile ||
        a->isNumber != b->isNumber || a->operands().size() != b->operands().size() ||
        a->users().size() != b->users().size())
        return false;
    if (a->op == Op::Call && (*a->signature != *b->signature ||
                              (a->signature->isVariadic() && !std::ranges::equal(a->operands(), b->operands()))))
        return false;
    int differences = 0;
    for (size_t i = 0; i < a->operands().size(); ++i) {
        if (a->operand(i) == b->operand(i)) continue;
        if (!mayDiffer(*a, i, a->operand(i), b->operand(i)) ||
            (++differences > 1 && a->op != Op::Call && a->op != Op::Store))
            return false;
    }
    if (differences > 0 && a->op != Op::Call && a->op != Op::Store && a->users().empty()) return false;
    return std::ranges::all_of(a->users(), [&](const Instruction* user) {
        return user->op == Op::Phi && user->block() == join && user->incoming(second).instruction() == b &&
               user->incoming(first).instruction() == a;
    });
}

// All predecessors of `join` end alike.
void mergeLastInstructions(Block* join) {
    const std::vector<Block*> sources(join->predecessors().begin(), join->predecessors().end());
    Instruction* kept = tailOf(sources[0]);
    for (size_t i = 0; i < kept->operands().size(); ++i) {
        std::vector<Value> values;
        for (const Block* source : sources) values.push_back(tailOf(source)->operand(i));
        if (std::ranges::count(values, values[0]) < std::ssize(values))
            kept->setOperand(i, Builder(join->first()).add(Op::Phi, values[0].width(), values, sources));
    }
    for (Instruction* phi : usersOf(kept)) replace(phi, kept);
    for (const Block* source : std::span(sources).subspan(1)) {
        Instruction* twin = tailOf(source);
        if (kept->objects != twin->objects) kept->objects = {};
        if (kept->callees != twin->callees) kept->callees = nullptr;
        kept->isSpeculative |= twin->isSpeculative;
        kept->isNeverNumber &= twin->isNeverNumber;
        if (kept->member != twin->member) kept->member = {};
        if (kept->contents != twin->contents) kept->contents = 0;
        twin->erase();
    }
    kept->moveTo(join, join->firstAfterPhis());
}

void joinReturns(Function& function) {
    std::vector<Block*> returning = function.blocks();
    std::erase_if(returning, [](const Block* block) { return block->terminator()->op != Op::Return; });
    for (const std::vector<Block*>&group : groupBlocks(returning, [](const Block*a, const Block*b) {
             return a->terminator()->operands().size() == b->terminator()->operands().size();
         })) {
        Block* exit = function.addBlock();
        Builder builder(exit);
        builder.position = group.back()->terminator()->position;
        std::vector<Value> results;
        for (Block* block : group)
            for (Value result : block->terminator()->operands()) results.push_back(result);
        if (!results.empty()) results = {builder.add(Op::Phi, results[0].width(), results, group)};
        builder.add(Op::Return, Width::None, results);
        for (Block* block : group) replaceWithJump(block, exit);
    }
}

}  // namespace

bool mergeTails(Function& function, const Context& context) {
    const bool isCold = !ExchangeRate(context, function, 1).isHot();
    if (isCold) joinReturns(function);
    const FlowAnalyses flow(function);
    std::vector<Block*> pending = flow.dominators.reversePostorder();
    std::erase_if(pending, [&](const Block* block) {
        return flow.loops.loopOf(block) && flow.loops.loopOf(block)->header == block;
    });
    bool changed = isCold;
    while (!pending.empty()) {
        Block* join = pending.back();
        pending.pop_back();
        std::vector<Block*> sources(join->predecessors().begin(), join->predecessors().end());
        std::erase_if(sources,
                      [&](const Block* source) { return !tailOf(source) || flow.rate(context, source).isHot(); });
        for (const std::vector<Block*>&group :
             groupBlocks(sources, [&](const Block*a, const Block*b) { return endAlike(a, b, join); })) {
            const bool isWhole = group.size() == join->predecessors().size();
            if (!isWhole && costOf(context.costs, *tailOf(group[0])).bytes <= context.costs.branch.bytes) continue;
            Block* meeting = isWhole ? join : splitPredecessors(join, group);
            mergeLastInstructions(meeting);
            pending.push_back(meeting);
            changed = true;
        }
    }
    return changed;
}

}  // namespace elfc::optimize
