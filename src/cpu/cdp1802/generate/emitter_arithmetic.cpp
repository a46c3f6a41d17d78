// Arithmetic, shifts and tests, a byte at a time through D.
#include <algorithm>
#include <utility>

#include "cpu/cdp1802/descriptor.h"
#include "cpu/cdp1802/generate/emitter.h"
#include "cpu/cdp1802/registers.h"

namespace elfc::cdp1802 {

using namespace codegen;

namespace {

constexpr int immediateForm = 8;
constexpr int signBit = 0x80;

JumpCondition when(Opcode branch) { return static_cast<JumpCondition>(branch); }

}  // namespace

// Leaves `left` op `right` in D.
void Emitter::combine(Alu alu, Byte left, Byte right) {
    const auto isOnTop = [this](Byte byte) { return state_.holds(stackTop, byte); };
    const auto isInD = [this](Byte byte) { return state_.holds(accumulator, byte); };
    // The operand that is not to be in D goes on the right.
    bool swaps = false;
    if (left.isImmediate() || right.isImmediate())
        swaps = !right.isImmediate();
    else if (isOnTop(left) || isOnTop(right))
        swaps = !isOnTop(right) || (isInD(right) && isOnTop(left));
    else if (left.isMemory() != right.isMemory())
        swaps = left.isMemory();
    else if (isInD(left) || isInD(right))
        swaps = isInD(left);
    else if (left.isMemory())
        swaps = chooses();
    if (swaps) std::swap(left, right);
    Opcode opcode = swaps ? alu.backward : alu.forward;

    if (right.isImmediate()) {
        load(left);
        if (opcode == Opcode::Sm && right.isConstant()) return changeBias(Opcode::Smi, right.offset);
        return changeD(opcode + immediateForm, right.immediate());
    }
    checkIntact(right);
    Pair pair = stackPair;
    // Reaching the other operand must not push anything over the byte that R2 points to.
    const auto loadBesideTop = [this](Byte value) {
        const bool wasHeld = isHeld(stackTop);
        hold(unitMask(stackTop));
        load(value);
        if (!wasHeld) release(unitMask(stackTop));
    };
    // The allocator has not seen the slots' final distances, so outside the page either way may be the only one.
    const auto goesByTop = [&] {
        return shareAPointer(left, right) && reachOf(left, 0).has_value() == (!left.isNear && chooses());
    };
    if (isOnTop(right)) {
        loadBesideTop(left);
    } else if (isInD(left) && right.isStatic() && !reachOf(right, 3) && !approachBesideD(right)) {
        // Reaching the memory takes D, so the two change places.
        load(left);
        setUnit(stackTop);
        loadBesideTop(right);
        opcode = swaps ? alu.forward : alu.backward;
    } else if (right.isMemory() && !goesByTop()) {
        if (!isInD(left)) approach(right);
        load(left);
        pair = pointTo(right);
    } else {
        load(right);
        setUnit(stackTop);
        loadBesideTop(left);
    }
    emitDataPointer(pair);
    changeD(opcode);
}

void Emitter::emitChain(Alu first, Alu rest) {
    const size_t size = op_.left.size();
    const bool goesDown = op_.isLogic() && size > 1 && chooses();
    for (size_t step = 0; step < size && !failed(); ++step) {
        const size_t i = goesDown ? size - 1 - step : step;
        if (i > 0 && maySkipFrom(i) && chooses()) return skipUnlessCarry(i);
        const Byte result = op_.results[i];
        prepareStore(result);
        if (size == 1 && op_.kind == OpKind::Add && op_.right[0].isConstant())
            loadPlusConstant(op_.left[0], op_.right[0].offset);
        else
            combine(step == 0 ? first : rest, op_.left[i], op_.right[i]);
        // What was parked is not needed after its turn.
        for (const Byte source : {op_.left[i], op_.right[i]})
            if (source.isScratch && std::ranges::count(op_.left, source) + std::ranges::count(op_.right, source) == 1)
                release(source.mask());
        store(result);
        produced(result);
    }
}

void Emitter::emitArithmetic() {
    switch (op_.kind) {
    case OpKind::And: return emitChain({Opcode::And, Opcode::And}, {Opcode::And, Opcode::And});
    case OpKind::Or: return emitChain({Opcode::Or, Opcode::Or}, {Opcode::Or, Opcode::Or});
    case OpKind::Xor: return emitChain({Opcode::Xor, Opcode::Xor}, {Opcode::Xor, Opcode::Xor});
    case OpKind::Add:
        if (!stepInPlace() && !addToStrayPair()) emitChain({Opcode::Add, Opcode::Add}, {Opcode::Adc, Opcode::Adc});
        return;
    case OpKind::Subtract: return emitChain({Opcode::Sm, Opcode::Sd}, {Opcode::Smb, Opcode::Sdb});
    case OpKind::SignFill:
        prepareStore(op_.results[0]);
        load(op_.left[0]);
        if (features_.has(pixie)) {
            changeD(Opcode::Sdi, signBit - 1);
            changeD(Opcode::Ldi, 0);
            changeD(Opcode::Smbi, 0);
        } else {
            changeD(Opcode::Ani, signBit);
            run(Opcode::Lsz);
            changeD(Opcode::Ldi, 0xff);
        }
        break;
    case OpKind::Below: emitBelow(); break;
    default: return emitShift();
    }
    store(op_.results[0]);
    produced(op_.results[0]);
}

// Leaves 1 or 0 in D. DF is the opposite of `left < right`, but the same as `right - 1 >= left`.
void Emitter::emitBelow() {
    const Byte bound = op_.right[0];
    const bool isTurned = op_.count == 0 && op_.left.size() == 1 && bound.isConstant() && !bound.isConstant(0);
    if (isTurned)
        combine({Opcode::Sm, Opcode::Sd}, Byte::constant(bound.offset - 1), op_.left[0]);
    else
        subtractForCarry(false);
    prepareStore(op_.results[0]);
    load(Byte::constant(0));
    changeD(Opcode::Shlc);
    if (op_.count == 0 && !isTurned) changeD(Opcode::Xri, 1);
}

void Emitter::emitShift() {
    if (op_.left.size() == 1) return shiftByte();
    // The sign is put back once, in place of being found again for each bit.
    const bool isSigned = op_.kind == OpKind::ShiftRightSigned;
    const bool restoresSign = isSigned && op_.count > 2;
    Bytes from = op_.left;
    for (int pass = 0; pass < op_.count && !failed(); ++pass) {
        shiftOnce(from, isSigned && !restoresSign);
        std::ranges::transform(op_.results, from.begin(), &Byte::asScratch);
    }
    if (!restoresSign) return;
    release(from.back().mask());
    load(from.back());
    restoreSign(op_.count);
    store(from.back());
    produced(from.back());
}

void Emitter::shiftOnce(std::span<const Byte> from, bool keepsSign) {
    const bool isLeft = op_.kind == OpKind::ShiftLeft;
    for (size_t step = 0; step < from.size(); ++step) {
        const size_t i = isLeft ? step : from.size() - 1 - step;
        if (!from[i].isScratch) prepareStore(op_.results[i]);
        load(from[i]);
        if (from[i].isScratch && from[i] == op_.results[i]) release(from[i].mask());
        const bool takesCarry = step > 0 || keepsSign;
        if (step == 0 && keepsSign) {
            changeD(Opcode::Shl);
            if (from[i].isUnit(accumulator)) fail();
            load(from[i]);
        }
        if (isLeft)
            changeD(takesCarry ? Opcode::Shlc : Opcode::Shl);
        else
            changeD(takesCarry ? Opcode::Shrc : Opcode::Shr);
        store(op_.results[i]);
        produced(op_.results[i]);
    }
}

void Emitter::shiftByte() {
    const bool isLeft = op_.kind == OpKind::ShiftLeft;
    prepareStore(op_.results[0]);
    load(op_.left[0]);
    if (op_.count < 6) {
        for (int i = 0; i < op_.count; ++i) changeD(isLeft ? Opcode::Shl : Opcode::Shr);
    } else {
        // The short way round, through DF.
        for (int i = op_.count; i < 9; ++i) changeD(isLeft ? Opcode::Shrc : Opcode::Shlc);
        changeD(Opcode::Ani, (isLeft ? 0xff << op_.count : 0xff >> op_.count) & 0xff);
    }
    if (op_.kind == OpKind::ShiftRightSigned) restoreSign(op_.count);
    store(op_.results[0]);
    produced(op_.results[0]);
}

void Emitter::restoreSign(int count) {
    changeD(Opcode::Xri, signBit >> count);
    changeD(Opcode::Smi, signBit >> count);
}

// Leaves DF clear if left < right. Signed values compare like unsigned ones once their signs are flipped.
void Emitter::subtractForCarry(bool isSigned) {
    const size_t size = op_.left.size();
    for (size_t i = 0; i < size && !failed(); ++i) {
        const Alu alu = i == 0 ? Alu{Opcode::Sm, Opcode::Sd} : Alu{Opcode::Smb, Opcode::Sdb};
        Byte left = op_.left[i];
        Byte right = op_.right[i];
        if (!isSigned || i + 1 < size) {
            combine(alu, left, right);
            continue;
        }
        if (left.isIndirect() != right.isIndirect() && (left.isUnit() || right.isUnit()) && chooses()) {
            // With X still on the operand in memory: flip the borrow if the signs differ.
            combine(alu, left, right);
            combine({Opcode::Xor, Opcode::Xor}, left, right);
            changeD(Opcode::Shrc);
            changeD(Opcode::Adi, signBit >> 1);
            return changeD(Opcode::Shl);
        }
        const bool swaps = !right.isConstant() && (left.isConstant() || state_.holds(accumulator, left));
        if (swaps) std::swap(left, right);
        const Opcode opcode = swaps ? alu.backward : alu.forward;
        if (!right.isConstant()) {
            load(right);
            if (right.isScratch && right != left) release(right.mask());
            changeD(Opcode::Xri, signBit);
            setUnit(stackTop);
            hold(unitMask(stackTop));
        }
        load(left);
        changeD(Opcode::Xri, signBit);
        if (right.isConstant()) return changeD(opcode + immediateForm, right.offset ^ signBit);
        emitDataPointer(stackPair);
        changeD(opcode);
        release(unitMask(stackTop));
    }
}

JumpCondition Emitter::emitTest() {
    if (op_.test == Test::CarryClear) return when(Opcode::Bnf);
    // The jump tests D itself, so no borrowed register can be popped through it first.
    const auto whenZero = [this] {
        hold(unitMask(accumulator));
        return when(Opcode::Bz);
    };
    const Byte left = op_.left[0];
    const Byte right = op_.right[0];
    if (op_.test == Test::Below || op_.test == Test::Less) {
        subtractForCarry(op_.test == Test::Less);
        return when(Opcode::Bnf);
    }
    if (op_.test == Test::Equal) {
        // A pair that must come back to its value anyway may as well do so before the test.
        const bool strays = left.isUnit() && state_.offsetFromValue[pairOf(left.unit())] != 0;
        if (right.isConstant(0) && (!strays || !chooses()))
            load(left);
        else if (right.isConstant())
            loadPlusConstant(left, -right.offset);
        else
            combine({Opcode::Xor, Opcode::Xor}, left, right);
        return whenZero();
    }
    load(left);
    if (right.isConstant(1) || right.isConstant(signBit)) {
        changeD(right.isConstant(1) ? Opcode::Shr : Opcode::Shl);
        return when(Opcode::Bnf);
    }
    changeD(Opcode::Ani, right.immediate());
    return whenZero();
}

}  // namespace elfc::cdp1802
