// Turns one operation, with its operands in their places, into instructions.
//
// A CPU's emitter is written as straight-line recipes that call `choose` wherever there is more than one way.
// `ChoiceSearch` runs a recipe once for each series of choices. A recipe need not check that a way is safe: it reports
// each read and write, and the attempt fails if `Hazards` says that this destroys a value which is still wanted.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "assemble/list.h"
#include "codegen/emit/choice_search.h"
#include "codegen/emit/hazards.h"
#include "codegen/emit/machine_state.h"
#include "codegen/emit/stress.h"
#include "codegen/machine/goal.h"
#include "codegen/machine/machine_ir.h"

namespace elfc::codegen {

// The CPU's own code for a condition that a jump can test.
enum class JumpCondition : uint8_t {};

class Emitter : protected Hazards {
public:
    // One sequence of instructions for an operation.
    struct Alternative {
        Price price;
        Price priceToSettle;  // what it would take to put every live value back in its place
        MachineState state;
        Choices choices;
    };
    struct Task {
        const Op* op = nullptr;
        UnitMask liveAfter = 0;
    };
    struct Output {
        std::vector<assemble::Item> items;
        std::vector<SymbolId> successors;  // labels, for a jump table
        SymbolId exit = SymbolId::None;    // the label for a return
        Weight weight = 0;
        // What the code turned out to do.
        JumpCondition condition{};  // holds when a branch goes to its first successor
        UnitMask changes = 0;
        int stack = 0;
    };

    void setStress(Stress stress) { stress_ = stress; }
    Stress stress() const { return stress_; }

    // The ways that score at most `slack` worse than the best, and perhaps some others; none if the operands cannot be
    // where they are.
    const std::vector<Alternative>& explore(const Task& task, const MachineState& start, Rates rates, Score slack);
    // The units whose liveness made a difference to the last search.
    using Hazards::consulted;
    void replay(const Task& task, MachineState& state, const Choices& choices, Output& output);

    // Puts the values of `units` back in their places, as where paths meet. It keeps the accumulator and the flags.
    void settle(MachineState& state, UnitMask units, UnitMask live, Output* output);
    // Those that the block's accesses can take for nothing.
    void takeOwedSteps(MachineState& state, UnitMask live, Output* output);
    void preferDataPointer(MachineState& state, Pair pair, Output* output);
    virtual MachineState stateOnEntry() const { return {}; }

    virtual assemble::Instruction jump(std::optional<JumpCondition> condition, SymbolId label, Weight taken,
                                       Weight notTaken) const = 0;
    virtual JumpCondition opposite(JumpCondition condition) const = 0;
    virtual Price priceOf(const assemble::Instruction& instruction) const = 0;
    virtual bool skipsNext(const assemble::Instruction& /*instruction*/) const { return false; }

protected:
    static constexpr int farthestFromValue = 64;  // how far a pair may step from its value

    struct Transfer {
        Byte to;
        Byte from;
    };
    // What is on the stack for the length of an operation.
    struct Saved {
        UnitMask units = 0;
        std::span<const Byte> memory;
    };
    // A pair that holds one of the operation's pointers plus `offset`.
    struct Cursor {
        std::optional<Pair> pair;
        int offset = 0;
    };

    // The recipes.
    virtual void rename() {}  // may change `op_` and `liveAfter_`
    virtual void preparePointers() = 0;
    virtual void finishOperation() {}
    virtual void emitArithmetic() = 0;
    virtual void emitStackOperation() = 0;
    virtual JumpCondition emitTest() = 0;
    virtual void emitJumpTable() = 0;
    virtual void emitCall(const CallSite& site) = 0;
    virtual void emitAfterCall(const CallSite&) {}
    virtual UnitMask changedBy(const CallSite& site) const { return site.convention->changes; }
    virtual void emitReturn() = 0;
    // What each caller pays for a parameter or result in this place; nothing if it cannot be there.
    virtual std::optional<Price> priceAtBoundary(Byte place) const = 0;

    virtual void moveByte(Byte to, Byte from) = 0;
    virtual bool moveWord(Transfer /*low*/, Transfer /*high*/) { return false; }  // if that beats two moves
    // The same for two neighbours of a move through a pointer, in this order.
    virtual bool moveWordByPointer(Transfer /*first*/, Transfer /*second*/, bool /*isLast*/) { return false; }
    virtual Byte park(Byte value) = 0;  // in some free place, which is held until `release`
    virtual void push(const Saved& saved) = 0;
    virtual void pop(const Saved& saved) = 0;
    virtual assemble::Instruction stepInstruction(Pair pair, bool isUp) const = 0;
    virtual void takeFreeStep(Pair, bool /*isUp*/) {}  // changes that access in the output
    virtual void emitDataPointer(Pair) {}
    virtual void undoExchange() {}
    virtual Price priceToUndoExchange() { return {}; }

    // The search.
    int choose(int count);
    bool chooses() { return choose(2) == 1; }
    void fail() { search_.fail(); }
    bool failed() const { return search_.failed(); }
    void emit(const assemble::Instruction& instruction);
    void charge(Price price) { search_.charge(price); }
    void append(assemble::Item item);           // costs nothing
    Output* output() const { return output_; }  // null during the search

    // Reads and writes. Each comes before the instruction that does it, since it may first step a pair back to its
    // value.
    void read(Byte source);
    void checkIntact(Byte source);  // for a source that is taken from a copy
    void overwrite(Unit unit);
    void overwritePair(Pair pair);
    void overwrite(Byte place);
    void replaceSource(Byte old, Byte with);
    void borrow(Pair pair);  // saves what outlives the operation in it, until the operation ends
    void pushed(int bytes);
    int pushedBytes() const { return depth_; }

    int stepsTo(Pair pair, int fromValue) const;
    void walk(Pair pair, int fromValue);
    bool addLazily(Pair pair, int amount);
    Byte pointerLow(size_t pointer) const { return op_.pointers[2 * pointer]; }
    Byte pointerHigh(size_t pointer) const { return op_.pointers[2 * pointer + 1]; }
    std::optional<Pair> findPair(Byte low, Byte high, std::span<const Pair> among) const;
    int nearestOffset(size_t pointer, int to) const;  // of its lowest or highest access
    void setCursor(size_t pointer, Pair pair, int offset);
    const Cursor& cursorOf(Byte indirect);
    std::optional<int> constantRight() const;  // of a word operation

    void moveAll(std::span<const Byte> to, std::span<const Byte> from);

    Op op_;
    UnitMask liveAfter_ = 0;
    MachineState state_;

private:
    void begin(const MachineState& state, Output* output);
    void attempt(const Task& task);
    void dispatch();
    void emitMove();
    void emitBoundary(const Bytes& places);
    void emitWholeCall();
    void moveNext();
    void save(const Saved& saved);
    void restore();
    Price priceToSettle();

    Stress stress_;
    std::vector<Alternative> found_;
    ChoiceSearch search_;
    Output* output_ = nullptr;

    // Of the attempt under way.
    std::array<Cursor, mostPointers> cursors_;
    std::vector<Saved> saved_;
    Bytes savedMemory_;
    std::vector<Transfer> transfers_;
    int depth_ = 0;
};

}  // namespace elfc::codegen
