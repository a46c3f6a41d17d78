// Random expressions. They have no side effects, except for the call that a whole expression may be.
#include <algorithm>
#include <utility>

#include "random/generator.h"

namespace elfc::random {
namespace {

// Whether a pointer to one may point to the other.
bool isSameType(const Type& a, const Type& b) {
    return a.isInteger() ? b.isInteger() && a.integer == b.integer && !a.bitFieldWidth && !b.bitFieldWidth : &a == &b;
}

}  // namespace

Expression assign(Expression target, Expression source, bool compound) {
    Expression result = operation(Op::Assign, {std::move(target), std::move(source)});
    result.value = compound;
    return result;
}

Expression member(Expression object, int number) {
    return {Op::Member, object.type->members[number], number, {object}};
}

Expression Generator::variable(int id) const { return {Op::Variable, program_.variables[id].type, id}; }

// Most lie where a carry or a sign changes.
Expression Generator::anyConstant(Integer type) {
    const int choice = dice_.between(0, 9);
    if (choice < 3) return constant(dice_.between(-2, 12), type);
    if (choice < 5) return constant(dice_.bits(), type);
    if (choice < 6) return constant(dice_.between(0, 300), type);
    const int edge = choice < 7 ? dice_.between(0, bitsOf(type) - 1) : dice_.pick({7, 8, 15, 16, bitsOf(type) - 1});
    const uint64_t near = (uint64_t{1} << edge) + dice_.between(-2, 1);
    return constant(dice_.percent(20) ? 0 - near : near, type);
}

Expression Generator::leaf() {
    if (dice_.percent(15)) return anyConstant(dice_.pick(style_.integers));
    if (!loops_.empty() && dice_.percent(45)) return dice_.pick(dice_.pick(loops_).induction);
    return *integerPlace(Access::Read);
}

Expression Generator::integer(int depth) {
    if (depth <= 0 || dice_.percent(12)) return leaf();
    if (!insideArguments_ && dice_.percent(style_.calls / 2)) {
        if (std::optional<Expression> result = call(&Type::isInteger, true)) return *result;
    }
    const int choice = dice_.between(0, 99);
    if (choice < 68) return arithmetic(integer(depth - 1), depth - 1);
    if (choice < 80) {
        const Integer type = dice_.percent(50)
                                 ? dice_.pick(style_.integers)
                                 : dice_.pick({Integer::SChar, Integer::UChar, Integer::Int, Integer::UInt});
        return {Op::Cast, integerType(type), 0, {integer(depth)}};
    }
    if (choice < 86) {
        const Op op = dice_.pick({Op::Negate, Op::Complement});
        return operation(op, {integer(depth - 1)});
    }
    if (choice < 93) return condition(depth);
    return operation(Op::Conditional, {condition(depth - 1), integer(depth - 1), integer(depth - 1)});
}

Expression Generator::arithmetic(Expression left, int depth) {
    const Op op = dice_.pick(style_.operators);
    const Integer type = promoted(*left.type);
    if (dice_.percent(op >= Op::ShiftLeft ? 25 : 55)) return operation(op, {std::move(left), integer(depth)});
    Expression right = anyConstant(dice_.percent(70) ? type : Integer::Int);
    if (op >= Op::ShiftLeft) {
        right = constant(dice_.percent(25) ? dice_.pick({1, 7, 8, 9, bitsOf(type) - 8, bitsOf(type) - 1})
                                           : dice_.between(0, bitsOf(type) - 1));
    } else if (op >= Op::Multiply && op <= Op::Remainder && dice_.percent(70)) {
        right = constant(
            dice_.pick({2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 12, 16, 31, 40, 60, 100, 128, 255, 256, 1000, -3, -8}));
    }
    if (op < Op::ShiftLeft && dice_.percent(10)) std::swap(left, right);
    return operation(op, {std::move(left), std::move(right)});
}

Expression Generator::condition(int depth) {
    const int choice = dice_.between(0, 99);
    if (depth > 0 && choice < 20) {
        const Op op = dice_.pick({Op::LogicalAnd, Op::LogicalOr});
        return operation(op, {condition(depth - 1), condition(depth - 1)});
    }
    if (choice < 25) return operation(Op::Not, {integer(depth - 1)});
    if (choice < 35) return operation(Op::And, {integer(depth - 1), constant(dice_.pick({1, 2, 3, 0x80, 0x100}))});
    if (choice < 40 && style_.pointers) {
        const TypeRef type = anyPointer(false);
        const Op op = dice_.pick({Op::Equal, Op::NotEqual});
        return operation(op, {valueOf(type, 0), valueOf(type, 0)});
    }
    const Op op = dice_.pick({Op::Less, Op::LessEqual, Op::Greater, Op::GreaterEqual, Op::Equal, Op::NotEqual});
    Expression left = integer(depth - 1);
    Expression right = dice_.percent(55)   ? integer(depth - 1)
                       : dice_.percent(25) ? constant(0)
                                           : anyConstant(left.type->integer);
    return operation(op, {std::move(left), std::move(right)});
}

Expression Generator::wholeExpression() {
    if (dice_.percent(style_.calls)) {
        if (std::optional<Expression> result = call(&Type::isInteger, false)) return *result;
    }
    return integer(style_.expressionDepth);
}

Expression Generator::valueOf(const TypeRef& type, int depth) {
    if (type->isInteger()) return integer(depth);
    if (depth > 0 && dice_.percent(15))
        return operation(Op::Conditional, {condition(0), valueOf(type, 0), valueOf(type, 0)});
    if (type->element) return pointerTo(*type, type->toStatic ? Access::StaticAddress : Access::Address);
    const Wanted same = [&](const Type& candidate) { return isSameType(*type, candidate); };
    if (!insideArguments_ && dice_.percent(style_.calls)) {
        if (std::optional<Expression> result = call(same, true)) return *result;
    }
    return *place(same, Access::Read);
}

Expression Generator::pointerTo(const Type& pointer, Access access) {
    const auto isLongEnough = [&](Type::Kind kind, const Type& candidate) {
        return candidate.kind == kind && isSameType(*pointer.element, *candidate.element) &&
               candidate.length >= pointer.length;
    };
    if (access != Access::ConstantAddress && dice_.percent(35)) {
        const auto fits = [&](const Type& candidate) {
            return isLongEnough(Type::Kind::Pointer, candidate) && candidate.toStatic >= pointer.toStatic;
        };
        if (std::optional<Expression> other = place(fits, Access::Read)) return *other;
    }
    if (pointer.length == 1) {
        const auto same = [&](const Type& candidate) { return isSameType(*pointer.element, candidate); };
        return operation(Op::Address, {*place(same, access)});
    }
    Expression array =
        *place([&](const Type& candidate) { return isLongEnough(Type::Kind::Array, candidate); }, access);
    const int offset = dice_.between(0, array.type->length - pointer.length);
    return offset ? operation(Op::Add, {std::move(array), constant(offset)}) : array;
}

// Places

bool Generator::leadsTo(const Type& type, const Wanted& wanted, Access access) const {
    if (wanted(type)) return true;
    if (type.kind == Type::Kind::Pointer) {
        if (access == Access::ConstantAddress || (access == Access::StaticAddress && !type.toStatic)) return false;
        if (access == Access::Write && program_.functions[function_].pure) return false;
    }
    if (type.element) return leadsTo(*type.element, wanted, access);
    return std::any_of(type.members.begin(), type.members.end(),
                       [&](const TypeRef& part) { return leadsTo(*part, wanted, access); });
}

std::optional<Expression> Generator::place(const Wanted& wanted, Access access) {
    std::vector<int> roots;
    for (const Visible& visible : scope_) {
        const Variable& root = program_.variables[visible.id];
        if (access == Access::Write && (!visible.writable || (root.isGlobal() && function().pure))) continue;
        if (access >= Access::Address && !visible.addressable) continue;
        if (access >= Access::StaticAddress && !root.isGlobal()) continue;
        if (leadsTo(*root.type, wanted, access)) roots.insert(roots.end(), root.isGlobal() ? 1 : 3, visible.id);
    }
    if (roots.empty()) return std::nullopt;

    Expression result = variable(dice_.pick(roots));
    while (!wanted(*result.type)) {
        const TypeRef type = result.type;
        if (type->kind == Type::Kind::Pointer && (type->length == 1 || dice_.percent(20))) {
            result = operation(Op::Dereference, {result});
        } else if (type->element) {
            result = operation(Op::Index, {result, subscript(type->length, access)});
        } else if (const int n = dice_.between(0, type->members.size() - 1);
                   leadsTo(*type->members[n], wanted, access)) {
            result = member(result, n);
        }
    }
    return result;
}

std::optional<Expression> Generator::integerPlace(Access access) { return place(&Type::isInteger, access); }

Expression Generator::subscript(int length, Access access) {
    if (access == Access::ConstantAddress || dice_.percent(loops_.empty() ? 55 : 20)) {
        return constant(dice_.between(0, length - 1));
    }
    if (loops_.empty() || dice_.percent(25)) return integer(dice_.percent(20));
    const Expression counter = dice_.pick(loops_).induction[0];
    switch (dice_.between(0, 7)) {
    case 0: return operation(Op::Subtract, {constant(length - 1), counter});
    case 1: return operation(Op::Add, {counter, constant(dice_.pick({-1, 1, 2}))});
    case 2:
        return {dice_.pick({Op::Multiply, Op::ShiftRight}),
                integerType(promoted(*counter.type)),
                0,
                {counter, constant(2)}};
    default: return counter;
    }
}

// Calls

// Only `recursion` calls a later function, or one recursive function from another.
std::optional<Expression> Generator::call(const Wanted& result, bool mustBePure) {
    std::vector<size_t> callees;
    for (size_t number = 0; number < function_; ++number) {
        const Function& callee = program_.functions[number];
        if ((mustBePure || function().pure) && !callee.pure) continue;
        if (callee.recursive && function().recursive) continue;
        if (!result || (callee.result && result(*callee.result))) callees.push_back(number);
    }
    constexpr int kMostTripsAroundCall = 20;
    if (callees.empty() || trips_ > kMostTripsAroundCall) return std::nullopt;
    return callOf(dice_.pick(callees), std::nullopt);
}

Expression Generator::callOf(size_t callee, std::optional<Expression> depth) {
    const Function& target = program_.functions[callee];
    Expression result = {Op::Call, target.result ? target.result : integerType(Integer::Int),
                         static_cast<int64_t>(callee)};
    if (target.recursive) result.operands.push_back(depth ? *depth : constant(dice_.between(1, 3)));
    const bool wasInside = std::exchange(insideArguments_, insideArguments_ || dice_.percent(80));
    while (result.operands.size() < target.parameters.size()) {
        const TypeRef type = program_.variables[target.parameters[result.operands.size()]].type;
        result.operands.push_back(valueOf(type, dice_.between(0, 1)));
    }
    for (size_t table = 0; table < program_.tables.size() && result.op == Op::Call; ++table) {
        if (program_.tables[table].back() != static_cast<int>(callee) || dice_.percent(25)) continue;
        result.op = Op::CallThroughTable;
        result.value = table;
        result.operands.push_back(subscript(program_.tables[table].size(), Access::Read));
    }
    insideArguments_ = wasInside;
    return result;
}

}  // namespace elfc::random
