// Structs that the optimiser would like to take apart: some reached through pointers to their members, some in arrays.
#include <algorithm>
#include <utility>

#include "random/generator.h"

namespace elfc::random {

using Storage = Variable::Storage;

namespace {

constexpr int kOverrunCells = 3;

bool holdsPointer(const Type& type) {
    return type.isPointer() || (type.element && holdsPointer(*type.element)) ||
           std::ranges::any_of(type.members, [](const TypeRef& part) { return holdsPointer(*part); });
}

Expression follow(const Expression& pointer) { return operation(Op::Dereference, {pointer}); }

Expression addressOf(const Expression& object) { return operation(Op::Address, {object}); }

}  // namespace

// Members

TypeRef Generator::ownedMember(const TypeRef& inner) {
    if (inner && dice_.percent(30)) return dice_.percent(70) ? inner : arrayType(inner, dice_.between(2, 3));
    if (dice_.percent(style_.pointers / 2)) return anyPointer(true);
    const TypeRef number = anyInteger();
    if (dice_.percent(60)) return number;
    const TypeRef row = arrayType(number, dice_.pick({2, 3, 4, 8, 17}));
    return row->length < 5 && dice_.percent(15) ? arrayType(row, 2) : row;
}

// Pointers that the program declares are often of the types of their members.
void Generator::addOwners() {
    const std::shared_ptr<Type> inner = newStruct(), outer = newStruct();
    addMember(*inner, anyInteger());
    for (int n = dice_.between(1, 3); n--;) addMember(*inner, ownedMember(nullptr));
    for (int n = dice_.between(2, 4); n--;) addMember(*outer, ownedMember(inner));
    if (has(Feature::Overruns)) {
        const TypeRef word =
            integerType(dice_.pick({Integer::Int, Integer::UInt, Integer::Long}));  // no padding follows
        overrunArray_ = static_cast<int>(outer->members.size());
        addMember(*outer, arrayType(word, dice_.pick({1, 2, 5, 6})));
        for (int n = kOverrunCells; n--;) addMember(*outer, word);
    }
    addMember(*outer, anyInteger());
    if (dice_.percent(50)) addMember(*outer, ownedMember(inner));
    unlistedStructs_ = {inner, outer};
    for (int n = dice_.pick({1, 1, 2}); n--;) owners_.push_back(variable(addGlobal(outer, Storage::Global, 6)));
    for (const TypeRef& part : outer->members) {
        if (!part->isPointer()) pointees_.push_back(part);
    }
}

// A variable that holds the pointer, which may have been a `void *` among others on its way.
Expression Generator::handedRound(const Expression& pointer, Block& setUp) {
    const TypeRef type = pointerType(pointer.type->element, pointer.type->length, true);
    const Expression holder =
        dice_.percent(30) ? addHidden(Storage::Global, type, {Op::Constant, type}) : addLoopVariable(type);
    const Expression given =
        dice_.percent(25) ? Expression{Op::Payload, type, dice_.between(0, 1), {pointer}} : pointer;
    setUp.push_back(kept(assign(holder, given)));
    if (!program_.variables[holder.value].isGlobal()) return holder;
    const Expression own = addLoopVariable(type);  // recursion may change the global
    setUp.push_back(kept(assign(own, holder)));
    return own;
}

// A pointer to one.
Expression Generator::anyOwner(Block& setUp) {
    for (const Expression& owner : owners_) mentioned_.insert(owner.value);
    const Expression address = addressOf(dice_.pick(owners_));
    if (dice_.percent(50)) return address;
    if (dice_.percent(60)) return handedRound(address, setUp);
    return handedRound(operation(Op::Conditional, {condition(0), address, addressOf(dice_.pick(owners_))}), setUp);
}

// An integer in the object, at constant subscripts; or else one that lies elsewhere.
Expression Generator::probeOf(Expression object) {
    while (!object.type->isScalar()) {
        const Type& type = *object.type;
        object = type.element ? element(object, constant(dice_.between(0, type.length - 1)))
                              : member(object, dice_.between(0, type.members.size() - 1));
    }
    return object.type->isInteger() ? object : *integerPlace(Access::Write);
}

// A member is used through a pointer to it, or its struct is found again from that, between uses by name.
Statement Generator::memberPointer() {
    Block statements;
    const Expression owner = anyOwner(statements);
    Expression record = owner.op == Op::Address ? owner.operands[0] : follow(owner);
    int number = 0;
    Expression part = record;
    do {
        record = part;
        number = dice_.percent(25) ? 0 : dice_.between(0, record.type->members.size() - 1);
        part = member(record, number);
        if (part.type->kind == Type::Kind::Array && !part.type->element->isScalar() && dice_.percent(40)) {
            const Expression entry = element(part, perhapsOpaque(constant(dice_.between(0, part.type->length - 1))));
            if (entry.type->kind == Type::Kind::Struct) record = entry, part = member(entry, number = 0);
        }
    } while (part.type->kind == Type::Kind::Struct && dice_.percent(40));
    if (part.type->isPointer()) return sequence(std::move(statements));

    const bool isRow = part.type->kind == Type::Kind::Array;
    if (isRow && part.type->element->element) return sequence(std::move(statements));
    Expression pointer = handedRound(isRow ? part : addressOf(part), statements);
    const bool goesBack = dice_.percent(45);
    if (goesBack) {
        const Spelling spelling = dice_.pick({Spelling::Plain, Spelling::Plain, Spelling::ThroughChars});
        pointer = handedRound({Op::Owner, pointerType(record.type, 1, true), number, {pointer}, spelling}, statements);
    }
    const Expression probe = probeOf(goesBack ? record : part);
    statements.push_back(perform(assign(probe, anyConstant(probe.type->integer))));
    const Expression reached = probeOf(element(pointer, constant(dice_.between(0, pointer.type->length - 1))));
    statements.push_back(perform(assign(reached, arithmetic(reached, 0), true)));
    if (isRow && !goesBack && part.type->element->isInteger() && dice_.percent(40)) statements.push_back(fill(pointer));
    if (dice_.percent(50)) withPointer(pointer, statements);
    observe(probe, statements);
    return sequence(std::move(statements));
}

// Several members are cleared, or copied from the other owner, as one block.
Statement Generator::memberRun() {
    Block statements;
    const Type& type = *owners_[0].type;
    const int count = static_cast<int>(type.members.size()), first = dice_.between(0, count - 1);
    Expression run = {Op::ClearRun,
                      integerType(Integer::Int),
                      first,
                      {anyOwner(statements)},
                      dice_.pick({Spelling::Plain, Spelling::ThroughChars})};
    run.endOfRun = dice_.between(first + 1, count);
    if (owners_.size() > 1 && dice_.percent(60)) {
        const int to = dice_.between(0, 1);
        run.op = Op::CopyRun;
        run.operands = {addressOf(owners_[to]), addressOf(owners_[1 - to])};
        for (Expression& end : run.operands) {
            if (dice_.percent(40)) end = handedRound(end, statements);
        }
    } else if (std::any_of(type.members.begin() + first, type.members.begin() + run.endOfRun,
                           [](const TypeRef& part) { return holdsPointer(*part); })) {
        return sequence(std::move(statements));
    }
    const Expression probe = probeOf(member(follow(run.operands[0]), dice_.between(first, run.endOfRun - 1)));
    statements.push_back(perform(assign(probe, anyConstant(probe.type->integer))));
    statements.push_back(perform(run));
    observe(probe, statements);
    return sequence(std::move(statements));
}

// An array is indexed on into the members after it, by a constant, a mask or a counted loop.
Statement Generator::overrun() {
    Block statements;
    const Expression record = follow(anyOwner(statements));
    Expression row = member(record, overrunArray_);
    const int length = row.type->length, beyond = dice_.between(0, kOverrunCells - 1);
    row.type = arrayType(row.type->element, length + kOverrunCells);
    if (dice_.percent(40)) row = handedRound(row, statements);
    const Expression probe = member(record, overrunArray_ + 1 + beyond);
    statements.push_back(perform(assign(probe, anyConstant(probe.type->integer))));
    Expression index = constant(length + beyond);
    if (length > 2 && index.value < 8 && dice_.percent(50)) index = operation(Op::And, {opaque(index), constant(7)});
    statements.push_back(dice_.percent(40) ? fill(row)
                                           : kept(assign(element(row, index), castTo(Integer::Int, leaf()))));
    observe(probe, statements);
    return sequence(std::move(statements));
}

// Records

// Random statements only read them, so that their values stay small.
void Generator::addRecords() {
    const std::shared_ptr<Type> record = newStruct();
    for (int n = dice_.between(2, 5); n--;)
        addMember(*record, dice_.percent(12) ? arrayType(anyInteger(), 2) : anyInteger());
    unlistedStructs_.push_back(record);
    const TypeRef number = integerType(dice_.pick({Integer::Int, Integer::UInt}));
    for (const TypeRef& entry :
         {TypeRef(record), dice_.percent(70) ? number : arrayType(number, dice_.between(2, 5))}) {
        const int length =
            entry == number && dice_.percent(25) ? dice_.pick({128, 255, 256, 257}) : dice_.between(2, 12);
        const int id = addVariable("g", arrayType(entry, length), Storage::Global);
        scope_.push_back({id, false, false, 5});
        records_.push_back(variable(id));
        if (entry != number || dice_.percent(50)) continue;
        Expression& values = program_.variables[id].initial.emplace(Expression{Op::List, records_.back().type});
        for (int n = std::min(length, 8); n--;) values.operands.push_back(constant(dice_.between(-1, 40) * 3));
    }
}

// Most just fit a byte or a word, or just fail to.
Expression Generator::smallValue(Integer type) {
    const Expression any = integer(1);
    switch (dice_.between(0, 5)) {
    case 0: return constant(dice_.pick({0, 1, 127, 128, 255, 256, -1, -128, -129}));
    case 1:
        return castTo(dice_.pick({Integer::SChar, Integer::UChar, bitsOf(type) > 16 ? Integer::Int : Integer::Char}),
                      any);
    case 2: return operation(Op::Remainder, {any, constant(dice_.pick({3, 10, 128, 129}))});
    default: {
        const Expression masked = operation(Op::And, {any, constant(dice_.pick({1, 15, 127, 255}))});
        return plus(masked, dice_.pick({0, 0, 0, 1, -1}));
    }
    }
}

Statement Generator::recordUpdate() {
    const Expression table = dice_.pick(records_);
    const auto update = [&](const Expression& index) {
        const Expression target = probeOf(element(table, index));
        return Block{perform(assign(target, smallValue(target.type->integer)))};
    };
    Block statements = update(subscript(table.type->length, Access::Read));
    if (dice_.percent(50)) statements.insert(statements.begin(), overRow(table, update));
    observe(probeOf(element(table, subscript(table.type->length, Access::Read))), statements);
    if (trips_ == 1 && dice_.percent(40)) observeRow(table, statements);
    return sequence(std::move(statements));
}

}  // namespace elfc::random
