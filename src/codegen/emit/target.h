// What the code generator asks of a CPU.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "assemble/list.h"
#include "codegen/emit/emitter.h"
#include "codegen/emit/foreign_abi.h"
#include "codegen/machine/convention.h"
#include "codegen/machine/goal.h"
#include "codegen/share/share_sequences.h"
#include "ir/module.h"

namespace elfc::codegen {

// A long jump takes a byte and a cycle more than a short one.
struct JumpTraits {
    int takenCycles = 0;
    int notTakenCycles = 0;
    // Between these distances a jump is ever more likely to be long, as far as can be told before linking.
    int alwaysShort = 0;
    int alwaysLong = 1;
    bool returnsInPlace = false;  // a jump to a bare return becomes one, of a byte
};

constexpr int repeatsDownwards = -1;

struct Traits {
    std::string_view symbolPrefix;
    // Where the allocator may put values. Of equally good places it takes the first.
    std::vector<Unit> units;
    std::vector<Pair> pairs;
    // The convention of functions that are recursive or called through pointers. Further bytes go in memory.
    std::vector<Pair> argumentPairs;
    std::vector<Pair> resultPairs;
    Pair calleePair = 0;        // holds the address in a call through a pointer
    UnitMask sharingUnits = 0;  // shared code can be called only where no value is in these

    int instructionCycles = 1;  // of a typical instruction
    JumpTraits jumps;
    int callStack = 0;       // the most that a call itself pushes
    int stackOvershoot = 0;  // how much too low the stack pointer may be while a frame is made or removed
    int pointerReach = 0;    // the largest offset that is left to an access through a pointer
    int pointersPerOperation = 1;
    bool hasFewRegisters = false;  // keeping a pointer for a later access costs more than keeping what it points to
    bool hasPageRegister = false;  // the first 255 bytes of scalars are cheaper to reach than other memory
    bool testsWordsForZero = false;
    bool skipsRareCarries = false;       // so adding a little to a value in place touches only its low byte
    bool countsDownBytes = false;        // much quicker than words
    bool multipliesBytes = false;        // in one instruction
    bool shiftsOnlyAccumulator = false;  // so each bit that a word moves takes a load and a store of both bytes
    int longestJumpTable = 0;
    bool jumpTablesNeedPages = false;
    bool hasStackFrames = false;  // see Target::useStackFrames
    // The `count` of its call is the number of single copies, or 0 to repeat upwards, or `repeatsDownwards`.
    std::optional<Convention> blockCopy;

    Price jumpPrice() const { return {instructionCycles, shortJumpBytes}; }
};

// The memory that a function's code names as if it were static, and that belongs on its stack.
struct StackFrame {
    SymbolId symbol = SymbolId::None;
    SymbolId arguments = SymbolId::None;  // those of a foreign call lie right below this
    int size = 0;                         // of what lies at `symbol`
};

// What the emitters of one program share.
struct Surroundings {
    assemble::List& list;
    std::optional<SymbolId> page;  // if the page register points to it
    bool knowsPages = false;
    StackFrame stackFrame{};  // its symbols, if there are stack frames
};

// A function's code, until its callers are known.
struct CompiledFunction {
    const Convention* convention = nullptr;
    assemble::Unit unit;
    std::optional<SymbolId> exit;  // the label where it returns
    UnitMask changes = 0;          // of all in its cycle of calls
    bool isAddressTaken = false;
    bool isForeignEntry = false;  // it is called by the foreign convention, and in no other way

    // Adds code at the start, and before the exit label if there is one.
    void surround(const std::vector<assemble::Item>& atEntry, const std::vector<assemble::Item>& atExit);
};

// The way into an interrupt handler, which keeps all that the interrupted code may be using.
struct HandlerEntry {
    SymbolId symbol = SymbolId::None;
    SymbolId body = SymbolId::None;
    ir::Hardware::Role role = ir::Hardware::Role::Handler;
    UnitMask changes = 0;
    bool makesCalls = false;  // and so may use the registers that calls and routines keep for themselves
    std::vector<SharedMemory> memory;
};

// Variables that only the list's instructions and data name, and that may lie anywhere.
struct MovableVariables {
    std::set<SymbolId> symbols;
    BlockWeights blockWeights;
    std::set<SymbolId> placedFunctions;  // by the program, which may overwrite them or switch them out
};

class Target {
public:
    virtual ~Target() = default;

    virtual const Traits& traits() const = 0;
    // A register's name in a `;! routine` line; empty if there is none such.
    virtual Bytes parseRegister(std::string_view name) const = 0;
    virtual std::unique_ptr<Emitter> makeEmitter(const Traits& traits, const Surroundings& surroundings) = 0;
    virtual std::unique_ptr<ForeignAbi> makeForeignAbi() const = 0;
    // Its registers, if the CPU has it.
    virtual std::optional<Convention> conventionOf(ir::Intrinsic intrinsic) const = 0;
    // From now on no two calls share memory, so that a task may be stopped anywhere. False if the CPU cannot do that.
    virtual bool useStackFrames() { return false; }
    // Gives the bytes of stack that it takes. It may add to the function's `changes`.
    virtual int moveFrameToStack(CompiledFunction& /*function*/, const StackFrame& /*frame*/) const { return 0; }
    // Comes before `finish`. Gives the bytes of stack that an interrupt and the entry take.
    virtual int addHandlerEntry(const HandlerEntry& entry, const Surroundings& surroundings) = 0;
    // Adds each function's way in and out, and puts the units in the list.
    virtual void finish(std::span<CompiledFunction> functions, const Surroundings& surroundings) = 0;
    // These come last, and only for a whole program.
    virtual Shared share(assemble::List& list, Sharable sharable, const SharingRoom& room) const = 0;
    virtual void moveVariablesIntoCode(assemble::List& /*list*/, const MovableVariables& /*movable*/) const {}
};

}  // namespace elfc::codegen
