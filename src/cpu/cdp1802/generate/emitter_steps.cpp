// Additions that do less than a whole chain through D. A function that may decline says whether it has done the job.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "cpu/cdp1802/generate/emitter.h"
#include "cpu/cdp1802/registers.h"

namespace elfc::cdp1802 {

using namespace codegen;

namespace {

// That a carry leaves the bytes to which something unknown is added.
constexpr double usualChanceOfCarry = 0.35;

double chanceOfCarryFrom(Byte added, bool isNegative) {
    constexpr double values = 256;
    if (!added.isConstant()) return usualChanceOfCarry;
    return isNegative ? 1 - added.offset / values : added.offset / values;
}

}  // namespace

// `inc` and `dec` change a whole register without D.
bool Emitter::stepInPlace() {
    constexpr int mostStepsInPlace = 8;
    const Bytes& results = op_.results;
    if (!results[0].isUnit() || results[0].unit() % 2 || results[0].isUnit(accumulator)) return false;
    const Pair pair = pairOf(results[0].unit());
    if (results.size() == 1) {
        const int amount = static_cast<int8_t>(op_.right[0].offset);
        const UnitMask high = unitMask(highOf(pair));
        if (!op_.right[0].isConstant() || std::abs(amount) > 2 || results[0] != op_.left[0] ||
            results[0].isUnit(spareUnit) || !areFree(high))
            return false;
        read(op_.left[0]);
        overwritePair(pair);
        for (int i = 0; i < std::abs(amount); ++i) emit(stepInstruction(pair, amount > 0));
        return true;
    }
    const std::optional<int> amount = constantRight();
    if (!amount || !formPair(results[0], results[1])) return false;
    const int mostSteps = op_.left == results ? mostStepsInPlace : 4;
    if (std::abs(*amount - strayOf(op_.left[0], op_.left[1])) > mostSteps || chooses()) return false;
    moveAll(results, op_.left);
    if (!addLazily(pair, *amount)) fail();
    return true;
}

int Emitter::strayOf(Byte low, Byte high) const {
    return formPair(low, high) ? state_.offsetFromValue[pairOf(low.unit())] : 0;
}

// Half of a pair as it really is, wherever it has strayed.
void Emitter::loadAsItIs(Unit unit) {
    checkIntact(Byte::inUnit(unit));
    state_.freeStep[pairOf(unit)] = 0;
    changeD((unit % 2 ? Opcode::Ghi : Opcode::Glo) + registerOf(pairOf(unit)));
}

// The low half first. The constant makes up for the steps that the pair has strayed.
void Emitter::loadHalfOfSum(Unit unit, int amount) {
    amount -= state_.offsetFromValue[pairOf(unit)];
    loadAsItIs(unit);
    changeD(unit % 2 ? Opcode::Adci : Opcode::Adi, (unit % 2 ? amount >> 8 : amount) & 0xff);
}

bool Emitter::addToStrayPair() {
    const std::optional<int> amount = constantRight();
    if (!amount || !strayOf(op_.left[0], op_.left[1]) || !op_.pointers.empty()) return false;
    const Pair pair = pairOf(op_.left[0].unit());
    if (op_.left == op_.results) {
        const int rest = *amount - state_.offsetFromValue[pair];
        state_.abandonValue(pair);
        op_.right = {Byte::constant(rest), Byte::constant(rest >> 8)};
        return false;
    }
    if (isResult(pairMask(pair))) return false;
    for (size_t half = 0; half < 2; ++half) {
        prepareStore(op_.results[half]);
        loadHalfOfSum(op_.left[half].unit(), *amount);
        store(op_.results[half]);
        produced(op_.results[half]);
    }
    return true;
}

// The copy strays as far as the original.
bool Emitter::copyStrayPair(Transfer low, Transfer high) {
    const int stray = strayOf(low.from, high.from);
    if (!stray || state_.holds(low.to.unit(), low.from) || state_.holds(high.to.unit(), high.from) || chooses())
        return false;
    const Pair pair = pairOf(low.to.unit());
    overwritePair(pair);
    for (const Transfer& move : {low, high}) {
        loadAsItIs(move.from.unit());
        run((move.to.unit() % 2 ? Opcode::Phi : Opcode::Plo) + registerOf(pair));
        state_.noteCopy(move.to, move.from);
    }
    state_.offsetFromValue[pair] = static_cast<int8_t>(stray);
    return true;
}

// What must be taken from D to give the value, if an earlier test or sum has left it so.
std::optional<int> Emitter::biasOf(Byte value) const {
    if (state_.holds(accumulator, value)) return 0;
    const Byte source = state_.bias.of;
    const bool isSame = source == value || (source.isUnit() && state_.holds(source.unit(), value)) ||
                        (value.isUnit() && state_.holds(value.unit(), source));
    return isSame && !value.isVolatile && !value.isNone() ? std::optional<int>(state_.bias.amount) : std::nullopt;
}

// Gives what D then holds beyond the value.
int Emitter::loadWithAnyBias(Byte value) {
    checkIntact(value);
    if (const std::optional<int> bias = biasOf(value)) return *bias;
    const bool isLowHalf = value.isUnit() && value.unit() % 2 == 0;
    const int stray = isLowHalf ? state_.offsetFromValue[pairOf(value.unit())] : 0;
    if (!stray) {
        load(value);
        return 0;
    }
    loadAsItIs(value.unit());
    state_.bias = {value, static_cast<uint8_t>(stray)};
    return stray;
}

// Adds to D, or subtracts, and remembers whose value D came from.
void Emitter::changeBias(Opcode opcode, int constant) {
    MachineState::Bias bias = state_.bias;
    if (const Byte source = state_.copyOf[accumulator]; source.isUnit() || source.isStatic()) bias = {source, 0};
    if (const std::optional<Unit> copy = state_.findUnit(Byte::inUnit(accumulator), ~unitMask(accumulator) & allUnits))
        bias = {Byte::inUnit(*copy), 0};
    changeD(opcode, constant & 0xff);
    bias.amount = static_cast<uint8_t>(bias.amount + (opcode == Opcode::Adi ? constant : -constant));
    if (!bias.of.isNone()) state_.bias = bias;
}

// The carry means nothing afterwards.
void Emitter::loadPlusConstant(Byte value, int amount) {
    const int rest = amount - loadWithAnyBias(value);
    if (rest & 0xff) changeBias(Opcode::Adi, rest);
}

// Whether the bytes from `first` on change only if a carry or borrow reaches them, and lie so that a branch can pass
// over them and find all else as it was.
bool Emitter::maySkipFrom(size_t first) const {
    const Byte filler = op_.right[first];
    if (op_.family() != OpFamily::Sum ||
        !(filler.isConstant(0) || (filler.isConstant(0xff) && op_.kind == OpKind::Add)))
        return false;
    const Byte start = op_.results[first];
    for (size_t i = first; i < op_.results.size(); ++i) {
        const Byte byte = op_.results[i];
        if (byte != op_.left[i] || op_.right[i] != filler || byte.isVolatile || op_.left[i].isVolatile) return false;
        if (start.isMemory() ? byte != start.plus(static_cast<int>(i - first)) || byte.isNear != start.isNear
                             : !byte.isUnit() || pairOf(byte.unit()) == stackPair)
            return false;
    }
    return true;
}

void Emitter::skipUnlessCarry(size_t first) {
    const bool isNegative = op_.right[first].isConstant(0xff);
    const bool goesUp = op_.kind == OpKind::Add && !isNegative;
    const std::span<const Byte> rest = std::span(op_.results).subspan(first);
    const Byte below = op_.results[first - 1];
    const bool followsBelow = below.isMemory() && rest[0] == below.plus(1);
    Pair pointer = stackPair;
    if (rest[0].isMemory()) {
        if (!followsBelow && rest[0].isStatic()) approach(rest[0]);
        pointer = pointTo(followsBelow ? below : rest[0]);
    }
    for (const Byte& byte : rest) read(byte);
    for (const Byte& byte : rest) {
        overwrite(byte);
        produced(byte);
    }

    const Opcode skip = goesUp ? Opcode::Bnf : Opcode::Bdf;
    std::vector<assemble::Instruction> rare;
    int steps = 0;
    for (size_t i = 0; i < rest.size(); ++i) {
        if (i + 2 == rest.size() && formPair(rest[i], rest[i + 1])) {
            if (i > 0) rare.push_back(jumpTo(skip, SymbolId::None, 0));
            rare.push_back(stepInstruction(pairOf(rest[i].unit()), goesUp));
            break;
        }
        const bool isUnit = rest[i].isUnit();
        const bool isHigh = isUnit && rest[i].unit() % 2;
        const int number = registerOf(isUnit ? pairOf(rest[i].unit()) : pointer);
        if (!isUnit && (i > 0 || followsBelow)) {
            rare.push_back(stepInstruction(pointer, true));
            ++steps;
        }
        overwrite(accumulator);
        rare.push_back(make((isHigh ? Opcode::Ghi : isUnit ? Opcode::Glo : Opcode::Ldn) + number));
        rare.push_back(make(op_.kind == OpKind::Add ? Opcode::Adci : Opcode::Smbi, op_.right[first].offset));
        rare.push_back(make((isHigh ? Opcode::Phi : isUnit ? Opcode::Plo : Opcode::Str) + number));
    }
    rare.insert(rare.end(), steps, stepInstruction(pointer, false));
    emitRarely(skip, chanceOfCarryFrom(op_.right[first - 1], isNegative), rare);
}

// A branch passes over the instructions, unless something with that chance happens. Their own branches go to the end.
void Emitter::emitRarely(Opcode skip, double chance, std::span<const assemble::Instruction> instructions) {
    const SymbolId done = output() ? surroundings_.list.newLabel() : SymbolId::None;
    emit(jumpTo(skip, done, output() ? output()->weight : 0));
    Price price;
    for (assemble::Instruction instruction : instructions) {
        if (instruction.isRelaxable) instruction.operands[0] = done;
        price = price + priceOf(instruction);
        append(instruction);
    }
    append(assemble::Label{done});
    charge({static_cast<int>(std::lround(chance * price.cycles)), price.bytes});
}

}  // namespace elfc::cdp1802
