// Moves computations to the blocks that use them, so that they run less often or their results are live for less long.
// Users go before their operands. Each moves to the common dominator of its uses, but into no loop; what the code
// generator folds into a user is copied to each.
#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ir/edit.h"
#include "ir/fold.h"
#include "optimize/loop/induction.h"
#include "optimize/machine/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr int longestFreedStep = 8;
constexpr int longestFoldedOffset = 127;
// An operation moves to a block that runs at most this share of the times that its own does.
constexpr double shareIfFree = 1.01;
constexpr double shareIfOperandsLiveOn = 0.8;
constexpr double shareForStep = 0.3;

class Sinking {
public:
    Sinking(Function& function, const Context& context) : function_(function), context_(context), flow_(function) {}

    bool run() {
        for (const Loop* loop : flow_.loops.innermostFirst()) freeSteps(*loop);
        const std::vector<Block*>& order = flow_.dominators.reversePostorder();
        for (auto block = order.rbegin(); block != order.rend(); ++block) {
            bool isFollowedByWrite = false;
            for (Instruction* next = (*block)->terminator()->previous(); next;) {
                Instruction* instruction = std::exchange(next, next->previous());
                isFollowedByWrite |= instruction->hasSideEffects();
                if (isPure(instruction->op)) {
                    repeatAtUses(instruction);
                    if (instruction->block()) sinkPure(instruction);
                } else if (instruction->op == Op::Load && !isFollowedByWrite) {
                    sinkLoad(instruction);
                }
            }
        }
        for (const Loop* loop : flow_.loops.innermostFirst()) {
            for (Instruction* phi : phisOf(loop->header)) stepWithLoad(*loop, phi);
            leaveWithNextValues(*loop);
        }
        return changed_;
    }

private:
    // In `p[0] > p[1]`, the second address is also the next round's pointer. Made apart, the step can wait until the
    // end.
    void freeSteps(const Loop& loop) {
        for (Instruction* phi : phisOf(loop.header)) {
            Instruction* next = phi->incoming(loop.latches[0]).instruction();
            const std::optional<WithConstant> step = next ? withConstant(Op::Add, next) : std::nullopt;
            if (!step || step->value != phi || std::abs(step->constant.signedBits()) > longestFreedStep) continue;
            const auto isLater = [&](const Instruction* user) {
                return user->block() != next->block() && loop.contains(user->block()) &&
                       flow_.dominators.dominates(next->block(), user->block());
            };
            if (std::ranges::none_of(phi->users(), isLater)) continue;
            Instruction* address = Builder(next).binary(Op::Add, phi, step->constant);
            for (Instruction* user : usersOf(next))
                if ((user->op == Op::Load || user->op == Op::Store) && user->operand(0) == next &&
                    loop.contains(user->block()))
                    user->setOperand(0, address);
        }
    }

    // In `while (*p) p++`, the step moves up to the loads, if they walk the pointer and are the round's last use of it.
    void stepWithLoad(const Loop& loop, Instruction* phi) {
        Instruction* next = phi->incoming(loop.latches[0]).instruction();
        const std::optional<WithConstant> step = next ? withConstant(Op::Add, next) : std::nullopt;
        if (!step || step->value != phi || phi->width() != Width::Word) return;
        std::vector<Instruction*> loads;
        double stepsBack = 0;
        for (Instruction* user : usersOf(phi)) {
            if (user == next) continue;
            if (!loop.contains(user->block()))
                stepsBack += flow_.frequencies.of(user->block());
            else if (withConstant(Op::Add, user))
                std::ranges::copy(user->users(), std::back_inserter(loads));
            else
                loads.push_back(user);
        }
        if (loads.empty()) return;
        Block* block = loads[0]->block();
        int64_t end = 0;
        for (const Instruction* load : loads) {
            if (load->op != Op::Load || load->block() != block) return;
            const int64_t offset = load->operand(0) == phi ? 0 : splitOffset(load->operand(0)).constant.signedBits();
            end = std::max(end, offset + bytesOf(load->width()));
        }
        if (block == next->block() || flow_.loops.loopOf(block) != &loop || step->constant.signedBits() != end ||
            !flow_.dominators.dominates(block, next->block()) ||
            stepsBack > shareForStep * flow_.frequencies.of(next->block()) ||
            !ExchangeRate(context_, function_, flow_.frequencies.of(next->block())).isHot())
            return;
        Instruction* last = block->terminator();
        while (std::ranges::count(loads, last) == 0) last = last->previous();
        next->moveTo(block, last->next());
        changed_ = true;
    }

