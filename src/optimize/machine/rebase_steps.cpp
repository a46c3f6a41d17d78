// After `op = *pc++`, later blocks reach their operands from the stepped value, so that the old one dies at the step
// and the two can share a register.
#include <cstdlib>
#include <vector>

#include "optimize/machine/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr int longestRebasedStep = 4;
// Uses that need the old value itself take the step back. Together they may run this share of the times that it does.
constexpr double shareOfStepsBack = 0.4;

struct LaterUse {
    Instruction* user;
    size_t operand;

    bool addsConstant() const { return user->op == Op::Add && operand == 0 && !user->operand(1).instruction(); }
    bool isAddress() const { return isLoadOrStore(user->op) && operand == 0; }
};

bool rebaseOn(Instruction* step, const FlowAnalyses& flow) {
    const std::optional<WithConstant> sum = withConstant(Op::Add, step);
    Instruction* old = sum ? sum->value.instruction() : nullptr;
    constexpr size_t mostUsers = 512;
    if (!old || step->width() != Width::Word || std::abs(sum->constant.signedBits()) > longestRebasedStep ||
        isUsedOnlyAsAddress(step) || old->users().size() > mostUsers)
        return false;
    const Block* home = step->block();
    const Loop* loop = flow.loops.loopOf(home);
    const auto isLater = [&](const Block* block) { return block != home && flow.dominators.dominates(home, block); };
    const auto leavesHome = [&](const Instruction* user) { return user->block() != home || user->op == Op::Phi; };
    if ((loop && !loop->contains(old->block())) || std::ranges::none_of(step->users(), leavesHome)) return false;

    std::vector<LaterUse> uses;
    double stepsBack = 0;
    for (Instruction* user : usersOf(old)) {
        for (size_t i = 0; i < user->operands().size(); ++i) {
            if (user->operand(i) != old) continue;
            const Block* block = blockOfUse(user, i);
            if (!isLater(block)) {
                // It lives on whatever is done.
                if (block == home ? user->op == Op::Phi : flow.dominators.order(block) > flow.dominators.order(home))
                    stepsBack += flow.frequencies.of(block);
                continue;
            }
            if (flow.loops.depthOf(block) > flow.loops.depthOf(home)) return false;
            uses.push_back({user, i});
            if (!uses.back().addsConstant() && !uses.back().isAddress()) stepsBack += flow.frequencies.of(block);
        }
    }
    if (stepsBack > shareOfStepsBack * flow.frequencies.of(home)) return false;

    for (const LaterUse& use : uses) {
        Instruction* user = use.user;
        if (use.addsConstant() && !user->operand(1).isUndefined()) {
            const Value added = user->operand(1);
            const uint64_t rest = added.bits() - sum->constant.bits();
            user->setOperands({step, added.isAddress() ? Value::address(added.symbol(), static_cast<int64_t>(rest))
                                                       : Value::constant(Width::Word, rest)});
        } else {
            Builder build(user->op == Op::Phi ? blockOfUse(user, use.operand)->terminator() : user);
            user->setOperand(use.operand,
                             build.binary(Op::Add, step, Value::constant(Width::Word, 0 - sum->constant.bits())));
        }
    }
    return !uses.empty();
}

}  // namespace

bool rebaseSteps(Function& function) {
    const FlowAnalyses flow(function);
    bool changed = false;
    for (const Block* block : flow.dominators.reversePostorder())
        for (Instruction* instruction : *block) changed |= rebaseOn(instruction, flow);
    return changed;
}

}  // namespace elfc::optimize
