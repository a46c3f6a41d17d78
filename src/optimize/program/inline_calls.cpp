// Puts functions in place of their calls, bottom-up, where the program gets smaller or the time saved pays for the
// bytes. Both are estimated on what would be left of the callee once the call's constant arguments are folded. A caller
// takes its busiest calls first, until it is as large as later passes can bear.
#include <algorithm>
#include <iterator>
#include <memory>
#include <unordered_map>
#include <utility>

#include "ir/analysis/call_graph.h"
#include "ir/edit.h"
#include "ir/fold.h"
#include "ir/rewrite/calls.h"
#include "ir/rewrite/rewrite.h"
#include "optimize/program/passes.h"
#include "support/diagnostics.h"

namespace elfc::optimize {

using namespace ir;

namespace {

enum class InliningGoal : uint8_t { Shrink, Balance };

// Sizes are estimated bytes of code.
constexpr int largestCaller = 5000;    // it bounds the time that later passes take on one function
constexpr int largestDuplicate = 400;  // of a function that stays as well
// Each level of a chain of calls copies all that are below it. A longer chain is joined in pieces, over several rounds.
constexpr int deepestNest = 16;
// Of the operations that only `always_inline` has copied, in one round. Each level of it can double the program.
constexpr int mostForcedCopies = 250000;
// Making the program a hundredth faster is worth this much, however short the estimates make its run.
constexpr double bytesPerPercent = 25;
// Neighbouring code gains too: it keeps its registers, and shares values with the callee.
constexpr double savedPerOverhead = 1.5;
constexpr double trustInGuess = 0.4;  // of the runs of a call that is in no loop
constexpr double leastRepeatedRuns = 10;
constexpr double leastSpeedUp = 0.05;  // of the callee's own time
// At -Os, the busiest calls still go where calls are slow: that buys time with fewer bytes than the back end can.
constexpr int stepsOfSlowCall = 8;
constexpr double runsPerByteForSize = 6000;
constexpr int mostGrowthForSize = 16;

Cost inlinedCostOf(const Costs& costs, const Instruction& instruction) {
    switch (instruction.op) {
    case Op::Copy:
    case Op::Fill: return costs.call + costs.move.word * 3;
    case Op::Return: return {};
    default: return costOf(costs, instruction);
    }
}

// What is left of a function's body, given the arguments of one call.
struct BodyEstimate {
    int bytes = 0;
    double cycles = 0;
};

class CalleeProfile {
public:
    CalleeProfile(const Function& function, const Costs& costs)
        : function_(function),
          costs_(costs),
          order_(reversePostorder(function)),
          frequencies_(function),
          whole(estimate(nullptr)) {}

    // In a loop, the caller may keep the callee's variables in registers.
    BodyEstimate estimate(const Instruction* call, bool isInLoop = false) const {
        std::vector<Value> known(function_.instructionIdLimit());
        std::vector<bool> isLive(function_.blockIdLimit());
        isLive[function_.entry()->id()] = true;
        BodyEstimate total;
        std::vector<Value> operands;
        for (const Block* block : order_) {
            if (!isLive[block->id()]) continue;
            for (const Instruction* instruction : *block) {
                operands.assign(instruction->operands().begin(), instruction->operands().end());
                for (Value& operand : operands)
                    if (operand.instruction() && !known[operand.instruction()->id()].isUndefined())
                        operand = known[operand.instruction()->id()];
                if (instruction->op == Op::Parameter && call && !call->operand(instruction->index + 1).instruction())
                    known[instruction->id()] = call->operand(instruction->index + 1);
                if (const auto folded = fold(instruction->op, instruction->width(), operands, instruction->condition)) {
                    known[instruction->id()] = *folded;
                    continue;
                }
                if (const Block* target = onlyTarget(*instruction, operands)) {
                    isLive[target->id()] = true;
                    continue;
                }
                if (instruction->isTerminator())
                    for (const Block* target : instruction->blocks()) isLive[target->id()] = true;
                const Cost cost = costWith(*instruction, operands, isInLoop);
                total.bytes += cost.bytes;
                total.cycles += cost.cycles * frequencies_.of(block);
            }
        }
        return total;
    }

private:
    static const Block* onlyTarget(const Instruction& instruction, const std::vector<Value>& operands) {
        if ((instruction.op != Op::Branch && instruction.op != Op::Switch) || !operands[0].isConstant()) return nullptr;
        if (instruction.op == Op::Branch) return instruction.blocks()[operands[0].bits() ? 0 : 1];
        const size_t match = std::find(operands.begin() + 1, operands.end(), operands[0]) - operands.begin();
        return instruction.blocks()[match % operands.size()];
    }

