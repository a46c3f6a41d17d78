// The operators that compute a value.
#include "parse/types/operators.h"

#include <bit>
#include <optional>
#include <utility>

#include "ir/fold.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

using ir::Condition;
using ir::Op;
using preprocess::TokenKind;

Op arithmeticOp(TokenKind op, const Type* type) {
    const bool isFloating = type->isFloating();
    switch (op) {
    case TokenKind::Plus: return isFloating ? Op::FAdd : Op::Add;
    case TokenKind::Minus: return isFloating ? Op::FSub : Op::Sub;
    case TokenKind::Star: return isFloating ? Op::FMul : Op::Mul;
    case TokenKind::Slash: return isFloating ? Op::FDiv : type->isSigned() ? Op::SDiv : Op::UDiv;
    case TokenKind::Percent: return type->isSigned() ? Op::SRem : Op::URem;
    case TokenKind::Ampersand: return Op::And;
    case TokenKind::Bar: return Op::Or;
    default: return Op::Xor;
    }
}

Condition comparisonOf(TokenKind op, bool isSigned) {
    switch (op) {
    case TokenKind::Equal: return Condition::Eq;
    case TokenKind::NotEqual: return Condition::Ne;
    case TokenKind::Less: return isSigned ? Condition::SLt : Condition::ULt;
    case TokenKind::LessEqual: return isSigned ? Condition::SLe : Condition::ULe;
    case TokenKind::Greater: return isSigned ? Condition::SGt : Condition::UGt;
    default: return isSigned ? Condition::SGe : Condition::UGe;
    }
}

// For operands of at most 32 bits.
int64_t exactResult(Op op, int64_t left, int64_t right) {
    return op == Op::Add ? left + right : op == Op::Sub ? left - right : left * right;
}

}  // namespace

void Operators::failOperands(const Token& op, const Expr* left, const Expr* right) {
    fail(op.location, "'" + std::string(op.text) + "' cannot be applied to " + quoted(left->type) +
                          (right ? " and " + quoted(right->type) : ""));
}

Expr* Operators::unary(const Token& op, Expr* operand) {
    const Location where = op.location;
    if (op.is(TokenKind::Bang)) {
        operand = condition(operand);
        Expr* zero = constant(operand->type, ir::Value::constant(operand->type->width(), 0), where);
        return promoted(operation(Op::Compare, basic(TypeKind::Bool), where, {operand, zero}, Condition::Eq));
    }
    operand = promoted(operand);
    const Type* type = operand->type;
    if (op.is(TokenKind::Tilde) ? !type->isInteger() : !type->isArithmetic()) failOperands(op, operand, nullptr);
    const auto bits = [&](uint64_t value) { return constant(type, ir::Value::constant(type->width(), value), where); };
    if (op.is(TokenKind::Plus)) return operand;
    if (op.is(TokenKind::Tilde)) return operation(Op::Xor, type, where, {operand, bits(~0ULL)});
    if (type->isFloating()) return operation(Op::Xor, type, where, {operand, bits(ir::signBitOf(type->width()))});
    return arithmetic(op, bits(0), operand);
}

Expr* Operators::binary(const Token& op, Expr* left, Expr* right) {
    if (op.is(TokenKind::LogicalAnd) || op.is(TokenKind::LogicalOr)) return logical(op, left, right);
    left = promoted(left);
    right = promoted(right);
    const Type* a = left->type;
    const Type* b = right->type;
    switch (op.kind) {
    case TokenKind::Plus:
        if (a->isInteger() && b->isPointer()) return pointerStep(op, right, left);
        [[fallthrough]];
    case TokenKind::Minus:
        if (a->isPointer() && b->isInteger()) return pointerStep(op, left, right);
        if (a->isPointer() && b->isPointer() && op.is(TokenKind::Minus)) return pointerDistance(op, left, right);
        [[fallthrough]];
    case TokenKind::Star:
    case TokenKind::Slash:
        if (!a->isArithmetic() || !b->isArithmetic()) failOperands(op, left, right);
        return arithmetic(op, left, right);
    case TokenKind::Percent:
    case TokenKind::Ampersand:
    case TokenKind::Bar:
    case TokenKind::Caret:
        if (!a->isInteger() || !b->isInteger()) failOperands(op, left, right);
        return arithmetic(op, left, right);
    case TokenKind::ShiftLeft:
    case TokenKind::ShiftRight: return shift(op, left, right);
    default: return comparison(op, left, right);
    }
}

