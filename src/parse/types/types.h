// C's types, their sizes, and the rules that relate them.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ir/instruction.h"
#include "preprocess/token.h"

namespace elfc::parse {

using preprocess::Name;

constexpr int maxObjectSize = 0xFFFF;
constexpr int unknownLength = -1;

// The arithmetic types are in order of rank, each signed type just before its unsigned one.
// clang-format off
enum class TypeKind : uint8_t {
    Void, Bool, Char, SignedChar, UnsignedChar, Short, UnsignedShort, Int, UnsignedInt, Long, UnsignedLong,
    LongLong, UnsignedLongLong, Float, Double, LongDouble, Pointer, Array, Function, Record,
};
// clang-format on

struct Qualifiers {
    bool isConst = false;
    bool isVolatile = false;

    Qualifiers operator|(Qualifiers other) const { return {isConst || other.isConst, isVolatile || other.isVolatile}; }
    bool operator==(const Qualifiers&) const = default;
};

struct Type;

// The bits of a bit-field, counted from the lowest bit of its first byte.
struct BitRange {
    int offset = 0;
    int count = 0;  // 0 for anything but a bit-field

    int byteCount() const { return (offset + count + 7) / 8; }
    bool operator==(const BitRange&) const = default;
};

struct Field {
    const Name* name = nullptr;  // null for an anonymous struct or union
    const Type* type = nullptr;
    int offset = 0;
    BitRange bits;
};

// A struct, union or enum.
struct Tag {
    enum class Kind : uint8_t { Struct, Union, Enum };

    Kind kind = Kind::Struct;
    const Name* name = nullptr;
    const Name* typedefName = nullptr;  // the first, for messages
    Location location;
    const Type* type = nullptr;  // a scalar if `#pragma elfc bind` made the tag
    bool isComplete = false;
    bool isBeingDefined = false;
    bool yields = false;

    int size = 0;
    std::vector<Field> fields;                        // without the unnamed bit-fields
    std::unordered_map<const Name*, size_t> fieldOf;  // the field that is, or that holds, each member
    bool hasConstMember = false;
    bool hasStraddlingBitField = false;  // one starts inside a byte and ends in another
    bool hasPlainBitField = false;       // one is signed although its declaration does not say so
    bool hasNegativeValue = false;       // of an enum
    std::vector<std::pair<const Name*, int64_t>> enumerators;
};

struct Type {
    TypeKind kind = TypeKind::Void;
    Qualifiers qualifiers;  // an array has those of its elements
    const Type* unqualified = nullptr;
    const Type* target = nullptr;  // what is pointed to, the element, or the result
    Tag* tag = nullptr;
    int length = unknownLength;
    std::vector<const Type*> parameters;
    bool isPrototyped = false;
    bool isVariadic = false;
    bool isSignedByOption = false;  // plain `char` under -fsigned-char
    ir::Calling calling;
    size_t complexity = 1;  // how many types it is made of, which bounds each walk over it

    bool is(TypeKind other) const { return kind == other; }
    bool isVoid() const { return is(TypeKind::Void); }
    bool isInteger() const { return kind >= TypeKind::Bool && kind <= TypeKind::UnsignedLongLong; }
    bool isFloating() const { return kind >= TypeKind::Float && kind <= TypeKind::LongDouble; }
    bool isArithmetic() const { return isInteger() || isFloating(); }
    bool isPointer() const { return is(TypeKind::Pointer); }
    bool isScalar() const { return isArithmetic() || isPointer(); }
    bool isArray() const { return is(TypeKind::Array); }
    bool isFunction() const { return is(TypeKind::Function); }
    bool isRecord() const { return is(TypeKind::Record); }
    bool isUnion() const { return isRecord() && tag->kind == Tag::Kind::Union; }
    bool isEnum() const { return tag && tag->kind == Tag::Kind::Enum; }
    bool isSigned() const;
    bool isComplete() const;
    // ElfC's 32-bit types are structs of the members `low` and `high`.
    bool hasHalves() const { return isArithmetic() && size() == 4; }
    int size() const;         // 0 if it is incomplete
    ir::Width width() const;  // a struct or union travels as its address
    ir::ValueType valueType() const;

private:
    friend class Types;
    mutable const Type* pointer_ = nullptr;
    mutable std::array<const Type*, 4> qualified_{};
};

// Makes and owns the types of one file.
class Types {
public:
    explicit Types(bool hasSignedChar = false);

    const Type* basic(TypeKind kind) const { return &types_[static_cast<size_t>(kind)]; }
    const Type* qualified(const Type* type, Qualifiers added);
    const Type* pointerTo(const Type* target);
    const Type* arrayOf(const Type* element, int length);
    const Type* function(const Type* result, std::vector<const Type*> parameters, bool isVariadic);
    const Type* unprototypedFunction(const Type* result);
    // The type with that convention for its `nearestFunction`, which it must have.
    const Type* withCalling(const Type* type, ir::Calling calling);
    Tag* newTag(Tag::Kind kind, const Name* name, Location location);
    const std::deque<Tag>& tags() const { return tags_; }
    const Type* tagged(TypeKind kind, Tag* tag);

    const Type* promoted(const Type* type) const;
    const Type* promotedArgument(const Type* type) const;    // where no prototype says otherwise
    const Type* common(const Type* a, const Type* b) const;  // the usual arithmetic conversions
    const Type* composite(const Type* a, const Type* b);     // of two compatible types

private:
    Type* add(TypeKind kind, const Type* target);

    std::deque<Type> types_;
    std::deque<Tag> tags_;
};

enum class Strictness : uint8_t {
    Exact,
    IgnoreQualifiers,  // ElfC's rule
};

bool areCompatible(const Type* a, const Type* b, Strictness strictness = Strictness::IgnoreQualifiers);
// The type itself, or the function that its pointers and arrays lead to; null if they lead to none.
const Type* nearestFunction(const Type* type);
// Whether the two have functions with different calling conventions at the same place, however deep.
bool differInCalling(const Type* a, const Type* b);
// For a call or a definition that has these arguments.
ir::Signature signatureOf(const Type* function, const std::vector<const Type*>& arguments);
std::string describe(const Type* type);
std::string quoted(const Type* type);
std::string quoted(const Name* name);
constexpr int roundedUp(int size, int multiple) { return (size + multiple - 1) / multiple * multiple; }

}  // namespace elfc::parse
