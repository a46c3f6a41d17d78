// Random statements.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "random/generator.h"

namespace elfc::random {
namespace {

using Kind = Statement::Kind;

constexpr int kMostNestedTrips = 320;

Expression stepped(Op op, const Expression& variable, int direction) {
    return {op, variable.type, direction, {variable}};
}

Expression advance(const Expression& variable, int step) {
    return assign(variable, operation(step > 0 ? Op::Add : Op::Subtract, {variable, constant(std::abs(step))}), true);
}

Expression plus(const Expression& base, int offset) {
    return offset ? operation(Op::Add, {base, constant(offset)}) : base;
}

}  // namespace

Block Generator::block(int count) {
    Block statements;
    while (count--) statements.push_back(statement());
    return statements;
}

Statement Generator::statement() {
    if (--statementsLeft_ > 0) {
        if (trips_ * 2 < kMostNestedTrips && dice_.percent(style_.loops)) return loop();
        if (dice_.percent(style_.switches)) return selection();
        if (dice_.percent(20)) {
            return {Kind::If,
                    {dice_.percent(85) ? condition(style_.expressionDepth) : wholeExpression()},
                    {block(dice_.between(1, 3)), block(dice_.pick({0, 0, 1, 2}))}};
        }
    }
    if (dice_.percent(loops_.empty() ? 3 : 12) && (!loops_.empty() || function().name != "main")) {
        return {Kind::If, {condition(1)}, {{jump()}, {}}};
    }
    if (dice_.percent(style_.calls)) {
        if (std::optional<Expression> made = call(nullptr, false)) return callStatement(*made);
    }
    if (!function().pure && trips_ < 20 && dice_.percent(12)) return show(wholeExpression());
    return assignment();
}

Statement Generator::show(Expression value) { return {Kind::Show, {std::move(value)}, {}, nextTag_++ % 256}; }

Statement Generator::assignment() {
    std::optional<Expression> target;
    const auto ofKind = [](Type::Kind kind) { return [kind](const Type& type) { return type.kind == kind; }; };
    if (dice_.percent(style_.structs / 2)) {
        target = place(ofKind(Type::Kind::Struct), Access::Write);
    } else if (dice_.percent(style_.pointers / 3)) {
        target = place(ofKind(Type::Kind::Pointer), Access::Write);
    }
    if (target) return {Kind::Evaluate, {assign(*target, valueOf(target->type, 1))}};

    const bool walksWritable = !loops_.empty() && loops_.back().induction.size() > 2;
    target = walksWritable && dice_.percent(35) ? loops_.back().induction[2] : integerPlace(Access::Write);
    if (!target) return {Kind::Evaluate, {integer(1)}};
    if (dice_.percent(12)) return {Kind::Evaluate, {advance(*target, dice_.pick({1, -1}))}};
    if (dice_.percent(50)) return {Kind::Evaluate, {assign(*target, integer(style_.expressionDepth))}};
    return {Kind::Evaluate, {assign(*target, arithmetic(*target, style_.expressionDepth - 1), true)}};
}

// C does not order a call and the rest of its expression, so that rest must be out of the callee's reach.
Statement Generator::callStatement(Expression call) {
    const int callee = call.op == Op::Call ? call.value : program_.tables[call.value][0];
    const TypeRef result = program_.functions[callee].result;
    std::vector<Visible> targets;
    for (const Visible& visible : scope_) {
        const Variable& target = program_.variables[visible.id];
        const bool fits = result && (target.type == result || (target.type->isInteger() && result->isInteger()));
        if (fits && visible.writable && !(target.isGlobal() && function().pure)) targets.push_back(visible);
    }
    if (targets.empty() || dice_.percent(10)) return {Kind::Evaluate, {call}};
    const Visible chosen = dice_.pick(targets);
    const Expression target = variable(chosen.id);
    if (result->isInteger() && !chosen.addressable && !program_.variables[chosen.id].isGlobal()) {
        call = operation(dice_.pick(style_.operators), {target, call});
    }
    return {Kind::Evaluate, {assign(target, call, true)}};
}

Statement Generator::recursion() {
    std::vector<size_t> callees;
    for (size_t number = 0; number < program_.functions.size(); ++number) {
        const Function& callee = program_.functions[number];
        if (callee.recursive && callee.pure >= function().pure) callees.push_back(number);
    }
    const Expression depth = variable(function().parameters[0]);
    const Expression deeper = callOf(dice_.pick(callees), operation(Op::Subtract, {depth, constant(1)}));
    Statement step = callStatement(deeper);
    if (function().result && program_.functions[function_].result == deeper.type && dice_.percent(30)) {
        step = {Kind::Return, {deeper}};
    }
    return {Kind::If, {operation(Op::Greater, {depth, constant(0)})}, {{step}, {}}};
}

Statement Generator::jump() {
    if (!loops_.empty() && (function().name == "main" || dice_.percent(85))) {
        return {dice_.pick({Kind::Break, Kind::Continue, Kind::Continue, Kind::Leave}), {}, {}, dice_.pick(loops_).tag};
    }
    const TypeRef result = function().result;
    if (!result) return {Kind::Return};
    return {Kind::Return, {result->isInteger() ? wholeExpression() : valueOf(result, 1)}};
}

// Dense labels ask for a table, and sparse ones for a search.
Statement Generator::selection() {
    Expression selector = integer(1);
    const int count = dice_.pick({2, 3, 5, 8, 14});
    const Integer type = promoted(*selector.type);
    const int64_t first = dice_.percent(60) ? 0 : dice_.pick({-3, 1, 97, 124, 252, 32750});
    const bool dense = dice_.percent(70);
    if (dense && dice_.percent(85))
        selector = plus(operation(Op::And, {selector, constant(count < 8 ? 7 : 15)}), first);

    Statement result = {Kind::Switch, {selector}};
    const int defaultAt = dice_.percent(50) ? count - 1 : dice_.between(0, 2 * count);
    for (int n = 0; n < count; ++n) {
        std::optional<int64_t> label = dense ? convert(first + n + dice_.percent(10), type) : anyConstant(type).value;
        if (n == defaultAt) label.reset();
        if (std::count(result.labels.begin(), result.labels.end(), label)) continue;
        result.labels.push_back(label);
        Block& body = result.blocks.emplace_back(block(dice_.pick({0, 1, 1, 1, 2})));
        if (dice_.percent(75)) body.push_back({Kind::Break});
    }
    return result;
}

// Loops

Statement Generator::loop() {
    std::optional<Statement> walk = dice_.percent(style_.pointers + 10) ? pointerLoop() : std::nullopt;
    return walk ? *walk : countedLoop(kMostNestedTrips / trips_);
}

// `induction` is the counter, then any element that it selects, then that element again if it can be written.
void Generator::fillLoop(Statement& loop, std::vector<Expression> induction, int trips) {
    loop.tag = nextTag_++;
    loops_.push_back({loop.tag, std::move(induction)});
    const int outerTrips = std::exchange(trips_, trips_ * std::max(trips, 1));
    loop.blocks = {block(dice_.between(1, trips_ > 60 ? 2 : 4))};
    trips_ = outerTrips;
    loops_.pop_back();
}

Statement Generator::countedLoop(int mostTrips) {
    const auto isRow = [&](const Type& type) { return type.element && type.element->isInteger() && type.length > 1; };
    const bool writes = dice_.percent(70);
    const std::optional<Expression> row =
        dice_.percent(65) ? place(isRow, writes ? Access::Write : Access::Read) : std::nullopt;
    Integer type = dice_.percent(60) ? dice_.pick({Integer::Int, Integer::Int, Integer::UInt, Integer::UChar})
                                     : dice_.pick(style_.integers);
    if (type == Integer::Bool) type = Integer::SChar;

    // The counter takes values from `low` up to, but not including, `high`, and can hold both.
    const int stride = dice_.pick({1, 1, 1, 1, 1, 2, 3});
    const int64_t most = bitsOf(type) < 64 ? maximum(type) : maximum(Integer::LongLong);
    const int64_t least = isSigned(type) ? -most - 1 : 0;
    int64_t low = dice_.pick({0, 0, 0, 1}),
            high = dice_.percent(90) ? dice_.between(0, 9) : dice_.pick({127, 128, 255, 256, 257});
    if (row) {
        high = row->type->length - dice_.pick({0, 0, 0, 1});
    } else if (dice_.percent(50)) {
        const int64_t edge = dice_.pick<int64_t>({-128, 0, 127, 128, 255, 256, 32767, 32768, 65535, most, least + 8});
        high = std::clamp(edge, least + 8, most - 3) + dice_.between(0, 3);
        low = std::max(high - 8, least) + dice_.between(0, 6);
    }
    high = std::clamp(high, low, most);
    const int trips = static_cast<int>(std::min<int64_t>((high - low) / stride, mostTrips));
    high = low + trips * stride;

    // A bound that is known only when the program runs may also give no trips at all.
    Expression upper = constant(high, std::max(type, low < -32768 || high > 32767 ? type : Integer::Int));
    const bool varies = stride == 1 && low >= 0 && high < 1000 && dice_.percent(30);
    if (varies) {
        const Expression unknown = {Op::Cast, integerType(Integer::UChar), 0, {leaf()}};
        upper = plus(operation(Op::Remainder, {unknown, constant(trips + 1)}), low);
    }

    const Expression counter = addLoopVariable(integerType(type)), lower = constant(low, type);
    const auto test = [&](Op op, const Expression& bound) { return operation(op, {counter, bound}); };
    Statement result = {!varies && trips && dice_.percent(20) ? Kind::DoWhile : Kind::For};
    const int shape = dice_.between(0, 9);
    if (shape < 2 && stride == 1 && low == 0) {
        result.kind = Kind::For;
        result.expressions = {assign(counter, upper), stepped(Op::PostIncrement, counter, -1)};
    } else if (shape < 3 && stride == 1 && result.kind == Kind::DoWhile) {
        result.expressions = {assign(counter, upper),
                              operation(Op::NotEqual, {stepped(Op::PreIncrement, counter, -1), lower})};
    } else if (shape < 4 && isSigned(type) && low > least + stride) {
        const Expression last = varies ? operation(Op::Subtract, {upper, constant(1)}) : constant(high - stride, type);
        result.expressions = {assign(counter, last), test(Op::GreaterEqual, lower), advance(counter, -stride)};
    } else if (shape < 5) {
        result.expressions = {assign(counter, upper), test(dice_.pick({Op::Greater, Op::NotEqual}), lower),
                              advance(counter, -stride)};
    } else if (shape < 7 && !varies && trips) {
        result.expressions = {assign(counter, lower), test(Op::LessEqual, constant(high - 1, type)),
                              advance(counter, stride)};
    } else {
        const Op op = varies || dice_.percent(75) ? Op::Less : Op::NotEqual;
        result.expressions = {assign(counter, lower), test(op, upper), advance(counter, stride)};
    }

    std::vector<Expression> induction = {counter};
    if (row) induction.insert(induction.end(), 1 + writes, operation(Op::Index, {*row, counter}));
    if (row && writes && row->type->kind == Type::Kind::Pointer && function().pure) induction.pop_back();
    fillLoop(result, std::move(induction), trips);
    return result;
}

// Walks an array with a pointer, and perhaps copies from another, which may be the same one.
std::optional<Statement> Generator::pointerLoop() {
    const auto isArray = [&](const Type& type) {
        return type.kind == Type::Kind::Array && type.element->isInteger() && type.length * trips_ <= kMostNestedTrips;
    };
    // Constant subscripts keep the loop's bound the same from trip to trip.
    const Access access = dice_.percent(70) ? Access::ConstantAddress : Access::Address;
    std::optional<Expression> array = place(isArray, access);
    if (!array || (access == Access::Address && array->op != Op::Variable)) return std::nullopt;
    const std::optional<Expression> source =
        function().pure || dice_.percent(60) ? std::nullopt : place(isArray, access);

    const auto cursorIn = [&](const Expression& row) {
        return addLoopVariable(pointerType(row.type->element, 1, false));
    };
    const Expression cursor = cursorIn(*array), element = operation(Op::Dereference, {cursor});
    const int first = dice_.pick({0, 0, 1}), end = array->type->length;
    const Expression start = assign(cursor, plus(*array, first));
    Statement result = {Kind::For};
    if (source) {
        const Expression from = cursorIn(*source);
        const int skipped = dice_.pick({0, 0, 1}), count = std::min(end - first, source->type->length - skipped);
        Expression copied = operation(Op::Dereference, {stepped(Op::PostIncrement, from, 1)});
        if (dice_.percent(50)) copied = arithmetic(copied, 0);
        result.tag = nextTag_++;
        result.expressions = {operation(Op::Comma, {start, assign(from, plus(*source, skipped))}),
                              operation(Op::NotEqual, {cursor, plus(*array, first + count)})};
        result.blocks = {
            {{Kind::Evaluate, {assign(operation(Op::Dereference, {stepped(Op::PostIncrement, cursor, 1)}), copied)}}}};
        return result;
    }
    if (dice_.percent(70)) {
        result.expressions = {
            start,
            {dice_.pick({Op::Less, Op::NotEqual}), integerType(Integer::Int), 0, {cursor, plus(*array, end)}},
            advance(cursor, 1)};
    } else {
        result.expressions = {assign(cursor, plus(*array, end - 1)), operation(Op::Greater, {cursor, *array}),
                              advance(cursor, -1)};
    }
    fillLoop(result, std::vector<Expression>(function().pure ? 2 : 3, element), end);
    return result;
}

}  // namespace elfc::random
