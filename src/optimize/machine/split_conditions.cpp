// A branch on two comparisons that `&` or `|` joins becomes two branches. Neither CPU has a cheap way to make a 0 or 1.
#include <algorithm>

#include "ir/edit.h"
#include "optimize/machine/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr int deepestJoin = 8;

bool isJoinedTest(Value value, int depth = 0) {
    const Instruction* join = value.instruction();
    if (depth == deepestJoin || !hasOneUse(value) || (join->op != Op::And && join->op != Op::Or)) return false;
    return std::ranges::all_of(
        join->operands(), [&](Value test) { return definedBy(Op::Compare, test) || isJoinedTest(test, depth + 1); });
}

// Gives the block of the second test.
Block* split(Instruction* branch) {
    Instruction* join = branch->operand(0).instruction();
    Block* first = branch->block();
    Block* second = splitBlock(branch);
    Block* decided = branch->blocks()[join->op == Op::And ? 1 : 0];
    for (Instruction* phi : phisOf(decided)) phi->addIncoming(phi->incoming(second), first);
    first->terminator()->erase();
    Builder builder(first);
    builder.position = branch->position;
    builder.branch(join->operand(0), join->op == Op::And ? second : decided, join->op == Op::And ? decided : second);
    const Value test = join->operand(1);
    branch->setOperand(0, test);
    join->erase();
    if (hasOneUse(test)) test.instruction()->moveTo(second, branch);
    return second;
}

}  // namespace

bool splitConditions(Function& function) {
    bool changed = false;
    for (std::vector<Block*> left = function.blocks(); !left.empty();) {
        Instruction* branch = left.back()->terminator();
        if (branch->op == Op::Branch && isJoinedTest(branch->operand(0))) {
            left.push_back(split(branch));
            changed = true;
        } else {
            left.pop_back();
        }
    }
    return changed;
}

}  // namespace elfc::optimize
