// The recipes for the 1802. Every byte passes through D, and nearly every instruction takes the same time, so the
// search is mostly for the order that reloads D, X and the page register least.
#pragma once

#include <optional>
#include <span>

#include "codegen/emit/emitter.h"
#include "codegen/emit/target.h"
#include "cpu/cdp1802/generate/linkage.h"
#include "cpu/cdp1802/instructions.h"

namespace elfc::cdp1802 {

class Emitter final : public codegen::Emitter {
public:
    Emitter(const codegen::Traits& traits, const codegen::Surroundings& surroundings, Linkage& linkage,
            object::Features features);

    codegen::MachineState stateOnEntry() const override;
    assemble::Instruction jump(std::optional<codegen::JumpCondition> condition, codegen::SymbolId label,
                               codegen::Weight taken, codegen::Weight notTaken) const override;
    codegen::JumpCondition opposite(codegen::JumpCondition condition) const override;

private:
    using Byte = codegen::Byte;
    using Pair = codegen::Pair;

    static constexpr codegen::UnitMask allUnits = codegen::unitMask(codegen::unitLimit) - 1;

    // An operation of D with memory; the one with an immediate is 8 higher.
    struct Alu {
        Opcode forward;   // D op M
        Opcode backward;  // M op D
    };
    struct Reach {
        Pair pair;
        int fromValue;  // that makes it point to the byte
    };

    // emitter_memory.cpp
    void preparePointers() override;
    void moveByte(Byte to, Byte from) override;
    bool moveWord(Transfer low, Transfer high) override;
    bool loadThroughItself(Transfer low, Transfer high);
    Byte park(Byte value) override;
    void push(const Saved& saved) override;
    void pop(const Saved& saved) override;
    assemble::Instruction stepInstruction(Pair pair, bool isUp) const override;
    codegen::Price priceOf(const assemble::Instruction& instruction) const override;
    bool skipsNext(const assemble::Instruction& instruction) const override;
    void emitDataPointer(Pair pair) override;
    void run(Opcode opcode, assemble::Value operand = {}) { emit(make(opcode, operand)); }
    void changeD(Opcode opcode, assemble::Value operand = {});
    void load(Byte value);
    void store(Byte to);
    void setUnit(codegen::Unit unit);
    void prepareStore(Byte to);
    void dropFarCopy(Pair pair);
    Pair takePair();
    void addSecondPointer();
    std::optional<Pair> nearestCopyOf(size_t pointer);
    void preparePointer(size_t pointer);
    bool shareAPointer(Byte a, Byte b);
    void loadAddress(Pair pair, Byte low, Byte high);
    std::optional<Reach> reachOf(Byte memory, int mostSteps);
    void approach(Byte memory);
    bool isOnPage() const { return surroundings_.page && !hasLeftPage_; }
    void returnToPage();
    void finishOperation() override { returnToPage(); }
    Pair pointTo(Byte memory);
    void takeFreeStep(Pair pair, bool isUp) override;
    void shelterAccumulator();

    // emitter_words.cpp: the 1804's instructions on whole registers, which leave D alone
    bool choosesBytes(bool ifLarge);
    bool moveWholeRegister(Transfer low, Transfer high);
    bool loadWord(Pair pair, Byte low, Byte high);
    void copyPair(Pair to, Pair from);
    bool approachBesideD(Byte memory);
    bool savesWhole(const Saved& saved, codegen::Unit unit) const;

    // emitter_arithmetic.cpp
    void emitArithmetic() override;
    codegen::JumpCondition emitTest() override;
    void combine(Alu alu, Byte left, Byte right);
    void emitChain(Alu first, Alu rest);
    void emitBelow();
    void emitShift();
    void shiftByte();
    void shiftOnce(std::span<const Byte> from, bool keepsSign);
    void restoreSign(int count);
    void subtractForCarry(bool isSigned);

    // emitter_steps.cpp
    bool stepInPlace();
    int strayOf(Byte low, Byte high) const;  // how far it is from its value, if it is a pair
    void loadAsItIs(codegen::Unit unit);
    void loadHalfOfSum(codegen::Unit unit, int amount);
    bool addToStrayPair();
    bool copyStrayPair(Transfer low, Transfer high);
    std::optional<int> biasOf(Byte value) const;
    int loadWithAnyBias(Byte value);
    void changeBias(Opcode opcode, int constant);
    void loadPlusConstant(Byte value, int amount);
    bool maySkipFrom(size_t first) const;
    void skipUnlessCarry(size_t first);
    void emitRarely(Opcode skip, double chance, std::span<const assemble::Instruction> instructions);

    // emitter_control.cpp
    void emitStackOperation() override;
    void adjustStack(int amount);
    void emitJumpTable() override;
    bool isScal(const codegen::Convention& callee) const;
    bool usesToken(const codegen::Convention& callee) const;
    void emitCall(const codegen::CallSite& site) override;
    void emitTransfer(const codegen::CallSite& site);
    void emitAfterCall(const codegen::CallSite& site) override;
    codegen::UnitMask changedBy(const codegen::CallSite& site) const override;
    void emitReturn() override;
    std::optional<codegen::Price> priceAtBoundary(Byte place) const override;

    const codegen::Traits& traits_;
    const codegen::Surroundings& surroundings_;
    Linkage& linkage_;
    object::Features features_;
    bool isExtended_;
    bool hasLeftPage_ = false;        // the page register points elsewhere for now
    std::vector<Pair> pointerPairs_;  // all that may point to memory
};

}  // namespace elfc::cdp1802
