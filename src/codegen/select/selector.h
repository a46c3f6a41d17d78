// Translates one function from the IR to the machine IR. Each value becomes a list of bytes, so widening, narrowing
// and shifts by whole bytes only rename them.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "codegen/abi/conventions.h"
#include "codegen/abi/handlers.h"
#include "codegen/abi/storage.h"
#include "codegen/machine/machine_ir.h"
#include "codegen/machine/weights.h"
#include "codegen/select/switch_plan.h"
#include "ir/analysis/call_graph.h"

namespace elfc::codegen {

// If so, the program links the general signed division anyway, and the short one would only add bytes.
bool hasWideSignedDivisor(const ir::Module& module);

// What the compilation of each function reads and adds to.
struct ProgramContext {
    const ir::Module& module;
    const Options& options;
    const Traits& traits;
    const ir::CallGraph& calls;
    const Weights& weights;
    assemble::List& list;
    Storage& storage;
    Conventions& conventions;
    const Handlers& handlers;
    bool linksSignedDivision = hasWideSignedDivisor(module);

    bool keepsLocalsOnStack(const ir::Function& function) const {
        // Text may push what a later text pops, so beside it they lie in the frame, which has a pointer of its own.
        if (traits.hasStackFrames) return !function.isLeftAsWritten;
        return calls[&function].isRecursive || handlers.reach(function);
    }
    // Otherwise its parameters and result are wherever its own code wants them.
    bool hasFixedConvention(const ir::Function& function) const {
        const ir::CallGraph::Node& node = calls[&function];
        return node.isRecursive || node.isAddressTaken || node.isOpenToForeignCode || node.function->isPinned ||
               traits.hasStackFrames;
    }
};

class Selector {
public:
    // The locals of a function that is not recursive must have been placed.
    Selector(const ir::Function& source, const ProgramContext& program, bool checksStack);
    MachineFunction run();
    int stackFrameSize() const { return stackFrameSize_; }

private:
    // The two ways on from a test.
    struct Fork {
        BlockId ifTrue;
        BlockId ifFalse;
        double probability;  // of true

        Fork opposite() const { return {ifFalse, ifTrue, 1 - probability}; }
    };
    // A comparison of two values, of which Test::BitsClear has any number of bytes.
    struct Comparison {
        Test test;
        Bytes left;
        Bytes right;
        bool isNegated = false;
    };
    // The first byte of an access, and the pointer that it goes through, if any.
    struct Access {
        Byte first;
        Bytes pointer;

        Bytes bytes(size_t size, bool isVolatile = false) const;
    };
    struct KnownPointer {
        ir::Value base;
        int offset;
        Bytes pointer;
    };
    struct Division {
        bool isSigned;
        ir::Value dividend;
        ir::Value divisor;
        std::vector<Bytes> results;
        bool hasSignedResults;
    };
    struct Case {
        uint64_t value;
        BlockId target;
        double share;
    };

    // select.cpp: blocks, values and phis
    void createBlocks();
    void selectBlock(const ir::Block& block);
    void select(const ir::Instruction& instruction);
    void selectTerminator(const ir::Instruction& terminator);
    void setPosition(const ir::Position& position);
    Bytes bytesOf(ir::Value value);
    BlockId targetOf(const ir::Block* from, const ir::Block* to);
    BlockId edgeTo(const ir::Block* from, const ir::Block* to);
    void copyToPhis(const ir::Block* from, const ir::Block* to);
    Op& add(OpKind kind, Bytes results = {}, Bytes left = {}, Bytes right = {});
    Bytes copy(const Bytes& value);
    BlockId newBlock(double timesAsOften = 1);
    void jump(BlockId to);
    Weight weight() const { return function_.blocks[current_].weight; }

    // arithmetic.cpp
    Bytes selectArithmetic(const ir::Instruction& instruction);
    Bytes logic(OpKind kind, Bytes left, Bytes right);
    Bytes sum(OpKind kind, Bytes left, Bytes right);
    Byte signOf(Byte top);
    Bytes extend(Bytes value, size_t size, bool isSigned);
    Bytes shift(OpKind kind, const Bytes& value, int count);
    Bytes shiftBits(OpKind kind, Bytes value, int count);
    Bytes shiftEachByte(OpKind kind, const Bytes& value, int count);
    Bytes shift(const ir::Instruction& instruction, const Bytes& value, Byte count);
    Bytes lookUpShift(OpKind kind, uint64_t value, size_t size, Byte count);  // which is below the width
    Bytes lookUpAnyShift(OpKind kind, uint64_t value, size_t size, Byte count);
    Bytes rotate(Bytes value, int leftBits);
    Bytes rotateBits(Bytes value, bool isLeft, int count);
    Bytes multiplyByBytes(const Bytes& left, const Bytes& right);
    Bytes multiply(const ir::Instruction& product);
    Bytes multiplyFloats(Bytes left, Bytes right);
    Bytes divide(const ir::Instruction& instruction);
    Bytes convertFloat(const ir::Instruction& instruction);

