// The types, variables and functions of a random program.
#include <algorithm>
#include <utility>

#include "random/generator.h"

namespace elfc::random {

using Storage = Variable::Storage;

Program Generator::generate() {
    chooseStyle();
    leanOnFeatures();
    addGlobal(anyInteger(), Storage::VolatileGlobal);
    for (int n = dice_.between(1, 4); n--;) addGlobal(anyInteger(), Storage::Global);
    if (style_.floats) addGlobal(dice_.percent(70) ? floatType() : arrayType(floatType(), 4), Storage::Global);
    for (int n = dice_.between(1, 3); n--;) {
        TypeRef type = anyInteger();
        type = arrayType(type, dice_.pick(style_.lengths));
        if (type->length < 20 && dice_.percent(15)) type = arrayType(type, dice_.between(2, 4));
        addGlobal(type, dice_.percent(15) ? Storage::ConstantGlobal : Storage::Global);
    }
    addFeaturedGlobals();
    if (style_.structs && dice_.percent(25)) addUnion();
    const bool hasNodes = style_.structs && style_.pointers && dice_.percent(60);
    for (int n = style_.structs ? dice_.between(1, 2) - hasNodes : 0; n--;) addStruct();
    if (hasNodes) addNodes();
    if (dice_.percent(15)) addState();
    for (int n = style_.pointers ? dice_.between(0, 2) : 0; n--;) addGlobal(anyPointer(true), Storage::Global);
    if (has(Feature::Context)) addContext();
    if (has(Feature::Members)) addOwners();
    if (has(Feature::Records)) addRecords();
    declareFunctions();
    isDefining_ = true;
    size_t number = 0;
    if (protocol_) {
        while (number <= protocol_->beat) defineFunction(number++);
        separateGlobals();
        defineProtocol();
    }
    function_ = program_.functions.size() - 1;
    insideArguments_ = true;  // which keeps calls out
    globalRefrain_ = refrain();
    insideArguments_ = false;
    for (; number < program_.functions.size(); ++number) {
        if (!program_.functions[number].isSpecial) defineFunction(number);
    }
    if (contextPointer_) program_.structs.push_back(contextPointer_->element);
    program_.structs.insert(program_.structs.end(), unlistedStructs_.begin(), unlistedStructs_.end());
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
    style_.lengths = {dice_.between(3, 12), dice_.pick({4, 8, 10, 16, 17, 40})};
    if (dice_.percent(20)) style_.lengths.push_back(dice_.pick({100, 127, 128, 129, 255, 256, 257, 300}));

    style_.expressionDepth = dice_.pick({1, 1, 2, 2, 3});
    style_.statementsPerFunction = dice_.pick({3, 5, 8, 8, 16});
    style_.mostLocals = dice_.pick({2, 4, 6, 10});
    style_.structs = dice_.pick({0, 15, 35});
    style_.pointers = dice_.pick({0, 15, 35});
    style_.loops = dice_.pick({10, 25, 40});
    style_.switches = dice_.pick({0, 0, 5, 15});
    style_.calls = dice_.pick({5, 15, 30});
    style_.floats = dice_.percent(12) ? 25 : 0;
    style_.opaque = dice_.pick({20, 60, 90, 90});
    style_.walks = dice_.pick({0, 30, 70});
    style_.idioms = dice_.pick({0, 10, 30});
    style_.bytes = dice_.pick({0, 0, 0, 12});
    style_.repeats = dice_.pick({0, 0, 0, 40});
}

TypeRef Generator::anyInteger() { return integerType(dice_.pick(style_.integers)); }

TypeRef Generator::anyNumber() { return dice_.percent(style_.floats) ? floatType() : anyInteger(); }

TypeRef Generator::anyPointer(bool toStatic) {
    if (node_ && dice_.percent(60)) return perhapsRouted(pointerType(node_, 1, toStatic || dice_.percent(70)));
    TypeRef target = dice_.pick(pointees_);
    int length = 1;
    for (; target->kind == Type::Kind::Array; target = target->element) {
        length = dice_.percent(60) ? target->length : dice_.between(1, target->length);
    }
    return perhapsRouted(pointerType(target, length, toStatic));
}

TypeRef Generator::anyType(bool inSignature) {
    if (dice_.percent(style_.pointers)) return anyPointer(false);
    if (dice_.percent(style_.structs / 2)) return dice_.pick(program_.structs);
    const TypeRef type = anyNumber();
    return !inSignature && dice_.percent(12) ? arrayType(type, dice_.pick(style_.lengths)) : type;
}

TypeRef Generator::anyMember(int bitFields) {
    if (!has(Feature::Narrow) && dice_.percent(bitFields)) {
        const Integer base = dice_.pick({Integer::Int, Integer::UInt, Integer::UInt});
        return integerType(base, dice_.between(1, dice_.pick({4, 8, 15})));
    }
    const TypeRef number = anyNumber();
    if (dice_.percent(15)) return arrayType(number, dice_.between(2, 5));
    if (!program_.structs.empty() && dice_.percent(20)) return program_.structs.back();
    return dice_.percent(style_.pointers / 2) ? anyPointer(true) : number;
}

std::shared_ptr<Type> Generator::newStruct() {
    return std::make_shared<Type>(
        Type{.kind = Type::Kind::Struct, .name = 'S' + std::to_string(structCount_++), .cells = 0});
}

void addMember(Type& type, const TypeRef& part) {
    type.cells += part->cells;
    type.members.push_back(part);
}

void Generator::addStruct() {
    const std::shared_ptr<Type> type = newStruct();
    const int bitFields = dice_.pick({0, 0, 30, 80});
    for (int n = dice_.between(1, 5); n--;) addMember(*type, anyMember(bitFields));
    const bool isLarge = has(Feature::LargeArrays) && dice_.percent(30);
    if (isLarge) {
        addMember(*type, largeArray());
        for (int n = dice_.between(1, 3); n--;) addMember(*type, anyMember(bitFields));
    }
    program_.structs.push_back(type);
    addGlobal(type, Storage::Global);
    // A long list gives only its first elements values, which would leave null pointers in the others.
    const bool areMany = has(Feature::LargeArrays) && !style_.pointers && type->cells < 6;
    const int count = isLarge ? 2 : areMany ? dice_.between(30, 90) : dice_.between(2, 6);
    addGlobal(dice_.percent(60) ? arrayType(type, count) : type, Storage::Global);
}

// Every member has all the bytes, so none is ever unspecified.
void Generator::addUnion() {
    using enum Integer;
    const std::shared_ptr<Type> type = newStruct();
    const Integer whole = dice_.pick({Int, UInt, Long, ULong});
    type->kind = Type::Kind::Union;
    addMember(*type, integerType(whole));
    for (int n = dice_.between(1, 2); n--;) {
        const Integer part = dice_.pick({SChar, UChar, UChar, Int, UInt});
        type->members.push_back(arrayType(integerType(part), bitsOf(whole) / bitsOf(part)));
    }
    program_.structs.push_back(type);
    addGlobal(type, Storage::Global, 3);
}

// All that an interpreter would keep, in one global.
void Generator::addState() {
    const std::shared_ptr<Type> type = newStruct();
    const TypeRef entry = anyInteger();
    addMember(*type, arrayType(entry, dice_.pick(style_.lengths)));
    addMember(*type, integerType(dice_.pick({Integer::UChar, Integer::Int, Integer::UInt})));
    for (int n = dice_.between(1, 4); n--;) addMember(*type, anyMember(0));
    program_.structs.push_back(type);
    state_ = addGlobal(type, Storage::Global, 10);
    program_.variables[*state_].initial->operands[1] = constant(2);
    style_.switches = 20;
}

// What the functions of a library would share. The writer of a program knows how many there are; its compiler may not.
void Generator::addContext() {
    const std::shared_ptr<Type> type = newStruct();
    for (int n = dice_.between(3, 7); n--;) addMember(*type, anyMember(10));
    const TypeRef entry = anyInteger();
    addMember(*type, arrayType(entry, dice_.pick(style_.lengths)));
    addMember(*type, anyInteger());
    contextPointer_ = pointerType(type, 1, true);  // main's locals last as long as any global
    addContextInstances();
}

// A pool of nodes. The links that may be null start by pointing forwards, so they make lists and trees.
void Generator::addNodes() {
    const std::shared_ptr<Type> type = newStruct();
    const TypeRef unowned(TypeRef(), type.get());  // a type that owned itself would never be freed
    std::vector<TypeRef> parts = {anyInteger()};
    const auto add = [&](const TypeRef& part) { parts.insert(parts.begin() + dice_.between(0, parts.size()), part); };
    for (int n = dice_.between(0, 3); n--;) add(anyMember(10));
    for (int n = dice_.between(1, 2); n--;) add(perhapsRouted(pointerType(unowned, 0, true)));
    if (dice_.percent(60)) add(pointerType(unowned, 1, true));
    for (const TypeRef& part : parts) addMember(*type, part);
    node_ = program_.structs.emplace_back(type);

    const int count = dice_.between(3, 6);
    const int pool = addGlobal(arrayType(node_, count), Storage::Global);
    for (int number = 0; number < count; ++number) {
        for (size_t n = 0; n < parts.size(); ++n) {
            if (!parts[n]->mayBeNull()) continue;
            const int next = number + dice_.pick({1, 1, 2, 3});
            program_.variables[pool].initial->operands[number].operands[n] =
                next < count ? plus(variable(pool), next) : Expression{Op::Constant, parts[n]};
        }
    }
    addGlobal(pointerType(node_, 1, true), Storage::Global, 2);
}

int Generator::addVariable(const std::string& prefix, TypeRef type, Storage storage) {
    const int id = static_cast<int>(program_.variables.size());
    program_.variables.push_back({prefix + std::to_string(id), std::move(type), storage});
    return id;
}

int Generator::addGlobal(TypeRef type, Storage storage, int weight) {
    const bool isPlain = storage == Storage::Global;
    const int id = addVariable("g", type, storage);
    scope_.push_back({id, storage != Storage::ConstantGlobal, isPlain, weight});
    if (!isPlain || !type->isInteger() || dice_.percent(80)) program_.variables[id].initial = initialiser(type, true);
    if (isPlain && !type->isPointer()) pointees_.push_back(type);
    return id;
}

// Random statements do not see it.
Expression Generator::addHidden(Storage storage, TypeRef type, Expression initial) {
    const int id = addVariable("h", std::move(type), storage);
    program_.variables[id].initial = std::move(initial);
    if (!program_.variables[id].isGlobal()) (isDefining_ ? function().locals : mainsLocals_).push_back(id);
    return variable(id);
}

// Only its loop changes it, and only the loop's body sees it.
Expression Generator::addLoopVariable(TypeRef type) {
    const char* prefix = type->isInteger() ? "i" : "p";
    return variable(function().locals.emplace_back(addVariable(prefix, std::move(type), Storage::Local)));
}

// An opaque value is read once, into a variable that random assignments leave alone.
Expression Generator::held(Expression value) {
    if (value.op == Op::Constant) return value;
    const Expression holder = addLoopVariable(value.type);
    program_.variables[holder.value].initial = std::move(value);
    return holder;
}

Expression Generator::initialiser(const TypeRef& type, bool isGlobal) {
    if (type->isFloat() && isGlobal) return floatConstant();
    if (type->isInteger() && !isGlobal && dice_.percent(style_.opaque / 2)) return opaque(anyConstant(type->integer));
    if (type->isInteger() && isGlobal) return anyConstant(type->integer);
    if (type->kind == Type::Kind::Pointer && isGlobal) return pointerTo(*type, Access::ConstantAddress);
    if (type->isScalar()) return valueOf(type, 1);
    if (!isGlobal && !type->element && dice_.percent(40)) return valueOf(type, 1);

    constexpr int kLongestList = 17;
    Expression list = {Op::List, type};
    const int members = type->kind == Type::Kind::Union ? 1 : static_cast<int>(type->members.size());
    const int count = type->element ? std::min(type->length, kLongestList) : members;
    const bool constantsOnly = isGlobal || type->element || dice_.percent(50);
    for (int n = 0; n < count; ++n) {
        list.operands.push_back(initialiser(type->element ? type->element : type->members[n], constantsOnly));
    }
    return list;
}

void Generator::declareFunctions() {
    const bool hasRecursion = dice_.percent(35) || has(Feature::Passing);
    if (has(Feature::Interrupts)) declareSharedFunctions();
    const bool needsCalls =
        has(Feature::Setjmp) || has(Feature::Context) || has(Feature::Passing) || has(Feature::ColdParts);
    const int fewest = needsCalls ? 2 : 0;
    for (int n = dice_.between(fewest, has(Feature::Interrupts) ? 2 : 4); n--;) declareFunction(hasRecursion, false);
    if (has(Feature::Interrupts)) declareProtocol();
    program_.functions.push_back({.name = "main", .result = integerType(Integer::Int), .locals = mainsLocals_});
}

void Generator::declareFunction(bool hasRecursion, bool isPure) {
    const int number = static_cast<int>(program_.functions.size());
    Function next = {'f' + std::to_string(number), nullptr};
    std::vector<TypeRef> parameters;
    if (number && dice_.percent(25)) {
        const Function& twin = program_.functions.back();
        next = {.name = next.name,
                .result = twin.result,
                .pure = twin.pure,
                .recursive = twin.recursive,
                .variadic = twin.variadic};
        for (const int id : twin.parameters) parameters.push_back(program_.variables[id].type);
        program_.tables.push_back({number - 1, number});
    } else {
        // A struct result and `...` are hidden values that must outlive a longjmp.
        const int hiddenValues = has(Feature::Setjmp) ? 30 : 0;
        next.pure = isPure || dice_.percent(30 - hiddenValues / 2);
        next.recursive = hasRecursion && dice_.percent(60);
        if (next.pure || dice_.percent(70)) {
            next.result = dice_.percent(style_.structs / 2 + hiddenValues) ? dice_.pick(program_.structs)
                          : dice_.percent(style_.pointers / 3)             ? anyPointer(true)
                                                                           : anyNumber();
        }
        if (next.recursive) {
            parameters.push_back(node_ && dice_.percent(70) ? pointerType(node_, 1, true)
                                                            : integerType(dice_.pick({Integer::Int, Integer::UChar})));
        }
        if (contextPointer_ && !currentContext_) parameters.push_back(contextPointer_);
        for (int n = dice_.pick({0, 1, 1, 2, 2, 3, 4, 7}); n--;) parameters.push_back(anyType(true));
        if (parameters.size() > 1 && dice_.percent(12 + hiddenValues)) {
            // `va_start` must name a parameter that promotion leaves alone.
            const size_t last = dice_.between(0, parameters.size() - 2);
            if (parameters[last]->kind <= Type::Kind::Float || parameters[last]->route)
                parameters[last] = integerType(Integer::Int);
            next.variadic = parameters.size() - 1 - last;
        }
        next.staysApart = dice_.percent(30);
    }
    for (const TypeRef& type : parameters) next.parameters.push_back(addVariable("a", type, Storage::Parameter));
    program_.functions.push_back(next);
}

void Generator::defineLocals() {
    for (int n = dice_.between(statementsLeft_ > 2, statementsLeft_ > 2 ? style_.mostLocals : 1); n--;) {
        const TypeRef type = anyType(false);
        const int id = function().locals.emplace_back(addVariable("v", type, Storage::Local));
        program_.variables[id].initial = initialiser(type, false);
        scope_.push_back({id, true, dice_.percent(type->isScalar() ? 15 : 70), 4});
    }
}

void Generator::defineFunction(size_t number) {
    function_ = number;
    conditions_.clear();
    const bool isMain = inMain();
    const size_t globals = scope_.size();
    statementsLeft_ = !isMain && dice_.percent(has(Feature::ColdParts) ? 80 : 30) ? dice_.between(1, 2)
                                                                                  : style_.statementsPerFunction;
    for (size_t n = function().recursive; n < function().parameters.size(); ++n) {
        const int id = function().parameters[n];
        const bool isContext = program_.variables[id].type == contextPointer_;
        const bool isOnlyRead = has(Feature::Passing) && function().recursive && dice_.percent(75);
        scope_.push_back(isContext ? Visible{id, false, false, kContextWeight}
                                   : Visible{id, !isOnlyRead, !isOnlyRead && dice_.percent(15), 4});
    }
    for (size_t n = 0; isMain && n < contexts_.size(); ++n)
        scope_.push_back({static_cast<int>(contexts_[n].value), true, true, 2});
    defineLocals();

    // A node may be null until the base case has dealt with it.
    Block start, body;
    if (function().recursive) {
        const int first = function().parameters[0];
        const bool walksTree = program_.variables[first].type->isPointer();
        if (walksTree || dice_.percent(50)) start.push_back(baseCase());
        scope_.push_back({first, false, false, walksTree ? 12 : 3});
    }
    localRefrain_ = refrain();
    while (statementsLeft_ > 0) {
        body.push_back(statement());
        repeatIn(body);
    }
    const auto insert = [&](const Statement& s) { body.insert(body.begin() + dice_.between(0, body.size()), s); };
    for (int n = function().recursive ? dice_.between(1, 2) : 0; n--;) insert(recursion(start.empty()));
    for (const Statement& s : featuredStatements()) insert(s);
    if (protocol_ && number == protocol_->beat) insert(sharedCalls());
    for (size_t callee = 0; isMain && callee < number; ++callee) {
        if (program_.functions[callee].isSpecial) continue;
        for (int n = dice_.pick({1, 1, 2}); n--;) insert(callStatement(callOf(callee, std::nullopt)));
    }
    if (isMain) prepareGlobals(globals, start);
    if (isMain && protocol_) body = interruptible(std::move(body));
    body.insert(body.begin(), start.begin(), start.end());
    finishFunction(globals, body);
    function().body = std::move(body);
    scope_.resize(globals);
}

void Generator::prepareGlobals(size_t count, Block& into) {
    if (currentContext_) into.push_back(kept(assign(variable(*currentContext_), contextArgument())));
    std::vector<Visible> globals = handlersGlobals_;
    globals.insert(globals.end(), scope_.begin(), scope_.begin() + count);
    for (const Visible& global : globals) {
        if (global.addressable && mentioned_.count(global.id) && dice_.percent(style_.opaque))
            obscure(variable(global.id), into);
    }
}

// The optimiser sees the whole program, and would fold a global that has only ever held its first value.
void Generator::obscure(const Expression& object, Block& into) {
    const Type& type = *object.type;
    const Expression zero = opaque(constant(0, type.integer));
    if (type.isScalar()) {
        into.push_back(perform(assign(object, operation(type.isInteger() ? Op::Xor : Op::Add, {object, zero}), true)));
    } else if (type.element && type.element->isInteger() && type.length > 40) {
        into.push_back(fill(object));
    } else if (type.element) {
        obscure(operation(Op::Index, {object, zero}), into);
    } else if (const int n = dice_.between(0, type.members.size() - 1); !type.members[n]->mayBeNull()) {
        obscure(member(object, n), into);
    }
}

// What is shown or returned stays live to the end.
void Generator::finishFunction(size_t globals, Block& body) {
    const bool isMain = inMain();
    std::optional<Expression> sum;
    for (size_t n = isMain ? 0 : globals; n < scope_.size(); ++n) {
        const Expression object = variable(scope_[n].id);
        if (!scope_[n].writable || (n < globals ? !mentioned_.count(scope_[n].id) : dice_.percent(15))) continue;
        if (isMain || (mayShow() && dice_.percent(function().result ? 25 : 70))) {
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
    } else if (sum) {
        observe(*sum, body);
    }
}

void Generator::showAll(const Expression& object, Block& into) {
    const Type& type = *object.type;
    if (type.isInteger() || type.isFloat()) into.push_back(show(object));
    if (type.kind == Type::Kind::Union) return showAll(member(object, 0), into);
    for (size_t n = 0; n < type.members.size(); ++n) showAll(member(object, n), into);
    if (type.kind == Type::Kind::Array) showRow(object, into);
}

// Integers are shown as a checksum, to keep the output short.
void Generator::showRow(const Expression& row, Block& into) {
    if (row.type->element->isInteger()) return into.push_back(show(checksum(row, into)));
    into.push_back(overRow(row, [&](const Expression& counter) {
        Block body;
        showAll(element(row, counter), body);
        return body;
    }));
}

Expression Generator::checksum(const Expression& row, Block& into) {
    const Expression sum = addLoopVariable(integerType(unsignedVersion(promoted(*row.type->element))));
    program_.variables[sum.value].initial = constant(0);
    into.push_back(overRow(row, [&](const Expression& counter) {
        return Block{perform(
            assign(sum, operation(Op::Add, {operation(Op::Multiply, {sum, constant(3)}), element(row, counter)})))};
    }));
    return sum;
}

Statement Generator::overRow(const Expression& row, const std::function<Block(const Expression& counter)>& body) {
    const Expression counter = addLoopVariable(integerType(Integer::Int));
    return {
        Statement::Kind::For,
        {assign(counter, constant(0)), operation(Op::Less, {counter, constant(row.type->length)}), advance(counter, 1)},
        {body(counter)},
        nextTag_++};
}

}  // namespace elfc::random