    Cost costWith(const Instruction& instruction, const std::vector<Value>& operands, bool isInLoop) const {
        const Cost usual = inlinedCostOf(costs_, instruction);
        const bool isAsWritten = std::ranges::equal(operands, instruction.operands());
        if ((instruction.op == Op::Load || instruction.op == Op::Store) && operands[0].isAddress()) {
            // The caller's small variable may come to live in a register.
            const Local* local = operands[0].symbol()->asLocal();
            const bool mayVanish =
                local ? !isAsWritten && local->size <= largestScalarLocal : isInLoop && !instruction.isVolatile;
            return mayVanish ? Cost{usual.cycles / 3, usual.bytes / 3} : usual;
        }
        if (isAsWritten) return usual;
        if (isShift(instruction.op) && operands[1].isConstant())
            return shiftCost(costs_, instruction.op, instruction.width(), static_cast<int>(operands[1].bits()));
        if ((instruction.op == Op::Mul || isDivision(instruction.op)) && operands[1].isConstant())
            return {usual.cycles * 2 / 3, usual.bytes};
        return usual;
    }

    const Function& function_;
    const Costs& costs_;
    std::vector<Block*> order_;
    Frequencies frequencies_;

public:
    const BodyEstimate whole;
};

class Inliner {
public:
    Inliner(Module& module, const Context& context, InliningGoal goal,
            const std::unordered_set<const Function*>* chosen = nullptr)
        : context_(context), goal_(goal), chosen_(chosen), graph_(module) {
        for (const Function* function : module.functions())
            callCounts_[function] = static_cast<int>(graph_[function].callSites.size());
    }

    bool run() {
        if (goal_ == InliningGoal::Balance)
            for (const Function* function : context_.module.functions())
                programCycles_ += context_.calls.at(function) * profileOf(*function).whole.cycles;
        bool changed = false;
        for (const std::vector<Function*>& component : graph_.bottomUp())
            for (Function* caller : component)
                if (!caller->isLeftAsWritten && !graph_[caller].callees.empty()) changed |= inlineInto(*caller);
        return changed;
    }

private:
    const CalleeProfile& profileOf(const Function& function) {
        std::unique_ptr<CalleeProfile>& profile = profiles_[&function];
        if (!profile) profile = std::make_unique<CalleeProfile>(function, context_.costs);
        return *profile;
    }

    bool inlineInto(Function& caller) {
        std::vector<std::pair<Instruction*, double>> sites;
        const Frequencies frequencies(caller);
        for (Instruction* call : instructionsOf(caller, Op::Call))
            if (mayInline(*call, caller)) sites.emplace_back(call, frequencies.of(call->block()));
        if (sites.empty()) return false;
        // The last call of a block goes first, so that splitting the block moves each instruction once.
        std::ranges::reverse(sites);
        std::ranges::stable_sort(sites, std::greater(), &std::pair<Instruction*, double>::second);

        int size = profileOf(caller).whole.bytes;
        bool changed = false;
        sharedLocals_.clear();
        for (const auto& [call, frequency] : sites) {
            Function& callee = *call->callee();
            const int added = profileOf(callee).whole.bytes;
            const int nest = nests_[&callee] + 1;
            const bool fits =
                (size + added <= largestCaller && nest <= deepestNest) || added <= 2 * overheadOf(*call).bytes;
            if (!fits || !pays(*call, frequency)) {
                if (callee.inlining != Inlining::Always) continue;
                countForcedCopy(*call);
            }
            size += added;
            nests_[&caller] = std::max(nests_[&caller], nest);
            expand(call);
            if (callCounts_[&callee] == 0 && vanishesWithItsCalls(callee)) freeBody(callee);
            changed = true;
        }
        if (!changed) return false;
        countCallsIn(caller, -1);
        context_.tidy(caller);
        countCallsIn(caller, 1);
        profiles_.erase(&caller);
        return true;
    }

