// Random statements.
#include <algorithm>
#include <utility>

#include "random/generator.h"

namespace elfc::random {

using Kind = Statement::Kind;

Statement perform(Expression expression) { return {Kind::Evaluate, {std::move(expression)}}; }

Statement kept(Expression expression) { return {.expressions = {std::move(expression)}, .isKept = true}; }

Statement sequence(Block statements) { return {Kind::Sequence, {}, {std::move(statements)}}; }

Statement when(Expression condition, Block statements) {
    return {Kind::If, {std::move(condition)}, {std::move(statements), {}}};
}

Block Generator::block(int count) {
    Block statements;
    while (count--) statements.push_back(statement());
    repeatIn(statements);
    return statements;
}

Block Generator::refrain() {
    Block statements;
    for (int n = style_.repeats ? dice_.between(1, 2) : 0; n--;) statements.push_back(assignment());
    return statements;
}

// Equal statements in several places ask for shared tails and subroutines.
void Generator::repeatIn(Block& block) {
    if (!dice_.percent(style_.repeats)) return;
    const Block& repeated = function().pure || dice_.percent(60) ? localRefrain_ : globalRefrain_;
    block.insert(dice_.percent(70) ? block.end() : block.begin(), repeated.begin(), repeated.end());
    --statementsLeft_;
}

Statement Generator::statement() {
    if (--statementsLeft_ > 0) {
        for (const Feature feature : program_.features) {
            if (!dice_.percent(5)) continue;
            if (std::optional<Statement> made = featuredStatement(feature)) return *made;
        }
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
    if (!jumpsLeft_.empty() && !function().pure && dice_.percent(8)) return longJump(anyJumpBuffer());
    if (mayShow() && trips_ < 20 && dice_.percent(12)) return show(wholeExpression());
    if (dice_.percent(style_.idioms)) return idiomaticStatement();
    if (state_ && !function().pure && dice_.percent(25)) return stackOperation();
    return assignment();
}

Statement Generator::show(Expression value) { return {Kind::Show, {std::move(value)}, {}, nextTag_++ % 256}; }

Statement Generator::assignment() {
    std::optional<Expression> target;
    const auto ofKind = [](Type::Kind kind) { return [kind](const Type& type) { return type.kind == kind; }; };
    if (dice_.percent(style_.floats)) {
        target = place(&Type::isFloat, Access::Write);
    } else if (dice_.percent(style_.structs / 3)) {
        target = place(ofKind(dice_.percent(80) ? Type::Kind::Struct : Type::Kind::Union), Access::Write);
    } else if (dice_.percent(style_.pointers / 3)) {
        target = place(ofKind(Type::Kind::Pointer), Access::Write);
    }
    if (target) return {Kind::Evaluate, {assign(*target, valueOf(target->type, 1))}};

    const bool walksWritable = !loops_.empty() && loops_.back().induction.size() > 2;
    target = walksWritable && dice_.percent(35) ? loops_.back().induction[2] : integerPlace(Access::Write);
    if (!target) return {Kind::Evaluate, {integer(1)}};
    if (dice_.percent(12)) return {Kind::Evaluate, {advance(*target, dice_.pick({1, -1}))}};
    if (dice_.percent(40)) {
        // C does not allow a plain copy between objects that overlap in part.
        Expression source = integer(style_.expressionDepth);
        if (source.op >= Op::Variable && source.op <= Op::Dereference) source = castTo(promoted(*source.type), source);
        return perform(assign(*target, source));
    }
    return {Kind::Evaluate, {assign(*target, arithmetic(*target, style_.expressionDepth - 1), true)}};
}

// A push or a pop, as in an interpreter.
Statement Generator::stackOperation() {
    mentioned_.insert(*state_);
    const Expression stack = member(variable(*state_), 0), depth = member(variable(*state_), 1);
    const Expression top = operation(Op::Index, {stack, depth});
    if (dice_.percent(50)) {
        return {Kind::If,
                {operation(Op::Less, {depth, constant(stack.type->length)})},
                {{perform(assign(top, integer(1))), perform(advance(depth, 1))}, {}}};
    }
    const Expression target = *integerPlace(Access::Write);
    const Op op = dice_.pick(style_.operators);
    return {Kind::If,
            {operation(Op::Greater, {depth, constant(0)})},
            {{perform(advance(depth, -1)), perform(assign(target, operation(op, {target, top}), true))}, {}}};
}

// C does not order a call and the rest of its expression, so that rest must be out of the callee's reach.
Statement Generator::callStatement(Expression call) {
    const int callee = call.op == Op::Call ? call.value : program_.tables[call.value][0];
    const TypeRef result = program_.functions[callee].result;
    std::vector<Visible> targets;
    for (const Visible& visible : scope_) {
        const Variable& target = program_.variables[visible.id];
        const bool fits =
            result && (isSameType(*target.type, *result) || (target.type->isInteger() && result->isInteger()));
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

Statement Generator::baseCase() {
    const Expression first = variable(function().parameters[0]);
    return {Kind::If,
            {first.type->isPointer() ? operation(Op::Not, {first}) : operation(Op::Less, {first, constant(2)})},
            {{returnStatement()}, {}}};
}

Expression Generator::recursiveCall(int step) {
    const Expression first = variable(function().parameters[0]);
    std::vector<size_t> callees;
    for (size_t number = 0; number < program_.functions.size(); ++number) {
        const Function& callee = program_.functions[number];
        if (callee.recursive && callee.pure >= function().pure &&
            program_.variables[callee.parameters[0]].type->kind == first.type->kind)
            callees.push_back(number);
    }
    const size_t callee = dice_.pick(callees);
    Expression call =
        callOf(callee, first.type->isPointer() ? link(first) : operation(Op::Subtract, {first, constant(step)}));
    if (has(Feature::Passing)) passOn(program_.functions[callee], call);
    return call;
}

// Most arguments become parameters of the caller, usually from the same place in the list.
void Generator::passOn(const Function& callee, Expression& call) {
    const std::vector<int>& own = function().parameters;
    for (size_t n = 1; n < callee.parameters.size() && own.size() > 1; ++n) {
        const Expression passed =
            variable(own[n < own.size() && dice_.percent(85) ? n : dice_.between(1, own.size() - 1)]);
        const TypeRef type = program_.variables[callee.parameters[n]].type;
        if ((passed.type == type || (passed.type->isInteger() && type->isInteger())) && dice_.percent(85))
            call.operands[n] = passed;
    }
}

// Without a guard of its own it relies on the function's base case.
Statement Generator::recursion(bool isGuarded) {
    const Expression deeper = recursiveCall(isGuarded ? 1 : dice_.between(1, 2));
    const Function& callee =
        program_.functions[deeper.op == Op::Call ? deeper.value : program_.tables[deeper.value][0]];
    const TypeRef result = function().result;
    Statement step = callStatement(deeper);
    if (result && callee.result && callee.pure && result->isInteger() && callee.result->isInteger() &&
        dice_.percent(40)) {
        const Op op = dice_.pick({Op::Add, Op::Add, Op::Multiply, Op::Xor, Op::Subtract});
        step = {Kind::Return, {operation(op, {integer(1), deeper})}};
    } else if (result && result == callee.result && dice_.percent(25)) {
        step = {Kind::Return, {deeper}};
    }
    if (isGuarded)
        return {Kind::If, {operation(Op::Greater, {variable(function().parameters[0]), constant(0)})}, {{step}, {}}};
    return step.kind == Kind::Return || dice_.percent(20) ? Statement{Kind::If, {condition(0)}, {{step}, {}}} : step;
}

Statement Generator::jump() {
    if (!loops_.empty() && (function().name == "main" || dice_.percent(85))) {
        return {dice_.pick({Kind::Break, Kind::Continue, Kind::Continue, Kind::Leave}), {}, {}, dice_.pick(loops_).tag};
    }
    return returnStatement();
}

Statement Generator::returnStatement() {
    const TypeRef result = function().result;
    if (!result) return {Kind::Return};
    return {Kind::Return, {result->isInteger() ? wholeExpression() : valueOf(result, 1)}};
}

Statement Generator::coldPart() {
    const auto isRare = [&] { return operation(Op::Equal, {operation(Op::And, {leaf(), constant(1)}), constant(1)}); };
    Block rare;
    for (int n = dice_.between(3, 6); n--;) rare.push_back(assignment());
    if (dice_.percent(40)) rare.push_back(returnStatement());
    return when(operation(Op::LogicalAnd, {isRare(), condition(0)}), std::move(rare));
}

Statement Generator::busyCalls() {
    const Expression rounds = {Op::List, arrayType(integerType(Integer::Int), dice_.between(10, 30))};
    return overRow(rounds, [&](const Expression&) {
        Block calls;
        for (int n = 2; n--;) {
            if (const std::optional<Expression> made = call(nullptr, false)) calls.push_back(callStatement(*made));
        }
        return calls;
    });
}

// Tests of one value, of which some share an outcome and some repeat a constant.
Statement Generator::chainOfTests() {
    const bool isDense = dice_.percent(70);
    const int first = dice_.pick({0, 0, -3, 97, 250});
    const Expression any = integer(1), tested = addLoopVariable(anyInteger());
    const auto test = [&] {
        const Integer type = tested.type->integer;
        return operation(Op::Equal, {tested, isDense ? constant(first + dice_.between(0, 15)) : anyConstant(type)});
    };
    Block rest = block(dice_.between(0, 1));
    for (int tests = dice_.between(7, 14); tests > 0; --tests) {
        Expression match = test();
        for (; dice_.percent(40); --tests) match = operation(Op::LogicalOr, {match, test()});
        Block outcome = {dice_.percent(15) && !loops_.empty() ? jump() : assignment()};
        rest = {dice_.percent(85) ? Statement{Kind::If, {match}, {outcome, rest}}
                                  : Statement{Kind::If, {operation(Op::Not, {match})}, {rest, outcome}}};
    }
    return sequence(
        {kept(assign(tested, isDense ? plus(operation(Op::And, {any, constant(15)}), first) : any)), rest[0]});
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

}  // namespace elfc::random
