// Sums whose upper bytes only take a carry, as when a counter goes up or a `long` adds an `int`. A jump skips those
// bytes, so they cost almost nothing wherever they lie. What may be skipped is priced by its chance of running.
#include <algorithm>
#include <utility>

#include "cpu/z80/generate/emitter.h"
#include "cpu/z80/registers.h"

namespace elfc::z80 {

using namespace codegen;

namespace {

constexpr double chanceOfWrap = 1.0 / 256;
constexpr double chanceOfUnknownCarry = 0.25;

bool areAll(std::span<const Byte> bytes, int value) {
    return std::ranges::all_of(bytes, [value](Byte byte) { return byte.isConstant(value); });
}

}  // namespace

// The caller puts the label where the paths meet, and restores `chanceOfRunning_`.
assemble::Label Emitter::skipIf(Mode condition, double chanceOfNoSkip) {
    charge(priceOf(make(Mnemonic::Jp, condition, immediate(0))));
    const assemble::Label label{output() ? surroundings_.list.newLabel() : SymbolId::None};
    const Weight weight = output() ? output()->weight * chanceOfRunning_ : 0;
    append(jump(static_cast<JumpCondition>(condition), label.symbol, weight * (1 - chanceOfNoSkip),
                weight * chanceOfNoSkip));
    chanceOfRunning_ *= chanceOfNoSkip;
    return label;
}

bool Emitter::incrementByBytes() {
    const Bytes& results = op_.results;
    const bool isInPlace = results == op_.left;
    if (op_.kind != OpKind::Add || results.size() < 2 || !op_.right[0].isConstant(1) ||
        !areAll(std::span(op_.right).subspan(1), 0) || (!isInPlace && (results.size() == 2 || !op_.pointers.empty())) ||
        std::ranges::any_of(results, &Byte::isNone) || op_.isVolatile() || chooses())
        return false;
    moveAll(results, op_.left);
    consumeAllSources();
    stepBytes(results, true);
    return true;
}

// Ends a chain whose bytes below `at` are done.
bool Emitter::carryInto(size_t at) {
    if (op_.family() != OpFamily::Sum || op_.isVolatile()) return false;
    const auto upper = [at](const Bytes& bytes) { return std::span(bytes).subspan(at); };
    const bool isReversed = op_.commutes() && areAll(upper(op_.left), 0);
    const Bytes& kept = isReversed ? op_.right : op_.left;
    const Bytes& amount = isReversed ? op_.left : op_.right;
    const bool isNegative = op_.kind == OpKind::Add && areAll(upper(amount), 0xff);
    const std::span<const Byte> results = upper(op_.results);
    if ((!isNegative && !areAll(upper(amount), 0)) || std::ranges::any_of(results, &Byte::isNone)) return false;
    const bool isInPlace = std::ranges::equal(results, upper(kept));
    // With one register left there is nothing to gain.
    if ((!isInPlace && !op_.pointers.empty()) || (results.size() == 1 && results[0].isUnit()) || chooses())
        return false;

    moveAll(results, upper(kept));
    consumeAllSources();
    const Byte top = amount[at - 1];
    const int size = isNegative ? 256 - top.offset : top.offset;
    stepBytesUnless(isNegative ? Mode::IfC : Mode::IfNc, top.isConstant() ? size * chanceOfWrap : chanceOfUnknownCarry,
                    results, op_.kind == OpKind::Add && !isNegative);
    return true;
}

void Emitter::stepBytesUnless(Mode condition, double chance, std::span<const Byte> bytes, bool isUp) {
    for (const Byte byte : bytes)
        if (byte.isUnit()) walk(pairOf(byte.unit()), 0);
    const MachineState skipping = state_;
    const double outerChance = chanceOfRunning_;
    const assemble::Label done = skipIf(condition, chance);
    stepBytes(bytes, isUp);
    for (Pair pair = bc; pair <= iy; ++pair) {
        if (state_.offsetFromValue[pair] == skipping.offsetFromValue[pair]) continue;
        if (outliving(pairMask(pair)) || (held() & pairMask(pair)))
            walk(pair, skipping.offsetFromValue[pair]);
        else
            overwritePair(pair);
    }
    state_.intersect(skipping);
    state_.zeroFlagOf = {};
    chanceOfRunning_ = outerChance;
    append(done);
}

// Adds or takes 1, in place. Its registers are held before and after.
void Emitter::stepBytes(std::span<const Byte> bytes, bool isUp) {
    const Byte low = bytes[0];
    const Mnemonic step = isUp ? Mnemonic::Inc : Mnemonic::Dec;
    if (bytes.size() == 2 && isPairAt(bytes, 0)) {
        const Pair pair = pairOf(low.unit());
        walk(pair, 0);
        release(pairMask(pair));
        overwritePair(pair);
        run(step, modeOfPair(pair));
        return hold(pairMask(pair));
    }
    if (bytes.size() == 2 && isStaticWord(bytes, 0) && chanceOfRunning_ < 1 && !(isUp && isOperand(low)))
        return stepStaticWord(low, isUp);
    if (bytes.size() > 1 && !isUp) return fail();  // `dec` does not show a borrow

    if (isOperand(low) || (low.isStatic() && pointHlAt(low))) {
        const Operand operand = operandOf(low);
        release(low.mask());
        overwrite(low);
        run(step, operand);
        hold(low.mask());
    } else {
        load(low.asScratch());
        changeA(step, Mode::A);
        store(low);
    }
    if (bytes.size() > 1) stepBytesUnless(Mode::IfNz, chanceOfWrap, bytes.subspan(1), true);
}

void Emitter::stepStaticWord(Byte low, bool isUp) {
    using enum Mnemonic;
    const bool keepsHl = !areFree(pairMask(hl));
    if (keepsHl) {
        run(Push, Mode::Hl);
        pushed(2);
    } else {
        overwritePair(hl);
    }
    run(Ld, Mode::Hl, memory(low.address()));
    run(isUp ? Inc : Dec, Mode::Hl);
    overwrite(low);
    overwrite(low.plus(1));
    run(Ld, memory(low.address()), Mode::Hl);
    if (!keepsHl) return;
    run(Pop, Mode::Hl);
    pushed(-2);
}

}  // namespace elfc::z80
