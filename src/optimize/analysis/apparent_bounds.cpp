// Variables are still in memory. A load is bounded by the tests of its variable on the way to it, or else by the last
// store.
#include "optimize/analysis/apparent_bounds.h"

#include <algorithm>
#include <cstdint>

#include "ir/edit.h"
#include "ir/rewrite/calls.h"
#include "ir/rewrite/rewrite.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr int deepestExpression = 8;
constexpr int longestWayBack = 300;  // instructions
constexpr int leastFieldShift = 5;
constexpr int largestBound = 4096;  // more is a guard against overflow, and no count of elements

std::optional<int> plausible(int64_t bound) {
    return bound >= 0 && bound <= largestBound ? std::optional(static_cast<int>(bound)) : std::nullopt;
}

std::optional<int> lesser(std::optional<int> a, std::optional<int> b) { return a && b ? std::min(a, b) : a ? a : b; }

// It has just been loaded or stored.
bool isInVariable(Value value, Value address) {
    while (const Instruction* extension = extensionOf(value)) value = extension->operand(0);
    const auto names = [&](const Instruction* at) { return isLoadOrStore(at->op) && at->operand(0) == address; };
    return value.instruction() &&
           (names(value.instruction()) || std::ranges::any_of(value.instruction()->users(), names));
}

// Outside a loop, `!=` only sets one value aside.
std::optional<int> boundOnEdge(const Block* from, const Block* to, Value address, bool isOfLoop) {
    const Instruction* branch = from->terminator();
    if (branch->op != Op::Branch || branch->blocks()[0] == branch->blocks()[1]) return std::nullopt;
    Test test = testToward(branch, to);
    if (test.left.isConstant()) test = test.swapped();
    test.right = constantIn(test.right);
    if (!test.right.isConstant() || !isInVariable(test.left, address)) return std::nullopt;
    const Condition condition = asUnsigned(test.condition);
    const auto limit = static_cast<int64_t>(test.right.bits());
    if (condition == Condition::ULt || (condition == Condition::Ne && isOfLoop)) return plausible(limit - 1);
    return condition == Condition::ULe ? plausible(limit) : std::nullopt;
}

// What the end of a round adds to the variable, or 1. Nothing if the block starts no loop.
std::optional<int> stepOf(const Block* header, Value address, const Dominators& dominators) {
    std::optional<int> step;
    for (const Block* latch : header->predecessors()) {
        if (!dominators.dominates(header, latch)) continue;
        step = step.value_or(1);
        for (const Instruction* at : *latch) {
            if (at->op != Op::Store || at->operand(0) != address) continue;
            const Instruction* narrowed = definedBy(Op::Trunc, at->operand(1));
            if (const std::optional<WithConstant> sum =
                    withConstant(Op::Add, narrowed ? narrowed->operand(0) : at->operand(1)))
                step = std::max(plausible(sum->constant.signedBits()).value_or(1), 1);
        }
    }
    return step;
}

std::optional<int> boundOnEntry(const Block* block, Value address, const Dominators& dominators) {
    std::optional<int> least;
    for (const Block* from : block->predecessors()) {
        const bool closesLoop = dominators.dominates(block, from);
        if (!closesLoop && block->predecessors().size() > 1) continue;
        const std::optional<int> step = stepOf(closesLoop ? block : from, address, dominators);
        if (const std::optional<int> bound = boundOnEdge(from, block, address, step.has_value()))
            least = lesser(least, *bound - *bound % step.value_or(1));
    }
    return least;
}

}  // namespace