Expr* Operators::arithmetic(const Token& op, Expr* left, Expr* right) {
    const Type* type = types_.common(left->type, right->type);
    left = converted(left, type);
    right = converted(right, type);
    const Op irOp = arithmeticOp(op.kind, type);
    Expr* result = operation(irOp, type, op.location, {left, right});
    if (isDivision(irOp) && right->isZero()) warnOfValue(Warning::DivByZero, op.location, "division by zero");
    if (!isModular(irOp) || isBitwise(irOp) || !type->isSigned()) return result;

    if (left->isNumber() && right->isNumber() && type->width() != ir::Width::Quad) {
        const int64_t exact = exactResult(irOp, left->integer(), right->integer());
        if (exact != result->integer()) {
            warnOfValue(Warning::Overflow, SdccWarning::ExpressionOverflow, op.location,
                        "the result " + std::to_string(exact) + " does not fit in " + quoted(type));
        }
    }
    return result;
}

Expr* Operators::shift(const Token& op, Expr* left, Expr* right) {
    const Type* type = left->type;
    if (!type->isInteger() || !right->type->isInteger()) failOperands(op, left, right);
    const Op irOp = op.is(TokenKind::ShiftLeft) ? Op::Shl : type->isSigned() ? Op::AShr : Op::LShr;
    const auto bitCount = static_cast<uint64_t>(ir::bitsOf(type->width()));
    if (right->isNumber() && right->value.bits() >= bitCount) {
        warnOfValue(Warning::ShiftCountOverflow, SdccWarning::ShiftCount, op.location,
                    "the shift count " + std::to_string(right->integer()) + " is out of range for " + quoted(type));
        // Every bit moves out, also if the count does not fit in a byte.
        if (irOp == Op::AShr) return shift(op, left, integer(TypeKind::Int, bitCount - 1, op.location));
        return operation(Op::And, type, op.location, {left, integer(type->kind, 0, op.location)});
    }
    return operation(irOp, type, op.location, {left, resized(right, basic(TypeKind::UnsignedChar))});
}

// Warns if the type of `variable` before its conversions decides `variable test limit`.
void Operators::checkComparisonRange(const Token& op, Condition test, const Expr* variable, const Expr* limit) {
    if (op.isFromMacro || !limit->isInteger() || variable->isNumber()) return;
    const ir::Width width = variable->type->width();
    const bool comparesSigned = variable->type->isSigned();
    const Expr* source = variable;
    while (source->is(Op::ZExt) || (source->is(Op::SExt) && comparesSigned)) {
        const bool wasZeroExtended = source->is(Op::ZExt);
        source = source->operands[0];
        if (wasZeroExtended) break;
    }
    // A limit at the very end of a range is usually a macro such as INT_MAX in portable code.
    const Type* type = source->type;
    const uint64_t top = ir::maskOf(type->width()) >> type->isSigned();
    const uint64_t bottom = type->isSigned() ? ~top & ir::maskOf(width) : 0;
    const uint64_t bound = limit->value.bits();
    if (bound == top || (bound == bottom && bottom != 0)) return;

    const auto holdsFor = [&](Condition condition, uint64_t bits) { return ir::holds(condition, width, bits, bound); };
    const bool isInRange = holdsFor(comparesSigned ? Condition::SLe : Condition::ULe, bottom) &&
                           holdsFor(comparesSigned ? Condition::SGe : Condition::UGe, top);
    const bool outcome = holdsFor(test, bottom);
    if (outcome != holdsFor(test, top) || (isInRange && outcome != holdsFor(test, bound))) return;
    warnOfValue(Warning::TypeLimits, SdccWarning::DecidedComparison, op.location,
                std::string("the comparison is always ") + (outcome ? "true" : "false") + " for a value of type " +
                    quoted(type));
}

