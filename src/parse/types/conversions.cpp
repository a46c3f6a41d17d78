// Makes tree nodes, and converts values from one type to another.
#include <algorithm>
#include <optional>
#include <utility>

#include "ir/fold.h"
#include "parse/types/errors.h"
#include "parse/types/operators.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

constexpr int maxTreeDepth = 2000;
constexpr size_t maxTreeNodes = 2'000'000;

bool dropsConst(const Type* from, const Type* to) {
    const auto isConst = [](const Type* type) {
        while (type->isArray()) type = type->target;
        return type->qualifiers.isConst;
    };
    return from->isPointer() && to->isPointer() && isConst(from->target) && !isConst(to->target);
}

// 0, 1 and -1 are what <signal.h> and many programs use for no function at all.
bool mayBeForeignCode(const Expr* value) {
    if (value->isNumber()) return static_cast<uint16_t>(value->value.bits() + 1) > 2;
    const Type* type = value->type;
    return type->isInteger() || globalBehind(value) ||
           (type->isPointer() && !type->target->isFunction() && !type->target->isVoid());
}

}  // namespace

ir::Global* globalBehind(const Expr* address) {
    while (address->is(ir::Op::Add) || address->is(Expr::Kind::Retype)) address = address->operands[0];
    ir::Symbol* symbol = address->is(Expr::Kind::Constant) ? address->value.symbol() : nullptr;
    return symbol ? symbol->asGlobal() : nullptr;
}

bool isNullPointer(const Expr* value) {
    const Type* type = value->type;
    return value->isZero() && (type->isInteger() || (type->isPointer() && type->target->isVoid() &&
                                                     type->target->unqualified == type->target));
}

bool arePointersInterchangeable(const Type* a, const Type* b) {
    a = a->target;
    b = b->target;
    if (a->isVoid() || b->isVoid()) return true;
    // ElfC has only one type of function pointer.
    if (a->isFunction() && b->isFunction()) return true;
    if (a->isInteger() && b->isInteger()) return a->size() == b->size();
    return (a->isFloating() && b->isFloating()) || areCompatible(a, b);
}

void Operators::fail(Location where, const std::string& cause) { abandon(diagnostics_, where, cause); }

void Operators::warnOfValue(Warning kind, Location where, const std::string& cause) {
    if (!isUnevaluated) diagnostics_.warning(kind, where, cause);
}

Expr* Operators::node(Expr::Kind kind, const Type* type, Location where, std::vector<Expr*> operands) {
    if (nodes_.size() >= maxTreeNodes) {
        diagnostics_.fatal(where, "the statement has more than the limit of " + std::to_string(maxTreeNodes) +
                                      " operations and operands");
    }
    Expr* made = &nodes_.emplace_back();
    made->kind = kind;
    made->type = type;
    made->location = where;
    made->operands = std::move(operands);
    // The emitter follows the first operand of these in a loop, so that `a + b + c + ...` can be of any length.
    int step = kind == Expr::Kind::Operation || kind == Expr::Kind::Retype ? 0 : 1;
    for (const Expr* operand : made->operands) setDepth(made, operand->depth + std::exchange(step, 1));
    return made;
}

void Operators::addOperand(Expr* parent, Expr* operand) {
    parent->operands.push_back(operand);
    setDepth(parent, operand->depth + 1);
}

void Operators::setDepth(Expr* node, int depth) {
    node->depth = std::max(node->depth, depth);
    if (depth > maxTreeDepth) {
        diagnostics_.fatal(node->location,
                           "the expression is deeper than the limit of " + std::to_string(maxTreeDepth) + " steps");
    }
}

Expr* Operators::copy(const Expr* original) { return &nodes_.emplace_back(*original); }

Expr* Operators::constant(const Type* type, ir::Value value, Location where) {
    Expr* made = node(Expr::Kind::Constant, type, where);
    made->value = value;
    return made;
}

Expr* Operators::integer(TypeKind kind, uint64_t bits, Location where) {
    return constant(basic(kind), ir::Value::constant(basic(kind)->width(), bits), where);
}

Expr* Operators::operation(ir::Op op, const Type* type, Location where, std::vector<Expr*> operands,
                           ir::Condition condition) {
    const auto isConstant = [](const Expr* operand) { return operand->is(Expr::Kind::Constant); };
    if (ir::isPure(op) && std::all_of(operands.begin(), operands.end(), isConstant)) {
        const ir::Value values[] = {operands.front()->value, operands.back()->value};
        if (const auto folded = ir::fold(op, type->width(), std::span(values, operands.size()), condition)) {
            return constant(type, *folded, where);
        }
    }
    Expr* made = node(Expr::Kind::Operation, type, where, std::move(operands));
    made->op = op;
    made->condition = condition;
    return made;
}

