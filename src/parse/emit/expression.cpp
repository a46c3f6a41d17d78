// The IR of expression trees: for their value, for their effects, or as a branch.
#include <utility>

#include "parse/emit/emitter.h"

namespace elfc::parse {
namespace {

bool isTestOfZero(const Expr* node) {
    return node->is(ir::Op::Compare) && node->operands[1]->isZero() &&
           (node->condition == ir::Condition::Eq || node->condition == ir::Condition::Ne);
}

// Reading it may have an effect.
bool mayBeDevice(const Expr& object) {
    const ir::Symbol* symbol =
        object.operands[0]->is(Expr::Kind::Constant) ? object.operands[0]->value.symbol() : nullptr;
    return object.type->qualifiers.isVolatile || !symbol || symbol->hardware.address;
}

bool neverComesBack(const Entity& function) {
    const bool mayBeReplaced = function.attributes.isWeak || function.isExternInline;
    return function.attributes.neverReturns || (function.isSeenNotToReturn && !mayBeReplaced);
}

}  // namespace

ir::Value Emitter::value(Expr* tree) {
    std::vector<const Expr*> chain;
    while ((tree->is(Expr::Kind::Operation) || tree->is(Expr::Kind::Retype)) && !tree->operands.empty()) {
        chain.push_back(tree);
        tree = tree->operands[0];
    }
    ir::Value result = marked(leaf(tree), tree->taken);
    for (auto node = chain.rbegin(); node != chain.rend(); ++node) {
        result = (*node)->is(Expr::Kind::Operation) ? operation(*node, result) : marked(result, (*node)->taken);
    }
    return result;
}

ir::Value Emitter::operation(const Expr* node, ir::Value first) {
    std::vector<ir::Value> operands = {first};
    for (size_t i = 1; i < node->operands.size(); ++i) operands.push_back(value(node->operands[i]));
    locate(node->location);
    if (node->op == ir::Op::Copy || node->op == ir::Op::Fill) {
        ir::Instruction* block = add(node->op, ir::Width::None, std::move(operands));
        block->isNumber = node->op == ir::Op::Copy;  // memcpy may put a pointer into an integer, or the reverse
        return first;
    }
    ir::Instruction* made = add(node->op, node->type->width(), std::move(operands));
    made->condition = node->condition;
    made->isNumber = node->op == ir::Op::Sub && node->operands[1]->type->isPointer();
    return made;
}

ir::Value Emitter::leaf(Expr* node) {
    switch (node->kind) {
    case Expr::Kind::Constant: return symbols_.constant(*node);
    case Expr::Kind::Load: return load(node->operands[0]);
    case Expr::Kind::Assign: return assign(node);
    case Expr::Kind::Call: return call(node);
    case Expr::Kind::And:
    case Expr::Kind::Or: return truthValue(node);
    case Expr::Kind::Conditional: return choice(node);
    case Expr::Kind::Operation: locate(node->location); return add(node->op, node->type->width());
    case Expr::Kind::Initialize: initialize(node); return {};
    case Expr::Kind::Sequence:
        for (size_t i = 0; i + 1 < node->operands.size(); ++i) discard(node->operands[i]);
        return value(node->operands.back());
    case Expr::Kind::Shared:
        if (!std::exchange(node->isEvaluated, true)) node->value = value(node->operands[0]);
        return node->value;
    case Expr::Kind::Statements:
        jump(node->entry);
        resume(node->exit);
        return node->value;
    default: return node->value;
    }
}

void Emitter::discard(Expr* tree) {
    while (tree->is(Expr::Kind::Retype)) tree = tree->operands[0];
    if (tree->is(Expr::Kind::Sequence)) {
        for (Expr* operand : tree->operands) discard(operand);
    } else if (tree->is(Expr::Kind::And) || tree->is(Expr::Kind::Or)) {
        ir::Block* end = newBlock();
        branch(tree, end, end);
        begin(end);
    } else if (tree->is(Expr::Kind::Load) && !mayBeDevice(*tree->operands[0])) {
        discard(tree->operands[0]->operands[0]);
    } else {
        value(tree);
    }
}

void Emitter::branch(Expr* condition, ir::Block* ifTrue, ir::Block* ifFalse) {
    while (condition->is(Expr::Kind::Retype) || condition->is(ir::Op::ZExt) || condition->is(ir::Op::SExt) ||
           isTestOfZero(condition)) {
        if (condition->is(ir::Op::Compare) && condition->condition == ir::Condition::Eq) std::swap(ifTrue, ifFalse);
        condition = condition->operands[0];
    }
    const std::vector<Expr*>& operands = condition->operands;
    switch (condition->kind) {
    case Expr::Kind::And:
    case Expr::Kind::Or:
        for (size_t i = 0; i + 1 < operands.size(); ++i) {
            ir::Block* next = newBlock();
            const bool isAnd = condition->is(Expr::Kind::And);
            branch(operands[i], isAnd ? next : ifTrue, isAnd ? ifFalse : next);
            begin(next);
        }
        return branch(operands.back(), ifTrue, ifFalse);
    case Expr::Kind::Conditional: {
        ir::Block* const arms[] = {newBlock(), newBlock()};
        branch(operands[0], arms[0], arms[1]);
        for (size_t i = 0; i < 2; ++i) {
            begin(arms[i]);
            branch(operands[i + 1], ifTrue, ifFalse);
        }
        return;
    }
    case Expr::Kind::Sequence:
        for (size_t i = 0; i + 1 < operands.size(); ++i) discard(operands[i]);
        return branch(operands.back(), ifTrue, ifFalse);
    default:
        locate(condition->location);
        const ir::Value result = value(condition);
        if (result.isConstant() || ifTrue == ifFalse) return jump(result.isConstant(0) ? ifFalse : ifTrue);
        add(ir::Op::Branch, ir::Width::None, {result}, {ifTrue, ifFalse});
    }
}

ir::Value Emitter::truthValue(Expr* node) {
    const std::vector<ir::Block*> arms = {newBlock(), newBlock()};
    ir::Block* end = newBlock();
    branch(node, arms[0], arms[1]);
    for (ir::Block* arm : arms) {
        begin(arm);
        jump(end);
    }
    begin(end);
    const ir::Width width = node->type->width();
    return add(ir::Op::Phi, width, {ir::Value::constant(width, 1), ir::Value::constant(width, 0)}, arms);
}

ir::Value Emitter::choice(Expr* node) {
    ir::Block* const arms[] = {newBlock(), newBlock()};
    ir::Block* end = newBlock();
    branch(node->operands[0], arms[0], arms[1]);
    std::vector<ir::Value> values;
    std::vector<ir::Block*> sources;
    for (size_t i = 0; i < 2; ++i) {
        begin(arms[i]);
        if (node->type->isVoid()) {
            discard(node->operands[i + 1]);
        } else if (const ir::Value result = value(node->operands[i + 1]); current_) {
            values.push_back(result);
            sources.push_back(current_);
        }
        jump(end);
    }
    begin(end);
    if (values.empty()) return ir::Value::undefined(node->type->width());
    return add(ir::Op::Phi, node->type->width(), std::move(values), std::move(sources));
}

ir::Value Emitter::call(const Expr* node) {
    Expr* callee = node->operands[0];
    const Type* type = callee->type->target;
    const size_t count = node->operands.size() - 1;
    std::vector<ir::Value> arguments(count);
    std::vector<const Type*> argumentTypes(count);
    // From right to left, as ElfC does it.
    for (size_t i = count; i-- > 0;) {
        arguments[i] = value(node->operands[i + 1]);
        argumentTypes[i] = node->operands[i + 1]->type;
    }
    const ir::Value target = value(callee);
    const bool givesRecord = type->target->isRecord();
    if (givesRecord) arguments.insert(arguments.begin(), ir::Value::address(addTemporary(type->target->size())));

    locate(node->location);
    const ir::Value result = builder().call(target, signatureOf(type, argumentTypes), arguments);
    if (const Entity* function = callee->entity) {
        function_.isLeftAsWritten |= function->attributes.returnsTwice;
        if (neverComesBack(*function)) add(ir::Op::Unreachable, ir::Width::None);
    }
    return givesRecord ? arguments[0] : result;
}

}  // namespace elfc::parse
