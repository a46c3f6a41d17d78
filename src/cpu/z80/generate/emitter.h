// The recipes for the Z80. Most operations can be done a byte at a time in A, or a word at a time in HL; `ex de,hl`
// before any of them makes DE as good as HL, and is undone only where paths meet.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "codegen/emit/emitter.h"
#include "codegen/emit/target.h"
#include "cpu/z80/descriptor.h"
#include "cpu/z80/instructions.h"

namespace elfc::z80 {

// The routine that jumps to the address in `Traits::calleePair`.
constexpr std::string_view pointerCallerName = "__call_pointer";

class Emitter final : public codegen::Emitter {
public:
    Emitter(const codegen::Traits& traits, const codegen::Surroundings& surroundings, object::Features features)
        : traits_(traits),
          surroundings_(surroundings),
          features_(features),
          hasIndexHalves_(features.has(undocumented)) {}

    assemble::Instruction jump(std::optional<codegen::JumpCondition> condition, codegen::SymbolId label,
                               codegen::Weight taken, codegen::Weight notTaken) const override;
    codegen::JumpCondition opposite(codegen::JumpCondition condition) const override;

private:
    using Byte = codegen::Byte;
    using Pair = codegen::Pair;
    using Word = std::array<Byte, 2>;

    // A result for an index register is made in another pair.
    struct Diversion {
        Pair index;
        Pair through;
        codegen::UnitMask liveAfter;  // as it was
    };

    // emitter_memory.cpp
    void rename() override;
    void undoExchange() override;
    codegen::UnitMask whereNow(codegen::UnitMask units) const override;
    codegen::Price priceToUndoExchange() override;
    void exchange();
    void preparePointers() override;
    void preparePointer(size_t pointer);
    void addOffset(Pair pair, int offset);
    void moveByte(Byte to, Byte from) override;
    bool moveWord(Transfer low, Transfer high) override;
    bool moveWordByPointer(Transfer first, Transfer second, bool isLast) override;
    bool movePair(Pair to, Pair from);
    void copyThroughStack(Pair to, Pair from);
    Byte park(Byte value) override;
    void push(const Saved& saved) override;
    void pop(const Saved& saved) override;
    assemble::Instruction stepInstruction(Pair pair, bool isUp) const override;
    codegen::Price priceOf(const assemble::Instruction& instruction) const override;
    codegen::Price priceOfForm(const Form& form) const;
    void run(Mnemonic mnemonic, const Operand& first = {}, const Operand& second = {});
    void changeA(Mnemonic mnemonic, const Operand& operand = {});
    void load(Byte value) { moveByte(Byte::inUnit(codegen::accumulator), value); }
    void store(Byte to);
    Byte nearestCopy(Byte value) const;
    bool isInStackFrame(Byte byte) const;
    std::optional<int> offsetToReach(Byte memory);
    bool isOperand(Byte byte);
    Operand operandOf(Byte byte);
    bool pointHlAt(Byte memory);
    std::optional<Pair> freePair(std::initializer_list<Pair> among, bool mayBeResult = false);
    void fill(Pair pair, Word value);
    void shelterAccumulator();
    void loadRepeatedConstant();

    // emitter_index.cpp
    void runOnIndexHalf(Mnemonic mnemonic, Operand first, Operand second);
    void copyIndexSources();
    void divertIndexResult();
    void finishOperation() override;

    // emitter_arithmetic.cpp
    void emitArithmetic() override;
    Byte asOperand(Byte byte);
    void combine(Mnemonic mnemonic, Byte left, Byte right);
    bool changeByteInPlace();
    bool stepWord();
    void emitChain(Mnemonic first, Mnemonic rest);
    void fetchWord(codegen::Bytes& operand, size_t at);
    void releaseFetched(size_t at);
    void combineInPair(Mnemonic mnemonic, Pair pair, Word left, Word right);
    bool chainWord(Mnemonic mnemonic, size_t at);
    void multiplyBytes();
    void emitShift();
    void shiftByte();
    void shiftInPlace(std::span<const Byte> bytes);
    void shiftThroughA();

    // emitter_carries.cpp
    bool incrementByBytes();
    bool carryInto(size_t at);
    void stepBytes(std::span<const Byte> bytes, bool isUp);
    void stepBytesUnless(Mode condition, double chance, std::span<const Byte> bytes, bool isUp);
    void stepStaticWord(Byte low, bool isUp);
    assemble::Label skipIf(Mode condition, double chanceOfNoSkip);

    // emitter_control.cpp
    codegen::JumpCondition emitTest() override;
    Mode testEquality();
    Mode testBits();
    Mode testOrder(bool isSigned);
    void emitStackOperation() override;
    void adjustStack(int amount);
    void emitJumpTable() override;
    void emitCall(const codegen::CallSite& site) override;
    void callKeepingFrame(const codegen::Convention& routine);
    void emitReturn() override;
    std::optional<codegen::Price> priceAtBoundary(Byte place) const override;

    const codegen::Traits& traits_;
    const codegen::Surroundings& surroundings_;
    const object::Features features_;
    const bool hasIndexHalves_;
    bool carryIsLive_ = false;
    double chanceOfRunning_ = 1;  // of the instructions that are being emitted
    std::optional<Diversion> diversion_;
};

inline std::array<codegen::Byte, 2> wordIn(codegen::Pair pair) {
    return {codegen::Byte::inUnit(codegen::lowOf(pair)), codegen::Byte::inUnit(codegen::highOf(pair))};
}
inline bool isStaticWord(std::span<const codegen::Byte> bytes, size_t at) {
    return at + 1 < bytes.size() && bytes[at].isStatic() && bytes[at + 1] == bytes[at].plus(1);
}
inline bool isPairAt(std::span<const codegen::Byte> bytes, size_t at) {
    return at + 1 < bytes.size() && bytes[at].isUnit() && formPair(bytes[at], bytes[at + 1]);
}
// What has just been computed there.
inline std::array<codegen::Byte, 2> scratchIn(codegen::Pair pair) {
    return {wordIn(pair)[0].asScratch(), wordIn(pair)[1].asScratch()};
}

}  // namespace elfc::z80