Expr* Operators::comparison(const Token& op, Expr* left, Expr* right) {
    const Type* a = left->type;
    const Type* b = right->type;
    const Type* type = nullptr;
    if (a->isArithmetic() && b->isArithmetic()) {
        type = types_.common(a, b);
    } else if (a->isScalar() && b->isScalar() && !a->isFloating() && !b->isFloating()) {
        type = a->isPointer() ? a : b;
        const bool areAlike = a->isPointer() && b->isPointer() && arePointersInterchangeable(a, b);
        if (!areAlike && !isNullPointer(left) && !isNullPointer(right)) {
            diagnostics_.warning(a->isPointer() && b->isPointer() ? Warning::CompareDistinctPointerTypes
                                                                  : Warning::PointerIntegerCompare,
                                 op.location, "comparison of " + quoted(a) + " with " + quoted(b));
        }
    } else {
        failOperands(op, left, right);
    }
    left = converted(left, type);
    right = converted(right, type);
    const Condition test = comparisonOf(op.kind, type->isSigned() || type->isFloating());
    checkComparisonRange(op, test, left, right);
    checkComparisonRange(op, ir::swapped(test), right, left);
    const Op irOp = type->isFloating() ? Op::FCompare : Op::Compare;
    return promoted(operation(irOp, basic(TypeKind::Bool), op.location, {left, right}, test));
}

Expr* Operators::logical(const Token& op, Expr* left, Expr* right) {
    left = condition(left);
    right = condition(right);
    const bool isOr = op.is(TokenKind::LogicalOr);
    if (left->isNumber()) {
        const bool isDecided = left->isZero() != isOr;
        if (isDecided || right->isNumber())
            return integer(TypeKind::Int, isDecided ? isOr : !right->isZero(), op.location);
    }
    const Expr::Kind kind = isOr ? Expr::Kind::Or : Expr::Kind::And;
    if (!left->is(kind)) left = node(kind, basic(TypeKind::Int), op.location, {left});
    addOperand(left, right);
    return left;
}

// As in GNU C, `void` and functions count as one byte.
int Operators::stride(const Expr* pointer, Location where) {
    const Type* target = pointer->type->target;
    if (target->isVoid() || target->isFunction()) return 1;
    if (!target->isComplete()) fail(where, "arithmetic on a pointer to the incomplete type " + quoted(target));
    return target->size();
}

Expr* Operators::pointerStep(const Token& op, Expr* pointer, Expr* count) {
    const Location where = op.location;
    const int size = stride(pointer, where);
    const Type* word = basic(TypeKind::Int);
    Expr* bytes = resized(count, word);
    if (size != 1) bytes = operation(Op::Mul, word, where, {bytes, integer(TypeKind::Int, size, where)});
    if (bytes->isNumber()) {
        const auto distance = static_cast<int>(bytes->integer());
        return offset(pointer, op.is(TokenKind::Plus) ? distance : -distance);
    }
    return operation(op.is(TokenKind::Plus) ? Op::Add : Op::Sub, pointer->type, where, {pointer, bytes});
}