    void countForcedCopy(const Instruction& call) {
        forcedCopies_ += call.callee()->instructionIdLimit();
        if (forcedCopies_ <= mostForcedCopies) return;
        throw BuildError("inlining '" + call.callee()->name + "' passes the limit of " +
                             std::to_string(mostForcedCopies) + " operations that always_inline may copy",
                         placeOf(call.position));
    }

    // Nothing calls it any more. It would be removed after the round, but by then the copies can take gigabytes.
    void freeBody(Function& function) {
        profiles_.erase(&function);
        Block* stub = function.addBlock();
        Builder(stub).add(Op::Unreachable, Width::None);
        function.keepBlocks({stub});
        function.compact();
    }

    void countCallsIn(const Function& function, int change) {
        for (const Instruction* call : instructionsOf(function, Op::Call))
            if (call->callee()) callCounts_[call->callee()] += change;
    }

    bool mayInline(const Instruction& call, const Function& caller) const {
        const Function* callee = call.callee();
        if (!callee || !callee->hasBody() || !isFinal(*callee) || callee->isLeftAsWritten || callee->returnsTwice ||
            callee->inlining == Inlining::Never || callee == &caller || !matchesCallee(call))
            return false;
        if (chosen_ && !chosen_->contains(callee)) return false;
        if (std::ranges::count(graph_[callee].callees, callee) && !graph_[callee].callsIndirectly) return false;
        // The callee may switch the bank in which a section lies.
        if (!caller.hardware.section.empty() && callee->inlining == Inlining::ByCost && callee->libraryName.empty())
            return false;
        // Every level of a recursion would carry the callee's variables.
        const bool wouldDeepenStack =
            graph_[&caller].isRecursive && !graph_[callee].isRecursive &&
            std::ranges::any_of(callee->locals, [](const auto& local) { return local->size > 4; });
        return !wouldDeepenStack;
    }

    Cost overheadOf(const Instruction& call) const {
        Cost cost = context_.costs.call;
        for (Value argument : call.operands().subspan(1)) cost = cost + context_.costs.move[argument.width()];
        return call.users().empty() ? cost : cost + context_.costs.move.byte;
    }

    bool vanishesWithItsCalls(const Function& callee) const {
        return isPrivate(callee) && !graph_[&callee].isAddressTaken;
    }

    bool pays(const Instruction& call, double frequency) {
        const Function& callee = *call.callee();
        const int calls = callCounts_[&callee];
        if (calls == 1 && vanishesWithItsCalls(callee)) return true;
        const CalleeProfile& profile = profileOf(callee);
        if (profile.whole.bytes > largestDuplicate) return false;
        const bool isInLoop = goal_ == InliningGoal::Balance && frequency > 1 && graph_[&callee].callees.empty();
        const BodyEstimate inlined = profile.estimate(&call, isInLoop);
        const Cost overhead = overheadOf(call);
        const int ownSize = profile.whole.bytes + context_.costs.call.bytes / 2;
        const int growth =
            inlined.bytes - overhead.bytes - (vanishesWithItsCalls(callee) ? ownSize / std::max(calls, 1) : 0);
        if (growth <= 0) return true;
        if (goal_ == InliningGoal::Shrink || graph_[&callee].isRecursive) return false;
        if (context_.level == Level::Os && growth > mostGrowthForSize) return false;
        const double saved = savedPerOverhead * overhead.cycles + profile.whole.cycles - inlined.cycles;
        const Function& caller = *call.block()->function();
        const double eagerness = (callee.inlining == Inlining::Suggested ? 2 : 1) *
                                 (caller.measuredCalls || frequency > 1 ? 1 : trustInGuess);
        return saved >= leastSpeedUp * profile.whole.cycles &&
               eagerness * saved * bytesPerCycle(caller, frequency) >= growth;
    }

    double bytesPerCycle(const Function& caller, double frequency) const {
        const double runs = frequency * context_.calls.at(&caller);
        const Costs& costs = context_.costs;
        if (context_.level == Level::Os)
            return costs.call.cycles < stepsOfSlowCall * costs.step.cycles
                       ? 0
                       : runs / (runsPerByteForSize * costs.step.cycles);
        const double byShare =
            runs < leastRepeatedRuns ? 0 : bytesPerPercent * 100 * runs / (programCycles_ * context_.thrift);
        return std::max(byShare, ExchangeRate(context_, caller, frequency).price({1, 0}));
    }

