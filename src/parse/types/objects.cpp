// The operators that designate or change an object.
#include <algorithm>
#include <utility>

#include "parse/types/hash.h"
#include "parse/types/operators.h"
#include "support/warnings.h"

namespace elfc::parse {
namespace {

// FNV-1a of the struct's name and size, and of the names of its first members, since many structs have none.
uint32_t memberTag(const Tag& tag) {
    constexpr size_t mostNames = 8;
    uint32_t hash = hashWith(hashOfName(tag.name ? tag.name->text : ""), tag.size);
    for (const Field& field : std::span(tag.fields).first(std::min(tag.fields.size(), mostNames)))
        hash = hashWith(hash, hashOfName(field.name ? field.name->text : ""));
    return hash == 0 ? 1 : hash;
}

MemberPath narrowed(MemberPath path, int offset, int size) {
    int left = path.isFinal ? 0 : path.exactSpans;
    for (ir::MemberSpan* span :
         {&path.member.inner[1], &path.member.inner[0], static_cast<ir::MemberSpan*>(&path.member)}) {
        if (!span->tag || left-- <= 0) continue;
        span->begin = static_cast<uint16_t>(span->begin + offset);
        span->end = static_cast<uint16_t>(span->begin + size);
    }
    return path;
}

// Whether programs reach past the end of a member of this type, into whatever follows it.
bool mayRunOn(const Type* type) { return type->isArray() && type->length <= 1; }

// Programs fill a short array of bytes together with those that follow it, as the name and the type of a file.
int reachOf(const Tag& tag, size_t index) {
    constexpr int shortArray = 16;
    const auto isText = [](const Field& field) { return field.type->isArray() && field.type->target->size() == 1; };
    const Field& field = tag.fields[index];
    if (field.bits.count != 0) return field.bits.byteCount();
    size_t last = index;
    if (isText(field) && field.type->size() <= shortArray)
        while (last + 1 < tag.fields.size() && isText(tag.fields[last + 1])) ++last;
    return tag.fields[last].offset + tag.fields[last].type->size() - field.offset;
}

MemberPath pathToField(MemberPath path, const Tag& tag, size_t index) {
    const Field& field = tag.fields[index];
    const bool isUnion = tag.kind == Tag::Kind::Union;
    if (mayRunOn(field.type)) return {{}, 0, true};
    if (path.isFinal || isUnion) return {path.member, 0, true, path.array};
    // A full path drops its second span. The first is exact only if that one was.
    const bool isFull = path.member.inner[1].tag != 0;
    path.exactSpans = isFull && path.exactSpans >= 2 ? path.exactSpans : path.exactSpans + 1;
    path.member = path.member.then(ir::MemberSpan{memberTag(tag), static_cast<uint16_t>(tag.size), 0, 0});
    return narrowed(path, field.offset, reachOf(tag, index));
}

// A const variable, or a const member of a variable, that was declared without a value may be assigned once.
bool takesFirstValue(const Expr* target) {
    if (Entity* variable = target->entity) {
        variable->mayBeSet = true;
        return std::exchange(variable->awaitsValue, false);
    }
    Entity* owner = target->owner;
    if (!owner || !owner->awaitsValue || std::ranges::count(owner->assignedConstMembers, target->field) != 0)
        return false;
    owner->assignedConstMembers.push_back(target->field);
    owner->mayBeSet = true;
    return true;
}

}  // namespace

uint32_t recordTagOf(const Type* type) {
    while (type->isArray()) type = type->target;
    return type->isRecord() && type->isComplete() ? memberTag(*type->tag) : 0;
}

MemberTaken memberTakenBy(const Expr& object) {
    const MemberPath& path = object.path;
    MemberTaken taken{path.array.tag ? path.array : path.member, path.array.tag || object.type->isArray()};
    // Programs use the array that starts a struct for all of that struct.
    const ir::MemberSpan array = taken.member.innermost();
    if (taken.isArray && array.begin == 0)
        taken.member =
            narrowed({taken.member, static_cast<int>(taken.member.spans().size())}, 0, array.recordSize).member;
    return taken;
}

Expr* Operators::pointerTo(Expr* object, const Type* target) {
    Expr* address = object->operands[0];
    const Type* type = types_.pointerTo(target);
    if (!(object->path.member.tag || object->path.array.tag) || address->isNumber()) return retyped(address, type);
    Expr* made = address->is(Expr::Kind::Constant) ? constant(type, address->value, address->location)
                                                   : node(Expr::Kind::Retype, type, address->location, {address});
    made->taken = memberTakenBy(*object);
    return made;
}

// The pointer may have been made from a member of the struct.
Expr* Operators::asRecordPointer(Expr* pointer, const Type* type) {
    const Tag& tag = *type->target->tag;
    if (!type->target->isComplete() || tag.size == 0) return converted(pointer, type);
    if (pointer->is(Expr::Kind::Constant)) {
        Expr* address = constant(type->unqualified, pointer->value, pointer->location);
        if (tag.size <= pointer->taken.member.size()) address->taken = pointer->taken;
        return address;
    }
    Expr* made = node(Expr::Kind::Retype, type->unqualified, pointer->location, {pointer});
    const auto size = static_cast<uint16_t>(tag.size);
    made->taken = {{{memberTag(tag), size, 0, size}}};
    return made;
}

Expr* Operators::object(Expr* address, const Type* type) {
    Expr* made = node(Expr::Kind::Object, type, address->location, {address});
    made->isLvalue = true;
    return made;
}

Expr* Operators::variable(Entity& entity, ir::Symbol* symbol, Location where) {
    const Type* pointer = types_.pointerTo(entity.type);
    Expr* address = entity.isInVariadicArea ? operation(ir::Op::VariadicArea, pointer, where, {})
                                            : constant(pointer, ir::Value::address(symbol), where);
    Expr* made = object(address, entity.type);
    made->entity = &entity;
    return made;
}

Expr* Operators::dereference(Expr* operand, Location where) {
    operand = value(operand);
    if (!operand->type->isPointer()) fail(where, "a value of type " + quoted(operand->type) + " is not a pointer");
    Expr* made = object(operand, operand->type->target);
    made->location = where;
    return made;
}

Expr* Operators::addressOf(Expr* operand, Location where) {
    if (!operand->isLvalue) fail(where, "cannot take the address of a value that is not an object");
    if (operand->bits.count != 0) fail(where, "cannot take the address of a bit-field");
    if (const Entity* entity = operand->entity; entity && entity->isRegister)
        diagnostics_.warning(Warning::RegisterAddress, where,
                             "the address of register variable " + quoted(entity->name) + " is taken");
    return pointerTo(operand, operand->type);
}

Expr* Operators::offset(Expr* address, int bytes) {
    if (bytes == 0) return address;
    Expr* distance = integer(TypeKind::Int, static_cast<uint64_t>(bytes), address->location);
    Expr* sum = operation(ir::Op::Add, address->type, address->location, {address, distance});
    if (sum->is(Expr::Kind::Constant)) sum->taken = address->taken;
    return sum;
}

Expr* Operators::subscript(Expr* left, Expr* right, Location where) {
    if (left->type->isInteger()) std::swap(left, right);
    // The access itself names the member.
    const bool isInMember = left->type->isArray() && left->path.member.tag;
    Expr* pointer = isInMember ? retyped(left->operands[0], types_.pointerTo(left->type->target)) : value(left);
    Expr* index = value(right);
    if (!pointer->type->isPointer()) fail(where, "only an array or a pointer can have a subscript");
    if (!index->type->isInteger()) fail(where, "the subscript is not an integer");
    Token plus;
    plus.kind = TokenKind::Plus;
    plus.location = where;
    Expr* element = dereference(pointerStep(plus, pointer, index), where);
    if (!left->type->isArray()) return element;

    element->isConstByRecord = left->isConstByRecord;
    const int size = element->type->size();
    const bool isInside = index->isInteger() && index->integer() >= 0 && index->integer() < left->type->length;
    if (!index->isInteger() || (isInside && element->type->isArray())) {  // programs index one row for all of them
        element->path = {left->path.member, 0, left->path.isFinal};
    } else if (isInside) {
        element->path = narrowed(left->path, static_cast<int>(index->integer()) * size, size);
    } else {
        element->path = {{}, 0, true};
        // Only the address of the end is still the array's.
        if (index->integer() != left->type->length) return element;
    }
    element->path.array = left->path.array.tag ? left->path.array : left->path.member;
    return element;
}

Expr* Operators::half(Expr* operand, bool isHigh, Location where) {
    const Type* word = basic(TypeKind::UnsignedInt);
    if (!operand->is(Expr::Kind::Object) || operand->bits.count != 0) {
        const Type* whole = basic(TypeKind::UnsignedLong);
        Expr* bits = retyped(value(operand), whole);
        if (isHigh) bits = operation(ir::Op::LShr, whole, where, {bits, integer(TypeKind::Char, 16, where)});
        return resized(bits, word);
    }
    const int bytes = isHigh ? word->size() : 0;
    Expr* made = object(offset(operand->operands[0], bytes), types_.qualified(word, operand->type->qualifiers));
    made->location = where;
    made->isLvalue = operand->isLvalue;
    made->isConstByRecord = true;
    made->path = narrowed(operand->path, bytes, word->size());
    return made;
}

Expr* Operators::field(Expr* record, size_t index, Location where) {
    const Tag& tag = *record->type->tag;
    const Field& field = tag.fields[index];
    Expr* address =
        record->is(Expr::Kind::Object) ? record->operands[0] : retyped(record, types_.pointerTo(record->type));
    Expr* made = object(offset(address, field.offset), types_.qualified(field.type, record->type->qualifiers));
    made->location = where;
    made->isLvalue = record->isLvalue;
    made->isConstByRecord = !field.type->qualifiers.isConst;
    made->bits = field.bits;
    made->path = pathToField(record->path, tag, index);
    made->owner = record->entity;
    made->field = &field;
    return made;
}

Expr* Operators::member(Expr* operand, const Token& name) {
    const Type* type = operand->type;
    if (type->hasHalves() && (name.text == "low" || name.text == "high")) {
        return half(operand, name.text == "high", name.location);
    }
    if (type->isPointer() && type->target->isRecord()) fail(name.location, quoted(type) + " is a pointer; use '->'");
    if (type->isRecord() && !type->isComplete()) fail(name.location, quoted(type->unqualified) + " is incomplete here");
    if (!type->isRecord() || !type->tag->fieldOf.contains(name.name)) {
        fail(name.location, quoted(type->unqualified) + " has no member named " + quoted(name.name));
    }
    for (;;) {
        const Tag& tag = *operand->type->tag;
        const size_t index = tag.fieldOf.at(name.name);
        operand = field(operand, index, name.location);
        if (tag.fields[index].name) return operand;
    }
}

void Operators::checkModifiable(Expr* target, bool isPlainAssignment, Location where) {
    const Type* type = target->type;
    if (!target->isLvalue || type->isFunction())
        fail(where, "the target of the assignment is not a variable or an object");
    if (type->isArray()) fail(where, "cannot assign to an array");
    if (!type->isComplete()) fail(where, "cannot assign to an object of the incomplete type " + quoted(type));
    if (type->isRecord() && type->tag->hasConstMember)
        fail(where, "cannot assign to " + quoted(type) + ", which has a const member");
    if (!type->qualifiers.isConst) return;

    const Entity* entity = target->entity;
    if (type->isRecord() || target->isConstByRecord) {
        // ElfC ignores `const` on a struct or union.
        diagnostics_.warning(Warning::ConstAssignment, where, "the assignment changes a const struct or union");
        if (ir::Global* global = globalBehind(target->operands[0])) global->isConstant = false;
    } else if (!isPlainAssignment || !takesFirstValue(target)) {
        const Name* name = entity ? entity->name : target->field ? target->field->name : nullptr;
        fail(where, "cannot assign to " + (name ? quoted(name) : "an object") + ", which is const");
    }
}

Expr* Operators::assign(Expr* target, Expr* source, Location where) {
    checkModifiable(target, true, where);
    source = assignable(source, target->type, "in the assignment", target->bits);
    Expr* made = node(Expr::Kind::Assign, target->type->unqualified, where, {target, source});
    made->bits = target->bits;
    return made;
}

Expr* Operators::update(const Token& op, Expr* target, Expr* source, bool givesOldValue) {
    checkModifiable(target, false, op.location);
    target = copy(target);
    target->operands[0] = shared(target->operands[0]);
    setDepth(target, target->depth + 1);
    const Type* type = target->type->unqualified;

    // The source comes first, since a function that it calls may change the target.
    source = shared(value(source));
    Expr* old = shared(node(Expr::Kind::Load, type, target->location, {target}));
    old->bits = target->bits;
    Expr* result = binary(op, old, source);
    Expr* store = node(Expr::Kind::Assign, type, op.location, {target, assignable(result, type, "in the assignment")});
    store->isCompound = true;

    Expr* made = node(Expr::Kind::Sequence, type, op.location, {source, store});
    if (givesOldValue) addOperand(made, old);
    made->bits = target->bits;
    return made;
}

Expr* Operators::initialize(Expr* object, std::vector<InitialValue> values) {
    Expr* made = node(Expr::Kind::Initialize, basic(TypeKind::Void), object->location, {object});
    for (const InitialValue& part : values) {
        if (part.value) setDepth(made, part.value->depth + 1);
    }
    made->initialValues = std::move(values);
    return made;
}

}  // namespace elfc::parse