    // Code after a loop that wants a variable as it was before its last step takes the step back. Otherwise each round
    // would need a copy.
    void leaveWithNextValues(const Loop& loop) {
        for (Instruction* phi : phisOf(loop.header)) {
            const Value next = phi->incoming(loop.latches[0]);
            const std::optional<WithConstant> step = withConstant(Op::Add, next);
            if (!step || step->value != phi) continue;
            for (Instruction* user : usersOf(phi)) {
                for (size_t i = 0; i < user->operands().size(); ++i) {
                    const Block* block = blockOfUse(user, i);
                    if (user->operand(i) != phi || loop.contains(block) ||
                        !flow_.dominators.dominates(next.instruction()->block(), block))
                        continue;
                    Rewriter build(user->op == Op::Phi ? block->terminator() : user);
                    user->setOperand(i, build.binary(Op::Add, next, 0 - step->constant.bits()));
                    changed_ = true;
                }
            }
        }
    }

    // The code generator folds these into a user in the same block.
    bool foldsInto(const Instruction& value, const Instruction& user) const {
        if (user.op == Op::Phi) return false;
        const Value last = value.operands().back();
        switch (value.op) {
        case Op::Compare:
            return user.op == Op::Branch && (flow_.loops.depthOf(user.block()) <= flow_.loops.depthOf(value.block()) ||
                                             (last.width() == Width::Byte && last.isConstant()));
        case Op::Add:
            return last.isConstant() && std::abs(last.signedBits()) <= longestFoldedOffset &&
                   isUsedOnlyAsAddress(&value);
        case Op::ZExt: return true;
        case Op::SExt: return user.op == Op::Mul || isDivision(user.op);
        case Op::Trunc: return !last.instruction();
        default: return false;
        }
    }

    void repeatAtUses(Instruction* value) {
        std::unordered_map<const Block*, Instruction*> copies;
        for (Instruction* user : usersOf(value)) {
            if (user->block() == value->block() || !foldsInto(*value, *user)) continue;
            Instruction*& copy = copies[user->block()];
            if (!copy) {
                CloneMap map;
                copy = cloneInstruction(*value, function_, map);
                place(copy, user->block());
            }
            for (size_t i = 0; i < user->operands().size(); ++i)
                if (user->operand(i) == value) user->setOperand(i, copy);
        }
        if (value->users().empty()) value->erase();
    }

    Block* blockOfAllUses(Instruction* value) const {
        Block* common = nullptr;
        for (const Instruction* user : usersOf(value)) {
            for (size_t i = 0; i < user->operands().size(); ++i) {
                if (user->operand(i) != value) continue;
                Block* block = blockOfUse(user, i);
                if (block == value->block()) return block;
                common = common ? flow_.dominators.commonAncestor(common, block) : block;
            }
        }
        return common ? common : value->block();
    }

    void sinkPure(Instruction* value) {
        const Block* home = value->block();
        if (isDivision(value->op) &&
            (isDivision(value->next()->op) || (value->previous() && isDivision(value->previous()->op))))
            return;
        Block* target = blockOfAllUses(value);
        for (const Loop* loop = flow_.loops.loopOf(target); loop && !loop->contains(home);
             loop = flow_.loops.loopOf(target))
            target = flow_.dominators.parent(loop->header);
        if (target == home) return;

        // Each operand that would otherwise have died has to live on in its place.
        int longerBytes = 0;
        for (Value operand : value->operands()) {
            const auto isLater = [&](const Instruction* user) {
                return user->block() != home && flow_.dominators.dominates(home, user->block());
            };
            if (operand.instruction() && std::ranges::none_of(operand.instruction()->users(), isLater))
                longerBytes += bytesOf(operand.width());
        }
        const double share = flow_.frequencies.of(target) / flow_.frequencies.of(home);
        if (share < (longerBytes == 0 ? shareIfFree : isStepAfterAccess(*value) ? shareForStep : shareIfOperandsLiveOn))
            place(value, target);
    }

    // The step of a pointer may come free with the access through it.
    static bool isStepAfterAccess(const Instruction& value) {
        const Instruction* pointer = value.operand(0).instruction();
        return value.op == Op::Add && value.operand(1).isConstant() && pointer &&
               std::ranges::any_of(pointer->users(), [&](const Instruction* user) {
                   return user->op == Op::Load && user->block() == value.block();
               });
    }

    void sinkLoad(Instruction* load) {
        const Block* home = load->block();
        const Block* target = blockOfAllUses(load);
        for (Block* successor : home->terminator()->op == Op::Branch ? home->successors() : std::span<Block* const>())
            if (successor->predecessors().size() == 1 && flow_.dominators.dominates(successor, target))
                return place(load, successor);
    }

    void place(Instruction* instruction, Block* block) {
        instruction->moveTo(block, block->firstAfterPhis());
        changed_ = true;
    }

    Function& function_;
    const Context& context_;
    FlowAnalyses flow_;
    bool changed_ = false;
};

}  // namespace

bool sink(Function& function, const Context& context) {
    splitLoopExits(function);
    return Sinking(function, context).run();
}

}  // namespace elfc::optimize