Value constantIn(Value value) {
    // As in `(char *)p->last - (char *)p->first`.
    if (const Instruction* distance = definedBy(Op::Sub, value)) {
        const Instruction* end = distance->operand(0).instruction();
        const Instruction* begin = distance->operand(1).instruction();
        if (end && begin && isMemberMark(*end) && isMemberMark(*begin) && end->member.tag == begin->member.tag)
            return Value::constant(value.width(), static_cast<uint64_t>(end->member.begin - begin->member.begin));
    }
    const Instruction* load = definedBy(Op::Load, value);
    const Global* global = load && load->operand(0).isAddress() ? load->operand(0).symbol()->asGlobal() : nullptr;
    if (!global || !global->isConstant) return value;
    return initialValue(*global, load->operand(0).offset(), load->width()).value_or(value);
}

ApparentBounds::ApparentBounds(const Module& module) {
    for (const Function* caller : module.functions()) {
        for (const Instruction* call : instructionsOf(*caller, Op::Call)) {
            if (!call->callee()) continue;
            const std::span<const Value> arguments = call->operands().subspan(1);
            std::vector<int>& largest = largestArguments_[call->callee()];
            largest.resize(std::max(largest.size(), arguments.size()), -1);
            for (size_t i = 0; i < arguments.size(); ++i)
                if (arguments[i].isConstant()) largest[i] = std::max(largest[i], of(arguments[i]).value_or(-1));
        }
    }
}

std::optional<int> ApparentBounds::of(Value index, int depth) {
    index = constantIn(index);
    if (index.isConstant()) return plausible(static_cast<int64_t>(index.bits()));
    const Instruction* source = index.instruction();
    if (!source || depth == deepestExpression) return std::nullopt;
    if (source->op == Op::Load && source->operand(0).isAddress()) return ofVariable(*source, depth + 1);
    if (isResize(source->op)) return of(source->operand(0), depth + 1);
    if (source->op == Op::Parameter) {
        const std::vector<int>& largest = largestArguments_[source->block()->function()];
        return source->index < std::ssize(largest) ? plausible(largest[source->index]) : std::nullopt;
    }
    const bool hasConstant = isPure(source->op) && source->operands().size() == 2 && source->operand(1).isConstant();
    return hasConstant ? ofOperation(*source, depth + 1) : std::nullopt;
}

std::optional<int> ApparentBounds::ofOperation(const Instruction& operation, int depth) {
    std::optional<int> left = of(operation.operand(0), depth);
    const int64_t right = static_cast<int16_t>(operation.operand(1).bits());
    switch (operation.op) {
    case Op::And: return lesser(left, plausible(right));
    case Op::URem:
    case Op::SRem: return lesser(left, plausible(right - 1));
    case Op::Add: return left ? plausible(*left + right) : std::nullopt;
    case Op::Sub: return left ? plausible(*left - right) : std::nullopt;
    case Op::Mul: return left ? plausible(*left * right) : std::nullopt;
    case Op::LShr:
    case Op::AShr:
        // The top bits of a byte are a field like any other. Shorter shifts index bit sets, which are often for ASCII.
        if (const Instruction* byte = definedBy(Op::ZExt, operation.operand(0));
            !left && right >= leastFieldShift && byte && byte->operand(0).width() == Width::Byte)
            left = UINT8_MAX;
        return left ? plausible(*left >> (right & 15)) : std::nullopt;
    default: return std::nullopt;
    }
}

std::optional<int> ApparentBounds::ofVariable(const Instruction& load, int depth) {
    const Value address = load.operand(0);
    const Function* function = load.block()->function();
    const Dominators& dominators = dominators_.try_emplace(function, *function).first->second;
    std::optional<int> tested;
    const Instruction* at = &load;
    for (int step = 0; at && step < longestWayBack; ++step) {
        // A loop may have raised what was stored, so a test says more.
        if (at->op == Op::Store && at->operand(0) == address) return tested ? tested : of(at->operand(1), depth);
        const Block* block = at->block();
        if ((at = at->previous())) continue;
        tested = lesser(tested, boundOnEntry(block, address, dominators));
        at = dominators.parent(block) ? dominators.parent(block)->terminator() : nullptr;
    }
    return tested;
}

}  // namespace elfc::optimize
