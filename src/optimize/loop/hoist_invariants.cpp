// Moves what does not change in a loop out of it: operations, and choices such as `row > 0 ? row - 1 : LAST` along with
// their branches. Sinking later returns the operations that cost nothing.
#include <algorithm>
#include <optional>
#include <vector>

#include "ir/edit.h"
#include "ir/fold.h"
#include "optimize/loop/induction.h"
#include "optimize/loop/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

// The blocks between a Branch and the one where its ways meet again.
struct Choice {
    Block* head = nullptr;
    std::vector<Block*> arms;  // each after its predecessors
    Block* join = nullptr;
    std::vector<Instruction*> results;  // the phis of the join that are invariant
    Block* preheader = nullptr;
};

std::optional<Choice> choiceFrom(Block* head, const Loop& loop, const FlowAnalyses& flow) {
    constexpr size_t mostArms = 6;
    Choice choice{head, {}, nullptr, {}, loop.preheader()};
    const auto isInside = [&](const Block* block) { return std::ranges::count(choice.arms, block) > 0; };
    const auto isFixed = [&](Value value) { return loop.isInvariant(value) || isInside(value.instruction()->block()); };
    for (std::vector<Block*> open = distinctSuccessors(head); choice.arms.size() <= mostArms;) {
        Block* block = std::ranges::min(open, {}, [&](const Block* next) { return flow.dominators.order(next); });
        const auto isKnown = [&](const Block* from) { return from == head || isInside(from); };
        if (!loop.contains(block) || !std::ranges::all_of(block->predecessors(), isKnown)) return std::nullopt;
        if (open.size() == 1) {
            choice.join = block;
            for (Instruction* phi : phisOf(block))
                if (std::ranges::all_of(phi->operands(), isFixed)) choice.results.push_back(phi);
            return choice.results.empty() ? std::nullopt : std::optional(choice);
        }
        choice.arms.push_back(block);
        for (const Instruction* instruction : *block) {
            const Op op = instruction->op;
            if (!isPure(op) && op != Op::Phi && op != Op::Jump && op != Op::Branch) return std::nullopt;
            if (!std::ranges::all_of(instruction->operands(), isFixed)) return std::nullopt;
        }
        std::erase(open, block);
        for (Block* next : block->successors())
            if (std::ranges::count(open, next) == 0) open.push_back(next);
    }
    return std::nullopt;
}

// The copy goes in front of the loop, and clean-up removes what is left of the original.
void copyChoice(const Choice& choice) {
    Block* before = choice.preheader;
    Function& function = *before->function();
    Block* after = splitBlock(before->terminator());
    before->terminator()->erase();
    CloneMap map;
    map.blocks = {{choice.head, before}, {choice.join, after}};
    cloneBlocks(choice.arms, function, map);
    cloneInstruction(*choice.head->terminator(), function, map)->moveTo(before);
    for (Instruction* phi : choice.results) {
        Instruction* copy = cloneInstruction(*phi, function, map);
        copy->moveTo(after, after->first());
        replace(phi, copy);
    }
}

bool hoistChoices(const Function& function, const FlowAnalyses& flow, const Context& context) {
    std::vector<Choice> choices;
    std::vector<bool> isTaken(function.blockIdLimit());
    for (Block* block : flow.dominators.reversePostorder()) {
        const Loop* loop = flow.loops.loopOf(block);
        const Instruction* branch = block->terminator();
        if (!loop || !loop->preheader() || branch->op != Op::Branch || !loop->isInvariant(branch->operand(0))) continue;
        if (isTaken[block->id()] || !flow.rate(context, block).isHot()) continue;
        if (2 * flow.frequencies.of(loop->preheader()) > flow.frequencies.of(block)) continue;
        const std::optional<Choice> choice = choiceFrom(block, *loop, flow);
        if (!choice) continue;
        for (const Block* arm : choice->arms) isTaken[arm->id()] = true;
        choices.push_back(*choice);
    }
    // From the last, so that each preheader is cut after all that it computes and before the choices cut off already.
    for (auto choice = choices.rbegin(); choice != choices.rend(); ++choice) copyChoice(*choice);
    return !choices.empty();
}

// How often each loop calls a function that may call back, and so pushes every value that it holds.
std::vector<double> countRecursiveCalls(const Function& function, const FlowAnalyses& flow, const Context& context) {
    std::vector<double> calls(flow.loops.innermostFirst().size());
    const auto own = context.cycles.find(&function);
    if (own == context.cycles.end()) return calls;
    for (const Instruction* call : instructionsOf(function, Op::Call)) {
        const auto other = context.cycles.find(call->callee());
        if (call->callee() && (other == context.cycles.end() || other->second != own->second)) continue;
        for (const Loop* loop = flow.loops.loopOf(call->block()); loop; loop = loop->parent)
            calls[loop->index] += flow.frequencies.of(call->block());
    }
    return calls;
}

// The phi needs a copy anyway, and a step after that is cheaper than a register throughout the loop.
bool isStepIntoPhi(const Instruction& sum) {
    return sum.op == Op::Add && sum.operand(1).isConstant() && std::abs(sum.operand(1).signedBits()) <= 2 &&
           std::ranges::all_of(sum.users(), [](const Instruction* user) { return user->op == Op::Phi; });
}

bool hoistOperations(const Function& function, const FlowAnalyses& flow, const Context& context) {
    const std::vector<double> recursiveCalls = countRecursiveCalls(function, flow, context);
    constexpr double leastGain = 1.5;  // in runs, since the result then holds a register throughout
    bool changed = false;
    for (const Block* block : flow.dominators.reversePostorder()) {
        if (!flow.loops.loopOf(block)) continue;
        for (Instruction* instruction : *block) {
            if (!isPure(instruction->op) || isStepIntoPhi(*instruction)) continue;
            Block* best = instruction->block();
            for (const Loop* loop = flow.loops.loopOf(block); loop && loop->preheader(); loop = loop->parent) {
                if (!std::ranges::all_of(instruction->operands(),
                                         [&](Value value) { return loop->isInvariant(value); }))
                    break;
                if (const double calls = recursiveCalls[loop->index];
                    calls > 0 && 2 * calls * context.costs.spill[instruction->width()].cycles >=
                                     flow.frequencies.of(best) * costOf(context.costs, *instruction).cycles)
                    break;
                if (leastGain * flow.frequencies.of(loop->preheader()) < flow.frequencies.of(best))
                    best = loop->preheader();
            }
            if (best == block) continue;
            instruction->moveTo(best, best->terminator());
            changed = true;
        }
    }
    return changed;
}

}  // namespace

bool hoistInvariants(Function& function, const Context& context) {
    normalizeLoops(function);
    const FlowAnalyses flow(function);
    const bool changed = hoistOperations(function, flow, context);
    if (!hoistChoices(function, flow, context)) return changed;
    hoistOperations(function, FlowAnalyses(function), context);  // those that used the choices
    return true;
}

}  // namespace elfc::optimize
