// Instructions and basic blocks of the SSA form.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ir/member.h"
#include "ir/notes.h"
#include "ir/op.h"
#include "ir/short_vector.h"
#include "ir/value.h"
#include "support/source.h"

namespace elfc::ir {

class Block;
class Function;
class Global;

enum class Condition : uint8_t { Eq, Ne, ULt, ULe, UGt, UGe, SLt, SLe, SGt, SGe };

Condition negated(Condition condition);
Condition swapped(Condition condition);  // the same test with the operands exchanged
bool isSigned(Condition condition);

// What a calling convention needs to know about an argument or a result.
struct ValueType {
    Width width = Width::None;
    bool isSigned = false;
    bool isFloat = false;
    // A struct or union travels as its address, a Word. The callee copies an argument before it does anything else.
    uint16_t aggregateSize = 0;

    bool operator==(const ValueType&) const = default;
};

// A calling convention of SDCC's that a declaration asks for. It matters only at the foreign boundary.
struct Calling {
    // `Usual` is the program's default, and a declaration that names the default gets `Usual` too; see SdccMode.
    enum class Kind : uint8_t { Usual, OnStack, FastCall, SmallC, InRegisters };

    Kind kind = Kind::Usual;
    bool calleeRemovesArguments = false;

    bool operator==(const Calling&) const = default;
};

struct Signature {
    // An aggregate result has the width None: the callee stores it through an extra first parameter, which is listed
    // in `parameters` and points to memory that nothing else can reach.
    ValueType result;
    std::vector<ValueType> parameters;  // at a call, one for each argument
    int namedCount = -1;                // of a variadic function, how many parameters come before the `...`
    Calling calling = {};

    bool isVariadic() const { return namedCount >= 0; }
    bool operator==(const Signature&) const = default;
};

struct Origin;

struct Position {
    std::shared_ptr<const Origin> origin;
    uint32_t line = 0;
    uint32_t column = 0;
};

// The C function that a piece of code was written in, which inlining does not change.
struct Origin {
    std::string file;
    std::string function;
    std::vector<Position> inlinedAt = {};  // the innermost calls that brought it here, for backtraces
};

inline Place placeOf(const Position& position) {
    return position.origin ? Place{position.origin->file, position.line, position.column} : Place{};
}

// All of an instruction but its place in the graph, so that a copy is one assignment.
struct Attributes {
    Condition condition = Condition::Eq;
    bool isNumber = false;  // Load, Store, Copy: the program takes the bytes for no pointer. Sub: it is of two pointers
    bool isNeverNumber = false;              // Load: as the program was written, no number can have been stored there
    bool hasSmallCount = false;              // a shift, once optimised: its count is below the width
    bool isVolatile = false;                 // Load, Store, Copy, Fill
    bool isSpeculative = false;              // Load: it may lie outside its object, if its value is then not used
    Member member;                           // Load, Store; and the mark of a member's address
    bool isInArray = false;                  // that mark: the member is an array
    int contents = 0;                        // Load: numbers what the optimiser has learnt of its value, or is 0
    std::array<const Symbol*, 2> objects{};  // an access: all that each address may point into, if that is known
    int index = 0;                           // Parameter
    std::shared_ptr<const Signature> signature;  // Call
    std::shared_ptr<const std::string> text;     // Assembly
    std::vector<EdgeNotes> edges;                // a terminator: one for each target, or none
    // A call through a pointer: all that it may reach, if that is known. Some may be gone, so only compare them.
    std::shared_ptr<const std::vector<const Symbol*>> callees;
    Position position;
};

class Instruction : public Attributes {
public:
    Instruction(Op op, Width width, int id) : op(op), width_(width), id_(id) {}

    Op op;
    Width width() const { return width_; }
    int id() const { return id_; }           // below Function::instructionIdLimit(), so it can index a vector
    Block* block() const { return block_; }  // null once erased
    Instruction* next() const { return next_; }
    Instruction* previous() const { return previous_; }
    bool isTerminator() const { return endsBlock(op); }
    bool hasSideEffects() const;  // it must stay even if nothing uses its result
    Function* callee() const;     // of a direct call, else null

    std::span<const Value> operands() const { return operands_; }
    std::span<const Value> addresses() const { return operands().first(addressCount(op)); }  // that it accesses
    Value operand(size_t i) const { return operands_[i]; }
    void setOperand(size_t i, Value value);
    void setOperands(const std::vector<Value>& values);
    std::span<Instruction* const> users() const { return users_; }  // once for each operand that names this
    void replaceUsesWith(Value value);

    // A terminator's targets, or a phi's predecessors. Changing targets updates predecessor lists, but not phis.
    std::span<Block* const> blocks() const { return blocks_; }
    void setBlock(size_t i, Block* block);
    void setBlocks(const std::vector<Block*>& blocks);  // the notes of edges stay with their targets
    Value incoming(const Block* predecessor) const;
    void addIncoming(Value value, Block* predecessor);
    void removeIncoming(const Block* predecessor);

    // Places a new instruction, or moves an old one. A null `before` means the end of the block.
    void moveTo(Block* block, Instruction* before = nullptr);
    // Uses that remain become undefined values. The object stays valid until Function::compact().
    void erase();

private:
    friend class Function;
    void addUse(size_t operand);
    void dropUse(size_t operand);
    void linkEdges();
    void unlinkEdges();
    void rearrangeNotes(const std::vector<Block*>& targets);
    void unlink();

    Width width_;
    int id_;
    Block* block_ = nullptr;
    Instruction* previous_ = nullptr;
    Instruction* next_ = nullptr;
    ShortVector<Value, 2> operands_;
    ShortVector<Block*, 2> blocks_;
    ShortVector<Instruction*, 2> users_;
    // So that a use is dropped in constant time: where each operand is in its users_, and which operand each user is.
    ShortVector<uint32_t, 2> useSlots_;
    ShortVector<uint32_t, 2> userOperands_;
};

inline Value::Value(Instruction* result) : Value(Kind::Result, result->width(), 0, result) {}

class Block {
public:
    // A loop over a block may erase or move the instruction that it is at.
    class Iterator {
    public:
        explicit Iterator(Instruction* at) : at_(at), next_(at ? at->next() : nullptr) {}
        Instruction* operator*() const { return at_; }
        Iterator& operator++() { return *this = Iterator(next_); }
        bool operator==(const Iterator& other) const { return at_ == other.at_; }

    private:
        Instruction* at_;
        Instruction* next_;
    };

    Block(Function* function, int id) : function_(function), id_(id) {}

    BlockNotes notes;

    Function* function() const { return function_; }
    int id() const { return id_; }  // below Function::blockIdLimit()
    Iterator begin() const { return Iterator(first_); }
    Iterator end() const { return Iterator(nullptr); }
    Instruction* first() const { return first_; }
    Instruction* firstAfterPhis() const;
    Instruction* terminator() const { return last_ && last_->isTerminator() ? last_ : nullptr; }
    std::span<Block* const> successors() const;                             // once for each edge
    std::span<Block* const> predecessors() const { return predecessors_; }  // each once

private:
    friend class Function;
    friend class Instruction;
    Function* function_;
    int id_;
    Instruction* first_ = nullptr;
    Instruction* last_ = nullptr;
    std::vector<Block*> predecessors_;
};

}  // namespace elfc::ir
