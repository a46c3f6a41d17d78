// The types, variables and functions of a random program.
#include <algorithm>
#include <utility>

#include "random/generator.h"

namespace elfc::random {

using Storage = Variable::Storage;

Program generate(uint64_t seed) {
    for (Dice dice(seed);;) {
        Program program = Generator(dice).generate();
        program.seed = seed;
        if (evaluate(program)) return program;
    }
}

Program Generator::generate() {
    chooseStyle();
    // The optimiser sees the whole program, and would fold most of it but for these.
    for (int n = dice_.between(1, 3); n--;) addGlobal(anyInteger(), Storage::VolatileGlobal);
    for (int n = dice_.between(1, 5); n--;) addGlobal(anyInteger(), Storage::Global);
    for (int n = dice_.between(1, 3); n--;) {
        TypeRef type = anyInteger();
        type = arrayType(type, dice_.pick(style_.lengths));
        if (type->length < 20 && dice_.percent(15)) type = arrayType(type, dice_.between(2, 4));
        addGlobal(type, dice_.percent(15) ? Storage::ConstantGlobal : Storage::Global);
    }
    for (int n = style_.structs ? dice_.between(1, 2) : 0; n--;) addStruct();
    for (int n = style_.pointers ? dice_.between(0, 2) : 0; n--;) addGlobal(anyPointer(true), Storage::Global);
    declareFunctions();
    for (size_t number = 0; number < program_.functions.size(); ++number) defineFunction(number);
    return std::move(program_);
}

void Generator::chooseStyle() {
    using enum Integer;
    for (int n = dice_.between(2, 5); n--;) {
        style_.integers.push_back(dice_.pick({Char, SChar, SChar, UChar, UChar, Short, UShort, Int, Int, UInt, UInt}));
    }
    if (dice_.percent(10)) style_.integers.push_back(Bool);
    for (int n = dice_.pick({0, 0, 0, 1, 2, 4}); n--;) style_.integers.push_back(dice_.pick({Long, ULong}));
    if (dice_.percent(10)) style_.integers.push_back(dice_.pick({LongLong, ULongLong}));

    style_.operators = {Op::Add, Op::Add, Op::Subtract, Op::Xor};
    for (int n = dice_.between(2, 8); n--;) {
        style_.operators.push_back(
            static_cast<Op>(dice_.between(static_cast<int>(Op::Add), static_cast<int>(Op::ShiftRight))));
    }
    style_.lengths = {dice_.between(2, 9), dice_.pick({4, 8, 10, 16, 17})};
    if (dice_.percent(20)) style_.lengths.push_back(dice_.pick({100, 127, 128, 129, 255, 256, 257, 300}));

    style_.expressionDepth = dice_.pick({1, 2, 2, 3});
    style_.statementsPerFunction = dice_.pick({3, 5, 8, 8, 16});
    style_.mostLocals = dice_.pick({2, 4, 4, 12});
    style_.structs = dice_.pick({0, 0, 15, 35});
    style_.pointers = dice_.pick({0, 15, 35});
    style_.loops = dice_.pick({5, 20, 35});
    style_.switches = dice_.pick({0, 0, 5, 15});
    style_.calls = dice_.pick({5, 15, 30});
}

TypeRef Generator::anyInteger() { return integerType(dice_.pick(style_.integers)); }

TypeRef Generator::anyPointer(bool toStatic) {
    TypeRef target = dice_.pick(pointees_);
    int length = 1;
    for (; target->kind == Type::Kind::Array; target = target->element) {
        length = dice_.percent(60) ? target->length : dice_.between(1, target->length);
    }
    return pointerType(target, length, toStatic);
}

TypeRef Generator::anyType(bool inSignature) {
    if (dice_.percent(style_.pointers)) return anyPointer(false);
    if (dice_.percent(style_.structs / 2)) return dice_.pick(program_.structs);
    const TypeRef type = anyInteger();
    return !inSignature && dice_.percent(12) ? arrayType(type, dice_.pick(style_.lengths)) : type;
}

void Generator::addStruct() {
    Type type = {.kind = Type::Kind::Struct, .name = 'S' + std::to_string(program_.structs.size()), .cells = 0};
    const int bitFields = dice_.pick({0, 0, 30, 80});
    for (int n = dice_.between(1, 5); n--;) {
        TypeRef part = anyInteger();
        if (dice_.percent(bitFields)) {
            const Integer base = dice_.pick({Integer::Int, Integer::UInt, Integer::UInt});
            part = integerType(base, dice_.between(1, dice_.pick({4, 8, 15})));
        } else if (dice_.percent(15)) {
            part = arrayType(part, dice_.between(2, 5));
        } else if (!program_.structs.empty() && dice_.percent(25)) {
            part = program_.structs.back();
        } else if (dice_.percent(style_.pointers / 2)) {
            part = anyPointer(true);
        }
        type.cells += part->cells;
        type.members.push_back(part);
    }
    const TypeRef added = program_.structs.emplace_back(std::make_shared<const Type>(type));
    addGlobal(added, Storage::Global);
    addGlobal(dice_.percent(60) ? arrayType(added, dice_.between(2, 4)) : added, Storage::Global);
}

int Generator::addVariable(const std::string& prefix, TypeRef type, Storage storage) {
    const int id = static_cast<int>(program_.variables.size());
    program_.variables.push_back({prefix + std::to_string(id), std::move(type), storage});
    return id;
}

void Generator::addGlobal(TypeRef type, Storage storage) {
    const bool isPlain = storage == Storage::Global;
    const int id = addVariable("g", type, storage);
    if (!isPlain || !type->isInteger() || dice_.percent(80)) program_.variables[id].initial = initialiser(type, true);
    scope_.push_back({id, storage != Storage::ConstantGlobal, isPlain});
    if (isPlain && type->kind != Type::Kind::Pointer) pointees_.push_back(type);
}

// Only its loop changes it, and only the loop's body sees it.
Expression Generator::addLoopVariable(TypeRef type) {
    const char* prefix = type->isInteger() ? "i" : "p";
    return variable(function().locals.emplace_back(addVariable(prefix, std::move(type), Storage::Local)));
}

Expression Generator::initialiser(const TypeRef& type, bool isGlobal) {
    if (type->isInteger() && isGlobal) return anyConstant(type->integer);
    if (type->kind == Type::Kind::Pointer && isGlobal) return pointerTo(*type, Access::ConstantAddress);
    if (type->isScalar()) return valueOf(type, 1);
    if (!isGlobal && !type->element && dice_.percent(40)) return valueOf(type, 1);

    constexpr int kLongestList = 17;
    Expression list = {Op::List, type};
    const int count = type->element ? std::min(type->length, kLongestList) : static_cast<int>(type->members.size());
    const bool constantsOnly = isGlobal || type->element || dice_.percent(50);
    for (int n = 0; n < count; ++n) {
        list.operands.push_back(initialiser(type->element ? type->element : type->members[n], constantsOnly));
    }
    return list;
}

void Generator::declareFunctions() {
    const bool hasRecursion = dice_.percent(30);
    const int count = dice_.between(0, 4);
    for (int number = 0; number < count; ++number) {
        Function next = {'f' + std::to_string(number), nullptr};
        std::vector<TypeRef> parameters;
        if (number && dice_.percent(25)) {
            const Function& twin = program_.functions.back();
            next = {.name = next.name, .result = twin.result, .pure = twin.pure, .recursive = twin.recursive};
            for (const int id : twin.parameters) parameters.push_back(program_.variables[id].type);
            program_.tables.push_back({number - 1, number});
        } else {
            next.pure = dice_.percent(30);
            next.recursive = hasRecursion && dice_.percent(60);
            if (next.pure || dice_.percent(70)) {
                next.result = dice_.percent(style_.structs / 2) ? dice_.pick(program_.structs) : anyInteger();
            }
            if (next.recursive) parameters.push_back(integerType(dice_.pick({Integer::Int, Integer::UChar})));
            for (int n = dice_.pick({0, 1, 1, 2, 2, 3, 4, 7}); n--;) parameters.push_back(anyType(true));
        }
        for (const TypeRef& type : parameters) next.parameters.push_back(addVariable("a", type, Storage::Parameter));
        program_.functions.push_back(next);
    }
    program_.functions.push_back({"main", integerType(Integer::Int)});
}

void Generator::defineFunction(size_t number) {
    function_ = number;
    const bool isMain = number + 1 == program_.functions.size();
    const size_t globals = scope_.size();
    for (const int id : function().parameters) {
        const bool isDepth = function().recursive && id == function().parameters[0];
        scope_.push_back({id, !isDepth, !isDepth && dice_.percent(20)});
    }
    for (int n = dice_.between(1, style_.mostLocals); n--;) {
        const TypeRef type = anyType(false);
        const int id = function().locals.emplace_back(addVariable("v", type, Storage::Local));
        program_.variables[id].initial = initialiser(type, false);
        scope_.push_back({id, true, dice_.percent(type->isScalar() ? 25 : 70)});
    }

    statementsLeft_ = style_.statementsPerFunction;
    Block body;
    while (statementsLeft_ > 0) body.push_back(statement());
    const auto insert = [&](const Statement& s) { body.insert(body.begin() + dice_.between(0, body.size()), s); };
    for (int n = function().recursive ? dice_.between(1, 2) : 0; n--;) insert(recursion());
    for (size_t callee = 0; isMain && callee < number; ++callee) insert(callStatement(callOf(callee, std::nullopt)));

    // What is shown or returned stays live to the end.
    std::optional<Expression> sum;
    for (size_t n = isMain ? 0 : globals; n < scope_.size(); ++n) {
        const Expression object = variable(scope_[n].id);
        if (!scope_[n].writable || (n >= globals && dice_.percent(30))) continue;
        if (isMain || (!function().pure && dice_.percent(40))) {
            showAll(object, body);
        } else if (object.type->isInteger()) {
            sum = sum ? operation(dice_.pick({Op::Add, Op::Xor, Op::Subtract}), {*sum, object}) : object;
        }
    }
    if (isMain) {
        function().finalResult = constant(0);
    } else if (const TypeRef result = function().result; result && result->isInteger()) {
        function().finalResult = sum && dice_.percent(80) ? *sum : wholeExpression();
    } else if (result) {
        function().finalResult = valueOf(result, 1);
    }
    function().body = std::move(body);
    scope_.resize(globals);
}

// An array is shown as a checksum, to keep the output short.
void Generator::showAll(const Expression& object, Block& into) {
    const Type& type = *object.type;
    if (type.isInteger()) into.push_back(show(object));
    for (size_t n = 0; n < type.members.size(); ++n) showAll(member(object, n), into);
    if (type.kind != Type::Kind::Array) return;

    const Expression counter = addLoopVariable(integerType(Integer::Int));
    const Expression element = operation(Op::Index, {object, counter});
    Statement walk = {Statement::Kind::For,
                      {assign(counter, constant(0)), operation(Op::Less, {counter, constant(type.length)}),
                       assign(counter, operation(Op::Add, {counter, constant(1)}), true)},
                      {Block()},
                      nextTag_++};
    if (!type.element->isInteger()) {
        showAll(element, walk.blocks[0]);
        into.push_back(walk);
        return;
    }
    const Expression sum = addLoopVariable(integerType(unsignedVersion(promoted(*type.element))));
    program_.variables[sum.value].initial = constant(0);
    const Expression mixed = operation(Op::Add, {operation(Op::Multiply, {sum, constant(3)}), element});
    walk.blocks[0].push_back({Statement::Kind::Evaluate, {assign(sum, mixed)}});
    into.push_back(walk);
    into.push_back(show(sum));
}

}  // namespace elfc::random
