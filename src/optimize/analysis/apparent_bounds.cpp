// Variables are still in memory, so a test bounds a load if it tests another load of the same variable.
#include "optimize/analysis/apparent_bounds.h"

#include <algorithm>
#include <cstdint>

#include "ir/rewrite/rewrite.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr int deepestExpression = 6;
constexpr int mostTests = 24;       // blocks on the way to the index
constexpr int largestBound = 4096;  // more is a guard against overflow, and no count of elements

std::optional<int> plausible(int64_t bound) {
    return bound >= 0 && bound <= largestBound ? std::optional(static_cast<int>(bound)) : std::nullopt;
}

std::optional<int> boundBy(const Test& test, Value address) {
    Value tested = test.left;
    while (const Instruction* extension = extensionOf(tested)) tested = extension->operand(0);
    const Instruction* load = definedBy(Op::Load, tested);
    if (!load || load->operand(0) != address || !test.right.isConstant()) return std::nullopt;
    const auto limit = static_cast<int64_t>(test.right.bits());
    switch (asUnsigned(test.condition)) {
    case Condition::ULt: return plausible(limit - 1);
    case Condition::ULe: return plausible(limit);
    default: return std::nullopt;
    }
}

}  // namespace

std::optional<int> ApparentBounds::of(Value index, const Block* block, int depth) {
    if (index.isConstant()) return plausible(index.signedBits());
    const Instruction* source = index.instruction();
    if (!source || depth == deepestExpression) return std::nullopt;
    if (source->op == Op::Load && source->operand(0).isAddress()) return ofVariable(source->operand(0), block);
    if (isResize(source->op)) return of(source->operand(0), block, depth + 1);
    if (!isPure(source->op) || source->operands().size() != 2) return std::nullopt;
    const std::optional<int> left = of(source->operand(0), block, depth + 1);
    const std::optional<int> right = of(source->operand(1), block, depth + 1);
    const auto least = [&](int limit) { return plausible(std::min(left.value_or(limit), limit)); };
    if (!right) return std::nullopt;
    switch (source->op) {
    case Op::And: return least(*right);
    case Op::URem:
    case Op::SRem: return least(*right - 1);
    case Op::Add: return left ? plausible(*left + *right) : std::nullopt;
    case Op::Sub: return left && source->operand(1).isConstant() ? plausible(*left - *right) : std::nullopt;
    case Op::Mul: return left ? plausible(int64_t{*left} * *right) : std::nullopt;
    default: return std::nullopt;
    }
}

std::optional<int> ApparentBounds::ofVariable(Value address, const Block* block) {
    if (!dominators_) dominators_.emplace(function_);
    std::optional<int> least;
    for (int step = 0; block && step < mostTests; ++step, block = dominators_->parent(block)) {
        if (block->predecessors().size() != 1) continue;
        const Instruction* branch = block->predecessors()[0]->terminator();
        if (branch->op != Op::Branch || branch->blocks()[0] == branch->blocks()[1]) continue;
        const Test test = testToward(branch, block);
        if (const std::optional<int> bound = boundBy(test.left.isConstant() ? test.swapped() : test, address))
            least = std::min(least.value_or(*bound), *bound);
    }
    return least;
}

}  // namespace elfc::optimize
