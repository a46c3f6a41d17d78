// Matching and building small pieces of IR, for the passes that rewrite expressions.
#pragma once

#include <optional>
#include <vector>

#include "ir/builder.h"

namespace elfc::ir {

inline bool hasOneUse(Value value) { return value.instruction() && value.instruction()->users().size() == 1; }
constexpr bool isEquality(Condition condition) { return condition <= Condition::Ne; }
Condition asUnsigned(Condition condition);

struct WithConstant {
    Value value;
    Value constant;
};
std::optional<WithConstant> withConstant(Op op, Value value);  // matches `value op constant`
WithConstant splitOffset(Value value);                         // a sum, perhaps with zero

std::vector<Instruction*> phisOf(const Block* block);
std::vector<Instruction*> usersOf(const Instruction* instruction);  // a copy, each once, in the order of ids
void replace(Instruction* instruction, Value value);                // and erases it
void eraseIfUnused(Value value);                                    // with whatever only it used
Instruction* placeAfter(const Instruction* instruction);            // past any phis and parameters
// The end of a predecessor for a phi, else the user's own block.
Block* blockOfUse(const Instruction* user, size_t operand);
bool isUsedOnlyAsAddress(const Instruction* pointer);  // by loads and stores
int sizeOf(Symbol* symbol);                            // 0 if it is not known

// The front end marks a pointer that becomes an integer with `or x, 0`, and the way back with `xor x, 0`.
bool isConversionMark(const Instruction& instruction);
// It marks the address of a member, where the program takes that, with an `add x, 0` that names the member.
inline bool isMemberMark(const Instruction& instruction) { return instruction.op == Op::Add && instruction.member.tag; }

// A comparison, whether or not an instruction holds it.
struct Test {
    Condition condition = Condition::Ne;
    Value left;
    Value right;

    Test negated() const { return {ir::negated(condition), left, right}; }
    Test swapped() const { return {ir::swapped(condition), right, left}; }
    bool operator==(const Test&) const = default;
};
Test testOf(Value condition);  // what holds when the value is not zero
// What holds when a Branch goes to `target`, which is one of its two different targets.
Test testToward(const Instruction* branch, const Block* target);
void setTestToward(Instruction* branch, const Block* target, const Test& test);

// Builds in front of an instruction, and leaves out operations that are constant or do nothing.
class Rewriter {
public:
    explicit Rewriter(Instruction* before, std::vector<Instruction*>* made = nullptr) : builder_(before), made_(made) {}

    Value binary(Op op, Value left, Value right);
    Value binary(Op op, Value left, uint64_t right);
    Value negate(Value value) { return binary(Op::Sub, Value::constant(value.width(), 0), value); }
    Value resize(Value value, Width width, bool isSigned = false);
    Value compare(const Test& test);
    Value make(Op op, Width width, const std::vector<Value>& operands, Condition condition = {});

private:
    Builder builder_;
    std::vector<Instruction*>* made_;
};

}  // namespace elfc::ir