Expr* Operators::shared(Expr* value) {
    if (value->is(Expr::Kind::Constant)) return value;
    Expr* made = node(Expr::Kind::Shared, value->type, value->location, {value});
    made->bits = value->bits;
    return made;
}

Expr* Operators::value(Expr* operand) {
    if (!operand->is(Expr::Kind::Object)) return operand;
    const Type* type = operand->type;
    Entity* entity = operand->entity;
    if (type->isArray() || type->isFunction()) {
        Expr* address = pointerTo(operand, type->isArray() ? type->target : type);
        if (entity) address->entity = entity;
        return address;
    }
    if (type->isVoid()) return retyped(operand->operands[0], type->unqualified);
    if (!type->isComplete()) fail(operand->location, "the value has the incomplete type " + quoted(type));
    if (readsConstVariables && entity && entity->value) {
        return constant(type->unqualified, *entity->value, operand->location);
    }
    Expr* load = node(Expr::Kind::Load, type->unqualified, operand->location, {operand});
    load->bits = operand->bits;
    return load;
}

Expr* Operators::promoted(Expr* operand) {
    operand = value(operand);
    if (!operand->type->isInteger()) return operand;
    const int bitCount = operand->bits.count;
    constexpr int intBits = 16;
    if (bitCount == 0 || bitCount > intBits) return converted(operand, types_.promoted(operand->type));
    return converted(operand,
                     basic(bitCount < intBits || operand->type->isSigned() ? TypeKind::Int : TypeKind::UnsignedInt));
}

Expr* Operators::isNonzero(Expr* value) {
    const Type* boolean = basic(TypeKind::Bool);
    if (const ir::Symbol* symbol = value->is(Expr::Kind::Constant) ? value->value.symbol() : nullptr) {
        // An imported symbol may be an absolute value.
        if (symbol->linkage != ir::Linkage::Imported) return integer(TypeKind::Bool, 1, value->location);
    }
    Expr* zero = constant(value->type, ir::Value::constant(value->type->width(), 0), value->location);
    const ir::Op op = value->type->isFloating() ? ir::Op::FCompare : ir::Op::Compare;
    return operation(op, boolean, value->location, {value, zero}, ir::Condition::Ne);
}

Expr* Operators::condition(Expr* operand) {
    operand = value(operand);
    if (!operand->type->isScalar())
        fail(operand->location, "a value of type " + quoted(operand->type) + " is no condition");
    return operand->type->isFloating() || operand->is(Expr::Kind::Constant) ? isNonzero(operand) : operand;
}

Expr* Operators::retyped(Expr* value, const Type* type) {
    if (value->type == type && value->bits.count == 0) return value;
    if (value->is(Expr::Kind::Constant) && !type->isVoid()) {
        Expr* made = constant(type, value->value, value->location);
        made->taken = value->taken;
        return made;
    }
    return node(Expr::Kind::Retype, type, value->location, {value});
}

Expr* Operators::resized(Expr* value, const Type* type) {
    const ir::Width from = value->type->width();
    if (from == type->width()) return retyped(value, type);
    const ir::Op op = from > type->width() ? ir::Op::Trunc : value->type->isSigned() ? ir::Op::SExt : ir::Op::ZExt;
    return operation(op, type, value->location, {value});
}

Expr* Operators::converted(Expr* value, const Type* type) {
    type = type->unqualified;
    const Type* from = value->type;
    if (type->isVoid() || type->isRecord() || from->kind == type->kind) return retyped(value, type);
    if (type->is(TypeKind::Bool)) return isNonzero(value);
    if (from->isFloating() == type->isFloating()) return resized(value, type);
    if (type->isFloating()) {
        value = resized(value, types_.promoted(from));
        return operation(value->type->isSigned() ? ir::Op::SIntToFloat : ir::Op::UIntToFloat, type, value->location,
                         {value});
    }
    const Type* wide = types_.promoted(type);
    const ir::Op op = wide->isSigned() ? ir::Op::FloatToSInt : ir::Op::FloatToUInt;
    return resized(operation(op, wide, value->location, {value}), type);
}

Expr* Operators::cast(Expr* operand, const Type* type, Location where) {
    operand = value(operand);
    const Type* from = operand->type;
    const bool mixesPointerAndFloat =
        (from->isPointer() && type->isFloating()) || (from->isFloating() && type->isPointer());
    const bool isAllowed = type->isVoid() || (type->isRecord() && areCompatible(from, type)) ||
                           (type->isScalar() && from->isScalar() && !mixesPointerAndFloat);
    if (!isAllowed && type->isRecord() && type->tag->kind == Tag::Kind::Union)
        fail(where, "a cast to a union is not supported");
    if (!isAllowed) fail(where, "cannot cast " + quoted(from) + " to " + quoted(type));
    if (dropsConst(from, type)) unprotected.insert(globalBehind(operand));
    return convertedByProgram(operand, type);
}

