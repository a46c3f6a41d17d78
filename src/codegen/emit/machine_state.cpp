// Each unit names one thing that it is a copy of, so two are equal if one names the other, or both name the same. When
// a unit changes, its copies name whatever it named, or else the first of themselves.
#include "codegen/emit/machine_state.h"

namespace elfc::codegen {

bool MachineState::holds(Unit unit, Byte value) const {
    if (value.isVolatile || value.isNone()) return false;
    const Byte known = copyOf[unit];
    if (known == value) return true;
    if (!value.isUnit()) return known.isUnit() && copyOf[known.unit()] == value;
    const Byte other = copyOf[value.unit()];
    return value.unit() == unit || other.isUnit(unit) || (!known.isNone() && known == other);
}

std::optional<Unit> MachineState::findUnit(Byte value, UnitMask among) const {
    for (Unit unit = 0; among != 0; ++unit, among >>= 1)
        if ((among & 1) && offsetFromValue[pairOf(unit)] == 0 && holds(unit, value)) return unit;
    return std::nullopt;
}

void MachineState::forget(Unit unit) {
    // Its copies stay equal to each other, and to whatever it was a copy of.
    Byte heir = copyOf[unit];
    for (Unit other = 0; (named.units & unitMask(unit)) && other < unitLimit; ++other) {
        if (!copyOf[other].isUnit(unit)) continue;
        copyOf[other] = heir.isUnit(other) ? Byte() : heir;
        if (copyOf[other].isNone()) heir = Byte::inUnit(other);
        named.units |= heir.mask();
    }
    named.units &= ~unitMask(unit);
    if (zeroFlagOf.isUnit(unit)) zeroFlagOf = heir;
    if (unit == accumulator || bias.of.isUnit(unit)) bias = {};
    copyOf[unit] = {};
    freeStep[pairOf(unit)] = 0;
}

void MachineState::forgetMemory(Byte changed) {
    if (changed.isIndirect() || changed.symbol() == SymbolId::None) return forgetAllMemory();
    for (Byte& known : copyOf)
        if (known == changed) known = {};
    if (zeroFlagOf == changed) zeroFlagOf = {};
    if (bias.of == changed) bias = {};
}

void MachineState::forgetAllMemory() {
    for (Byte& known : copyOf)
        if (known.isMemory()) known = {};
    if (zeroFlagOf.isMemory()) zeroFlagOf = {};
    if (bias.of.isMemory()) bias = {};
}

void MachineState::noteCopy(Byte to, Byte from) {
    if (to.isVolatile || from.isVolatile || to.isIndirect() || from.isIndirect()) return;
    if (to.isUnit()) {
        const bool isKnownBetter = from.isUnit() && !copyOf[from.unit()].isNone();
        copyOf[to.unit()] = isKnownBetter ? copyOf[from.unit()] : from;
        named.units |= from.mask();
    } else if (to.isStatic() && from.isUnit()) {
        // The accumulator is soon overwritten, so the register that it came from is the better witness.
        const Byte known = copyOf[from.unit()];
        const Unit witness = known.isUnit() ? known.unit() : from.unit();
        if (!copyOf[witness].isImmediate()) copyOf[witness] = to;
    }
}

void MachineState::abandonValue(Pair pair) {
    freeStep[pair] = 0;
    if (offsetFromValue[pair] == 0) return;
    const Byte low = copyOf[lowOf(pair)];
    const Byte high = copyOf[highOf(pair)];
    forget(lowOf(pair));
    forget(highOf(pair));
    if (low.kind == Byte::Kind::Low && high == Byte::make(Byte::Kind::High, low.id, low.offset)) {
        copyOf[lowOf(pair)] = low.plus(offsetFromValue[pair]);
        copyOf[highOf(pair)] = high.plus(offsetFromValue[pair]);
    }
    offsetFromValue[pair] = 0;
}

bool MachineState::intersect(const MachineState& other) {
    const MachineState before = *this;
    for (Unit unit = 0; unit < unitLimit; ++unit)
        if (!other.holds(unit, copyOf[unit])) copyOf[unit] = {};
    if (zeroFlagOf != other.zeroFlagOf) zeroFlagOf = {};
    if (bias != other.bias) bias = {};
    if (dataPointer != other.dataPointer) dataPointer = noPair;
    return *this != before;
}

}  // namespace elfc::codegen
