// The recipes that are the same on every CPU: copies that happen all at once, and the steps of a call.
//
// A copy goes as soon as no other still reads its target. When none can go they form a cycle, and one value is parked
// in a free place. A call pushes what must outlive it, copies the arguments, calls, copies the results, and pops.
#include <algorithm>

#include "codegen/emit/emitter.h"

namespace elfc::codegen {

namespace {

// Whether `high` could be the byte after `low` in one word.
bool followsInWord(Byte low, Byte high) {
    if (low.isUnit()) return formPair(low, high);
    return low.isStatic() ? high == low.plus(1) : low.isImmediate() && high.isImmediate();
}

}  // namespace

void Emitter::emitMove() {
    if (op_.pointers.empty()) return moveAll(op_.results, op_.left);

    // The bytes go in order of address, up or down. One that would land on the pointer waits until the end.
    const size_t count = op_.results.size();
    const bool goesDown = count > 1 && !op_.isVolatile() && chooses();
    std::optional<Transfer> waiting;
    for (size_t step = 0; step < count && !failed(); ++step) {
        const size_t i = goesDown ? count - 1 - step : step;
        const Byte to = op_.results[i];
        if (const size_t next = goesDown ? i - 1 : i + 1;
            step + 1 < count && !op_.isVolatile() &&
            moveWordByPointer({to, op_.left[i]}, {op_.results[next], op_.left[next]}, step + 2 == count)) {
            ++step;
            continue;
        }
        const bool hitsPointer =
            to.isUnit() && op_.left[i].isIndirect() && cursorOf(op_.left[i]).pair == pairOf(to.unit());
        if (hitsPointer && step + 1 < count && !waiting) {
            waiting = {to, park(op_.left[i])};
        } else {
            moveByte(to, op_.left[i]);
            produced(to);
        }
    }
    if (!waiting) return;
    moveByte(waiting->to, waiting->from);
    release(waiting->from.mask());
    produced(waiting->to);
}

void Emitter::moveAll(std::span<const Byte> to, std::span<const Byte> from) {
    transfers_.clear();
    for (size_t i = 0; i < to.size(); ++i) {
        const bool isDone = to[i] == from[i] || from[i].isNone() || to[i].isNone();
        if (isDone && !from[i].isVolatile) {
            if (!from[i].isNone()) checkIntact(from[i]);
            produced(to[i]);
        } else {
            transfers_.push_back({to[i], from[i]});
        }
    }
    // Only a walk through memory has a better direction.
    const auto usesMemory = [](const Transfer& move) { return move.to.isMemory() || move.from.isMemory(); };
    if (std::ranges::count_if(transfers_, usesMemory) > 1 && !op_.isVolatile() && chooses())
        std::ranges::reverse(transfers_);
    while (!transfers_.empty() && !failed()) moveNext();
}

void Emitter::moveNext() {
    const auto isRead = [this](Byte place) {
        return std::ranges::any_of(transfers_, [&](const Transfer& move) { return move.from == place; });
    };
    const auto isReady = [&](const Transfer& move) {
        return move.to.isNone() || move.to == move.from ||
               (!isRead(move.to) && (!move.to.isUnit(accumulator) || transfers_.size() == 1));
    };
    const auto finish = [&](std::vector<Transfer>::iterator position) {
        const Transfer done = *position;
        transfers_.erase(position);
        if (!isRead(done.from)) {
            consume(done.from.mask());
            if (done.from.isScratch) release(done.from.mask());
        }
        produced(done.to);
    };

    auto next = std::ranges::find_if(
        transfers_, [&](const Transfer& move) { return move.from.isUnit(accumulator) && isReady(move); });
    if (next == transfers_.end()) next = std::ranges::find_if(transfers_, isReady);
    // A device sees the bytes of a volatile access in the order of their addresses.
    const Transfer& first = transfers_.front();
    if ((first.from.isVolatile || first.to.isVolatile) && next != transfers_.begin()) return fail();
    const bool blocksAccumulator = isSource(unitMask(accumulator)) && isRead(Byte::inUnit(accumulator)) &&
                                   next != transfers_.end() && !next->from.isUnit(accumulator) && chooses();
    if (next == transfers_.end() || blocksAccumulator) {
        // One value of a cycle steps aside, or the one in the accumulator, which other copies may pass through.
        const auto blocked = std::ranges::find_if(transfers_, [&](const Transfer& move) { return isRead(move.to); });
        if (blocked == transfers_.end()) return fail();
        const Byte value = isSource(unitMask(accumulator)) ? Byte::inUnit(accumulator) : blocked->to;
        const Byte parked = park(value);
        for (Transfer& move : transfers_)
            if (move.from == value) move.from = parked;
        return consume(value.mask());
    }

    for (auto partner = transfers_.begin(); partner != transfers_.end(); ++partner) {
        const bool isLow = followsInWord(next->to, partner->to);
        if ((!isLow && !followsInWord(partner->to, next->to)) || !isReady(*partner)) continue;
        const Transfer low = isLow ? *next : *partner;
        const Transfer high = isLow ? *partner : *next;
        if (!followsInWord(low.from, high.from) || !moveWord(low, high)) continue;
        finish(std::max(next, partner));
        return finish(std::min(next, partner));
    }
    moveByte(next->to, next->from);
    finish(next);
}

void Emitter::emitWholeCall() {
    const CallSite& site = *op_.site;
    const UnitMask lost = changedBy(site);
    savedMemory_.clear();
    for (const Byte& kept : op_.right)
        if (kept.isStatic() && std::ranges::find(savedMemory_, kept) == savedMemory_.end())
            savedMemory_.push_back(kept);
    // So that neighbours go together.
    std::ranges::sort(savedMemory_, {}, [](Byte byte) { return std::pair(byte.id, byte.offset); });
    // An argument that is already in its place is no loss.
    UnitMask filled = 0;
    for (size_t i = 0; i < op_.left.size(); ++i)
        if (op_.left[i] != site.argumentPlaces[i]) filled |= site.argumentPlaces[i].mask();
    const UnitMask endangered = outliving(lost | filled);
    if (endangered & pairMask(pairOf(accumulator))) return fail();
    if (endangered && site.convention->kind == CallKind::Text) return fail();  // which may push, or pop
    if (endangered || !savedMemory_.empty()) save({endangered, savedMemory_});

    moveAll(site.argumentPlaces, op_.left);
    for (const Byte& place : site.argumentPlaces)
        if (place.isUnit()) walk(pairOf(place.unit()), 0);
    consumeAllSources();
    // The callee keeps no more than it promises of a pair that is only half live.
    for (Pair pair = 1; pair < pairLimit; ++pair) {
        if (state_.offsetFromValue[pair] == 0 || !(lost & pairMask(pair))) continue;
        if (outliving(pairMask(pair)))
            walk(pair, 0);
        else
            state_.abandonValue(pair);
    }
    state_.freeStep = {};
    emitCall(site);

    release(held());
    for (Unit unit = 0; unit < unitLimit; ++unit)
        if (lost & unitMask(unit)) overwrite(unit);
    if (!site.convention->isPure) state_.forgetAllMemory();
    state_.zeroFlagOf = {};
    noteReturned(unitsOf(site.resultPlaces));
    // It takes the accumulator, and a result may be stored through the register that it restores.
    const bool restoresFirst = !(unitsOf(site.resultPlaces) & unitMask(accumulator));
    if (restoresFirst) emitAfterCall(site);
    moveAll(op_.results, site.resultPlaces);
    if (!restoresFirst) emitAfterCall(site);
}

}  // namespace elfc::codegen