// Marks what passes between pointers and integers as `or x, 0` and `xor x, 0`; see docs/ir.md.
Expr* Operators::convertedByProgram(Expr* value, const Type* type) {
    const auto marked = [&](ir::Op op, Expr* address) {
        return operation(op, address->type, address->location, {address, integer(TypeKind::Int, 0, address->location)});
    };
    makesForeignPointer |= type->isPointer() && type->target->isFunction() && !isUnevaluated && mayBeForeignCode(value);
    // As in `(void *)(intptr_t)i`, which is how containers hold integers. It is seldom an address.
    const bool isBoxed = value->type->isSigned() && type->isPointer() && type->target->isVoid();
    if (value->type->isInteger() && type->isPointer() && !value->is(Expr::Kind::Constant) && !isBoxed)
        return marked(ir::Op::Xor, converted(value, type));
    if (value->type->isPointer() && type->isPointer() && type->target->isRecord() &&
        value->type->target->unqualified != type->target->unqualified)
        return asRecordPointer(value, type);
    if (!value->type->isPointer() || !type->isInteger() || type->is(TypeKind::Bool)) return converted(value, type);
    if (!readsConstVariables) {
        if (!value->is(Expr::Kind::Constant) || value->value.isAddress()) value = marked(ir::Op::Or, value);
    } else if (ir::Global* global = globalBehind(value); global && !isUnevaluated) {
        global->isPinned = true;  // a static initialiser has no instruction to carry the mark
    }
    return converted(value, type);
}

// A constant passes if it fits with either sign, or is the complement of one that does.
void Operators::checkConstantFits(const Expr* value, const Type* type, BitRange bits) {
    if (!value->isInteger() || !type->isInteger() || type->is(TypeKind::Bool)) return;
    const int bitCount = bits.count != 0 ? bits.count : ir::bitsOf(type->width());
    if (bitCount >= ir::bitsOf(value->type->width())) return;
    const int64_t excess = value->value.signedBits() >> bitCount;
    if (excess == 0 || excess == -1) return;
    const std::string room =
        bits.count != 0 ? "a bit-field of " + std::to_string(bitCount) + " bits" : quoted(type->unqualified);
    warnOfValue(Warning::Overflow, SdccWarning::ConstantOverflow, value->location,
                "the constant " + std::to_string(value->integer()) + " does not fit in " + room);
}

Expr* Operators::assignable(Expr* operand, const Type* type, const std::string& purpose, BitRange bits) {
    operand = value(operand);
    const Type* from = operand->type;
    const auto conversion = [&] { return quoted(from) + " to " + quoted(type->unqualified) + " " + purpose; };
    // In ElfC, `float32_t` is `struct _dword`.
    const auto isBoundStruct = [](const Type* each) { return each->isInteger() && each->tag && !each->isEnum(); };
    if ((isBoundStruct(type) && from->isFloating()) || (type->isFloating() && isBoundStruct(from)))
        return retyped(operand, type->unqualified);
    if (type->isArithmetic() && from->isArithmetic()) {
        checkConstantFits(operand, type, bits);
    } else if (type->isPointer() && from->isPointer()) {
        if (differInCalling(type, from))
            fail(operand->location, "the calling conventions differ in the conversion from " + conversion());
        if (!arePointersInterchangeable(type, from) && sdcc.warnsOf(SdccWarning::IncompatiblePointer)) {
            diagnostics_.warning(Warning::IncompatiblePointerTypes, operand->location,
                                 "conversion from the incompatible pointer " + conversion());
        }
        if (dropsConst(from, type)) {
            const ir::Global* global = globalBehind(operand);
            unprotected.insert(global);
            unprotectsAnything |= !global;
        }
    } else if ((type->isPointer() && from->isInteger()) || (type->isInteger() && from->isPointer())) {
        if (!isNullPointer(operand) && !type->is(TypeKind::Bool) && sdcc.warnsOf(SdccWarning::IntegerToPointer)) {
            diagnostics_.warning(Warning::IntConversion, operand->location,
                                 "conversion without a cast from " + conversion());
        }
    } else if (!type->isRecord() || !areCompatible(type, from)) {
        fail(operand->location, "cannot convert " + conversion());
    }
    return convertedByProgram(operand, type);
}

}  // namespace elfc::parse
