// Selection of comparisons and branches. Each block ends in at most one jump on a condition.
//
// Equality is tested a byte at a time, in a row of blocks, and order by one subtraction of the bytes that can decide.
#include <algorithm>
#include <utility>

#include "codegen/select/prices.h"
#include "codegen/select/selector.h"

namespace elfc::codegen {

namespace {

// The bits of __fcompare's result, of which none is set when the condition holds, or one is when it is negated.
struct FloatTest {
    int mask;
    bool isNegated;
};

FloatTest floatTestOf(ir::Condition condition) {
    constexpr int less = 1;
    constexpr int greater = 2;
    constexpr int unordered = 4;
    switch (condition) {
    case ir::Condition::Eq: return {0xff, false};
    case ir::Condition::Ne: return {0xff, true};
    case ir::Condition::SLt: return {less, true};
    case ir::Condition::SGt: return {greater, true};
    case ir::Condition::SLe: return {greater | unordered, false};
    default: return {less | unordered, false};
    }
}

// Only a guide to what is likely.
bool isPointer(const ir::Instruction& value, int depth = 2) {
    constexpr size_t mostUsers = 16;
    return std::ranges::any_of(value.users().first(std::min(mostUsers, value.users().size())), [&](const auto* user) {
        if (isLoadOrStore(user->op)) return user->operand(0).instruction() == &value;
        const bool passesOn = user->op == ir::Op::Phi || (user->op == ir::Op::Add && user->operand(1).isConstant());
        return passesOn && depth > 0 && isPointer(*user, depth - 1);
    });
}

}  // namespace

Selector::Comparison Selector::comparisonOf(const ir::Instruction& compare) {
    const ir::Condition condition = compare.condition;
    const bool isEquality = condition == ir::Condition::Eq || condition == ir::Condition::Ne;
    if (compare.op == ir::Op::Compare && isEquality && compare.operand(1).isConstant(0)) {
        Comparison isZero = zeroTestOf(compare.operand(0));
        isZero.isNegated ^= condition == ir::Condition::Ne;
        return isZero;
    }
    Bytes left = bytesOf(compare.operand(0));
    Bytes right = bytesOf(compare.operand(1));
    if (compare.op == ir::Op::FCompare) {
        const FloatTest test = floatTestOf(condition);
        return {
            Test::BitsClear, callRoutine("__fcompare", {left, right})[0], {Byte::constant(test.mask)}, test.isNegated};
    }
    if (isEquality) return {Test::Equal, left, right, condition == ir::Condition::Ne};

    using enum ir::Condition;
    const bool isReversed = condition == UGt || condition == SGt || condition == ULe || condition == SLe;
    const bool isNegated = condition == UGe || condition == SGe || condition == ULe || condition == SLe;
    if (isReversed) std::swap(left, right);
    Comparison comparison{ir::isSigned(condition) ? Test::Less : Test::Below, left, right, isNegated};
    simplifyOrder(comparison);
    return comparison;
}

// A test that is made again where a branch needs it; the copy that gives a value is dropped if nothing reads it.
Selector::Comparison Selector::zeroTestOf(ir::Value value) {
    const ir::Instruction* source = value.instruction();
    const auto isHere = [&] { return source->block() == sourceBlock_; };
    if (source && isHere() && (source->op == ir::Op::Compare || source->op == ir::Op::FCompare) &&
        source->users().size() == 1) {
        Comparison holds = comparisonOf(*source);
        holds.isNegated = !holds.isNegated;
        return holds;
    }
    if (source && isHere() && source->op == ir::Op::And && source->operand(1).isConstant() &&
        source->users().size() == 1)
        return {Test::BitsClear, bytesOf(source->operand(0)), bytesOf(source->operand(1))};
    Bytes bytes = bytesOf(value);
    // Either byte of a pointer decides, and the high one is the last to have been made.
    if (!traits_.testsWordsForZero && source && isPointer(*source)) std::ranges::reverse(bytes);
    return {Test::Equal, bytes, constantBytes(0, bytes.size())};
}

// Puts a constant on the right, and drops the bytes that cannot decide.
void Selector::simplifyOrder(Comparison& comparison) {
    Bytes& left = comparison.left;
    Bytes& right = comparison.right;
    while (left.size() > 1 && left.back() == right.back()) {
        left.pop_back();
        right.pop_back();
        comparison.test = Test::Below;
    }
    const auto width = static_cast<ir::Width>(left.size());
    const uint64_t largest = comparison.test == Test::Less ? ir::maskOf(width) >> 1 : ir::maskOf(width);
    if (const std::optional<uint64_t> bound = constantValue(left); bound && *bound != largest) {
        left = std::exchange(right, constantBytes(*bound + 1, right.size()));
        comparison.isNegated = !comparison.isNegated;
    }
    while (left.size() > 1 && right.front().isConstant(0)) {
        left.erase(left.begin());
        right.erase(right.begin());
    }
    if (comparison.test == Test::Less && constantValue(right) == 0) {
        comparison = {Test::BitsClear, left, {Byte::constant(0x80)}, !comparison.isNegated};
    } else if (comparison.test == Test::Below && constantValue(right) == 1) {
        comparison.test = Test::Equal;
        right = constantBytes(0, right.size());
    }
}

Byte Selector::valueOf(Comparison comparison) {
    Bytes& left = comparison.left;
    Bytes& right = comparison.right;
    if (comparison.test == Test::BitsClear && right.back().isConstant(0x80) &&
        constantValue(slice(right, 0, right.size() - 1)) == 0) {
        const Bytes sign = shift(OpKind::ShiftRight, {left.back()}, 7);
        return logic(OpKind::Xor, sign, {Byte::constant(comparison.isNegated ? 0 : 1)})[0];
    }
    if (comparison.test == Test::Less) {
        for (Bytes* side : {&left, &right})
            side->back() = logic(OpKind::Xor, {side->back()}, {Byte::constant(0x80)})[0];
    } else if (comparison.test != Test::Below) {
        const OpKind kind = comparison.test == Test::Equal ? OpKind::Xor : OpKind::And;
        Bytes any{Byte::constant(0)};
        for (size_t i = 0; i < left.size(); ++i) any = logic(OpKind::Or, logic(kind, {left[i]}, {right[i]}), any);
        left = any;
        right = {Byte::constant(1)};
    }
    Op& op = add(OpKind::Below, function_.newRegister(1), left, right);
    op.count = comparison.isNegated;
    return op.results[0];
}

void Selector::branch(Comparison comparison, Fork fork) {
    if (comparison.isNegated) fork = fork.opposite();
    if (comparison.test == Test::Equal || comparison.test == Test::BitsClear) return branchOnEquality(comparison, fork);
    endWithBranch(comparison.test, std::move(comparison.left), std::move(comparison.right), fork);
}

// A byte at a time, since the first nearly always decides.
void Selector::branchOnEquality(const Comparison& comparison, Fork fork) {
    std::vector<Comparison> steps;
    for (size_t i = 0; i < comparison.left.size(); ++i) {
        Test test = comparison.test;
        Byte left = comparison.left[i];
        Byte right = comparison.right[i];
        if (test == Test::BitsClear) {
            if (right.isConstant(0)) continue;
            if (left.isConstant()) left = Byte::constant(left.offset & right.offset);
            if (left.isConstant() || right.isConstant(0xff)) {
                test = Test::Equal;
                right = Byte::constant(0);
            }
        } else if (left.isImmediate()) {
            std::swap(left, right);
        }
        if (left == right) continue;
        if (left.isConstant() && right.isConstant()) return jump(fork.ifFalse);

        const auto isZeroTest = [](const Comparison& step) {
            return step.test == Test::Equal && constantValue(step.right) == 0;
        };
        Comparison step{test, {left}, {right}};
        if (traits_.testsWordsForZero && !steps.empty() && isZeroTest(steps.back()) && isZeroTest(step) &&
            (steps.back().left.size() < 2 ||
             !pays(weight() * (1 - fork.probability), upperWordTestSaving, upperWordTestBytes))) {
            steps.back().left.push_back(left);
            steps.back().right.push_back(right);
        } else {
            steps.push_back(std::move(step));
        }
    }
    if (steps.empty()) return jump(fork.ifTrue);
    constexpr double chanceOfFalseMatch = 0.05;
    for (Comparison& step : steps) {
        if (&step == &steps.back()) return endWithBranch(step.test, step.left, step.right, fork);
        const double matches = fork.probability + (1 - fork.probability) * chanceOfFalseMatch;
        const BlockId next = newBlock(matches);
        endWithBranch(step.test, step.left, step.right, {next, fork.ifFalse, matches});
        fork.probability /= matches;
        current_ = next;
    }
}

void Selector::endWithBranch(Test test, Bytes left, Bytes right, Fork fork) {
    add(OpKind::Branch, {}, std::move(left), std::move(right)).test = test;
    function_.blocks[current_].successors = {{fork.ifTrue, fork.probability}, {fork.ifFalse, 1 - fork.probability}};
}

void Selector::branchIfZero(const Bytes& value, Fork fork) {
    branchOnEquality({Test::Equal, value, constantBytes(0, value.size())}, fork);
}

}  // namespace elfc::codegen
