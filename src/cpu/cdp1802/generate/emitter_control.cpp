// Calls, jumps and the stack.
#include <cstdlib>
#include <utility>

#include "cpu/cdp1802/descriptor.h"
#include "cpu/cdp1802/generate/emitter.h"
#include "cpu/cdp1802/generate/hardware.h"
#include "cpu/cdp1802/registers.h"

namespace elfc::cdp1802 {

using namespace codegen;

MachineState Emitter::stateOnEntry() const {
    MachineState state;
    state.dataPointer = stackPair;
    return state;
}

assemble::Instruction Emitter::jump(std::optional<JumpCondition> condition, SymbolId label, Weight taken,
                                    Weight notTaken) const {
    return jumpTo(condition ? static_cast<Opcode>(*condition) : Opcode::Br, label, taken + notTaken);
}

JumpCondition Emitter::opposite(JumpCondition condition) const {
    return static_cast<JumpCondition>(inverse(static_cast<Opcode>(condition)));
}

// Only intrinsics have other skips.
bool Emitter::skipsNext(const assemble::Instruction& instruction) const { return opcodeOf(instruction) == Opcode::Lsz; }

void Emitter::emitStackOperation() {
    const int stack = registerOf(stackPair);
    if (op_.kind == OpKind::AdjustStack) return adjustStack(op_.count);
    if (op_.kind == OpKind::CheckStack) {
        // Only the pages are compared, which errs on the safe side.
        const Byte limit = op_.left[1];
        if (limit.isMemory()) approach(limit);
        changeD(Opcode::Ghi + stack);
        if (limit.isMemory()) emitDataPointer(pointTo(limit));
        changeD(limit.isMemory() ? Opcode::Sd : Opcode::Sdi, limit.isMemory() ? 0 : limit.immediate());
        emitDataPointer(stackPair);
        return emit(farBranch(Opcode::Bdf, op_.site->convention->symbol, features_));
    }
    for (int half = 0; half < 2; ++half) prepareStore(op_.results[1 - half]);
    // R2 points to the free byte below the frame.
    const int offset = op_.count + 1 + pushedBytes();
    for (int half = 0; half < 2; ++half) {
        changeD((half ? Opcode::Ghi : Opcode::Glo) + stack);
        changeD(half ? Opcode::Adci : Opcode::Adi, (offset >> (8 * half)) & 0xff);
        store(op_.results[half]);
        produced(op_.results[half]);
    }
    if (offset != op_.count + 1 + pushedBytes()) fail();
}

// An interrupt may come between the two halves, so R2 must never point above anything that is still wanted.
void Emitter::adjustStack(int amount) {
    const int stack = registerOf(stackPair);
    overwrite(stackTop);
    constexpr int mostSteps = 9;
    if (std::abs(amount) <= mostSteps && !chooses()) {
        for (int i = 0; i < std::abs(amount); ++i) run((amount < 0 ? Opcode::Dec : Opcode::Inc) + stack);
        return;
    }
    const int low = amount & 0xff;
    changeD(Opcode::Glo + stack);
    changeD(Opcode::Adi, low);
    if (amount > 0) run(Opcode::Plo + stack);
    std::vector<assemble::Instruction> carrying{make(Opcode::Ghi + stack), make(Opcode::Adci, (amount >> 8) & 0xff),
                                                make(Opcode::Phi + stack)};
    if (amount < 0) carrying.insert(carrying.end(), {make(Opcode::Glo + stack), make(Opcode::Adi, low)});
    if (std::abs(amount) < object::pageSize && chooses())
        emitRarely(amount < 0 ? Opcode::Bdf : Opcode::Bnf, std::abs(amount) / 256.0, carrying);
    else
        for (const assemble::Instruction& instruction : carrying) emit(instruction);
    if (amount < 0) run(Opcode::Plo + stack);
}

// A row of long branches in one page, entered by changing the low half of the program counter. Padded to four bytes,
// they are quicker to index.
void Emitter::emitJumpTable() {
    constexpr int mostPaddedEntries = 32;
    for (Pair pair = 1; pair < pairLimit; ++pair)
        if (state_.offsetFromValue[pair] && outliving(pairMask(pair))) walk(pair, 0);
    const Byte index = op_.left[0];
    const int bias = loadWithAnyBias(index);
    const auto entries = static_cast<int>(op_.table->size());
    const bool isPadded = entries <= mostPaddedEntries && chooses();
    int scaleOfBias = isPadded ? 4 : 3;
    if (isPadded) {
        changeD(Opcode::Shl);
        changeD(Opcode::Shl);
        charge({0, entries});
    } else {
        const bool isOnTop = state_.holds(stackTop, index);
        if (isOnTop)
            scaleOfBias = 1;
        else
            setUnit(stackTop);
        emitDataPointer(stackPair);
        changeD(isOnTop ? Opcode::Add : Opcode::Shl);
        changeD(Opcode::Add);
    }
    const SymbolId table = output() ? surroundings_.list.newLabel() : SymbolId::None;
    changeD(Opcode::Adi, assemble::Value(table, -scaleOfBias * bias & 0xff).low());
    append(assemble::BeginPageRun{});
    run(Opcode::Plo + programCounter);
    if (pushedBytes()) fail();
    if (!output()) return;
    append(assemble::Label{table});
    for (int entry = 0; entry < entries; ++entry) {
        if (isPadded && entry > 0) append(make(Opcode::Shr));  // never run
        append(make(Opcode::Lbr, output()->successors[(*op_.table)[entry]]));
    }
    append(assemble::EndPageRun{});
}

bool Emitter::isScal(const Convention& callee) const {
    return isExtended_ && (callee.kind == CallKind::Function || callee.kind == CallKind::Pointer);
}

// Without long branches, the jumps there and back would take longer than SCRT.
bool Emitter::usesToken(const Convention& callee) const {
    return callee.kind == CallKind::Function && op_.isHot && !isExtended_ && !features_.has(pixie);
}

UnitMask Emitter::changedBy(const CallSite& site) const {
    const Convention& callee = *site.convention;
    UnitMask lost = callee.changes | pairMask(stackPair);
    if (callee.kind == CallKind::Intrinsic) return lost;
    if (callee.kind == CallKind::LeafRoutine) return lost | pairMask(leafPair);
    if (callee.kind != CallKind::Routine) lost |= pairMask(pagePair);
    if (isScal(callee)) return lost & ~pairMask(linkPair);
    // SCRT brings R6 back, and a function that it enters saves R6 for it.
    if (!usesToken(callee) && callee.kind != CallKind::Text) lost &= ~pairMask(linkPair);
    return lost | unitMask(spareUnit);
}

void Emitter::emitCall(const CallSite& site) {
    returnToPage();
    const Convention& callee = *site.convention;
    if (callee.kind == CallKind::LeafRoutine) {
        emitDataPointer(stackPair);
        const Byte entry = Byte::at(callee.symbol, 0);
        loadAddress(leafPair, entry.addressLow(), entry.addressHigh());
    }
    if (!output()) return emitTransfer(site);
    const SymbolId begin = surroundings_.list.newLabel();
    MarkedCall call{surroundings_.list.newLabel(),
                    callee.symbol,
                    unitsOf(site.argumentPlaces),
                    changedBy(site) | unitsOf(site.resultPlaces),
                    std::nullopt,
                    callee.neverReturns};
    if (callee.kind == CallKind::LeafRoutine) call.reads |= pairMask(leafPair);
    if (callee.kind == CallKind::Text) call.reads = ~UnitMask{0};
    append(assemble::Label{begin});
    emitTransfer(site);
    append(assemble::Label{call.end});
    if (state_.dataPointer != MachineState::noPair) call.x = registerOf(state_.dataPointer);
    linkage_.mark(begin, call);
}

void Emitter::emitTransfer(const CallSite& site) {
    const Convention& callee = *site.convention;
    constexpr Price tokenCall{16, 8};
    constexpr Price scrt{66, 3};
    if (callee.kind == CallKind::LeafRoutine) {
        run(Opcode::Sep + registerOf(leafPair));
    } else if (callee.kind == CallKind::Intrinsic) {
        emitDataPointer(stackPair);
        if (output())
            for (assemble::Item& item : codeOf(callee.intrinsic, surroundings_.list, features_))
                append(std::move(item));
    } else if (callee.kind == CallKind::Text) {
        emitDataPointer(stackPair);
        append(assemble::Text{site.text});
    } else if (callee.kind == CallKind::Function && callee.neverReturns) {
        emitDataPointer(stackPair);
        emit(jumpTo(Opcode::Br, callee.symbol, 0));
    } else if (isScal(callee)) {
        emitDataPointer(stackPair);
        const bool isKnown = callee.kind == CallKind::Function || !output();
        run(Opcode::Scal + registerOf(linkPair), isKnown ? callee.symbol : linkage_.pointerCaller(surroundings_.list));
    } else if (usesToken(callee)) {
        emitDataPointer(stackPair);
        charge(tokenCall);
        if (output()) linkage_.callWithToken(callee.symbol, output()->weight, surroundings_.list, output()->items);
    } else {
        charge(scrt);
        if (output())
            linkage_.callByScrt(
                callee.kind == CallKind::Pointer ? linkage_.pointerCaller(surroundings_.list) : callee.symbol,
                output()->items);
    }
    // A return by token leaves X as it was.
    const bool setsX = callee.kind != CallKind::Text && !usesToken(callee);
    state_.dataPointer = setsX ? stackPair : MachineState::noPair;
}

void Emitter::emitAfterCall(const CallSite& site) {
    const Convention& callee = *site.convention;
    const bool isAssembly = callee.kind != CallKind::Function && callee.kind != CallKind::Pointer;
    const bool losesPage =
        callee.kind == CallKind::Text || (isAssembly && (callee.changes & unitMask(highOf(pagePair))));
    if (!surroundings_.page || !losesPage) return;
    load(Byte::at(*surroundings_.page, 0).addressHigh());
    setUnit(highOf(pagePair));
}

void Emitter::emitReturn() {
    returnToPage();
    if (isExtended_) emitDataPointer(stackPair);
    if (pushedBytes()) fail();
    if (output()) append(assemble::Label{output()->exit});
}

// D carries the token, which goes on the stack, and SCRT takes RE.0 and R6. `scal` takes only R6.
std::optional<Price> Emitter::priceAtBoundary(Byte place) const {
    if (!place.isUnit()) return Price{4, 2};
    if (isExtended_ && (place.isUnit(accumulator) || place.isUnit(spareUnit))) return Price{};
    if (pairOf(place.unit()) == stackPair || place.isUnit(spareUnit) || pairOf(place.unit()) == linkPair)
        return std::nullopt;
    return Price{};
}

}  // namespace elfc::cdp1802
