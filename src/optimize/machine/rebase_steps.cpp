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

    bool addsConstant() const {
        return user->op == Op::Add && operand == 0 && (user->operand(1).isConstant() || user->operand(1).isAddress());
    }
    bool isAddress() const { return isLoadOrStore(user->op) && operand == 0; }
};

// `step` is the old value plus `amount`.
void rebase(const LaterUse& use, Instruction* step, uint64_t amount) {
    Instruction* user = use.user;
    if (use.addsConstant()) {
        const Value added = user->operand(1);
        const uint64_t rest = added.bits() - amount;
        return user->setOperands({step, added.isAddress() ? Value::address(added.symbol(), static_cast<int64_t>(rest))
                                                          : Value::constant(Width::Word, rest)});
    }
    Builder build(user->op == Op::Phi ? blockOfUse(user, use.operand)->terminator() : user);
    user->setOperand(use.operand, build.binary(Op::Add, step, Value::constant(Width::Word, 0 - amount)));
}

// The uses of `old` that `step` comes before are rebased, if that pays.
bool rebaseOn(Instruction* step, Instruction* old, int amount, const FlowAnalyses& flow) {
    constexpr size_t mostUsers = 512;
    if (amount == 0 || std::abs(amount) > longestRebasedStep || old->users().size() > mostUsers) return false;
    const Block* home = step->block();
    const bool isPhi = step->op == Op::Phi;
    std::vector<LaterUse> uses;
    double stepsBack = 0;
    for (Instruction* user : usersOf(old)) {
        for (size_t i = 0; i < user->operands().size(); ++i) {
            if (user->operand(i) != old) continue;
            const Block* block = blockOfUse(user, i);
            if ((block == home && !isPhi) || !flow.dominators.dominates(home, block)) {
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
    for (const LaterUse& use : uses) rebase(use, step, static_cast<uint64_t>(amount));
    return !uses.empty();
}

bool rebaseOnSum(Instruction* step, const FlowAnalyses& flow) {
    const std::optional<WithConstant> sum = withConstant(Op::Add, step);
    Instruction* old = sum ? sum->value.instruction() : nullptr;
    if (!old || isUsedOnlyAsAddress(step)) return false;
    const Loop* loop = flow.loops.loopOf(step->block());
    const auto isElsewhere = [&](const Instruction* user) {
        return user->block() != step->block() || user->op == Op::Phi;
    };
    return (!loop || loop->contains(old->block())) && std::ranges::any_of(step->users(), isElsewhere) &&
           rebaseOn(step, old, sum->constant.offset(), flow);
}

// Where the step has been copied to each way into a block, as by rotating a loop, both values arrive in phis.
bool rebaseOnPhi(Instruction* step, const FlowAnalyses& flow) {
    constexpr size_t mostPhis = 32;
    const auto sum =
        std::ranges::find_if(step->operands(), [](Value in) { return withConstant(Op::Add, in).has_value(); });
    if (sum == step->operands().end()) return false;
    const Value amount = withConstant(Op::Add, *sum)->constant;
    const auto arrivesStepped = [&](const Instruction* old, const Block* from) {
        const Value before = old->incoming(from);
        const Value after = step->incoming(from);
        if (before.isAddress()) return after == Value::address(before.symbol(), before.offset() + amount.offset());
        if (before.isConstant()) return after.isConstant(before.bits() + amount.bits());
        const std::optional<WithConstant> added = withConstant(Op::Add, after);
        return added && added->value == before && added->constant == amount && before.instruction();
    };
    size_t seen = 0;
    for (Instruction* old = step->block()->first(); old->op == Op::Phi && seen < mostPhis; old = old->next(), ++seen) {
        if (old != step && old->width() == Width::Word &&
            std::ranges::all_of(step->blocks(), [&](const Block* from) { return arrivesStepped(old, from); }))
            return rebaseOn(step, old, amount.offset(), flow);
    }
    return false;
}

}  // namespace

bool rebaseSteps(Function& function) {
    const FlowAnalyses flow(function);
    bool changed = false;
    for (const Block* block : flow.dominators.reversePostorder())
        for (Instruction* at : *block)
            if (at->width() == Width::Word)
                changed |= at->op == Op::Phi ? rebaseOnPhi(at, flow) : rebaseOnSum(at, flow);
    return changed;
}

}  // namespace elfc::optimize
