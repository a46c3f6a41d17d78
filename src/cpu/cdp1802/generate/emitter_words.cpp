// The 1804's instructions on whole registers. A function that may decline says whether it has used one.
#include <optional>

#include "cpu/cdp1802/generate/emitter.h"
#include "cpu/cdp1802/registers.h"

namespace elfc::cdp1802 {

using namespace codegen;

namespace {

std::optional<assemble::Value> immediateWord(Byte low, Byte high) {
    if (low.isConstant() && high.isConstant()) return low.offset | high.offset << 8;
    if (high.kind != Byte::Kind::High) return std::nullopt;
    const bool isAddress = low == Byte::make(Byte::Kind::Low, high.id, high.offset);
    if (isAddress) return high.address();
    // The low half of an address in an array that starts a page is a constant.
    if (high.isAligned && low.isConstant()) return assemble::Value(high.symbol(), (high.offset & ~0xff) | low.offset);
    return std::nullopt;
}

}  // namespace

// A choice for each word of a large operation would use up the search's attempts before it came to those that matter.
bool Emitter::choosesBytes(bool ifLarge) {
    constexpr size_t mostBytesToSearch = 4;
    return op_.left.size() > mostBytesToSearch ? ifLarge : chooses();
}

bool Emitter::moveWholeRegister(Transfer low, Transfer high) {
    if (!isExtended_) return false;
    const Pair pair = pairOf(low.to.unit());
    if (!low.from.isUnit()) return loadWord(pair, low.from, high.from);
    if (state_.holds(low.to.unit(), low.from) || state_.holds(high.to.unit(), high.from) || choosesBytes(false))
        return false;
    read(low.from);
    read(high.from);
    copyPair(pair, pairOf(low.from.unit()));
    state_.noteCopy(low.to, low.from);
    state_.noteCopy(high.to, high.from);
    return true;
}

bool Emitter::loadWord(Pair pair, Byte low, Byte high) {
    const std::optional<assemble::Value> word = isExtended_ ? immediateWord(low, high) : std::nullopt;
    if (!word) return false;
    // Half of it may be at hand, or wanted in D next.
    const bool isPartlyThere = state_.holds(lowOf(pair), low) || state_.holds(highOf(pair), high);
    const bool isInD = state_.holds(accumulator, low);
    if ((isPartlyThere || isInD || low == high) && choosesBytes(isPartlyThere || low == high)) return false;
    overwritePair(pair);
    run(Opcode::Rldi + registerOf(pair), *word);
    state_.noteCopy(Byte::inUnit(lowOf(pair)), low);
    state_.noteCopy(Byte::inUnit(highOf(pair)), high);
    return true;
}

// It copies where `from` points now, which may be off its value.
void Emitter::copyPair(Pair to, Pair from) {
    overwritePair(to);
    emitDataPointer(to);
    run(Opcode::Rnx + registerOf(from));
    state_.freeStep[from] = 0;
}

bool Emitter::approachBesideD(Byte memory) {
    if (!isExtended_ || !memory.isStatic() || hasLeftPage_ || choosesBytes(!memory.isNear)) return false;
    // Borrowing a register must not push it through D.
    const bool wasHeld = isHeld(accumulator);
    hold(unitMask(accumulator));
    const Pair pair = memory.isNear ? pagePair : takePair();
    if (!wasHeld) release(unitMask(accumulator));
    overwritePair(pair);
    run(Opcode::Rldi + registerOf(pair), memory.address());
    state_.noteCopy(Byte::inUnit(lowOf(pair)), memory.addressLow());
    if (!memory.isNear) state_.noteCopy(Byte::inUnit(highOf(pair)), memory.addressHigh());
    return true;
}

bool Emitter::savesWhole(const Saved& saved, Unit unit) const {
    const UnitMask both = pairMask(pairOf(unit));
    return isExtended_ && pairOf(unit) != stackPair && (saved.units & both) == both;
}

}  // namespace elfc::cdp1802