    // branches.cpp
    Comparison comparisonOf(const ir::Instruction& compare);
    Comparison zeroTestOf(ir::Value value);
    static void simplifyOrder(Comparison& comparison);
    Byte valueOf(Comparison comparison);
    void branch(Comparison comparison, Fork fork);
    void branchOnEquality(const Comparison& comparison, Fork fork);
    void endWithBranch(Test test, Bytes left, Bytes right, Fork fork);
    void branchIfZero(const Bytes& value, Fork fork);

    // switches.cpp
    void selectSwitch(const ir::Instruction& instruction);
    void switchOn(Bytes value, std::span<const Case> cases, Edge otherwise);
    void switchOnByte(Byte value, CaseRuns cases, Edge otherwise);
    void followPlan(Byte value, const SwitchPlan& plan, CaseRuns stretch, BlockId otherwise);
    void testInRow(Byte value, const SwitchPlan::Row& row, CaseRuns stretch);
    void jumpThroughTable(Byte value, CaseRuns runs, CaseRuns stretch, BlockId otherwise);

    // memory.cpp
    std::optional<Byte> pageFor(const ir::Instruction& access, size_t operand, ir::Value base, int offset) const;
    Access locate(const ir::Instruction& access, size_t operand);
    Bytes startOfBlock(const ir::Instruction& access, size_t operand);
    Bytes pointerTo(ir::Value base, int offset);
    Bytes inPair(const Bytes& address);
    Bytes stackAddress(int offset);
    Bytes load(const Access& from, size_t size, bool isVolatile);
    void store(const Access& to, Bytes value, bool isVolatile);
    bool stepInMemory(const ir::Instruction& store);
    bool paysForBlockRoutine(const ir::Instruction& access) const;
    void selectCopy(const ir::Instruction& instruction);
    void selectFill(const ir::Instruction& instruction);
    void copyByInstruction(const Bytes& to, const Bytes& from, const Bytes& count);
    uint64_t bytesPerRound(std::optional<uint64_t> size) const;
    void moveInLoop(const Bytes& to, const Bytes& from, std::optional<Byte> filler, const Bytes& count,
                    bool goesDown = false);
    void step(const Bytes& variable, int amount);

    // copy_loops.cpp
    bool selectCopyLoop(const ir::Block& block);

    // calls.cpp
    void selectEntry();
    void selectReturn(const ir::Instruction& instruction);
    void selectExit();
    void openFrame();
    bool isInLateFrame(const ir::Block* block) const;
    BlockId closeFrameBefore(BlockId target);
    void checkStack();
    bool mayReenter(const ir::Instruction& call) const;
    Bytes selectCall(const ir::Instruction& instruction);
    Bytes selectAssembly(const ir::Instruction& instruction);
    std::vector<Bytes> call(const Convention& convention, const std::vector<Bytes>& arguments);
    std::vector<Bytes> callRoutine(std::string_view name, const std::vector<Bytes>& arguments);
    Op& lastOp() { return function_.blocks[current_].ops.back(); }

    const ir::Function& source_;
    const ProgramContext& program_;
    const Traits& traits_;
    const Weights::OfFunction& weights_;
    const ir::CallGraph::Node& node_;
    MachineFunction function_;

    std::vector<Bytes> values_;                             // by instruction id
    std::vector<bool> isLowAddress_;                        // by instruction id
    std::vector<BlockId> blocks_;                           // by block id
    std::vector<std::vector<KnownPointer>> pointersAtEnd_;  // by block id
    std::unordered_map<const ir::Symbol*, int> stackOffsets_;
    int stackFrameSize_ = 0;
    bool checksStack_;
    const ir::Block* openingBlock_ = nullptr;
    std::map<BlockId, BlockId> closings_;  // the blocks that free a frame which was opened late, by where they lead
    std::optional<BlockId> exit_;
    Bytes result_;

    const ir::Block* sourceBlock_ = nullptr;
    BlockId current_ = 0;
    ir::Position sourcePosition_;
    std::optional<assemble::Position> position_;
    // Made earlier in the block.
    std::vector<KnownPointer> pointers_;
    std::vector<Division> divisions_;
    std::map<int, BlockId> edges_;  // by the target's id
};

Bytes constantBytes(uint64_t value, size_t size);
std::optional<uint64_t> constantValue(const Bytes& bytes);
Bytes slice(const Bytes& bytes, size_t begin, size_t end);

}  // namespace elfc::codegen
