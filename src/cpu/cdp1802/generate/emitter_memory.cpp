// Getting bytes into and out of D.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "cpu/cdp1802/descriptor.h"
#include "cpu/cdp1802/generate/emitter.h"
#include "cpu/cdp1802/registers.h"

namespace elfc::cdp1802 {

using namespace codegen;

namespace {

// Steps to a static byte that cost no more than loading its address, and that are worth it to keep D.
constexpr int stepsInPage = 2;
constexpr int stepsElsewhere = 4;
constexpr int stepsToKeepD = 5;
// Steps after `rnx` that take fewer bytes than an addition.
constexpr int stepsAfterCopy = 4;

}  // namespace

Emitter::Emitter(const Traits& traits, const Surroundings& surroundings, Linkage& linkage, object::Features features)
    : traits_(traits),
      surroundings_(surroundings),
      linkage_(linkage),
      features_(features),
      isExtended_(features.has(extended)),
      pointerPairs_(traits.pairs) {
    pointerPairs_.insert(pointerPairs_.begin(), pagePair);
}

assemble::Instruction Emitter::stepInstruction(Pair pair, bool isUp) const {
    return make((isUp ? Opcode::Inc : Opcode::Dec) + registerOf(pair));
}

Price Emitter::priceOf(const assemble::Instruction& instruction) const {
    return {cycles(instruction), size(instruction)};
}

void Emitter::emitDataPointer(Pair pair) {
    if (state_.dataPointer != pair) run(Opcode::Sex + registerOf(pair));
    state_.dataPointer = static_cast<int8_t>(pair);
}

void Emitter::changeD(Opcode opcode, assemble::Value operand) {
    overwrite(accumulator);
    run(opcode, operand);
}

void Emitter::load(Byte value) {
    checkIntact(value);
    if (state_.holds(accumulator, value)) return;
    std::optional<Unit> unit = state_.findUnit(value, ~unitMask(accumulator) & allUnits);
    if (value.isUnit() && (!unit || state_.offsetFromValue[pairOf(value.unit())] == 0)) unit = value.unit();
    if (unit) {
        walk(pairOf(*unit), 0);
        const int number = registerOf(pairOf(*unit));
        changeD(*unit == stackTop ? Opcode::Ldn + number : (*unit % 2 ? Opcode::Ghi : Opcode::Glo) + number);
        return state_.noteCopy(Byte::inUnit(accumulator), Byte::inUnit(*unit));
    }
    if (value.isImmediate()) {
        changeD(Opcode::Ldi, value.immediate());
    } else {
        approach(value);
        const Pair pair = pointTo(value);
        changeD(Opcode::Ldn + registerOf(pair));
        state_.freeStep[pair] = 1;
    }
    state_.noteCopy(Byte::inUnit(accumulator), value);
}

// A pair that has strayed from a value which nothing wants there is quicker set anew than stepped back.
void Emitter::dropFarCopy(Pair pair) {
    if (std::abs(state_.offsetFromValue[pair]) > 2 && areFree(pairMask(pair))) state_.abandonValue(pair);
}

void Emitter::setUnit(Unit unit) {
    dropFarCopy(pairOf(unit));
    if (unit == accumulator || state_.holds(accumulator, Byte::inUnit(unit))) return;
    overwrite(unit);
    const int number = registerOf(pairOf(unit));
    run(unit == stackTop ? Opcode::Str + number : (unit % 2 ? Opcode::Phi : Opcode::Plo) + number);
    state_.noteCopy(Byte::inUnit(unit), Byte::inUnit(accumulator));
}

void Emitter::store(Byte to) {
    if (to.isNone()) return;
    if (to.isUnit()) return setUnit(to.unit());
    if (!reachOf(to, stepsToKeepD) && !approachBesideD(to)) {
        const Byte value = park(Byte::inUnit(accumulator).asScratch());
        approach(to);
        load(value);
        release(value.mask());
    }
    const Pair pair = pointTo(to);
    overwrite(to);
    run(Opcode::Str + registerOf(pair));
    if (state_.dataPointer == pair) state_.freeStep[pair] = -1;
    state_.noteCopy(to, Byte::inUnit(accumulator));
}

// Setting a pointer takes D, so it is best done before the value is there.
void Emitter::prepareStore(Byte to) {
    if (!to.isStatic() || isSource(unitMask(accumulator))) return;
    const auto needsPageRegister = [&](const Byte& source) {
        return source.isNear && std::abs(source.offset - to.offset) > 1;
    };
    const bool isContested = to.isNear && (std::ranges::any_of(op_.left, needsPageRegister) ||
                                           std::ranges::any_of(op_.right, needsPageRegister));
    if (!isContested) return approach(to);
    const std::optional<Reach> reach = reachOf(to, stepsInPage);
    if ((!reach || reach->pair == pagePair) && op_.results.size() > 1 && chooses())
        loadAddress(takePair(), to.addressLow(), to.addressHigh());
}

void Emitter::moveByte(Byte to, Byte from) {
    if (to.isUnit()) dropFarCopy(pairOf(to.unit()));
    if (to.isUnit() && state_.holds(to.unit(), from)) return checkIntact(from);
    if (from.isNone()) return;
    const bool keepsD = state_.holds(accumulator, from) && to.isStatic() && reachOf(to, stepsToKeepD) && chooses();
    if (!from.isUnit(accumulator) && !keepsD) prepareStore(to);
    // With X on the pointer, each store steps down to the next.
    if (to.isMemory() && op_.results.size() > 2 && op_.kind == OpKind::Move && !from.isMemory()) {
        const std::optional<Reach> reach = reachOf(to, stepsToKeepD);
        if (reach && state_.dataPointer != reach->pair && to == op_.results.back() && chooses())
            emitDataPointer(reach->pair);
    }
    load(from);
    store(to);
}

bool Emitter::moveWord(Transfer low, Transfer high) {
    if (!low.to.isUnit()) return false;
    return moveWholeRegister(low, high) || copyStrayPair(low, high) || loadThroughItself(low, high);
}

// A word outside the page can be reached by the register that it is for.
bool Emitter::loadThroughItself(Transfer low, Transfer high) {
    const Pair pair = pairOf(low.to.unit());
    if (!low.from.isStatic() || low.from.isNear || op_.kind != OpKind::Move || op_.results.size() > 2 ||
        !areFree(pairMask(pair)))
        return false;
    const std::optional<Reach> reach = reachOf(low.from, stepsElsewhere);
    if ((reach && reach->pair != pair) || !chooses()) return false;
    if (!reach) loadAddress(pair, low.from.addressLow(), low.from.addressHigh());
    const Byte waiting = park(low.from);
    moveByte(high.to, high.from);
    produced(high.to);
    moveByte(low.to, waiting);
    release(waiting.mask());
    return true;
}

Byte Emitter::park(Byte value) {
    const auto isFree = [this](Unit unit) {
        return pairOf(unit) != stackPair && !isResult(unitMask(unit)) && areFree(unitMask(unit));
    };
    Unit unit = stackTop;
    if (isHeld(stackTop) || outliving(unitMask(stackTop)) ||
        (op_.kind != OpKind::Move && op_.kind != OpKind::Call && chooses())) {
        const auto found =
            std::ranges::find_if(traits_.units, [&](Unit other) { return pairOf(other) != linkPair && isFree(other); });
        if (found == traits_.units.end())
            fail();
        else
            unit = *found;
    }
    load(value);
    setUnit(unit);
    hold(unitMask(unit));
    return Byte::inUnit(unit).asScratch();
}

// An operand in D may have to wait for others.
void Emitter::shelterAccumulator() {
    if (!isSource(unitMask(accumulator)) || op_.kind == OpKind::Call || !chooses()) return;
    const Byte value = Byte::inUnit(accumulator);
    replaceSource(value, park(value));
}

Pair Emitter::takePair() {
    if (!surroundings_.page && areFree(pairMask(pagePair))) return pagePair;
    // One that already points somewhere is kept for the next access, if there is another.
    const auto lossOf = [this](Pair pair) {
        const Byte low = state_.copyOf[lowOf(pair)];
        const bool points = low.kind == Byte::Kind::Low || (state_.offsetFromValue[pair] != 0 && low.isUnit());
        const auto isNearIt = [&](const Bytes& operand) {
            const std::optional<Reach> reach =
                operand.empty() || !operand[0].isStatic() ? std::nullopt : reachOf(operand[0], stepsInPage);
            return reach && reach->pair == pair;
        };
        if (isOverwritten(pairMask(pair)) || (points && (isNearIt(op_.left) || isNearIt(op_.right)))) return 3;
        return pairMask(pair) & traits_.sharingUnits ? 2 : points ? 1 : 0;
    };
    const auto isAvailable = [this](Pair pair) { return pair != linkPair && !isResult(pairMask(pair)); };
    std::optional<Pair> best;
    for (const Pair pair : traits_.pairs) {
        if (!isAvailable(pair) || !areFree(pairMask(pair))) continue;
        if (lossOf(pair) == 0) return pair;
        if (!best || lossOf(pair) < lossOf(*best)) best = pair;
    }
    if (best) return *best;
    // The page register is the last resort of copies, which may have filled every other one.
    const bool onlyCopies = op_.pointers.empty() && (op_.kind == OpKind::Move || op_.kind == OpKind::Call ||
                                                     op_.kind == OpKind::Enter || op_.kind == OpKind::Return);
    if (surroundings_.page && onlyCopies) {
        hasLeftPage_ = true;
        return pagePair;
    }
    for (const Pair pair : traits_.pairs) {
        if (!isAvailable(pair) || isSource(pairMask(pair)) || isHeld(lowOf(pair)) || isHeld(highOf(pair))) continue;
        borrow(pair);
        return pair;
    }
    fail();
    return leafPair;
}

void Emitter::loadAddress(Pair pair, Byte low, Byte high) {
    state_.abandonValue(pair);
    if (loadWord(pair, low, high)) return;
    for (const auto& [unit, value] : {std::pair(lowOf(pair), low), std::pair(highOf(pair), high)}) {
        checkIntact(value);
        if (!state_.holds(unit, value)) {
            load(value);
            setUnit(unit);
        }
        // Reading the high half from memory takes a pointer, which must not be this one.
        if (high.isMemory()) hold(unitMask(unit));
    }
    if (high.isMemory()) release(pairMask(pair));
}

void Emitter::preparePointers() {
    hasLeftPage_ = false;
    if (op_.pointers.empty() && (op_.kind == OpKind::Move || op_.kind == OpKind::Return)) return;
    shelterAccumulator();
    for (size_t pointer = 0; 2 * pointer < op_.pointers.size(); ++pointer) preparePointer(pointer);
    addSecondPointer();
}

// Two operands of several bytes are quicker walked by a pointer each.
void Emitter::addSecondPointer() {
    if (op_.kind == OpKind::Call || op_.right.size() < 2) return;
    const Byte left = op_.left[0];
    const Byte right = op_.right[0];
    if (left.isStatic() && right.isStatic() && left.isNear == right.isNear && left != right) {
        const int way = choose(3);
        if (way == 0) return;
        const Byte aimed = way == 1 ? right : left;
        if (!left.isNear) approach(way == 1 ? left : right);
        loadAddress(takePair(), aimed.addressLow(), aimed.addressHigh());
    }
    if (op_.pointers.size() != 2 || !left.isIndirect() || !right.isIndirect() || !chooses()) return;
    op_.pointers.insert(op_.pointers.end(), {pointerLow(0), pointerHigh(0)});
    const bool isInPlace = op_.results == op_.right;
    for (Bytes* list : {&op_.right, &op_.results})
        for (Byte& byte : *list)
            if (byte.isIndirect() && (list == &op_.right || isInPlace)) byte.id = 1;
    preparePointer(1);
}

// Whether one register would have to reach both static bytes.
bool Emitter::shareAPointer(Byte a, Byte b) {
    if (!a.isStatic() || !b.isStatic() || a.isNear != b.isNear) return false;
    const auto pairFor = [this](Byte byte) {
        const std::optional<Reach> reach = reachOf(byte, byte.isNear ? stepsInPage : stepsElsewhere);
        return reach ? std::optional(reach->pair) : byte.isNear ? std::optional(pagePair) : std::nullopt;
    };
    const std::optional<Pair> first = pairFor(a);
    const std::optional<Pair> second = pairFor(b);
    return !first || !second || first == second;
}

// Among the pointer's own pair, and free ones that earlier accesses have left near it.
std::optional<Pair> Emitter::nearestCopyOf(size_t pointer) {
    const Byte low = pointerLow(pointer);
    const Byte high = pointerHigh(pointer);
    const auto distanceOf = [&](Pair pair) {
        const int fromValue = state_.offsetFromValue[pair];
        return std::abs(nearestOffset(pointer, fromValue) - fromValue);
    };
    std::optional<Pair> best;
    if (formPair(low, high)) best = pairOf(low.unit());
    for (const Pair pair : traits_.pairs) {
        if (!state_.holds(lowOf(pair), low) || !state_.holds(highOf(pair), high)) continue;
        if (!best || (distanceOf(pair) < distanceOf(*best) && areFree(pairMask(pair)) && !isResult(pairMask(pair))))
            best = pair;
    }
    return best;
}

void Emitter::preparePointer(size_t pointer) {
    const Byte low = pointerLow(pointer);
    const Byte high = pointerHigh(pointer);
    const std::optional<Pair> own = nearestCopyOf(pointer);
    const int fromValue = own ? state_.offsetFromValue[*own] : 0;
    int offset = nearestOffset(pointer, fromValue);
    const bool isTaken = pointer == 1 && low == pointerLow(0) && high == pointerHigh(0) &&
                         own == cursorOf(Byte::make(Byte::Kind::Indirect, 0)).pair;
    if (own && !isTaken && (std::abs(offset - fromValue) <= 2 || !chooses())) return setCursor(pointer, *own, 0);

    // A word that is loaded through a pointer in memory can use its own register for that.
    const Bytes& results = op_.results;
    const bool usesResult = op_.kind == OpKind::Move && results.size() == 2 && formPair(results[0], results[1]) &&
                            areFree(unitsOf(results)) && chooses();
    const Pair pair = usesResult ? pairOf(results[0].unit()) : takePair();
    if (!own && std::abs(offset) <= 2) {
        loadAddress(pair, low, high);
        return setCursor(pointer, pair, 0);
    }
    if (isExtended_ && own && *own != pair && std::abs(offset - fromValue) <= stepsAfterCopy && !chooses()) {
        checkIntact(low);
        checkIntact(high);
        offset = state_.offsetFromValue[*own];
        copyPair(pair, *own);
    } else {
        const bool strays = strayOf(low, high) != 0;
        strays ? loadHalfOfSum(low.unit(), offset) : combine({Opcode::Add, Opcode::Add}, low, Byte::constant(offset));
        setUnit(lowOf(pair));
        hold(unitMask(lowOf(pair)));
        strays ? loadHalfOfSum(high.unit(), offset)
               : combine({Opcode::Adc, Opcode::Adc}, high, Byte::constant(offset >> 8));
        setUnit(highOf(pair));
        release(unitMask(lowOf(pair)));
    }
    if (usesResult || !formPair(low, high) || std::abs(offset) > farthestFromValue / 2)
        return setCursor(pointer, pair, offset);
    // It counts as a copy that has strayed, so that the next access may start from it.
    for (const auto& [unit, value] : {std::pair(lowOf(pair), low), std::pair(highOf(pair), high)}) {
        state_.forget(unit);
        state_.noteCopy(Byte::inUnit(unit), value);
    }
    state_.offsetFromValue[pair] = static_cast<int8_t>(offset);
    setCursor(pointer, pair, 0);
}

std::optional<Emitter::Reach> Emitter::reachOf(Byte memory, int mostSteps) {
    if (memory.isIndirect()) {
        const Cursor& cursor = cursorOf(memory);
        return Reach{*cursor.pair, memory.offset - cursor.offset};
    }
    std::optional<Reach> best;
    for (const Pair pair : pointerPairs_) {
        const Byte low = state_.copyOf[lowOf(pair)];
        const Byte high = state_.copyOf[highOf(pair)];
        const bool isPage = pair == pagePair && isOnPage();
        Byte base = Byte::at(low.symbol(), low.offset);
        if (low.isConstant() && high.isConstant()) base = Byte::at(SymbolId::None, low.offset | high.offset << 8);
        if (base.id != memory.id || low != base.addressLow() || (isPage ? !memory.isNear : high != base.addressHigh()))
            continue;
        const int fromValue = memory.offset - base.offset;
        const int steps = stepsTo(pair, fromValue);
        if (steps > mostSteps || std::abs(fromValue) > farthestFromValue ||
            (pair != pagePair && !areFree(pairMask(pair))))
            continue;
        best = {pair, fromValue};
        mostSteps = steps - 1;
    }
    return best;
}

// Brings a register near enough to the byte. This may take D.
void Emitter::approach(Byte memory) {
    if (reachOf(memory, memory.isNear ? stepsInPage : stepsElsewhere)) return;
    if (!memory.isNear) return loadAddress(takePair(), memory.addressLow(), memory.addressHigh());
    returnToPage();
    load(memory.addressLow());
    setUnit(lowOf(pagePair));
}

void Emitter::returnToPage() {
    if (!std::exchange(hasLeftPage_, false)) return;
    overwritePair(pagePair);
    // D may hold an argument or result by now.
    if (isExtended_) return run(Opcode::Rldi + registerOf(pagePair), *surroundings_.page);
    const Byte page = Byte::at(*surroundings_.page, 0).addressHigh();
    if (mayOverwrite(accumulator)) {
        load(page);
        setUnit(highOf(pagePair));
        return state_.forget(highOf(pagePair));
    }
    // It waits below the stack's top, which may be in use too.
    const int stack = registerOf(stackPair);
    pushed(1);
    run(Opcode::Dec + stack);
    run(Opcode::Str + stack);
    run(Opcode::Ldi, page.immediate());
    run(Opcode::Phi + registerOf(pagePair));
    run(Opcode::Lda + stack);
    pushed(-1);
}

// The rest of the way, which keeps D.
Pair Emitter::pointTo(Byte memory) {
    const std::optional<Reach> reach = reachOf(memory, stepsToKeepD);
    if (!reach) {
        fail();
        return pagePair;
    }
    walk(reach->pair, reach->fromValue);
    // The page register has no value to return to, so it simply is where it points.
    if (reach->pair == pagePair && isOnPage() && std::exchange(state_.offsetFromValue[pagePair], 0) != 0) {
        state_.forget(lowOf(pagePair));
        state_.copyOf[lowOf(pagePair)] = memory.addressLow();
    }
    return reach->pair;
}

void Emitter::takeFreeStep(Pair pair, bool isUp) {
    const int number = registerOf(pair);
    for (auto item = output()->items.rbegin();; ++item) {
        auto* access = std::get_if<assemble::Instruction>(&*item);
        if (!access || opcodeOf(*access) != (isUp ? Opcode::Ldn : Opcode::Str) + number) continue;
        access->opcode = make(isUp ? Opcode::Lda + number : Opcode::Stxd).opcode;
        return;
    }
}

void Emitter::push(const Saved& saved) {
    const auto pushByte = [this](Byte byte) {
        load(byte);
        emitDataPointer(stackPair);
        overwrite(stackTop);
        run(Opcode::Stxd);
        pushed(1);
    };
    for (Unit unit = unitLimit; unit-- > 0;) {
        if (savesWhole(saved, unit)) {
            read(Byte::inUnit(unit));
            read(Byte::inUnit(--unit));
            emitDataPointer(stackPair);
            overwrite(stackTop);
            run(Opcode::Rsxd + registerOf(pairOf(unit)));
            pushed(2);
        } else if (saved.units & unitMask(unit)) {
            pushByte(Byte::inUnit(unit));
        }
    }
    for (const Byte& byte : saved.memory) pushByte(byte);
}

void Emitter::pop(const Saved& saved) {
    const int stack = registerOf(stackPair);
    int left = std::popcount(saved.units) + static_cast<int>(saved.memory.size());
    overwrite(stackTop);
    run(Opcode::Inc + stack);
    hold(unitMask(stackTop));
    const auto popByte = [&](Byte byte) {
        if (byte.isStatic()) approach(byte);
        changeD((--left ? Opcode::Lda : Opcode::Ldn) + stack);
        store(byte);
        produced(byte);
        pushed(-1);
    };
    for (size_t i = saved.memory.size(); i-- > 0;) popByte(saved.memory[i]);
    for (Unit unit = 0; unit < unitLimit; ++unit) {
        if (savesWhole(saved, unit)) {
            const Pair pair = pairOf(unit++);
            emitDataPointer(stackPair);
            overwritePair(pair);
            run(Opcode::Rlxa + registerOf(pair));
            if ((left -= 2) == 0) run(Opcode::Dec + stack);
            hold(pairMask(pair));
            pushed(-2);
        } else if (saved.units & unitMask(unit)) {
            popByte(Byte::inUnit(unit));
        }
    }
    release(unitMask(stackTop));
}

}  // namespace elfc::cdp1802
