// Builds, compares and describes types.
#include "parse/types/types.h"

#include <algorithm>
#include <utility>

namespace elfc::parse {
namespace {

struct BasicType {
    const char* name;
    int size;
    bool isSigned;
};

// In the order of TypeKind.
constexpr BasicType basicTypes[] = {
    {"void", 0, false},
    {"_Bool", 1, false},
    {"char", 1, false},
    {"signed char", 1, true},
    {"unsigned char", 1, false},
    {"short", 2, true},
    {"unsigned short", 2, false},
    {"int", 2, true},
    {"unsigned int", 2, false},
    {"long", 4, true},
    {"unsigned long", 4, false},
    {"long long", 8, true},
    {"unsigned long long", 8, false},
    {"float", 4, false},
    {"double", 4, false},
    {"long double", 4, false},
};

const BasicType& basicType(TypeKind kind) { return basicTypes[static_cast<size_t>(kind)]; }

bool haveCompatibleParameters(const Type* a, const Type* b, Strictness strictness) {
    if (!a->isPrototyped || !b->isPrototyped) return true;
    return a->isVariadic == b->isVariadic &&
           std::equal(a->parameters.begin(), a->parameters.end(), b->parameters.begin(), b->parameters.end(),
                      [&](const Type* x, const Type* y) { return areCompatible(x, y, strictness); });
}

std::string qualifierWords(Qualifiers qualifiers) {
    return std::string(qualifiers.isConst ? "const " : "") + (qualifiers.isVolatile ? "volatile " : "");
}

std::string parameterList(const Type* function) {
    std::string list;
    for (const Type* parameter : function->parameters) list += (list.empty() ? "" : ", ") + describe(parameter);
    if (function->isVariadic) list += ", ...";
    return "(" + (list.empty() && function->isPrototyped ? "void" : list) + ")";
}

std::string callingKeywords(ir::Calling calling) {
    constexpr const char* keywords[] = {"", " __sdcccall(0)", " __z88dk_fastcall", " __smallc", " __sdcccall(1)"};
    return keywords[static_cast<size_t>(calling.kind)] +
           std::string(calling.calleeRemovesArguments ? " __z88dk_callee" : "");
}

std::string specifierWords(const Type* type) {
    if (!type->isRecord() && !type->isEnum()) return basicType(type->kind).name;
    if (!type->tag->name && type->tag->typedefName) return type->tag->typedefName->text;
    const std::string keyword = type->isEnum() ? "enum " : type->isUnion() ? "union " : "struct ";
    return keyword + (type->tag->name ? type->tag->name->text : "(unnamed)");
}

}  // namespace

bool Type::isSigned() const { return isInteger() && (basicType(kind).isSigned || isSignedByOption); }

bool Type::isComplete() const {
    if (isArray()) return length != unknownLength;
    return isRecord() ? tag->isComplete : isScalar();
}

int Type::size() const {
    switch (kind) {
    case TypeKind::Pointer: return 2;
    case TypeKind::Array: return length <= 0 ? 0 : length * target->size();
    case TypeKind::Function: return 0;
    case TypeKind::Record: return tag->size;
    default: return basicType(kind).size;
    }
}

ir::Width Type::width() const { return kind >= TypeKind::Pointer ? ir::Width::Word : static_cast<ir::Width>(size()); }

ir::ValueType Type::valueType() const {
    return {width(), isSigned(), isFloating(), static_cast<uint16_t>(isRecord() ? size() : 0)};
}

Types::Types(bool hasSignedChar) {
    for (size_t i = 0; i < std::size(basicTypes); ++i) add(static_cast<TypeKind>(i), nullptr);
    types_[static_cast<size_t>(TypeKind::Char)].isSignedByOption = hasSignedChar;
}

Type* Types::add(TypeKind kind, const Type* target) {
    Type& type = types_.emplace_back();
    type.kind = kind;
    type.unqualified = &type;
    type.target = target;
    if (target) type.complexity += target->complexity;
    return &type;
}

const Type* Types::qualified(const Type* type, Qualifiers added) {
    const Qualifiers all = type->qualifiers | added;
    if (all == type->qualifiers || type->isFunction()) return type;
    if (type->isArray()) return arrayOf(qualified(type->target, added), type->length);
    const Type*& known = type->unqualified->qualified_[all.isConst + 2 * all.isVolatile];
    if (!known) {
        Type& made = types_.emplace_back(*type->unqualified);
        made.qualifiers = all;
        made.pointer_ = nullptr;
        known = &made;
    }
    return known;
}

const Type* Types::pointerTo(const Type* target) {
    if (!target->pointer_) target->pointer_ = add(TypeKind::Pointer, target);
    return target->pointer_;
}

const Type* Types::arrayOf(const Type* element, int length) {
    Type* type = add(TypeKind::Array, element);
    type->qualifiers = element->qualifiers;
    type->length = length;
    return type;
}

const Type* Types::function(const Type* result, std::vector<const Type*> parameters, bool isVariadic) {
    Type* type = add(TypeKind::Function, result->unqualified);
    for (const Type* parameter : parameters) type->complexity += parameter->complexity;
    type->parameters = std::move(parameters);
    type->isPrototyped = true;
    type->isVariadic = isVariadic;
    return type;
}

const Type* Types::unprototypedFunction(const Type* result) { return add(TypeKind::Function, result->unqualified); }

const Type* Types::withCalling(const Type* type, ir::Calling calling) {
    if (type->isPointer()) return qualified(pointerTo(withCalling(type->target, calling)), type->qualifiers);
    if (type->isArray()) return arrayOf(withCalling(type->target, calling), type->length);
    if (type->calling == calling) return type;
    Type& made = types_.emplace_back(*type);
    made.unqualified = &made;
    made.pointer_ = nullptr;
    made.calling = calling;
    return &made;
}

Tag* Types::newTag(Tag::Kind kind, const Name* name, Location location) {
    Tag& tag = tags_.emplace_back();
    tag.kind = kind;
    tag.name = name;
    tag.location = location;
    tag.type = tagged(kind == Tag::Kind::Enum ? TypeKind::Int : TypeKind::Record, &tag);
    return &tag;
}

const Type* Types::tagged(TypeKind kind, Tag* tag) {
    Type* type = add(kind, nullptr);
    type->tag = tag;
    return type;
}

const Type* Types::promoted(const Type* type) const {
    if (!type->isArithmetic()) return type->unqualified;
    if (type->is(TypeKind::UnsignedShort)) return basic(TypeKind::UnsignedInt);
    return basic(std::max(type->kind, TypeKind::Int));
}

const Type* Types::promotedArgument(const Type* type) const {
    return type->is(TypeKind::Float) ? basic(TypeKind::Double) : promoted(type);
}

// Each rank is wider than the one below, so the later kind holds all values of the other or is its unsigned twin.
const Type* Types::common(const Type* a, const Type* b) const {
    return basic(std::max(promoted(a)->kind, promoted(b)->kind));
}

const Type* Types::composite(const Type* a, const Type* b) {
    if (a == b || !a->target) return b;
    const Type* target = composite(a->target, b->target);
    if (a->isPointer()) return qualified(pointerTo(target), b->qualifiers);
    if (a->isArray()) return arrayOf(target, std::max(a->length, b->length));
    const Type* informative = b->isPrototyped ? b : a;
    const Type* merged = informative->isPrototyped ? function(target, informative->parameters, informative->isVariadic)
                                                   : unprototypedFunction(target);
    return withCalling(merged, b->calling == ir::Calling() ? a->calling : b->calling);
}

bool areCompatible(const Type* a, const Type* b, Strictness strictness) {
    if (a == b) return true;
    if (a->kind != b->kind || (strictness == Strictness::Exact && a->qualifiers != b->qualifiers)) return false;
    if (a->isRecord() || (a->isEnum() && b->isEnum())) return a->tag == b->tag;
    if (a->isArray() && a->isComplete() && b->isComplete() && a->length != b->length) return false;
    if (a->isFunction() && (a->calling != b->calling || !haveCompatibleParameters(a, b, strictness))) return false;
    return !a->target || areCompatible(a->target, b->target, strictness);
}

const Type* nearestFunction(const Type* type) {
    while (type && !type->isFunction()) type = type->target;
    return type;
}

bool differInCalling(const Type* a, const Type* b) {
    if (a == b || a->kind != b->kind || !a->target) return false;
    for (size_t i = 0; i < std::min(a->parameters.size(), b->parameters.size()); ++i)
        if (differInCalling(a->parameters[i], b->parameters[i])) return true;
    return a->calling != b->calling || differInCalling(a->target, b->target);
}

ir::Signature signatureOf(const Type* function, const std::vector<const Type*>& arguments) {
    ir::Signature signature;
    signature.calling = function->calling;
    signature.result = function->target->valueType();
    if (function->target->isRecord()) {
        signature.result.width = ir::Width::None;
        signature.parameters.push_back({ir::Width::Word});
    }
    if (function->isVariadic) {
        signature.namedCount = static_cast<int>(signature.parameters.size() + function->parameters.size());
    }
    for (const Type* argument : arguments) signature.parameters.push_back(argument->valueType());
    return signature;
}

std::string describe(const Type* type) {
    std::string declarator;
    for (; type->target; type = type->target) {
        if (type->isPointer()) {
            declarator.insert(0, "*" + qualifierWords(type->qualifiers));
            if (declarator.ends_with(' ')) declarator.pop_back();
            continue;
        }
        if (declarator.starts_with('*')) declarator = "(" + declarator + ")";
        if (type->isFunction()) declarator += parameterList(type) + callingKeywords(type->calling);
        if (type->isArray()) declarator += "[" + (type->isComplete() ? std::to_string(type->length) : "") + "]";
    }
    return qualifierWords(type->qualifiers) + specifierWords(type) + (declarator.empty() ? "" : " ") + declarator;
}

std::string quoted(const Type* type) { return "'" + describe(type) + "'"; }
std::string quoted(const Name* name) { return "'" + name->text + "'"; }

}  // namespace elfc::parse
