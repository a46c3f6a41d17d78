// Reorders sums so that their constants and addresses gather at the end, and their loop invariants meet.
#include <algorithm>
#include <utility>

#include "ir/fold.h"
#include "optimize/analysis/linear.h"
#include "optimize/scalar/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

class Reassociation {
public:
    explicit Reassociation(const Function& function) : dominators_(function), loops_(function, dominators_) {}

    bool run() {
        bool changed = false;
        for (const Block* block : dominators_.reversePostorder()) {
            for (Instruction* instruction : *block) {
                if (!Linear::isLinear(*instruction)) continue;
                loop_ = loops_.loopOf(block);
                Rewriter build(instruction);
                const bool isSum = instruction->op == Op::Add || instruction->op == Op::Sub;
                const std::optional<Value> better =
                    isSum ? regroup(*instruction, build) : distribute(*instruction, build);
                if (!better) continue;
                instruction->replaceUsesWith(*better);
                eraseIfUnused(instruction);
                changed = true;
            }
        }
        return changed;
    }

private:
    // The three parts of a sum.
    struct Split {
        Value rest;
        std::optional<Value> invariant;
        std::optional<Value> constant;  // or an address
    };

    // Or it will be, once a few operations have been hoisted.
    bool isInvariant(Value value, int depth = 3) const {
        const Instruction* instruction = value.instruction();
        if (!instruction) return true;
        if (!loop_) return false;
        const auto isFixed = [&](Value operand) { return isInvariant(operand, depth - 1); };
        return loop_->isInvariant(value) ||
               (depth > 0 && isPure(instruction->op) && std::ranges::all_of(instruction->operands(), isFixed));
    }

    Split split(Value value) const {
        Split parts{value, {}, {}};
        // A constant comes out while it can, since neighbouring accesses may share the rest.
        if (withConstant(Op::Add, value) ? isInvariant(value, 1) : isInvariant(value)) return parts;
        bool isOurs = hasOneUse(value);
        const Instruction* sum = definedBy(Op::Add, value);
        if (sum && !sum->operand(1).instruction() && isOurs) {
            parts = {sum->operand(0), {}, sum->operand(1)};
            isOurs = hasOneUse(parts.rest);
            sum = definedBy(Op::Add, parts.rest);
        }
        for (size_t i : {0, 1})
            if (sum && isOurs && sum->operand(i).instruction() && isInvariant(sum->operand(i)) &&
                !isInvariant(sum->operand(1 - i)))
                return {sum->operand(1 - i), sum->operand(i), parts.constant};
        return parts;
    }

    std::optional<Value> regroup(const Instruction& sum, Rewriter& build) const {
        const Value zero = Value::constant(sum.width(), 0);
        Split sides[] = {split(sum.operand(0)), split(sum.operand(1))};
        int invariants = 0;
        int constants = 0;
        bool hasBuriedPart = false;
        for (Split& side : sides) {
            hasBuriedPart |= side.constant || side.invariant;
            if (!side.rest.instruction() && !side.constant) {
                side = {zero, {}, side.rest};
            } else if (isInvariant(side.rest)) {
                side = {zero, side.rest, side.constant};
            }
            invariants += side.invariant.has_value();
            constants += side.constant.has_value();
        }
        const auto isAddress = [](const Split& side) { return side.constant && side.constant->isAddress(); };
        if (!hasBuriedPart || (isAddress(sides[1]) && (sum.op == Op::Sub || isAddress(sides[0])))) return std::nullopt;
        if (sum.op == Op::Sub && (sides[0].rest == zero || (sides[1].invariant && !sides[0].invariant)))
            return std::nullopt;

        const auto combine = [&](std::optional<Value> a, std::optional<Value> b) {
            return build.binary(sum.op, a.value_or(zero), b.value_or(zero));
        };
        Value constant = combine(sides[0].constant, sides[1].constant);
        // The code generator indexes a small object by one byte, and folds a small offset into an access.
        const bool staysOutside = constant.isAddress() ? sizeOf(constant.symbol()) <= Costs::pageSize
                                                       : std::abs(constant.signedBits()) <= longestStep;
        const bool joinsInvariant = invariants > 0 && constants > 0 && !staysOutside;
        if (!joinsInvariant && invariants < 2 && constants < 2 &&
            (constants == 0 || (sides[1].rest == zero && !sides[1].invariant)))
            return std::nullopt;
        Value invariant = combine(sides[0].invariant, sides[1].invariant);
        if (joinsInvariant) invariant = build.binary(Op::Add, invariant, std::exchange(constant, zero));
        return build.binary(Op::Add, build.binary(Op::Add, combine(sides[0].rest, sides[1].rest), invariant), constant);
    }

    // (x + a) * b is x * b + a * b, whose constant the sums that use it can absorb.
    std::optional<Value> distribute(const Instruction& product, Rewriter& build) const {
        const std::optional<WithConstant> sum = withConstant(Op::Add, product.operand(0));
        if (!sum || std::ranges::any_of(product.users(), [](const Instruction* user) { return user->op != Op::Add; }))
            return std::nullopt;
        const auto addsAddress = [](const Instruction* user) { return user->operand(1).isAddress(); };
        if (!hasOneUse(product.operand(0)) && std::ranges::none_of(product.users(), addsAddress)) return std::nullopt;
        const Value scaled = build.binary(product.op, sum->value, product.operand(1));
        return build.binary(Op::Add, scaled, build.binary(product.op, sum->constant, product.operand(1)));
    }

    Dominators dominators_;
    Loops loops_;
    const Loop* loop_ = nullptr;
};

}  // namespace

bool reassociate(Function& function) { return Reassociation(function).run(); }

}  // namespace elfc::optimize
