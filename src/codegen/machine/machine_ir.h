// The machine IR: operations on lists of bytes, the same for every CPU. It is not SSA. Any operand may be anywhere:
// the emitter finds a way or refuses, and the allocator picks places by what the emitter charges.
#pragma once

#include <deque>
#include <iosfwd>
#include <optional>
#include <vector>

#include "assemble/list.h"
#include "codegen/machine/byte.h"
#include "codegen/machine/convention.h"
#include "codegen/machine/goal.h"
#include "codegen/machine/op_kind.h"

namespace elfc::codegen {

enum class Test : uint8_t {
    Equal,
    Below,
    Less,        // signed
    BitsClear,   // left & right is 0, for one byte and a constant
    CarryClear,  // after the shift by one bit that comes just before; it has no operands
};

constexpr size_t mostPointers = 2;  // of one operation
// The emitter's work on a move grows with the square of its width, so a wider one is made in parts.
constexpr size_t widestMove = 16;
constexpr size_t partOfMove = 4;

struct Op {
    OpKind kind = OpKind::Move;
    Bytes results;
    Bytes left;
    Bytes right;
    Bytes pointers;  // two bytes for each, for Indirect operands
    int count = 0;
    Test test = Test::Equal;
    bool isHot = false;  // a call that is worth some bytes to speed up
    CallSite* site = nullptr;
    const std::vector<int>* table = nullptr;
    std::optional<assemble::Position> position;

    OpFamily family() const { return propertiesOf(kind).family; }
    bool isShift() const { return family() == OpFamily::Shift; }
    bool isLogic() const { return family() == OpFamily::Logic; }
    bool isChain() const { return isLogic() || isShift() || family() == OpFamily::Sum; }  // computed byte after byte
    bool isArithmetic() const { return isChain() || family() == OpFamily::Predicate; }
    bool isByPosition() const { return propertiesOf(kind).inputs != Inputs::All; }  // a result for each byte of `left`
    bool commutes() const { return propertiesOf(kind).flags & OpProperties::Commutes; }
    bool endsBlock() const { return propertiesOf(kind).flags & OpProperties::EndsBlock; }
    bool hasEffect() const;
    bool touchesMemory() const;
    bool writesMemory() const;
    bool isVolatile() const;
    bool reads(const Bytes& bytes) const;  // any of them
    bool isPlainMove() const { return kind == OpKind::Move && !touchesMemory(); }

    template <typename Visit>
    void forEachSource(Visit visit) {
        for (Bytes* list : {&left, &right, &pointers})
            for (Byte& byte : *list) visit(byte);
    }
    template <typename Visit>
    void forEachSource(Visit visit) const {
        for (const Bytes* list : {&left, &right, &pointers})
            for (const Byte& byte : *list) visit(byte);
    }
    template <typename Visit>
    void forEachByte(Visit visit) {
        for (Byte& byte : results) visit(byte);
        forEachSource(visit);
    }
    template <typename Visit>
    void forEachByte(Visit visit) const {
        for (const Byte& byte : results) visit(byte);
        forEachSource(visit);
    }
};

bool shareAByte(const Bytes& a, const Bytes& b);
Op makeMove(Bytes to, Bytes from);
inline size_t widthOfMoves(size_t bytes) { return bytes > widestMove ? partOfMove : widestMove; }

using BlockId = int;
using LoopId = int;
constexpr LoopId noLoop = -1;

struct Edge {
    BlockId to = 0;
    double probability = 1;
};

struct Block {
    std::vector<Op> ops;
    std::vector<Edge> successors;  // distinct, except that both of a branch may be the same
    Weight weight = 0;
    LoopId loop = noLoop;
    uint32_t site = 0;      // of the IR's block or edge that it begins, if counts are wanted
    bool isOnEdge = false;  // it holds only copies, and costs a jump unless they all vanish

    bool endsInTable() const { return !ops.empty() && ops.back().kind == OpKind::JumpTable; }
};

struct VirtualRegister {
    int size = 1;         // 1 or 2
    uint32_t family = 0;  // the pieces of one split register hold the same value, so they never interfere
    // It only ever holds this, so that without a register it needs no memory either.
    std::optional<Byte> constant;
};

struct MachineFunction {
    std::vector<Block> blocks;  // the entry is first
    std::vector<VirtualRegister> registers;
    std::vector<LoopId> loopParents;
    // Assembly text may jump to any block, and fall from one to the next.
    bool keepsBlockOrder = false;
    std::deque<CallSite> sites;
    std::deque<std::vector<int>> tables;

    Bytes newRegister(int size);
    Bytes newValue(int size);  // pairs, and one byte if the size is odd
    BlockId addBlock(Weight weight, LoopId loop);
    size_t virtualByteCount() const { return 2 * registers.size(); }
    std::vector<int> countMentions() const;                  // by virtual byte: how often it is read or written
    std::vector<std::vector<BlockId>> predecessors() const;  // once for each edge
    std::vector<BlockId> reversePostorder() const;
    bool encloses(LoopId outer, LoopId inner) const;
    LoopId commonLoop(LoopId a, LoopId b) const;
};

void print(std::ostream& out, const MachineFunction& function);

}  // namespace elfc::codegen
