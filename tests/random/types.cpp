// C's integer types and conversions, for a 16-bit int.
#include <algorithm>
#include <bit>
#include <utility>

#include "random/program.h"

namespace elfc::random {

TypeRef integerType(Integer integer, int bitFieldWidth) {
    return std::make_shared<const Type>(Type{.integer = integer, .bitFieldWidth = bitFieldWidth});
}

TypeRef floatType() { return std::make_shared<const Type>(Type{.kind = Type::Kind::Float}); }

TypeRef pointerType(TypeRef element, int length, bool toStatic) {
    return std::make_shared<const Type>(
        Type{.kind = Type::Kind::Pointer, .element = std::move(element), .length = length, .toStatic = toStatic});
}

TypeRef arrayType(TypeRef element, int length) {
    return std::make_shared<const Type>(
        Type{.kind = Type::Kind::Array, .element = element, .length = length, .cells = element->cells * length});
}

int mostBytes(const Type& type) {
    constexpr int kLargestCarrier = 8;
    if (type.isInteger()) return std::max(bitsOf(type.integer) / 8, 1);
    if (type.isScalar()) return type.route ? kLargestCarrier : 4;
    if (type.element) return type.length * mostBytes(*type.element);
    int bytes = 1;
    for (const TypeRef& part : type.members) bytes += mostBytes(*part) + 1;
    return bytes;
}

int cellsBefore(const Type& record, int member) {
    int cells = 0;
    for (int n = 0; n < member; ++n) cells += record.members[n]->cells;
    return cells;
}

int bitsOf(Integer integer) {
    static constexpr int kBits[] = {1, 8, 8, 8, 16, 16, 16, 16, 32, 32, 64, 64};
    return kBits[static_cast<int>(integer)];
}

bool isSigned(Integer integer) { return integer != Integer::Bool && static_cast<int>(integer) % 2 == 0; }

int64_t maximum(Integer integer) {
    return static_cast<int64_t>(~uint64_t{0} >> (64 - bitsOf(integer) + isSigned(integer)));
}

Integer promoted(const Type& type) {
    if (type.bitFieldWidth) return Integer::Int;  // none is as wide as an int
    return type.integer == Integer::UShort ? Integer::UInt : std::max(type.integer, Integer::Int);
}

// Each signed type holds all values of the unsigned type before it, so the later of the two wins.
Integer commonType(const Type& left, const Type& right) { return std::max(promoted(left), promoted(right)); }

Integer unsignedVersion(Integer promotedType) { return static_cast<Integer>(static_cast<int>(promotedType) | 1); }

int64_t convert(int64_t value, Integer to, int bitFieldWidth) {
    if (to == Integer::Bool) return value != 0;
    const int unused = 64 - (bitFieldWidth ? bitFieldWidth : bitsOf(to));
    const uint64_t atTop = static_cast<uint64_t>(value) << unused;
    return isSigned(to) ? static_cast<int64_t>(atTop) >> unused : static_cast<int64_t>(atTop >> unused);
}

int64_t fromFloat(float value) { return std::bit_cast<uint32_t>(value); }

float toFloat(int64_t bits) { return std::bit_cast<float>(static_cast<uint32_t>(bits)); }

Expression constant(int64_t value, Integer type) {
    return {Op::Constant, integerType(promoted(Type{.integer = type})), convert(value, type)};
}

Expression operation(Op op, std::vector<Expression> operands) {
    Expression result = {op, nullptr, 0, std::move(operands)};
    updateType(result);
    return result;
}

void updateType(Expression& expression) {
    const Op op = expression.op;
    const auto operand = [&](size_t n) { return expression.operands[n].type; };
    const auto balanced = [&](size_t n) {
        if (operand(n)->isFloat() || operand(n + 1)->isFloat()) return floatType();
        if (operand(n)->isInteger()) return integerType(commonType(*operand(n), *operand(n + 1)));
        if (op == Op::Subtract && operand(n + 1)->element) return integerType(Integer::Int);
        return operand(n)->element ? pointerType(operand(n)->element, 1, false) : operand(n);
    };
    if (op == Op::Index || op == Op::Dereference) {
        expression.type = operand(0)->element;
    } else if (op == Op::Address) {
        expression.type = pointerType(operand(0), 1, false);
    } else if (op == Op::Negate || op == Op::Complement || op == Op::ShiftLeft || op == Op::ShiftRight) {
        expression.type = operand(0)->isFloat() ? operand(0) : integerType(promoted(*operand(0)));
    } else if (op >= Op::Add && op <= Op::Xor) {
        expression.type = balanced(0);
    } else if (op == Op::Not || (op >= Op::Less && op <= Op::LogicalOr)) {
        expression.type = integerType(Integer::Int);
    } else if (op == Op::Conditional) {
        expression.type = balanced(1);
    } else if (op >= Op::Comma && op <= Op::PostIncrement) {
        expression.type = operand(op == Op::Comma);
    }
}

}  // namespace elfc::random
