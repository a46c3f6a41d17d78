// Matching and building small pieces of IR.
#include "ir/rewrite/rewrite.h"

#include <algorithm>
#include <utility>

#include "ir/fold.h"

namespace elfc::ir {

Condition asUnsigned(Condition condition) {
    constexpr int distance = static_cast<int>(Condition::SLt) - static_cast<int>(Condition::ULt);
    return isSigned(condition) ? static_cast<Condition>(static_cast<int>(condition) - distance) : condition;
}

std::optional<WithConstant> withConstant(Op op, Value value) {
    const Instruction* instruction = definedBy(op, value);
    // An analysis may still name an instruction that has been erased.
    if (!instruction || !instruction->block() || !instruction->operand(1).isConstant()) return std::nullopt;
    return WithConstant{instruction->operand(0), instruction->operand(1)};
}

WithConstant splitOffset(Value value) {
    return withConstant(Op::Add, value).value_or(WithConstant{value, Value::constant(value.width(), 0)});
}

std::vector<Instruction*> phisOf(const Block* block) {
    std::vector<Instruction*> phis;
    for (Instruction* at = block->first(); at && at->op == Op::Phi; at = at->next()) phis.push_back(at);
    return phis;
}

std::vector<Instruction*> usersOf(const Instruction* instruction) {
    std::vector<Instruction*> users(instruction->users().begin(), instruction->users().end());
    std::ranges::sort(users, {}, &Instruction::id);
    users.erase(std::unique(users.begin(), users.end()), users.end());
    return users;
}

void replace(Instruction* instruction, Value value) {
    instruction->replaceUsesWith(value);
    instruction->erase();
}

void eraseIfUnused(Value value) {
    std::vector<Value> pending{value};
    while (!pending.empty()) {
        Instruction* instruction = pending.back().instruction();
        pending.pop_back();
        if (!instruction || !instruction->block() || !instruction->users().empty() || !isPure(instruction->op))
            continue;
        pending.insert(pending.end(), instruction->operands().begin(), instruction->operands().end());
        instruction->erase();
    }
}

Instruction* placeAfter(const Instruction* instruction) {
    Instruction* at = instruction->next();
    while (at->op == Op::Phi || at->op == Op::Parameter) at = at->next();
    return at;
}

Block* blockOfUse(const Instruction* user, size_t operand) {
    return user->op == Op::Phi ? user->blocks()[operand] : user->block();
}

bool isUsedOnlyAsAddress(const Instruction* pointer) {
    return std::ranges::all_of(pointer->users(), [&](const Instruction* user) {
        return user->op == Op::Load || (user->op == Op::Store && user->operand(1).instruction() != pointer);
    });
}

bool isConversionMark(const Instruction& instruction) {
    return (instruction.op == Op::Or || instruction.op == Op::Xor) && instruction.width() == Width::Word &&
           instruction.operand(1).isConstant(0);
}

int sizeOf(Symbol* symbol) {
    if (const Global* global = symbol->asGlobal()) return global->size;
    return symbol->asLocal() ? symbol->asLocal()->size : 0;
}

Test testOf(Value condition) {
    if (const Instruction* compare = definedBy(Op::Compare, condition))
        return {compare->condition, compare->operand(0), compare->operand(1)};
    return {Condition::Ne, condition, Value::constant(condition.width(), 0)};
}

Test testToward(const Instruction* branch, const Block* target) {
    const Test test = testOf(branch->operand(0));
    return branch->blocks()[0] == target ? test : test.negated();
}

void setTestToward(Instruction* branch, const Block* target, const Test& test) {
    const Value old = branch->operand(0);
    branch->setOperand(0, Rewriter(branch).compare(branch->blocks()[0] == target ? test : test.negated()));
    eraseIfUnused(old);
}

Value Rewriter::make(Op op, Width width, const std::vector<Value>& operands, Condition condition) {
    if (const std::optional<Value> folded = fold(op, width, operands, condition)) return *folded;
    Instruction* instruction = builder_.add(op, width, operands);
    instruction->condition = condition;
    if (made_) made_->push_back(instruction);
    return instruction;
}

Value Rewriter::binary(Op op, Value left, Value right) {
    if (isCommutative(op) && (left.isConstant() || (left.isAddress() && right.instruction()))) std::swap(left, right);
    const bool ignoresZero = op == Op::Add || op == Op::Sub || op == Op::Or || op == Op::Xor || isShift(op);
    if (right.isConstant(0) && ignoresZero) return left;
    if (right.isConstant(0) && (op == Op::Mul || op == Op::And)) return right;
    if (right.isConstant(1) && (op == Op::Mul || op == Op::UDiv || op == Op::SDiv)) return left;
    if (right.isConstant(~0ULL) && op == Op::And) return left;
    return make(op, left.width(), {left, right});
}

Value Rewriter::binary(Op op, Value left, uint64_t right) {
    return binary(op, left, Value::constant(isShift(op) ? Width::Byte : left.width(), right));
}

Value Rewriter::resize(Value value, Width width, bool isSigned) {
    if (value.width() == width) return value;
    if (width > value.width()) return make(isSigned ? Op::SExt : Op::ZExt, width, {value});
    if (const Instruction* inner = value.instruction(); inner && isResize(inner->op))
        return resize(inner->operand(0), width, inner->op == Op::SExt);
    return make(Op::Trunc, width, {value});
}

Value Rewriter::compare(const Test& test) {
    return make(Op::Compare, Width::Byte, {test.left, test.right}, test.condition);
}

}  // namespace elfc::ir
