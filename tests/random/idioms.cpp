// The phrases of real programs, which the compiler has special ways for and chance alone would seldom write.
#include <algorithm>
#include <utility>

#include "random/generator.h"

namespace elfc::random {

using Kind = Statement::Kind;

Expression Generator::idiomaticValue() {
    const Expression a = leaf(), b = leaf();
    const Integer type = a.type->integer == Integer::Bool ? Integer::UChar : a.type->integer;
    switch (dice_.between(0, 6)) {
    case 5: return operation(Op::Multiply, {a, a});
    case 6: {
        const Expression count = operation(Op::And, {b, constant(bitsOf(type) - 1)});
        return dice_.percent(50) ? operation(Op::And, {operation(Op::ShiftRight, {a, count}), constant(1)})
                                 : operation(Op::ShiftLeft, {anyConstant(type), count});
    }
    case 0: {
        const Expression bits = castTo(unsignedVersion(type == Integer::Char ? Integer::UChar : type), a);
        const int count = dice_.pick({1, 4, bitsOf(type) / 2, dice_.between(1, bitsOf(type) - 1)});
        return castTo(type, operation(Op::Or, {operation(Op::ShiftLeft, {bits, constant(count)}),
                                               operation(Op::ShiftRight, {bits, constant(bitsOf(type) - count)})}));
    }
    case 1: {
        const Op op = dice_.pick({Op::Or, Op::Add});
        return operation(
            op, {operation(Op::ShiftLeft, {castTo(Integer::UInt, a), constant(8)}), castTo(Integer::UChar, b)});
    }
    case 2: {
        const Op op = dice_.pick({Op::Less, Op::GreaterEqual});
        return operation(Op::Conditional, {operation(op, {a, b}), a, b});
    }
    case 3: return operation(Op::Conditional, {operation(Op::Less, {a, constant(0)}), operation(Op::Negate, {a}), a});
    default: {
        const Expression divisor = dice_.percent(50) ? b : constant(dice_.pick({3, 8, 10, 100}));
        return operation(Op::Xor, {operation(Op::Divide, {a, divisor}), operation(Op::Remainder, {a, divisor})});
    }
    }
}

Expression Generator::rangeTest() {
    const Expression value = leaf();
    const Expression low = anyConstant(value.type->integer);
    const Expression high =
        constant(static_cast<uint64_t>(low.value) + dice_.pick({1, 1, 2, 9, 25, 130, 300}), low.type->integer);
    const auto both = [&](Op join, Op first, Op second) {
        return operation(join, {operation(first, {value, low}), operation(second, {value, high})});
    };
    switch (dice_.between(0, 2)) {
    case 0: return both(Op::LogicalAnd, Op::GreaterEqual, Op::LessEqual);
    case 1: return both(Op::LogicalOr, Op::Less, Op::Greater);
    default: return both(Op::LogicalOr, Op::Equal, Op::Equal);
    }
}

// Elements on each side of one at the end of its array, each read only if it exists.
Statement Generator::neighbours(const Expression& target) {
    const auto isRow = [](const Type& type) { return type.kind == Type::Kind::Array && type.element->isInteger(); };
    const Expression row = *place(isRow, Access::Read);
    const int length = row.type->length;
    const Expression middle =
        held(castTo(dice_.pick({Integer::UChar, Integer::Int}), opaque(constant(dice_.pick({0, length - 1})))));
    Block reads;
    for (const int offset : {dice_.pick({-1, 1}), dice_.pick({-1, 0, 1})}) {
        const Expression index = plus(middle, offset);
        const Expression exists = operation(Op::Less, {castTo(Integer::UInt, index), opaque(constant(length))});
        const Expression mixed = operation(Op::Xor, {target, operation(Op::Index, {row, index})});
        reads.push_back({Kind::If, {exists}, {{perform(assign(target, mixed, true))}, {}}});
    }
    return {Kind::Sequence, {}, {reads}};
}

// An index that changes only now and then, as in a search for the least element.
Statement Generator::keepBest(const Expression& target) {
    const auto isRow = [](const Type& type) {
        return type.kind == Type::Kind::Array &&
               (type.element->isInteger() ||
                (type.element->kind == Type::Kind::Struct && type.element->members[0]->isInteger()));
    };
    const Expression row = *place(isRow, Access::Read), next = subscript(row.type->length, Access::Read);
    const bool startsWithNone = dice_.percent(50);
    const Expression best = held(opaque(constant(startsWithNone ? -1 : 0)));
    const auto key = [&](const Expression& index) {
        const Expression element = operation(Op::Index, {row, index});
        return element.type->isInteger() ? element : member(element, 0);
    };
    Expression isBetter = operation(Op::Less, {key(next), key(best)});
    if (startsWithNone) isBetter = operation(Op::LogicalOr, {operation(Op::Less, {best, constant(0)}), isBetter});
    return {Kind::If,
            {isBetter},
            {{perform(assign(best, next))}, {perform(assign(target, operation(Op::Xor, {target, best}), true))}}};
}

Statement Generator::idiomaticStatement() {
    const std::optional<Expression> place = integerPlace(Access::Write);
    if (!place) return assignment();
    const Expression& target = *place;
    const Integer type = target.type->integer;
    const auto set = [&](Expression value) { return Block{perform(assign(target, std::move(value), true))}; };
    switch (dice_.between(0, 5)) {
    case 3: return neighbours(target);
    case 4: return keepBest(target);
    case 5: {  // a value that is handed on
        const Expression giver = *integerPlace(Access::Write);
        return {Kind::Sequence, {}, {{set(castTo(type, giver))[0], perform(assign(giver, arithmetic(target, 0)))}}};
    }
    case 0: {  // a step of a CRC
        const bool goesLeft = dice_.percent(50);
        const Expression shifted = operation(goesLeft ? Op::ShiftLeft : Op::ShiftRight, {target, constant(1)});
        const Expression bit = constant(goesLeft ? uint64_t{1} << (bitsOf(type) - 1) : 1, type);
        return {Kind::If,
                {operation(Op::And, {target, bit})},
                {set(operation(Op::Xor, {shifted, anyConstant(type)})), set(shifted)}};
    }
    case 1: {  // an index into a ring
        const Expression limit = constant(dice_.pick({3, 10, 127, 128, 255, 256}));
        const Op op = dice_.pick({Op::Equal, Op::GreaterEqual});
        return {Kind::Sequence,
                {},
                {{perform(advance(target, 1)), {Kind::If, {operation(op, {target, limit})}, {set(constant(0)), {}}}}}};
    }
    default: {  // a switch that could be a table of values
        const int before = statementsLeft_;
        Statement table = selection();
        statementsLeft_ = before;
        for (Block& arm : table.blocks) {
            arm = set(anyConstant(type));
            arm.push_back({Kind::Break});
        }
        return table;
    }
    }
}

// Takes a number apart, or moves two counters until they meet.
Statement Generator::idiomaticLoop() {
    const Integer type = dice_.pick({Integer::UChar, Integer::UInt, unsignedVersion(promoted(*anyInteger()))});
    const Expression counter = addLoopVariable(integerType(dice_.percent(70) ? type : Integer::Int));
    Statement result = {Kind::For};
    std::vector<Expression> induction = {counter};
    if (dice_.percent(60)) {
        const Expression next =
            dice_.pick({operation(Op::ShiftRight, {counter, constant(dice_.pick({1, 1, 4}))}),
                        operation(Op::Divide, {counter, constant(10)}),
                        operation(Op::And, {counter, operation(Op::Subtract, {counter, constant(1)})})});
        result.expressions = {assign(counter, integer(1)), operation(Op::Greater, {counter, constant(0)}),
                              assign(counter, next, true)};
    } else {
        const Expression other = addLoopVariable(counter.type);
        const int low = dice_.pick({1, 1, 120, 245});
        const Op op = dice_.pick({Op::Less, Op::Less, Op::LessEqual});
        result.expressions = {
            operation(Op::Comma, {assign(counter, perhapsOpaque(constant(low))),
                                  assign(other, plus(operation(Op::And, {leaf(), constant(7)}), low - 1))}),
            operation(op, {counter, other}), operation(Op::Comma, {advance(counter, 1), advance(other, -1)})};
        induction.front() = dice_.pick({counter, other});
    }
    fillLoop(result, std::move(induction), 8);
    return thenUse(std::move(result), counter);
}

}  // namespace elfc::random
