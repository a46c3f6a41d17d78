// Random expressions. They have no side effects, except for the call that a whole expression may be.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "random/generator.h"

namespace elfc::random {

bool isSameType(const Type& a, const Type& b) {
    if (a.isFloat()) return b.isFloat();
    return a.isInteger() ? b.isInteger() && a.integer == b.integer && !a.bitFieldWidth && !b.bitFieldWidth : &a == &b;
}

Expression castTo(Integer type, Expression value) { return {Op::Cast, integerType(type), 0, {std::move(value)}}; }

Expression opaque(Expression constant) {
    constant.op = Op::Opaque;
    return constant;
}

Expression stepped(Op op, const Expression& variable, int direction) {
    return {op, variable.type, direction, {variable}};
}

Expression advance(const Expression& variable, int step) {
    return assign(variable, operation(step > 0 ? Op::Add : Op::Subtract, {variable, constant(std::abs(step))}), true);
}

Expression plus(const Expression& base, int offset) {
    return offset ? operation(Op::Add, {base, constant(offset)}) : base;
}

Expression assign(Expression target, Expression source, bool compound) {
    Expression result = operation(Op::Assign, {std::move(target), std::move(source)});
    result.value = compound;
    return result;
}

Expression member(Expression object, int number) {
    return {Op::Member, object.type->members[number], number, {object}};
}

Expression element(Expression row, Expression index) {
    return operation(Op::Index, {std::move(row), std::move(index)});
}

Expression inTurn(Expression first, Expression second) {
    return operation(Op::Comma, {std::move(first), std::move(second)});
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

Expression Generator::perhapsOpaque(Expression constant) {
    return dice_.percent(style_.opaque) ? opaque(std::move(constant)) : constant;
}

// Some lie where a result is rounded, overflows or is subnormal.
Expression Generator::floatConstant() {
    const int significand = dice_.percent(50) ? dice_.between(-20, 20) : dice_.between(-0xffffff, 0xffffff);
    const int exponent =
        dice_.percent(90) ? dice_.pick({0, 0, -1, -3, -16, -23}) : dice_.pick({-149, -130, -60, 8, 60, 103});
    return {Op::Constant, floatType(), fromFloat(std::ldexp(static_cast<float>(significand), exponent))};
}

Expression Generator::floating(int depth) {
    const int choice = dice_.between(0, 99);
    if (depth <= 0 || choice < 10) {
        if (dice_.percent(20)) return floatConstant();
        return dice_.percent(25) ? Expression{Op::Cast, floatType(), 0, {leaf()}}
                                 : *place(&Type::isFloat, Access::Read);
    }
    if (!insideArguments_ && dice_.percent(style_.calls)) {
        if (std::optional<Expression> result = call(&Type::isFloat, true)) return *result;
    }
    if (choice < 16) return operation(Op::Negate, {floating(depth - 1)});
    if (choice < 22) return operation(Op::Conditional, {condition(0), floating(depth - 1), floating(0)});
    const Op op = dice_.pick({Op::Add, Op::Subtract, Op::Multiply, Op::Divide});
    return operation(op, {floating(depth - 1), dice_.percent(20) ? integer(depth - 1) : floating(depth - 1)});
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
    if (dice_.percent(style_.idioms / 2)) return idiomaticValue();
    if (has(Feature::Wrapping) && dice_.percent(10)) return wrappingValue();
    if (dice_.percent(style_.floats / 3)) return {Op::Cast, anyInteger(), 0, {floating(depth - 1)}};
    const int choice = dice_.between(0, 99);
    if (choice < 68) return arithmetic(integer(depth - 1), depth - 1);
    if (choice < 80) {
        const Integer type = dice_.percent(50)
                                 ? dice_.pick(style_.integers)
                                 : dice_.pick({Integer::SChar, Integer::UChar, Integer::Int, Integer::UInt});
        return castTo(type, integer(depth));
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
    if (op >= Op::ShiftLeft && has(Feature::WideShifts) && dice_.percent(50)) {
        return operation(op, {std::move(left), wideCount(type)});
    }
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

// A test that was made before may have a known result, unless something has changed since.
Expression Generator::condition(int depth) {
    if (conditions_.empty() || dice_.percent(80)) return conditions_.emplace_back(newCondition(depth));
    Expression again = dice_.pick(conditions_);
    const auto isComparison = again.op >= Op::Less && again.op <= Op::NotEqual && again.operands[0].type->isInteger();
    if (isComparison && dice_.percent(50)) again.op = dice_.pick({Op::Less, Op::LessEqual, Op::Greater, Op::Equal});
    return again;
}

Expression Generator::newCondition(int depth) {
    if (dice_.percent(style_.idioms)) return rangeTest();
    const int choice = dice_.between(0, 99);
    if (depth > 0 && choice < 20) {
        const Op op = dice_.pick({Op::LogicalAnd, Op::LogicalOr});
        return operation(op, {condition(depth - 1), condition(depth - 1)});
    }
    if (choice < 23 && dice_.percent(25)) {
        const auto test = [&] {
            const Op op = dice_.pick({Op::Less, Op::Equal, Op::NotEqual});
            return operation(op, {leaf(), leaf()});
        };
        const Op op = dice_.pick({Op::And, Op::Or});
        return operation(op, {test(), dice_.percent(70) ? test() : operation(Op::Or, {test(), test()})});
    }
    if (choice < 25) return operation(Op::Not, {integer(depth - 1)});
    if (choice < 35) return operation(Op::And, {integer(depth - 1), constant(dice_.pick({1, 2, 3, 0x80, 0x100}))});
    if (choice < 40 && style_.pointers) {
        const TypeRef type = anyPointer(false);
        const Op op = dice_.pick({Op::Equal, Op::NotEqual});
        return operation(op, {valueOf(type, 0), valueOf(type, 0)});
    }
    const Op op = dice_.pick({Op::Less, Op::LessEqual, Op::Greater, Op::GreaterEqual, Op::Equal, Op::NotEqual});
    if (dice_.percent(style_.floats)) return operation(op, {floating(depth - 1), floating(0)});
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
    if (type->isFloat()) return floating(depth);
    if (depth > 0 && dice_.percent(15))
        return operation(Op::Conditional, {condition(0), valueOf(type, 0), valueOf(type, 0)});
    if (type->element)
        return perhapsDetour(pointerTo(*type, type->toStatic ? Access::StaticAddress : Access::Address), 25);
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
        std::optional<Expression> other =
            !insideArguments_ && dice_.percent(style_.calls) ? call(fits, true) : std::nullopt;
        if (!other) other = place(fits, Access::Read);
        if (other) return *other;
    }
    if (pointer.mayBeNull() && dice_.percent(50)) return {Op::Constant, pointerType(pointer.element, 0, true)};
    if (pointer.length <= 1) {
        const auto same = [&](const Type& candidate) { return isSameType(*pointer.element, candidate); };
        return operation(Op::Address, {*place(same, access)});
    }
    Expression array =
        *place([&](const Type& candidate) { return isLongEnough(Type::Kind::Array, candidate); }, access);
    const int offset = dice_.between(0, array.type->length - pointer.length);
    if (access != Access::ConstantAddress && dice_.percent(style_.opaque / 2))
        return respelt(operation(Op::Add, {array, anyOffset(offset)}));
    return plus(array, offset);
}

// Places

bool Generator::canFollow(const Type& pointer, Access access) const {
    if (pointer.mayBeNull() || access == Access::ConstantAddress) return false;
    if (access == Access::StaticAddress) return pointer.toStatic;
    return access != Access::Write || !program_.functions[function_].pure;
}

bool Generator::leadsTo(const Type& type, const Wanted& wanted, Access access) const {
    if (wanted(type)) return true;
    if (type.isPointer() && !canFollow(type, access)) return false;
    if (type.kind == Type::Kind::Union && access >= Access::Address) return false;  // C allows punning by name only
    if (type.element) return leadsTo(*type.element, wanted, access);
    return std::any_of(type.members.begin(), type.members.end(), [&](const TypeRef& part) {
        const bool isLink = part->element.get() == &type;
        return isLink ? wanted(*part) : leadsTo(*part, wanted, access);
    });
}

std::optional<Expression> Generator::place(const Wanted& wanted, Access access) {
    std::vector<int> roots;
    for (const Visible& visible : scope_) {
        const Variable& root = program_.variables[visible.id];
        if (!root.type->isPointer() || wanted(*root.type)) {
            if (access == Access::Write && (!visible.writable || (root.isGlobal() && function().pure))) continue;
            if (access >= Access::Address && !visible.addressable) continue;
            if (access >= Access::StaticAddress && !root.isGlobal()) continue;
        }
        if (leadsTo(*root.type, wanted, access)) roots.insert(roots.end(), visible.weight, visible.id);
    }
    if (roots.empty()) return std::nullopt;

    Expression result = variable(dice_.pick(roots));
    mentioned_.insert(result.value);
    while (!wanted(*result.type)) {
        const TypeRef type = result.type;
        if (type->isPointer() && (type->length == 1 || dice_.percent(20))) {
            result = operation(Op::Dereference, {perhapsDetour(result, 8)});
        } else if (type->isPointer()) {
            result = respelt(operation(Op::Index, {perhapsDetour(result, 8), subscript(type->length, access)}));
        } else if (type->element) {
            result = operation(Op::Index, {result, subscript(type->length, access)});
        } else if (const int n = dice_.between(0, type->members.size() - 1);
                   leadsTo(*type->members[n], wanted, access)) {
            result = member(result, n);
        }
    }
    return result;
}

std::optional<Expression> Generator::integerPlace(Access access) {
    if (dice_.percent(style_.bytes) && (access == Access::Read || !function().pure)) {
        const auto isWide = [](const Type& type) {
            return type.isInteger() && bitsOf(type.integer) > 8 && !type.bitFieldWidth;
        };
        if (const std::optional<Expression> whole = place(isWide, Access::Address)) {
            const TypeRef row = arrayType(integerType(Integer::UChar), bitsOf(whole->type->integer) / 8);
            return operation(Op::Index, {{Op::Bytes, row, 0, {*whole}}, subscript(row->length, Access::Read)});
        }
    }
    return place(&Type::isInteger, access);
}

Expression Generator::subscript(int length, Access access) {
    Expression number = plainSubscript(length, access);
    const bool isDistance = has(Feature::Differences) && access != Access::ConstantAddress && dice_.percent(30);
    return isDistance ? distance(std::move(number), length - 1) : number;
}

Expression Generator::plainSubscript(int length, Access access) {
    if (access == Access::ConstantAddress || dice_.percent(loops_.empty() ? 55 : 30)) {
        const bool isAtEdge = length > 40 && dice_.percent(50);
        const Expression number =
            constant(isAtEdge ? std::min(dice_.pick({64, 128, 256, length}) - dice_.between(0, 1), length - 1)
                              : dice_.between(0, length - 1));
        return access != Access::ConstantAddress && dice_.percent(25) ? perhapsOpaque(number) : number;
    }
    if (loops_.empty() || dice_.percent(25)) {
        const Expression any = integer(dice_.percent(20));
        return dice_.percent(50) ? any : operation(Op::And, {any, constant(std::bit_floor<unsigned>(length) - 1)});
    }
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
        if (callee.isSpecial || ((mustBePure || function().pure) && !callee.pure)) continue;
        if (callee.recursive && function().recursive) continue;
        if (!result || (callee.result && result(*callee.result))) callees.push_back(number);
    }
    constexpr int kMostTripsAroundCall = 20;
    if (callees.empty() || trips_ > kMostTripsAroundCall) return std::nullopt;
    return callOf(dice_.pick(callees), std::nullopt);
}

Expression Generator::callOf(size_t callee, std::optional<Expression> first) {
    const Function& target = program_.functions[callee];
    Expression result = {Op::Call, target.result ? target.result : integerType(Integer::Int),
                         static_cast<int64_t>(callee)};
    if (target.recursive && !first && program_.variables[target.parameters[0]].type->isInteger()) {
        first = perhapsOpaque(constant(dice_.between(1, 4)));
    }
    if (first) result.operands.push_back(*first);
    const bool wasInside = std::exchange(insideArguments_, insideArguments_ || dice_.percent(80));
    while (result.operands.size() < target.parameters.size()) {
        const TypeRef type = program_.variables[target.parameters[result.operands.size()]].type;
        result.operands.push_back(type == contextPointer_ ? contextArgument() : valueOf(type, dice_.between(0, 1)));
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
