// Tests, jumps, calls and the stack.
#include <algorithm>
#include <bit>
#include <cstdlib>

#include "codegen/machine/weights.h"
#include "cpu/z80/generate/emitter.h"
#include "cpu/z80/generate/target_parts.h"
#include "cpu/z80/registers.h"

namespace elfc::z80 {

using namespace codegen;

assemble::Instruction Emitter::jump(std::optional<JumpCondition> condition, SymbolId label, Weight taken,
                                    Weight notTaken) const {
    const Mode mode = condition ? static_cast<Mode>(*condition) : Mode::None;
    // jr is a byte shorter than jp, and two T-states slower when it is taken but three faster when it is not.
    // On a Z180 it is never slower.
    if (features_.has(z180) || 2 * taken - 3 * notTaken <= traits_.instructionCycles)
        return branch(mode, label, static_cast<float>(executionsAt(taken)));
    return condition ? make(Mnemonic::Jp, mode, immediate(label)) : make(Mnemonic::Jp, immediate(label));
}

JumpCondition Emitter::opposite(JumpCondition condition) const {
    return static_cast<JumpCondition>(inverse(static_cast<Mode>(condition)));
}

JumpCondition Emitter::emitTest() {
    if (op_.test == Test::CarryClear) return static_cast<JumpCondition>(Mode::IfNc);
    const Mode mode = op_.test == Test::Equal       ? testEquality()
                      : op_.test == Test::BitsClear ? testBits()
                                                    : testOrder(op_.test == Test::Less);
    // `dec b` and this jump may become djnz, which sets no flag.
    state_.zeroFlagOf = {};
    return static_cast<JumpCondition>(mode);
}

Mode Emitter::testEquality() {
    Byte left = op_.left[0];
    Byte right = op_.right[0];
    const auto isInA = [this](Byte byte) { return state_.holds(accumulator, byte); };
    if (op_.left.size() > 1) {
        Bytes bytes = op_.left;
        const auto first = std::ranges::find_if(bytes, isInA);
        if (first != bytes.end()) std::iter_swap(first, bytes.begin());
        for (size_t i = 1; i < bytes.size(); ++i) {
            if (bytes[i].isStatic() && !isOperand(bytes[i]) && !chooses()) pointHlAt(bytes[i]);
            if (!isOperand(bytes[i]) && (i > 1 || isInA(bytes[0]))) {
                // Reading it takes A, so what has been gathered steps aside.
                const Byte gathered = park(i == 1 ? bytes[0] : Byte::inUnit(accumulator).asScratch());
                combine(Mnemonic::Or, bytes[i], gathered);
                release(gathered.mask());
            } else {
                combine(Mnemonic::Or, i == 1 ? bytes[0] : Byte::inUnit(accumulator).asScratch(), bytes[i]);
            }
        }
        return Mode::IfZ;
    }
    if (!right.isConstant(0)) {
        const bool isByOne = right.isConstant(1) || right.isConstant(0xff);
        if (isByOne && !chooses()) {
            const Byte place = left.isUnit() && !outliving(left.mask()) ? left : Byte::inUnit(accumulator);
            moveByte(place, left);
            const Operand operand = operandOf(place);
            overwrite(place);
            run(right.isConstant(1) ? Mnemonic::Dec : Mnemonic::Inc, operand);
            return Mode::IfZ;
        }
        if (!isInA(left) && (isInA(right) || !isOperand(right))) std::swap(left, right);
        combine(Mnemonic::Cp, left, right);
        return Mode::IfZ;
    }
    const Byte flagged = state_.zeroFlagOf;
    if (!left.isVolatile && (flagged == left || (flagged.isUnit() && state_.holds(flagged.unit(), left))))
        return Mode::IfZ;
    if (left.isUnit() && !isInA(left) && outliving(unitMask(accumulator))) {
        const Operand operand = operandOf(left);
        run(Mnemonic::Inc, operand);
        run(Mnemonic::Dec, operand);
    } else {
        load(left);
        run(Mnemonic::Or, Mode::A);
    }
    return Mode::IfZ;
}

Mode Emitter::testBits() {
    const Byte value = op_.left[0];
    const auto mask = static_cast<uint8_t>(op_.right[0].offset);
    if (std::has_single_bit(mask) && chooses()) {
        checkIntact(value);
        run(Mnemonic::Bit, immediate(std::countr_zero(mask)), operandOf(nearestCopy(value)));
        return Mode::IfZ;
    }
    load(value);
    if (mask == 1 || mask == 0x80) {
        changeA(mask == 1 ? Mnemonic::Rra : Mnemonic::Rla);
        return Mode::IfNc;
    }
    changeA(Mnemonic::And, immediate(mask));
    return Mode::IfZ;
}

// Gives the condition that holds if left < right.
Mode Emitter::testOrder(bool isSigned) {
    using enum Mnemonic;
    Bytes& left = op_.left;
    Bytes& right = op_.right;
    const size_t size = left.size();
    if (size == 2 && !isSigned && op_.pointers.empty() && chooses()) {
        const std::optional<int> bound = constantRight();
        if (!bound || *bound == 0) {
            combineInPair(Sub, hl, {left[0], left[1]}, {right[0], right[1]});
            return Mode::IfC;
        }
        Word value{left[0], left[1]};
        Word negated{Byte::constant(-*bound), Byte::constant(-*bound >> 8)};
        if (chooses()) std::swap(value, negated);
        combineInPair(Add, hl, value, negated);
        return Mode::IfNc;
    }

    const bool fetches = size > 1 && op_.touchesMemory() && chooses();
    for (size_t i = 0; i < size && !failed(); ++i) {
        if (fetches && i % 2 == 0) {
            if (i > 0) releaseFetched(i - 2);
            fetchWord(right, i);
            fetchWord(left, i);
        }
        carryIsLive_ = i > 0;
        if (!isSigned || i + 1 < size) combine(i == 0 ? Cp : Sbc, left[i], right[i]);
    }
    if (!isSigned) return Mode::IfC;

    const Byte leftTop = left.back();
    const Byte rightTop = right.back();
    if (rightTop.isConstant() && (size == 1 || !leftTop.isUnit() || leftTop.isUnit(accumulator))) {
        // With its sign flipped, it compares as unsigned. The long way keeps the carry.
        load(leftTop);
        if (size == 1)
            changeA(Xor, immediate(0x80));
        else
            std::ranges::for_each(std::array{Rla, Ccf, Rra}, [this](Mnemonic step) { changeA(step); });
        changeA(size == 1 ? Sub : Sbc, immediate(rightTop.offset ^ 0x80));
        return Mode::IfC;
    }
    if (chooses()) {
        // The sign of the difference is the answer, unless it overflowed.
        combine(size == 1 ? Sub : Sbc, leftTop, rightTop);
        const assemble::Label signIsRight = skipIf(Mode::IfPo, 0);
        changeA(Xor, immediate(0x80));
        chanceOfRunning_ = 1;
        append(signIsRight);
        return Mode::IfM;
    }
    // The borrow is the answer if the signs agree, and its opposite if they differ.
    const Byte subtrahend = asOperand(rightTop);
    const Byte minuend = leftTop.isStatic() && !nearestCopy(leftTop).isUnit() ? park(leftTop) : asOperand(leftTop);
    if (minuend.isUnit(accumulator) || subtrahend.isUnit(accumulator)) fail();
    combine(size == 1 ? Cp : Sbc, minuend, subtrahend);
    changeA(Rra);
    bool isFlipped = false;
    for (const Byte top : {minuend, subtrahend}) {
        checkIntact(top);
        if (top.isConstant() && !(minuend.isConstant() && subtrahend.isConstant()))
            isFlipped ^= (top.offset & 0x80) != 0;
        else
            changeA(Xor, operandOf(top));
    }
    return isFlipped ? Mode::IfP : Mode::IfM;
}

void Emitter::emitStackOperation() {
    if (op_.kind == OpKind::AdjustStack) return adjustStack(op_.count);
    if (op_.kind == OpKind::CheckStack) {
        // The carry that comes in makes a difference of one byte, which does not matter.
        fill(hl, {op_.left[0], op_.left[1]});
        overwritePair(hl);
        run(Mnemonic::Sbc, Mode::Hl, Mode::Sp);
        return run(Mnemonic::Jp, Mode::IfNc, immediate(op_.site->convention->symbol));
    }
    const Bytes& results = op_.results;
    const Pair pair = formPair(results[0], results[1]) ? std::max(hl, pairOf(results[0].unit())) : hl;
    borrow(pair);
    overwritePair(pair);
    run(Mnemonic::Ld, modeOfPair(pair), immediate(op_.count + pushedBytes()));
    run(Mnemonic::Add, modeOfPair(pair), Mode::Sp);
    moveAll(results, scratchIn(pair));
}

void Emitter::adjustStack(int amount) {
    constexpr int largestByPushes = 12;
    if (std::abs(amount) <= largestByPushes && !chooses()) {
        for (int left = std::abs(amount); left > 0; left -= 2) {
            if (left == 1) {
                run(amount < 0 ? Mnemonic::Dec : Mnemonic::Inc, Mode::Sp);
            } else if (amount < 0) {
                run(Mnemonic::Push, Mode::Af);
            } else {
                overwrite(accumulator);
                run(Mnemonic::Pop, Mode::Af);
            }
        }
        return;
    }
    const Pair pair = freePair({hl, iy, ix}).value_or(hl);
    overwritePair(pair);
    run(Mnemonic::Ld, modeOfPair(pair), immediate(amount & 0xffff));
    run(Mnemonic::Add, modeOfPair(pair), Mode::Sp);
    run(Mnemonic::Ld, Mode::Sp, modeOfPair(pair));
}

void Emitter::emitJumpTable() {
    using enum Mnemonic;
    for (Pair pair = bc; pair <= iy; ++pair)
        if (state_.offsetFromValue[pair] && outliving(pairMask(pair))) walk(pair, 0);
    const assemble::Value table(output() ? surroundings_.list.newLabel() : SymbolId::None);
    load(op_.left[0]);
    overwritePair(hl);
    changeA(Add, Mode::A);
    changeA(Add, immediate(table.low()));
    run(Ld, Mode::L, Mode::A);
    if (surroundings_.knowsPages) {
        run(Ld, Mode::H, immediate(table.high()));
    } else {
        changeA(Adc, immediate(table.high()));
        changeA(Sub, Mode::L);
        run(Ld, Mode::H, Mode::A);
    }
    run(Ld, Mode::A, Mode::AtHl);
    run(Inc, surroundings_.knowsPages ? Mode::L : Mode::Hl);
    run(Ld, Mode::H, Mode::AtHl);
    run(Ld, Mode::L, Mode::A);
    run(Jp, Mode::AtHl);
    state_.zeroFlagOf = {};
    if (!output()) return;
    assemble::Unit& unit = surroundings_.list.units.emplace_back();
    unit.symbol = table.symbol;
    unit.section = object::Section::Constant;
    unit.placement.withinPage = surroundings_.knowsPages;
    for (const int successor : *op_.table) unit.items.emplace_back(assemble::Word{output()->successors[successor]});
}

void Emitter::emitCall(const CallSite& site) {
    const Convention& callee = *site.convention;
    if (callee.kind == CallKind::Text) return append(assemble::Text{site.text});
    if (callee.kind == CallKind::Intrinsic) {
        if (!output()) return;
        for (assemble::Item& item : codeOf(callee.intrinsic, features_, surroundings_.list)) append(std::move(item));
        return;
    }
    if (callee.kind == CallKind::BlockCopy) {
        for (int i = 0; i < op_.count; ++i) run(Mnemonic::Ldi);
        if (op_.count <= 0) run(op_.count == repeatsDownwards ? Mnemonic::Lddr : Mnemonic::Ldir);
        return;
    }
    if (traits_.hasStackFrames && callee.kind == CallKind::Routine && !site.returnsTwice)
        return callKeepingFrame(callee);
    SymbolId target = callee.symbol;
    if (callee.kind == CallKind::Pointer && output())
        target = surroundings_.list.symbol(std::string(pointerCallerName));
    run(Mnemonic::Call, immediate(target));
}

// IX points to the frame, so IY stands for it in the conventions of routines. `longjmp` restores it by itself.
void Emitter::callKeepingFrame(const Convention& routine) {
    const auto hasIndex = [](const std::vector<Bytes>& values) {
        return std::ranges::any_of(values, [](const Bytes& value) { return unitsOf(value) & pairMask(iy); });
    };
    const auto copy = [this](Mode to, Mode from) {
        run(Mnemonic::Push, from);
        run(Mnemonic::Pop, to);
    };
    if (!hasIndex(routine.parameters) && !(routine.changes & pairMask(iy)))
        return run(Mnemonic::Call, immediate(routine.symbol));
    run(Mnemonic::Push, Mode::Ix);
    pushed(2);
    if (hasIndex(routine.parameters)) copy(Mode::Ix, Mode::Iy);
    run(Mnemonic::Call, immediate(routine.symbol));
    if (hasIndex(routine.results)) copy(Mode::Iy, Mode::Ix);
    run(Mnemonic::Pop, Mode::Ix);
    pushed(-2);
}

void Emitter::emitReturn() {
    if (pushedBytes()) fail();
    if (output()) append(assemble::Label{output()->exit});
    run(Mnemonic::Ret);
}

std::optional<Price> Emitter::priceAtBoundary(Byte place) const {
    if (!place.isUnit()) return Price{9, 1};
    if (!isIndex(pairOf(place.unit()))) return Price{};
    return hasIndexHalves_ ? Price{8, 1} : Price{12, 2};
}

}  // namespace elfc::z80