    // Two calls never overlap in time, so their arrays can share memory. Small variables do better apart.
    void copyLocals(const Function& callee, Function& caller, CloneMap& map) {
        std::vector<Local*> locals;
        for (const auto& local : callee.locals) locals.push_back(local.get());
        std::ranges::stable_sort(locals, std::greater(), &Local::size);
        for (size_t i = 0; i < locals.size(); ++i) {
            const bool isShared = locals[i]->size > largestScalarLocal;
            Local* copy = isShared && i < sharedLocals_.size() ? sharedLocals_[i] : caller.addLocal(locals[i]->name, 0);
            if (isShared && i == sharedLocals_.size()) sharedLocals_.push_back(copy);
            copy->size = std::max(copy->size, locals[i]->size);
            copy->isPinned |= locals[i]->isPinned;
            copy->isExposed |= locals[i]->isExposed;
            copy->position = locals[i]->position;
            map.symbols[locals[i]] = Value::address(copy);
        }
    }

    static void noteCall(const std::vector<Block*>& body, const Position& call) {
        constexpr size_t mostCalls = 8;
        if (!call.origin) return;
        std::unordered_map<std::shared_ptr<const Origin>, std::shared_ptr<const Origin>> copies;
        for (Block* block : body) {
            for (Instruction* instruction : *block) {
                std::shared_ptr<const Origin>& origin = instruction->position.origin;
                if (!origin || origin->inlinedAt.size() == mostCalls) continue;
                std::shared_ptr<const Origin>& copy = copies[origin];
                if (!copy) {
                    Origin made = *origin;
                    made.inlinedAt.push_back(call);
                    std::ranges::copy(call.origin->inlinedAt, std::back_inserter(made.inlinedAt));
                    made.inlinedAt.resize(std::min(made.inlinedAt.size(), mostCalls));
                    copy = std::make_shared<const Origin>(std::move(made));
                }
                origin = copy;
            }
        }
    }

    void expand(Instruction* call) {
        Function& callee = *call->callee();
        if (callee.measuredCalls) callee.measuredCalls->areAllLeft = false;
        Block* head = call->block();
        Function& caller = *head->function();
        if (--callCounts_[&callee] > 0 || !vanishesWithItsCalls(callee)) countCallsIn(callee, 1);

        CloneMap map;
        copyLocals(callee, caller, map);
        for (const Instruction* parameter : parametersOf(callee))
            if (parameter) map.values[parameter] = call->operand(parameter->index + 1);
        const std::vector<Block*> body = cloneBlocks(callee.blocks(), caller, map);
        noteCall(body, call->position);
        Block* rest = splitBlock(call->next());
        head->terminator()->setBlock(0, body.front());
        Instruction* result = call->users().empty() ? nullptr : Builder(rest->first()).add(Op::Phi, call->width());
        for (Block* block : body) {
            const Instruction* exit = block->terminator();
            if (exit->op != Op::Return) continue;
            if (result)
                result->addIncoming(exit->operands().empty() ? Value::undefined(call->width()) : exit->operand(0),
                                    block);
            replaceWithJump(block, rest);
        }
        if (result) call->replaceUsesWith(result);
        call->erase();
    }

    const Context& context_;
    InliningGoal goal_;
    const std::unordered_set<const Function*>* chosen_;  // the only callees to consider, or null
    const CallGraph graph_;
    double programCycles_ = 1;
    std::unordered_map<const Function*, int> callCounts_;
    std::unordered_map<const Function*, std::unique_ptr<CalleeProfile>> profiles_;
    std::unordered_map<const Function*, int> nests_;  // how many levels of calls this round has put in each
    int forcedCopies_ = 0;
    std::vector<Local*> sharedLocals_;  // of the caller at hand
};

}  // namespace

bool inlineForSize(Module& module, const Context& context) {
    return Inliner(module, context, InliningGoal::Shrink).run();
}

bool inlineForSpeed(Module& module, const Context& context) {
    return Inliner(module, context, InliningGoal::Balance).run();
}

bool inlineChosenForSpeed(Module& module, const Context& context, const std::unordered_set<const Function*>& chosen) {
    return Inliner(module, context, InliningGoal::Balance, &chosen).run();
}

}  // namespace elfc::optimize
