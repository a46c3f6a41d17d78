// A recursive function that begins by testing for its base case has that test copied in front of its own calls. Most
// calls in a tree of calls are leaves, and they then push nothing.
#include <algorithm>
#include <optional>

#include "ir/edit.h"
#include "ir/fold.h"
#include "ir/rewrite/calls.h"
#include "ir/rewrite/rewrite.h"
#include "optimize/program/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr int largestGuard = 40;  // bytes
constexpr size_t mostGuardedCalls = 8;

// The blocks from a function's entry that have no effect, and through which some paths return.
class Guard {
public:
    Guard(const Function& function, const Costs& costs) {
        const Dominators dominators(function);
        int bytes = 0;
        std::vector<bool> isRecursionPast(function.blockIdLimit());  // at the end of the block, on some path
        for (Block* block : dominators.reversePostorder()) {
            const bool followsRecursion = std::ranges::any_of(
                block->predecessors(), [&](const Block* from) { return isRecursionPast[from->id()]; });
            isRecursionPast[block->id()] = followsRecursion;
            for (const Instruction* at : *block)
                if (at->callee() == &function) isRecursionPast[block->id()] = true;
            // A test that is also made after the recursion is no test for its end.
            if (followsRecursion && block->terminator()->op == Op::Branch) continue;
            const auto comesFromGuard = [&](const Block* from) { return contains(from); };
            if (block != function.entry() && std::ranges::none_of(block->predecessors(), comesFromGuard)) continue;
            const auto closesLoop = [&](const Block* from) {
                return dominators.order(from) >= dominators.order(block);
            };
            const std::optional<int> size = bytesIfIdle(*block, costs);
            // Only the first round of a loop is copied, such as one that tail recursion has left.
            if (!size || bytes + *size > largestGuard ||
                (blocks.size() > 1 && std::ranges::any_of(block->predecessors(), closesLoop)))
                continue;
            bytes += *size;
            blocks.push_back(block);
        }
        // What cannot reach a return would only be done twice.
        std::vector<Block*> useful;
        for (auto block = blocks.rbegin(); block != blocks.rend(); ++block) {
            const auto isUseful = [&](const Block* next) { return std::ranges::count(useful, next) > 0; };
            if ((*block)->terminator()->op == Op::Return || std::ranges::any_of((*block)->successors(), isUseful))
                useful.insert(useful.begin(), *block);
        }
        blocks = std::move(useful);
    }

    bool contains(const Block* block) const { return std::ranges::count(blocks, block) > 0; }
    bool leadsOn(const Block* from, const Block* to) const {
        return std::ranges::find(std::ranges::find(blocks, from) + 1, blocks.end(), to) != blocks.end();
    }

    std::vector<Block*> blocks;  // each after those that lead to it

private:
    static std::optional<int> bytesIfIdle(const Block& block, const Costs& costs) {
        int bytes = 0;
        for (const Instruction* at : block) {
            const auto isLocal = [](Value operand) { return operand.symbol() && operand.symbol()->asLocal(); };
            const bool isIdle = at->op == Op::Parameter || at->op == Op::Phi || isPure(at->op) ||
                                (at->op == Op::Load && !at->isVolatile) || at->op == Op::Jump || at->op == Op::Branch ||
                                at->op == Op::Return;
            if (!isIdle || std::ranges::any_of(at->operands(), isLocal)) return std::nullopt;
            bytes += at->op == Op::ZExt ? 0 : costOf(costs, *at).bytes;
        }
        return bytes;
    }
};

// A copy of a guard in front of a call. A path that leaves the guard makes the call, which starts again.
struct GuardCopy {
    Instruction* call = nullptr;
    CloneMap map;
    Block* start = nullptr;
    std::vector<Block*> exits;    // to the call
    std::vector<Block*> returns;  // without a terminator yet
    std::vector<Value> results;
};

GuardCopy copyGuard(const Guard& guard, Instruction* call) {
    Function& function = *call->block()->function();
    GuardCopy copy{call, {}, nullptr, {}, {}, {}};
    CloneMap& map = copy.map;
    for (const Block* block : guard.blocks) map.blocks[block] = function.addBlock();
    copy.start = map(guard.blocks[0]);
    for (Block* block : guard.blocks) {
        Builder builder(map(block));
        for (const Instruction* at : *block) {
            builder.position = at->position;
            if (at->op == Op::Parameter) {
                map.values[at] = call->operand(at->index + 1);
            } else if (at->op == Op::Phi) {
                Instruction* phi = builder.add(Op::Phi, at->width());
                for (Block* from : block->predecessors())
                    if (guard.contains(from) && guard.leadsOn(from, block))
                        phi->addIncoming(map(at->incoming(from)), map(from));
                map.values[at] = phi;
            } else if (at->op == Op::Return) {
                copy.returns.push_back(map(block));
                copy.results.push_back(at->operands().empty() ? Value::undefined(call->width()) : map(at->operand(0)));
            } else if (at->isTerminator()) {
                std::vector<Block*> targets;
                for (Block* target : at->blocks()) {
                    if (!guard.leadsOn(block, target)) copy.exits.push_back(function.addBlock());
                    targets.push_back(guard.leadsOn(block, target) ? map(target) : copy.exits.back());
                }
                builder.add(at->op, Width::None,
                            at->op == Op::Jump ? std::vector<Value>() : std::vector{map(at->operand(0))}, targets);
            } else {
                cloneInstruction(*at, function, map)->moveTo(map(block));
            }
        }
    }
    return copy;
}

void connectGuard(const GuardCopy& copy) {
    Instruction* call = copy.call;
    Block* head = call->block();
    Block* calling = splitBlock(call);
    Block* rest = splitBlock(call->next());
    head->terminator()->setBlock(0, copy.start);
    for (Block* exit : copy.exits) Builder(exit).jump(calling);
    for (Block* block : copy.returns) Builder(block).jump(rest);
    if (call->users().empty()) return;
    Instruction* result = Builder(rest->first()).add(Op::Phi, call->width(), copy.results, copy.returns);
    call->replaceUsesWith(result);
    result->addIncoming(call, calling);
}

}  // namespace

bool peelGuards(Function& function, const Context& context) {
    std::vector<Instruction*> calls = instructionsOf(function, Op::Call);
    std::erase_if(calls, [&](const Instruction* call) { return call->callee() != &function || !matchesCallee(*call); });
    if (calls.empty() || calls.size() > mostGuardedCalls || !isFinal(function) || context.level == Level::Os)
        return false;
    const FlowAnalyses flow(function);
    // One call in a chain meets the base case only once.
    if (calls.size() == 1 && !flow.loops.loopOf(calls[0]->block())) return false;
    const Guard guard(function, context.costs);
    if (guard.blocks.empty()) return false;
    for (Instruction* call : calls) connectGuard(copyGuard(guard, call));
    return true;
}

}  // namespace elfc::optimize
