// The meaning of C's operators: each function checks its operands, converts them, and folds what is constant.
#pragma once

#include <deque>
#include <string>
#include <unordered_set>
#include <vector>

#include "parse/types/expression.h"
#include "parse/types/sdcc_settings.h"
#include "preprocess/token.h"
#include "support/diagnostics.h"

namespace elfc::parse {

class Operators {
public:
    using Token = preprocess::Token;
    using TokenKind = preprocess::TokenKind;

    Operators(Types& types, Diagnostics& diagnostics) : types_(types), diagnostics_(diagnostics) {}

    bool isUnevaluated = false;        // the operand at hand never runs, so its values draw no warnings
    bool readsConstVariables = false;  // a const variable with a constant initialiser counts as that constant
    SdccSettings sdcc;

    // The variables to which a pointer has lost its `const`, and whether one that may point anywhere did so with no
    // cast.
    std::unordered_set<const ir::Global*> unprotected;
    bool unprotectsAnything = false;
    bool makesForeignPointer = false;  // a number or the address of data has become a pointer to a function

    // Trees are freed in the reverse order of their making.
    size_t treeMark() const { return nodes_.size(); }
    void freeTrees(size_t mark) { nodes_.resize(mark); }

    // conversions.cpp
    Expr* node(Expr::Kind kind, const Type* type, Location where, std::vector<Expr*> operands = {});
    Expr* constant(const Type* type, ir::Value value, Location where);
    Expr* integer(TypeKind kind, uint64_t bits, Location where);
    Expr* operation(ir::Op op, const Type* type, Location where, std::vector<Expr*> operands,
                    ir::Condition condition = ir::Condition::Eq);
    Expr* shared(Expr* value);
    Expr* value(Expr* operand);  // reads an object, and turns an array or a function into a pointer
    Expr* promoted(Expr* operand);
    Expr* condition(Expr* operand);  // an integer that is zero if the operand is
    Expr* retyped(Expr* value, const Type* type);
    Expr* converted(Expr* value, const Type* type);  // between scalar types, with no check
    Expr* cast(Expr* operand, const Type* type, Location where);
    // Converts as assignment does. `purpose` ends a message: "in the assignment".
    Expr* assignable(Expr* operand, const Type* type, const std::string& purpose, BitRange bits = {});

    // objects.cpp
    Expr* object(Expr* address, const Type* type);
    Expr* variable(Entity& entity, ir::Symbol* symbol, Location where);
    Expr* dereference(Expr* operand, Location where);
    Expr* addressOf(Expr* operand, Location where);
    Expr* subscript(Expr* left, Expr* right, Location where);
    Expr* member(Expr* operand, const Token& name);
    Expr* asRecordPointer(Expr* pointer, const Type* type);
    Expr* pointerTo(Expr* object, const Type* target);
    Expr* offset(Expr* address, int bytes);
    Expr* assign(Expr* target, Expr* source, Location where);
    Expr* update(const Token& op, Expr* target, Expr* source, bool givesOldValue);  // `op` is the binary operator
    Expr* initialize(Expr* object, std::vector<InitialValue> values);

    // operators.cpp
    Expr* unary(const Token& op, Expr* operand);
    Expr* binary(const Token& op, Expr* left, Expr* right);
    Expr* conditional(Expr* test, Expr* ifTrue, Expr* ifFalse, Location where);
    Expr* sequence(Expr* first, Expr* second);
    Expr* fromHalves(Expr* low, Expr* high, const Type* type);  // the 32-bit scalar with these bits

    // calls.cpp
    Expr* call(Expr* callee, std::vector<Expr*> arguments, Location where);

private:
    const Type* basic(TypeKind kind) const { return types_.basic(kind); }
    [[noreturn]] void fail(Location where, const std::string& cause);
    void warnOfValue(Warning kind, Location where, const std::string& cause);
    void warnOfValue(Warning kind, SdccWarning number, Location where, const std::string& cause) {
        if (sdcc.warnsOf(number)) warnOfValue(kind, where, cause);
    }
    void addOperand(Expr* parent, Expr* operand);
    void setDepth(Expr* node, int depth);
    Expr* copy(const Expr* original);
    Expr* resized(Expr* value, const Type* type);
    Expr* isNonzero(Expr* value);
    Expr* convertedByProgram(Expr* value, const Type* type);
    void checkConstantFits(const Expr* value, const Type* type, BitRange bits);

    Expr* half(Expr* operand, bool isHigh, Location where);
    Expr* field(Expr* record, size_t index, Location where);
    void checkModifiable(Expr* target, bool isPlainAssignment, Location where);

    [[noreturn]] void failOperands(const Token& op, const Expr* left, const Expr* right);
    Expr* arithmetic(const Token& op, Expr* left, Expr* right);
    Expr* shift(const Token& op, Expr* left, Expr* right);
    Expr* comparison(const Token& op, Expr* left, Expr* right);
    void checkComparisonRange(const Token& op, ir::Condition test, const Expr* variable, const Expr* limit);
    Expr* logical(const Token& op, Expr* left, Expr* right);
    int stride(const Expr* pointer, Location where);
    Expr* pointerStep(const Token& op, Expr* pointer, Expr* count);
    Expr* pointerDistance(const Token& op, Expr* left, Expr* right);
    const Type* conditionalType(const Expr* a, const Expr* b, Location where);

    void applyFormat(const Entity& function, std::vector<Expr*>& arguments, Location where);

    Types& types_;
    Diagnostics& diagnostics_;
    std::deque<Expr> nodes_;
};

// The variable with static storage that an address lies in, if the expression shows it.
ir::Global* globalBehind(const Expr* address);
bool isNullPointer(const Expr* value);
// Whether a pointer of one type may stand for the other without a warning.
bool arePointersInterchangeable(const Type* a, const Type* b);

}  // namespace elfc::parse
