// Typed expression trees. Conversions are explicit in them, and constants are already folded.
#pragma once

#include <iosfwd>
#include <vector>

#include "ir/module.h"
#include "parse/types/scopes.h"
#include "parse/types/types.h"

namespace elfc::parse {

struct Expr;

// One part of an initialiser.
struct InitialValue {
    int offset = 0;
    const Type* type = nullptr;
    BitRange bits;
    Expr* value = nullptr;  // null for zeros; a string literal for an array
};

// What is known about where in a struct an object lies.
struct MemberPath {
    ir::Member member;
    int exactSpans = 0;     // how many of the member's last spans are those of the object itself
    bool isFinal = false;   // selecting a part of the object can say no more
    ir::Member array = {};  // the outermost array in the struct of which the object is an element, if there is one
};

// The member that a pointer has been made from.
struct MemberTaken {
    ir::Member member;
    bool isArray = false;
};

struct Expr {
    enum class Kind : uint8_t {
        Constant,     // `value`: a number or an address
        Object,       // (address): designates an object or a function, and is no value yet
        Load,         // (object); the value of a struct or union is its address
        Operation,    // (operands...) of `op`
        Retype,       // (value) seen as another type of the same width
        Shared,       // (value), which is evaluated only the first time that it is reached
        And,          // (conditions...)
        Or,           // (conditions...)
        Conditional,  // (condition, ifTrue, ifFalse)
        Sequence,     // (values...); gives the last
        Assign,       // (object, value)
        Call,         // (callee, arguments...)
        Initialize,   // (object) gets `initialValues`
        Statements,   // the blocks from `entry` to `exit`, which give `value`
    };

    Kind kind = Kind::Constant;
    const Type* type = nullptr;
    Location location;
    std::vector<Expr*> operands;
    int depth = 1;  // of the recursion that emitting it takes
    ir::Value value;
    Entity* entity = nullptr;   // that it names
    bool isUnpromoted = false;  // a cast that SDCC passes to `...` as one byte
    MemberTaken taken;          // Constant, Retype

    // Operation
    ir::Op op = ir::Op::Add;
    ir::Condition condition = ir::Condition::Eq;

    // Object
    bool isLvalue = false;
    bool isString = false;
    bool isConstByRecord = false;  // it is const only since the struct that holds it is
    BitRange bits;                 // also on the value of a bit-field, whose promotion depends on it
    MemberPath path;
    Entity* owner = nullptr;  // the variable of which it is a direct member
    const Field* field = nullptr;

    bool isEvaluated = false;  // Shared
    bool isCompound = false;   // Assign
    std::vector<InitialValue> initialValues;
    ir::Block* entry = nullptr;
    ir::Block* exit = nullptr;

    bool is(Kind other) const { return kind == other; }
    bool is(ir::Op other) const { return kind == Kind::Operation && op == other; }
    bool isNumber() const { return kind == Kind::Constant && value.isConstant(); }
    bool isInteger() const { return isNumber() && type->isInteger(); }
    bool isZero() const { return isNumber() && value.bits() == 0; }
    int64_t integer() const { return type->isSigned() ? value.signedBits() : static_cast<int64_t>(value.bits()); }
    bool isNegative() const { return type->isSigned() && value.signedBits() < 0; }
};

uint32_t recordTagOf(const Type* type);         // of a struct or union, or of the elements of an array; else 0
MemberTaken memberTakenBy(const Expr& object);  // by its address
bool hasEffects(const Expr& tree);
void printTree(std::ostream& out, const Expr& tree);

}  // namespace elfc::parse
