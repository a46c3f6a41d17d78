// Arithmetic and shifts.
#include <algorithm>
#include <bit>
#include <cstdlib>

#include "cpu/z80/generate/emitter.h"
#include "cpu/z80/registers.h"

namespace elfc::z80 {

using namespace codegen;

namespace {

bool commutes(Mnemonic mnemonic) {
    return mnemonic != Mnemonic::Sub && mnemonic != Mnemonic::Sbc && mnemonic != Mnemonic::Cp;
}

}  // namespace

// Makes it something that arithmetic can name, and holds the register that this may take. It may also change A.
Byte Emitter::asOperand(Byte byte) {
    checkIntact(byte);
    if (const Byte copy = nearestCopy(byte); !copy.isUnit(accumulator) && copy != byte) {
        hold(copy.mask());
        return copy;
    }
    if (isOperand(byte) || (byte.isStatic() && !chooses() && pointHlAt(byte))) return byte;
    return park(byte);
}

void Emitter::combine(Mnemonic mnemonic, Byte left, Byte right) {
    const auto isInA = [this](Byte byte) { return state_.holds(accumulator, byte); };
    const bool leftIsOperand = isOperand(nearestCopy(left));
    if (commutes(mnemonic) && !isInA(left) && (isInA(right) || (leftIsOperand && !isOperand(nearestCopy(right)))))
        std::swap(left, right);
    // Even from A, a register is better named than a static byte parked.
    if (commutes(mnemonic) && isInA(left) && !isInA(right) && left.isUnit() && !left.isUnit(accumulator) &&
        isOperand(left) && !isOperand(nearestCopy(right)) && chooses())
        std::swap(left, right);
    if (mnemonic == Mnemonic::Sub && left.isConstant(0) && isInA(right)) {
        load(right);
        return changeA(Mnemonic::Neg);
    }
    const UnitMask heldBefore = held();
    const Byte operand = asOperand(right);
    if (operand.isUnit(accumulator) && !isInA(left)) fail();
    load(left);
    checkIntact(operand);
    if (mnemonic == Mnemonic::Xor && right.isConstant(0xff))
        changeA(Mnemonic::Cpl);
    else if (mnemonic == Mnemonic::Cp)
        run(mnemonic, operandOf(operand));
    else
        changeA(mnemonic, operandOf(operand));
    release(held() & ~heldBefore);
}

// inc, dec, set and res need no A.
bool Emitter::changeByteInPlace() {
    const Byte result = op_.results[0];
    if (op_.results.size() != 1 || !op_.right[0].isConstant()) return false;
    const auto bits = static_cast<uint8_t>(op_.kind == OpKind::And ? ~op_.right[0].offset : op_.right[0].offset);
    const int amount = static_cast<int8_t>(bits);
    const bool isStep = op_.kind == OpKind::Add && std::abs(amount) <= 2;
    if (!isStep && !((op_.kind == OpKind::And || op_.kind == OpKind::Or) && std::has_single_bit(bits))) return false;
    const int way = choose(isStep ? 3 : 2);
    if (way == 1) return false;

    const Byte place = way == 2 ? Byte::inUnit(accumulator) : result;
    if (place.isMemory() && (place != op_.left[0] || (place.isStatic() && !pointHlAt(place)))) fail();
    if (place.isUnit()) moveByte(place, op_.left[0]);
    const Operand operand = operandOf(place);
    overwrite(place);
    for (int i = 0; i < (isStep ? std::abs(amount) : 0); ++i) run(amount > 0 ? Mnemonic::Inc : Mnemonic::Dec, operand);
    if (!isStep)
        run(op_.kind == OpKind::Or ? Mnemonic::Set : Mnemonic::Res, immediate(std::countr_zero(bits)), operand);
    if (isStep && !place.isIndirect()) state_.zeroFlagOf = place;
    if (way == 2) store(result);
    produced(result);
    return true;
}

bool Emitter::stepWord() {
    const std::optional<int> amount = constantRight();
    if (op_.kind != OpKind::Add || !amount || op_.results[0].isNone() || !op_.pointers.empty()) return false;
    const bool isInPlace = isPairAt(op_.results, 0) && op_.left == op_.results;
    if (std::abs(*amount - (isInPlace ? state_.offsetFromValue[pairOf(op_.left[0].unit())] : 0)) > 4 || chooses())
        return false;
    if (isPairAt(op_.results, 0)) {
        moveAll(op_.results, op_.left);
        if (!addLazily(pairOf(op_.results[0].unit()), *amount)) fail();
        return true;
    }
    const Pair pair = isPairAt(op_.left, 0) && !outliving(unitsOf(op_.left)) ? pairOf(op_.left[0].unit())
                                                                             : freePair({hl, de, bc}).value_or(hl);
    fill(pair, {op_.left[0], op_.left[1]});
    borrow(pair);
    overwritePair(pair);
    for (int i = 0; i < std::abs(*amount); ++i) emit(stepInstruction(pair, *amount > 0));
    moveAll(op_.results, scratchIn(pair));
    return true;
}

// Loads a word of an operand from static memory with one instruction.
void Emitter::fetchWord(Bytes& operand, size_t at) {
    if (!isStaticWord(operand, at)) return;
    const std::optional<Pair> pair = freePair({hl, de, bc});
    if (!pair) return;
    fill(*pair, {operand[at], operand[at + 1]});
    hold(pairMask(*pair));
    std::ranges::copy(scratchIn(*pair), &operand[at]);
}

void Emitter::releaseFetched(size_t at) {
    for (const Bytes* operand : {&op_.left, &op_.right})
        if (isPairAt(*operand, at) && (*operand)[at].isScratch && (*operand)[at + 1].isScratch)
            release(pairMask(pairOf((*operand)[at].unit())));
}

// Leaves `left` op `right` in `pair`.
void Emitter::combineInPair(Mnemonic mnemonic, Pair pair, Word left, Word right) {
    const bool isInMainPair = right[0].isUnit() && formPair(right[0], right[1]) && pairOf(right[0].unit()) <= de;
    const Pair other = isInMainPair ? pairOf(right[0].unit()) : chooses() ? bc : de;
    const Word otherWord = wordIn(other);
    for (int half = 0; half < 2; ++half)
        if (right[half] != otherWord[half] && outliving(otherWord[half].mask())) borrow(other);
    borrow(pair);
    const UnitMask heldBefore = held();
    moveAll(std::array{wordIn(pair)[0], wordIn(pair)[1], otherWord[0], otherWord[1]},
            std::array{left[0], left[1], right[0], right[1]});
    walk(pair, 0);
    walk(other, 0);
    release(held() & ~heldBefore);
    overwritePair(pair);
    if (mnemonic == Mnemonic::Sub) run(Mnemonic::Or, Mode::A);
    run(mnemonic == Mnemonic::Sub ? Mnemonic::Sbc : mnemonic, modeOfPair(pair), modeOfPair(other));
}

bool Emitter::chainWord(Mnemonic mnemonic, size_t at) {
    const Bytes& results = op_.results;
    if (op_.isLogic() || at + 1 >= results.size() || !op_.pointers.empty() || results.size() > 4 || chooses())
        return false;
    Word left{op_.left[at], op_.left[at + 1]};
    Word right{op_.right[at], op_.right[at + 1]};
    if (commutes(mnemonic) && chooses()) std::swap(left, right);
    const bool isInIndex = mnemonic == Mnemonic::Add && isPairAt(results, at) && isIndex(pairOf(results[at].unit()));
    const Pair pair = isInIndex ? pairOf(results[at].unit()) : hl;
    combineInPair(mnemonic, pair, left, right);
    carryIsLive_ = at + 2 < results.size();
    moveAll(std::span(results).subspan(at, 2), scratchIn(pair));
    return true;
}

void Emitter::emitChain(Mnemonic first, Mnemonic rest) {
    const size_t size = op_.left.size();
    const auto hasStaticWord = [](const Bytes& bytes) { return isStaticWord(bytes, 0) || isStaticWord(bytes, 2); };
    const bool fetchesRight = hasStaticWord(op_.right) && chooses();
    const bool fetchesLeft = hasStaticWord(op_.left) && chooses();
    const bool goesDown = op_.isLogic() && size == 2 && chooses();
    for (size_t at = 0; at < size && !failed(); at += 2) {
        if (at > 0 && carryInto(at)) return;
        if (chainWord(at == 0 ? first : rest, at)) continue;
        if (fetchesRight) fetchWord(op_.right, at);
        if (fetchesLeft) fetchWord(op_.left, at);
        for (size_t step = at; step < std::min(at + 2, size); ++step) {
            const size_t i = goesDown ? 1 - step : step;
            const Byte low = op_.results[0];
            if (step == 1 && carryInto(1)) return;
            // The low byte is still in A, so adding it and taking it off again saves loading the high one.
            if (op_.kind == OpKind::Add && i == 1 && size == 2 && op_.right[1].isConstant(0) && op_.left[1].isUnit() &&
                low.isUnit() && !low.isUnit(accumulator) && !op_.left[1].isUnit(accumulator)) {
                read(op_.left[1]);
                changeA(Mnemonic::Adc, modeOfUnit(op_.left[1].unit()));
                changeA(Mnemonic::Sub, modeOfUnit(low.unit()));
            } else {
                combine(step == 0 ? first : rest, op_.left[i], op_.right[i]);
            }
            carryIsLive_ = !op_.isLogic();
            store(op_.results[i]);
            produced(op_.results[i]);
        }
        releaseFetched(at);
    }
}

void Emitter::emitArithmetic() {
    if (op_.isShift()) return emitShift();
    if (op_.commutes() && (changeByteInPlace() || stepWord() || incrementByBytes())) return;
    switch (op_.kind) {
    case OpKind::And: return emitChain(Mnemonic::And, Mnemonic::And);
    case OpKind::Or: return emitChain(Mnemonic::Or, Mnemonic::Or);
    case OpKind::Xor: return emitChain(Mnemonic::Xor, Mnemonic::Xor);
    case OpKind::Add: return emitChain(Mnemonic::Add, Mnemonic::Adc);
    case OpKind::Subtract: return emitChain(Mnemonic::Sub, Mnemonic::Sbc);
    case OpKind::MultiplyBytes: return multiplyBytes();
    case OpKind::SignFill:
        load(op_.left[0]);
        changeA(Mnemonic::Add, Mode::A);
        changeA(Mnemonic::Sbc, Mode::A);
        break;
    default: {
        const bool isOnCarry = (testOrder(false) == Mode::IfC) == (op_.count == 0);
        changeA(Mnemonic::Sbc, Mode::A);
        if (isOnCarry)
            changeA(Mnemonic::And, immediate(1));
        else
            changeA(Mnemonic::Inc, Mode::A);
    }
    }
    store(op_.results[0]);
    produced(op_.results[0]);
}

void Emitter::multiplyBytes() {
    const auto pair = static_cast<Pair>(hl - choose(3));
    Word factors{op_.left[0], op_.right[0]};
    if (chooses()) std::swap(factors[0], factors[1]);
    borrow(pair);
    fill(pair, factors);
    overwritePair(pair);
    run(Mnemonic::Mlt, modeOfPair(pair));
    moveAll(op_.results, scratchIn(pair));
}

void Emitter::emitShift() {
    const Bytes& results = op_.results;
    const size_t size = results.size();
    const bool hasAllResults = std::ranges::none_of(results, &Byte::isNone);
    const int way = choose(!hasAllResults ? 1 : size == 2 && op_.pointers.empty() ? 3 : 2);
    if (way == 0) return size == 1 ? shiftByte() : shiftThroughA();

    Bytes work = results;
    if (way == 2) {
        borrow(hl);
        work = bytesOfPair(hl);
    }
    // A rotates twice as fast as the others.
    const size_t last = op_.kind == OpKind::ShiftLeft ? size - 1 : 0;
    if (size > 1 && op_.count > 1 && !(unitsOf(work) & unitMask(accumulator)) && chooses())
        work[last] = Byte::inUnit(accumulator);
    if (!op_.pointers.empty() && work != op_.left) {
        for (size_t i = 0; i < size; ++i) {
            moveByte(work[i], op_.left[i]);
            produced(work[i]);
        }
    } else {
        moveAll(work, op_.left);
    }
    for (int pass = 0; pass < op_.count && !failed(); ++pass) shiftInPlace(work);
    // A stays held until its own copy is done, since another copy might pass through it.
    release(unitsOf(work) & ~unitMask(accumulator));
    std::ranges::transform(work, work.begin(), &Byte::asScratch);
    moveAll(results, work);
}

void Emitter::shiftInPlace(std::span<const Byte> bytes) {
    using enum Mnemonic;
    const bool isLeft = op_.kind == OpKind::ShiftLeft;
    const Mnemonic start = isLeft ? Sla : op_.kind == OpKind::ShiftRight ? Srl : Sra;
    for (size_t step = 0; step < bytes.size(); ++step) {
        const Byte byte = bytes[isLeft ? step : bytes.size() - 1 - step];
        const bool isWord =
            isLeft && step + 1 < bytes.size() && formPair(byte, bytes[step + 1]) && pairOf(byte.unit()) >= hl;
        if (byte.isStatic() && !pointHlAt(byte)) fail();
        const Operand operand = operandOf(byte);
        const UnitMask units = byte.mask() | (isWord ? bytes[step + 1].mask() : 0);
        release(units);
        if (isWord) {
            const Pair pair = pairOf(byte.unit());
            overwritePair(pair);
            run(step == 0 ? Add : Adc, modeOfPair(pair), modeOfPair(pair));
            ++step;
        } else {
            overwrite(byte);
            if (byte.isUnit(accumulator) && step > 0)
                run(isLeft ? Rla : Rra);
            else if (byte.isUnit(accumulator) && isLeft)
                run(Add, Mode::A, Mode::A);
            else
                run(step == 0 ? start : isLeft ? Rl : Rr, operand);
        }
        hold(units);
    }
}

void Emitter::shiftThroughA() {
    using enum Mnemonic;
    const bool isLeft = op_.kind == OpKind::ShiftLeft;
    const size_t size = op_.left.size();
    for (int pass = 0; pass < op_.count && !failed(); ++pass) {
        for (size_t step = 0; step < size; ++step) {
            const size_t i = isLeft ? step : size - 1 - step;
            carryIsLive_ = step > 0;
            load(pass == 0 ? op_.left[i] : op_.results[i].asScratch());
            if (pass > 0) release(op_.results[i].mask());
            if (step > 0)
                changeA(isLeft ? Rla : Rra);
            else
                changeA(isLeft ? Add : op_.kind == OpKind::ShiftRight ? Srl : Sra, Mode::A);
            store(op_.results[i]);
            produced(op_.results[i]);
        }
    }
}

void Emitter::shiftByte() {
    using enum Mnemonic;
    const bool isLeft = op_.kind == OpKind::ShiftLeft;
    const int count = op_.count;
    load(op_.left[0]);
    if (op_.kind == OpKind::ShiftRightSigned || count <= (isLeft ? 5 : 1)) {
        for (int i = 0; i < count; ++i) changeA(isLeft ? Add : op_.kind == OpKind::ShiftRight ? Srl : Sra, Mode::A);
    } else {
        for (int i = 0; i < std::min(count, 8 - count); ++i) changeA(isLeft == (count <= 4) ? Rlca : Rrca);
        changeA(And, immediate((isLeft ? 0xff << count : 0xff >> count) & 0xff));
    }
    store(op_.results[0]);
    produced(op_.results[0]);
}

}  // namespace elfc::z80