Expr* Operators::pointerDistance(const Token& op, Expr* left, Expr* right) {
    const Location where = op.location;
    const int size = stride(left, where);
    if (size != stride(right, where) || size == 0) failOperands(op, left, right);
    const Type* word = basic(TypeKind::Int);
    const auto apply = [&](Op irOp, Expr* a, Expr* b) { return operation(irOp, word, where, {a, b}); };
    Expr* divisor = integer(TypeKind::Int, size, where);
    if (right->isNumber()) left = convertedByProgram(left, basic(TypeKind::UnsignedInt));  // as in `p - (char *)0`
    Expr* bytes = apply(Op::Sub, left, right);
    if (size == 1) return bytes;
    if (right->is(Expr::Kind::Constant) && right->value.isAddress() && right->value.offset() == 0) {
        return apply(Op::UDiv, bytes, divisor);
    }
    if (bytes->isNumber()) {
        const auto exact = static_cast<int64_t>(left->value.bits()) - static_cast<int64_t>(right->value.bits());
        return integer(TypeKind::Int, static_cast<uint64_t>(exact / size), where);
    }

    // An array may be longer than 32767 bytes, so the sign comes from the order of the pointers.
    left = shared(left);
    right = shared(right);
    bytes = apply(Op::Sub, left, right);
    Expr* isNegative = promoted(operation(Op::Compare, basic(TypeKind::Bool), where, {left, right}, Condition::ULt));
    Expr* sign = shared(apply(Op::Sub, integer(TypeKind::Int, 0, where), isNegative));
    if (const auto power = static_cast<unsigned>(size); std::has_single_bit(power)) {
        const int count = std::countr_zero(power);
        return apply(Op::Or, apply(Op::LShr, bytes, integer(TypeKind::Char, count, where)),
                     apply(Op::And, sign, integer(TypeKind::Int, ~0U << (16 - count), where)));
    }
    const auto withSign = [&](Expr* value) { return apply(Op::Sub, apply(Op::Xor, value, sign), sign); };
    return withSign(apply(Op::UDiv, withSign(bytes), divisor));
}

const Type* Operators::conditionalType(const Expr* first, const Expr* second, Location where) {
    const Type* a = first->type;
    const Type* b = second->type;
    if (a->isArithmetic() && b->isArithmetic()) return types_.common(a, b);
    if (a->isVoid() || b->isVoid()) return basic(TypeKind::Void);
    if (a->isRecord() && areCompatible(a, b)) return a;
    if (a->isPointer() && isNullPointer(second)) return a;
    if (b->isPointer() && isNullPointer(first)) return b;

    const auto mismatch = [&] {
        return "the results of '?:' have the different types " + quoted(a) + " and " + quoted(b);
    };
    if (!a->isScalar() || !b->isScalar() || a->isFloating() || b->isFloating() || differInCalling(a, b))
        fail(where, mismatch());
    if (a->isInteger() || b->isInteger() || !arePointersInterchangeable(a, b)) {
        diagnostics_.warning(
            a->isInteger() || b->isInteger() ? Warning::IntConversion : Warning::IncompatiblePointerTypes, where,
            mismatch());
        return a->isPointer() ? a : b;
    }
    const Type* target = b->target->isVoid() ? b->target : a->target;
    if (areCompatible(a, b)) target = types_.composite(a->target, b->target);
    return types_.pointerTo(types_.qualified(target, a->target->qualifiers | b->target->qualifiers));
}

Expr* Operators::conditional(Expr* test, Expr* ifTrue, Expr* ifFalse, Location where) {
    ifTrue = promoted(ifTrue);
    ifFalse = promoted(ifFalse);
    const Type* type = conditionalType(ifTrue, ifFalse, where);
    ifTrue = converted(ifTrue, type);
    ifFalse = converted(ifFalse, type);
    if (test->isNumber()) return test->isZero() ? ifFalse : ifTrue;
    return node(Expr::Kind::Conditional, type, where, {test, ifTrue, ifFalse});
}

Expr* Operators::sequence(Expr* first, Expr* second) {
    first = value(first);
    second = value(second);
    if (!first->is(Expr::Kind::Sequence)) first = node(Expr::Kind::Sequence, second->type, first->location, {first});
    addOperand(first, second);
    first->type = second->type;
    first->bits = second->bits;
    return first;
}

Expr* Operators::fromHalves(Expr* low, Expr* high, const Type* type) {
    const Location where = low->location;
    const Type* whole = basic(TypeKind::UnsignedLong);
    const auto widened = [&](Expr* half) {
        return resized(assignable(half, basic(TypeKind::UnsignedInt), "in the initialiser"), whole);
    };
    Expr* top = operation(Op::Shl, whole, where, {widened(high), integer(TypeKind::Char, 16, where)});
    return retyped(operation(Op::Or, whole, where, {widened(low), top}), type->unqualified);
}

}  // namespace elfc::parse
