// Copies, pointers and the exchange of DE and HL.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "cpu/z80/generate/emitter.h"
#include "cpu/z80/registers.h"

namespace elfc::z80 {

using namespace codegen;

namespace {

constexpr UnitMask exchangeable = pairMask(de) | pairMask(hl);
constexpr UnitMask mainUnits = unitMask(accumulator) | pairMask(bc) | exchangeable;
constexpr int longestWalk = 7;
constexpr int largestIndexOffset = 100;

Unit exchanged(Unit unit) { return unitMask(unit) & exchangeable ? unit ^ (lowOf(de) ^ lowOf(hl)) : unit; }

void exchangeName(Byte& byte) {
    if (byte.isUnit()) byte.id = static_cast<uint32_t>(exchanged(byte.unit()));
}

std::optional<assemble::Value> immediateWord(Byte low, Byte high) {
    if (low.isConstant() && high.isConstant()) return low.offset | high.offset << 8;
    if (high.kind != Byte::Kind::High) return std::nullopt;
    if (high.isAligned ? low.isConstant(high.offset & 0xff) : low == high.addressLow()) return high.address();
    return std::nullopt;
}

bool keepsZeroFlag(Mnemonic mnemonic, Mode first) {
    using enum Mnemonic;
    if (mnemonic == Inc || mnemonic == Dec || mnemonic == Add) return first >= Mode::Bc && first <= Mode::Iy;
    return mnemonic == Ld || mnemonic == Push || mnemonic == Ex || (mnemonic == Pop && first != Mode::Af);
}

// Spilled words are pushed whole. A single byte goes as the high half of a word, so that `pop af` gives it back.
struct PushedWord {
    Byte low;
    bool isWhole;
};

std::vector<PushedWord> wordsToPush(std::span<const Byte> memory) {
    std::vector<PushedWord> words;
    for (size_t i = 0; i < memory.size(); ++i) {
        const bool isWhole = i + 1 < memory.size() && memory[i + 1] == memory[i].plus(1);
        words.push_back({memory[i].plus(isWhole ? 0 : -1), isWhole});
        i += isWhole;
    }
    return words;
}

}  // namespace

assemble::Instruction Emitter::stepInstruction(Pair pair, bool isUp) const {
    return make(isUp ? Mnemonic::Inc : Mnemonic::Dec, modeOfPair(pair));
}

Price Emitter::priceOf(const assemble::Instruction& instruction) const { return priceOfForm(formOf(instruction)); }

Price Emitter::priceOfForm(const Form& form) const {
    const int cycles = features_.has(z180) ? form.onZ180.cycles : form.cycles;
    return {static_cast<int>(cycles * chanceOfRunning_), form.encoding.size};
}

void Emitter::run(Mnemonic mnemonic, const Operand& first, const Operand& second) {
    const Form* form = findForm(mnemonic, first, second);
    if (!form) return fail();
    if (!keepsZeroFlag(mnemonic, first.mode)) state_.zeroFlagOf = {};
    if (!hasIndexHalves_ && (isIndexHalf(first.mode) || isIndexHalf(second.mode)))
        return runOnIndexHalf(mnemonic, first, second);
    // The search runs this millions of times, and needs only the price.
    if (!output()) return charge(priceOfForm(*form));
    emit(instructionOf(*form, first, second));
}

void Emitter::changeA(Mnemonic mnemonic, const Operand& operand) {
    using enum Mnemonic;
    overwrite(accumulator);
    if (mnemonic == Add || mnemonic == Adc || mnemonic == Sbc)
        run(mnemonic, Mode::A, operand);
    else
        run(mnemonic, operand);
    if (operand.mode != Mode::None || mnemonic == Neg) state_.zeroFlagOf = Byte::inUnit(accumulator);
}

UnitMask Emitter::whereNow(UnitMask units) const {
    if (!state_.isExchanged) return units;
    return (units & ~exchangeable) | (units & pairMask(de)) << 2 | (units & pairMask(hl)) >> 2;
}

void Emitter::exchange() {
    run(Mnemonic::Ex, Mode::De, Mode::Hl);
    for (int half = 0; half < 2; ++half) std::swap(state_.copyOf[lowOf(de) + half], state_.copyOf[lowOf(hl) + half]);
    std::swap(state_.offsetFromValue[de], state_.offsetFromValue[hl]);
    std::ranges::for_each(state_.copyOf, exchangeName);
    state_.named.units |= exchangeable;
    exchangeName(state_.zeroFlagOf);
    if (output()) output()->changes |= exchangeable;
}

void Emitter::rename() {
    carryIsLive_ = false;
    const bool mustBeHome = op_.kind == OpKind::JumpTable || (op_.kind == OpKind::Return && !op_.site);
    const bool needsHl = op_.family() == OpFamily::Stack || op_.kind == OpKind::Call;
    const bool mayGain = needsHl || (op_.kind != OpKind::Enter && (op_.left.size() > 1 || op_.touchesMemory()));
    UnitMask sources = 0;
    op_.forEachSource([&](const Byte& source) { sources |= source.mask(); });
    const UnitMask kept = liveAfter_ & ~unitsOf(op_.results);
    // If nothing stays in DE or HL, the results may change places while the sources keep theirs, at no cost.
    const bool replacesContents = mayGain && (sources & exchangeable) && (unitsOf(op_.results) & exchangeable);
    if (replacesContents) consult(exchangeable);
    const int way = mustBeHome ? state_.isExchanged
                               : choose(!mayGain                                     ? 1
                                        : replacesContents && !(kept & exchangeable) ? 3
                                                                                     : 2);
    if (way == 1) {
        consult(exchangeable);
        if ((kept | sources) & exchangeable) exchange();
    }
    if (state_.isExchanged != (way == 1)) op_.forEachSource(exchangeName);
    state_.isExchanged ^= way != 0;
    if (state_.isExchanged) {
        std::ranges::for_each(op_.results, exchangeName);
        liveAfter_ = whereNow(liveAfter_);
    }
    divertIndexResult();
}

void Emitter::undoExchange() {
    if (state_.isExchanged && (liveAfter_ & exchangeable)) exchange();
    state_.isExchanged = false;
}

Price Emitter::priceToUndoExchange() {
    return state_.isExchanged && (liveAfter_ & exchangeable) ? priceOf(make(Mnemonic::Ex, Mode::De, Mode::Hl))
                                                             : Price{};
}

std::optional<Pair> Emitter::freePair(std::initializer_list<Pair> among, bool mayBeResult) {
    for (const Pair pair : among) {
        if (pair == iy && features_.has(reservedIy)) continue;
        if (pair == ix && traits_.hasStackFrames) continue;
        if ((mayBeResult || !isResult(pairMask(pair))) && areFree(pairMask(pair))) return pair;
    }
    return std::nullopt;
}

// Leaves the pair at its value, and not held.
void Emitter::fill(Pair pair, Word value) {
    if (value != wordIn(pair)) borrow(pair);
    moveAll(wordIn(pair), value);
    walk(pair, 0);
    release(pairMask(pair));
}

void Emitter::shelterAccumulator() {
    const bool isInTheWay = op_.left.size() > 1 || op_.touchesMemory() || (unitsOf(op_.right) & unitMask(accumulator));
    if (!isSource(unitMask(accumulator)) || op_.kind == OpKind::Call || !isInTheWay || !chooses()) return;
    const Byte value = Byte::inUnit(accumulator);
    replaceSource(value, park(value));
}

void Emitter::preparePointers() {
    copyIndexSources();
    if (op_.pointers.empty() && (op_.kind == OpKind::Move || op_.kind == OpKind::Return)) return;
    shelterAccumulator();
    for (size_t pointer = 0; 2 * pointer < op_.pointers.size(); ++pointer) preparePointer(pointer);
    if (op_.kind == OpKind::Move) loadRepeatedConstant();
}

void Emitter::loadRepeatedConstant() {
    if (op_.left.size() < 2 || !op_.left.back().isConstant() || std::ranges::count(op_.left, op_.left.back()) < 2)
        return;
    if (!nearestCopy(op_.left.back()).isUnit() && areFree(unitMask(accumulator)) && chooses()) load(op_.left.back());
}

void Emitter::preparePointer(size_t pointer) {
    const Word address{pointerLow(pointer), pointerHigh(pointer)};
    const auto isNear = [&](Pair pair) {
        const int distance =
            std::abs(nearestOffset(pointer, state_.offsetFromValue[pair]) - state_.offsetFromValue[pair]);
        return distance <= (isIndex(pair) ? largestIndexOffset : longestWalk);
    };
    checkIntact(address[0]);
    checkIntact(address[1]);
    for (const Pair pair : traits_.pairs) {
        if (!state_.holds(lowOf(pair), address[0]) || !state_.holds(highOf(pair), address[1]) || !isNear(pair))
            continue;
        const bool cannotBeBettered =
            pair == hl && std::abs(nearestOffset(pointer, state_.offsetFromValue[hl]) - state_.offsetFromValue[hl]) < 3;
        if (cannotBeBettered || !chooses()) return setCursor(pointer, pair, 0);
    }

    const int offset = nearestOffset(pointer, 0);
    const bool isInMainPair = formPair(address[0], address[1]) && pairOf(address[0].unit()) <= de;
    Pair pair = hl;
    if (const int other = choose(isInMainPair ? 1 : 3)) {
        const std::optional<Pair> free = other == 1 ? freePair({de, bc}) : freePair({iy, ix});
        if (!free) return fail();
        pair = *free;
    }
    if (isInMainPair && std::abs(offset) > 2) {
        const Pair base = pairOf(address[0].unit());
        const int distance = offset - state_.offsetFromValue[base];
        fill(hl, {Byte::constant(distance), Byte::constant(distance >> 8)});
        overwritePair(hl);
        run(Mnemonic::Add, Mode::Hl, modeOfPair(base));
    } else {
        fill(pair, address);
        if (isIndex(pair) || std::abs(offset) <= 3 || (std::abs(offset) <= longestWalk && chooses()))
            return setCursor(pointer, pair, 0);
        addOffset(pair, offset);
    }
    // Later accesses can go on from here.
    constexpr int largestRemembered = 48;
    const bool isRemembered = std::abs(offset) <= largestRemembered && address != wordIn(pair) &&
                              !isOverwritten(address[0].mask() | address[1].mask());
    setCursor(pointer, pair, isRemembered ? 0 : offset);
    if (!isRemembered) return;
    for (int half = 0; half < 2; ++half) state_.noteCopy(wordIn(pair)[half], address[half]);
    state_.offsetFromValue[pair] = static_cast<int8_t>(offset);
}

void Emitter::addOffset(Pair pair, int offset) {
    borrow(pair);
    const Word amount{Byte::constant(offset), Byte::constant(offset >> 8)};
    if (const std::optional<Pair> other = pair == hl ? freePair({de, bc}, true) : std::nullopt) {
        fill(*other, amount);
        overwritePair(hl);
        return run(Mnemonic::Add, Mode::Hl, modeOfPair(*other));
    }
    for (int half = 0; half < 2; ++half) {
        carryIsLive_ = half == 1;
        combine(half ? Mnemonic::Adc : Mnemonic::Add, scratchIn(pair)[half], amount[half]);
        store(wordIn(pair)[half]);
    }
    carryIsLive_ = false;
}

// A register that has the value already is quicker than memory, an immediate or half of an index register.
Byte Emitter::nearestCopy(Byte value) const {
    if (value.mask() & mainUnits && state_.offsetFromValue[pairOf(value.unit())] == 0) return value;
    const std::optional<Unit> unit = state_.findUnit(value, mainUnits);
    return unit ? Byte::inUnit(*unit).asScratch() : value;
}

bool Emitter::isInStackFrame(Byte byte) const {
    const StackFrame& frame = surroundings_.stackFrame;
    return traits_.hasStackFrames && (byte.symbol() == frame.symbol || byte.symbol() == frame.arguments);
}

// For static memory that HL happens to point near.
std::optional<int> Emitter::offsetToReach(Byte memory) {
    const Byte low = state_.copyOf[lowOf(hl)];
    if (low.kind != Byte::Kind::Low || low.id != memory.id || state_.copyOf[highOf(hl)] != low.addressHigh())
        return std::nullopt;
    const int fromValue = memory.offset - low.offset;
    if (std::abs(fromValue - state_.offsetFromValue[hl]) > 1 || std::abs(fromValue) > farthestFromValue ||
        !areFree(pairMask(hl)))
        return std::nullopt;
    return fromValue;
}

bool Emitter::pointHlAt(Byte memory) {
    if (isInStackFrame(memory) || offsetToReach(memory)) return true;
    if (memory.symbol() == SymbolId::None || isResult(pairMask(hl)) || !areFree(pairMask(hl))) return false;
    overwritePair(hl);
    run(Mnemonic::Ld, Mode::Hl, immediate(memory.address()));
    state_.copyOf[lowOf(hl)] = memory.addressLow();
    state_.copyOf[highOf(hl)] = memory.addressHigh();
    return true;
}

// Whether instructions other than loads and stores of A can name it.
bool Emitter::isOperand(Byte byte) {
    if (byte.isIndirect()) return *cursorOf(byte).pair >= hl;
    return !byte.isStatic() || isInStackFrame(byte) || offsetToReach(byte);
}

Operand Emitter::operandOf(Byte byte) {
    if (byte.isImmediate()) return immediate(byte.immediate());
    if (byte.isUnit()) {
        walk(pairOf(byte.unit()), 0);
        return modeOfUnit(byte.unit());
    }
    if (byte.isStatic()) {
        if (isInStackFrame(byte)) return {Mode::AtIx, byte.address()};
        const std::optional<int> fromValue = offsetToReach(byte);
        if (!fromValue) return memory(byte.address());
        walk(hl, *fromValue);
        return Mode::AtHl;
    }
    const Cursor& cursor = cursorOf(byte);
    const int fromValue = byte.offset - cursor.offset;
    if (!isIndex(*cursor.pair)) walk(*cursor.pair, fromValue);
    const int displacement = fromValue - state_.offsetFromValue[*cursor.pair];
    if (displacement != static_cast<int8_t>(displacement)) fail();
    return {modeThrough(*cursor.pair), displacement};
}

void Emitter::store(Byte to) { moveByte(to, Byte::inUnit(accumulator).asScratch()); }

void Emitter::moveByte(Byte to, Byte from) {
    checkIntact(from);
    if (to.isNone() && from.isVolatile) to = Byte::inUnit(accumulator);
    if (to.isNone() || from.isNone() || (to.isUnit() && state_.holds(to.unit(), from))) return;
    // HL may be pointed at static memory, and then its halves no longer hold what is to be stored there.
    const auto isLostToAddress = [&](Byte byte) { return to.isStatic() && byte.isUnit() && pairOf(byte.unit()) == hl; };
    const Byte nearest = nearestCopy(from);
    const Byte source = from.isImmediate() && isLostToAddress(nearest) ? from : nearest;
    const bool involvesA = to.isUnit(accumulator) || source.isUnit(accumulator);
    const auto isIndexHalf = [](Byte byte) { return byte.isUnit() && isIndex(pairOf(byte.unit())); };
    const auto clashes = [&](Byte half, Byte other) {
        return isIndexHalf(half) && (other.isMemory() || (other.isUnit() && pairOf(other.unit()) >= hl &&
                                                          pairOf(other.unit()) != pairOf(half.unit())));
    };
    // Reading a half of the pointer's own pair would move the pointer.
    const bool storesPointer =
        isLostToAddress(source) || (to.isIndirect() && source.isUnit() && cursorOf(to).pair == pairOf(source.unit()));
    bool isDirect =
        !(to.isMemory() && source.isMemory()) && !clashes(to, source) && !clashes(source, to) && !storesPointer;
    if (isDirect && !involvesA) {
        const Byte place = to.isMemory() ? to : source;
        if (place.isStatic() && outliving(unitMask(accumulator))) pointHlAt(place);
        isDirect = isOperand(place);
    }
    if (!isDirect) {
        load(source);
        return store(to);
    }
    if (to.isUnit(accumulator) && source.isConstant(0) && !carryIsLive_) {
        changeA(Mnemonic::Xor, Mode::A);
    } else {
        const Operand read = operandOf(source);
        // A load into half of its own pointer cannot put the other half right first.
        const bool hitsPointer = to.isUnit() && source.isMemory() && read.mode == modeThrough(pairOf(to.unit()));
        if (hitsPointer && state_.offsetFromValue[pairOf(to.unit())] != 0 && isWanted(otherHalf(to.unit()))) fail();
        if (to.isUnit()) overwrite(to);
        const Operand written = to.isUnit() ? Operand(modeOfUnit(to.unit())) : operandOf(to);
        if (to.isMemory()) overwrite(to);
        run(Mnemonic::Ld, written, read);
    }
    state_.noteCopy(to, source);
}

bool Emitter::moveWord(Transfer low, Transfer high) {
    const auto isInRegister = [this](Byte byte) { return nearestCopy(byte).isUnit(); };
    const auto isThere = [this](Transfer move) { return move.to.isUnit() && state_.holds(move.to.unit(), move.from); };
    if (isThere(low) || isThere(high)) return false;
    checkIntact(low.from);
    checkIntact(high.from);
    std::optional<Pair> source =
        low.from.isUnit() ? pairOf(low.from.unit()) : findPair(low.from, high.from, traits_.pairs);
    if (low.to.isUnit() && low.from.isUnit()) return movePair(pairOf(low.to.unit()), *source);
    const std::optional<assemble::Value> constant = immediateWord(low.from, high.from);
    if (low.from.isImmediate() && !constant && !source) return false;
    const auto loadPair = [&](Pair pair) {
        overwritePair(pair);
        run(Mnemonic::Ld, modeOfPair(pair), constant ? immediate(*constant) : memory(low.from.address()));
        state_.noteCopy(wordIn(pair)[0], low.from);
        state_.noteCopy(wordIn(pair)[1], high.from);
    };

    if (low.to.isUnit()) {
        const Pair pair = pairOf(low.to.unit());
        if ((!isIndex(pair) && isInRegister(low.from) && isInRegister(high.from)) ||
            (low.from.isImmediate() && !constant))
            return false;
        loadPair(pair);
        return true;
    }
    if (!source) {
        source = freePair({hl, de, bc});
        if (!source) return false;
        loadPair(*source);
    }
    walk(*source, 0);
    overwrite(low.to);
    overwrite(high.to);
    run(Mnemonic::Ld, memory(low.to.address()), modeOfPair(*source));
    state_.noteCopy(low.to, wordIn(*source)[0]);
    state_.noteCopy(high.to, wordIn(*source)[1]);
    return true;
}

// A pair passes a word between a pointer and static memory quicker than A does, and then still holds it.
bool Emitter::moveWordByPointer(Transfer first, Transfer second, bool isLast) {
    const bool isLoad = first.from.isIndirect() && second.from.isIndirect();
    const Word ends = isLoad ? Word{first.to, second.to} : Word{first.from, second.from};
    const int firstHalf = ends[0].offset > ends[1].offset;
    const Word word{ends[firstHalf], ends[1 - firstHalf]};
    if (!isStaticWord(word, 0)) return false;
    const std::optional<Pair> free = freePair({hl, de, bc});
    if (!isLoad) {
        if (!free || nearestCopy(word[0]).isUnit() || nearestCopy(word[1]).isUnit() || chooses()) return false;
        fill(*free, word);
        moveByte(first.to, scratchIn(*free)[firstHalf]);
        moveByte(second.to, scratchIn(*free)[1 - firstHalf]);
        return true;
    }
    const bool mayTakePointer = isLast && cursorOf(first.from).pair == hl && !outliving(pairMask(hl));
    const int way = choose(1 + free.has_value() + mayTakePointer);
    if (way == free.has_value() + mayTakePointer) return false;
    const bool takesPointer = way == 1 || !free;
    const Pair pair = takesPointer ? hl : *free;
    const Byte gathered = takesPointer ? Byte::inUnit(accumulator) : wordIn(pair)[firstHalf];
    moveByte(gathered, first.from);
    hold(gathered.mask());
    moveByte(wordIn(pair)[1 - firstHalf], second.from);
    moveByte(wordIn(pair)[firstHalf], gathered.asScratch());
    release(gathered.mask());
    return moveWord({word[0], scratchIn(pair)[0]}, {word[1], scratchIn(pair)[1]});
}

bool Emitter::movePair(Pair to, Pair from) {
    const bool canExchange = (pairMask(to) | pairMask(from)) == exchangeable && !outliving(pairMask(from));
    const bool needsStack = std::min(to, from) >= hl || (!hasIndexHalves_ && isIndex(std::max(to, from)));
    if (!needsStack && !(canExchange && !chooses())) return false;
    walk(from, 0);
    overwritePair(to);
    if (needsStack) {
        copyThroughStack(to, from);
    } else {
        exchange();
        overwritePair(from);
    }
    return true;
}

void Emitter::copyThroughStack(Pair to, Pair from) {
    run(Mnemonic::Push, modeOfPair(from));
    pushed(2);
    run(Mnemonic::Pop, modeOfPair(to));
    pushed(-2);
    for (int half = 0; half < 2; ++half) state_.noteCopy(wordIn(to)[half], wordIn(from)[half]);
}

Byte Emitter::park(Byte value) {
    const bool mayUseA = !op_.isArithmetic() && op_.family() != OpFamily::Stack && op_.kind != OpKind::Branch &&
                         !value.isUnit(accumulator);
    for (const Unit unit : traits_.units) {
        if (isResult(unitMask(unit)) || !areFree(unitMask(unit)) || (unit == accumulator && (!mayUseA || chooses())))
            continue;
        // HL may be pointing at the other operand.
        if (pairOf(unit) == hl && isOverwritten(pairMask(hl)) && !chooses()) continue;
        moveByte(Byte::inUnit(unit), value);
        hold(unitMask(unit));
        return Byte::inUnit(unit).asScratch();
    }
    fail();
    return value;
}

void Emitter::push(const Saved& saved) {
    const auto pushPair = [this](Pair pair) {
        run(Mnemonic::Push, modeOfPair(pair));
        pushed(2);
    };
    for (Pair pair = bc; pair <= iy; ++pair)
        if (saved.units & pairMask(pair)) pushPair(pair);
    for (const PushedWord& word : wordsToPush(saved.memory)) {
        const std::optional<Pair> known =
            word.isWhole ? findPair(word.low, word.low.plus(1), traits_.pairs) : std::nullopt;
        const std::optional<Pair> free =
            known && state_.offsetFromValue[*known] == 0 ? known : freePair({hl, de, bc, iy, ix}, true);
        if (!free) {
            pushPair(hl);
            run(Mnemonic::Ld, Mode::Hl, memory(word.low.address()));
            run(Mnemonic::Ex, Mode::AtSp, Mode::Hl);
            continue;
        }
        if (free != known || state_.offsetFromValue[*free] != 0) {
            overwritePair(*free);
            run(Mnemonic::Ld, modeOfPair(*free), memory(word.low.address()));
            if (word.isWhole)
                for (int half = 0; half < 2; ++half) state_.noteCopy(wordIn(*free)[half], word.low.plus(half));
        }
        pushPair(*free);
    }
}

void Emitter::pop(const Saved& saved) {
    const auto popPair = [this](Pair pair) {
        if (pair == pairOf(accumulator))
            overwrite(accumulator);
        else
            overwritePair(pair);
        run(Mnemonic::Pop, modeOfPair(pair));
        pushed(-2);
    };
    const std::vector<PushedWord> words = wordsToPush(saved.memory);
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
        if (!word->isWhole) {
            popPair(pairOf(accumulator));
            store(word->low.plus(1));
        } else if (const std::optional<Pair> free = freePair({hl, de, bc})) {
            popPair(*free);
            moveWord({word->low, scratchIn(*free)[0]}, {word->low.plus(1), scratchIn(*free)[1]});
        } else {
            state_.forgetAllMemory();
            run(Mnemonic::Ex, Mode::AtSp, Mode::Hl);
            run(Mnemonic::Ld, memory(word->low.address()), Mode::Hl);
            run(Mnemonic::Pop, Mode::Hl);
            pushed(-2);
        }
    }
    for (Pair pair = iy; pair >= bc; --pair) {
        if (!(saved.units & pairMask(pair))) continue;
        popPair(pair);
        hold(saved.units & pairMask(pair));
    }
}

}  // namespace elfc::z80
