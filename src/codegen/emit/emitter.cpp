// Runs a recipe under the search, and keeps the model of the registers in step with what the recipe reads and writes.
//
// A pair that is off its value is stepped back only when something reads it, overwrites half of it or pushes it.
#include "codegen/emit/emitter.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <stdexcept>
#include <utility>

namespace elfc::codegen {

namespace {

constexpr int attemptsPerOperation = 300;
constexpr int attemptsPerLargeOperation = 4;
constexpr size_t largeOperation = 16;
constexpr int mostNoise = 6;  // under stress, in instructions

}  // namespace

const std::vector<Emitter::Alternative>& Emitter::explore(const Task& task, const MachineState& start, Rates rates,
                                                          Score slack) {
    found_.clear();
    search_.startSearch(rates);
    forgetConsulted();
    // The ways to copy many bytes are countless, slow to try and much alike.
    const int limit = task.op->left.size() > largeOperation ? attemptsPerLargeOperation : attemptsPerOperation;
    int attempts = 0;
    do {
        begin(start, nullptr);
        attempt(task);
        if (failed()) continue;
        const Price toSettle = priceToSettle();
        found_.push_back({search_.price(), toSettle, state_, search_.choices()});
        search_.lowerBound(rates(search_.price() + toSettle) + slack);
    } while (++attempts < (found_.empty() ? attemptsPerOperation : limit) && search_.nextSeries());
    return found_;
}

int Emitter::choose(int count) {
    if (!stress_ || !search_.isOpenChoice(count)) return search_.choose(count);
    const int choice = search_.choose(count);
    const int noise = stress_.draw(
        operandKey() << 24 ^ (search_.price().bytes << 16 | search_.choicesMade() << 8 | choice), mostNoise);
    charge({noise * priceOf(stepInstruction(1, true)).cycles, noise});
    return choice;
}

void Emitter::replay(const Task& task, MachineState& state, const Choices& choices, Output& output) {
    search_.startSearch({}, choices);
    begin(state, &output);
    const size_t first = output.items.size();
    attempt(task);
    if (failed()) throw std::logic_error("a way to emit an operation could not be repeated");
    const bool isUnordered = !task.op->isVolatile();
    for (assemble::Item& item : std::span(output.items).subspan(first))
        if (auto* instruction = std::get_if<assemble::Instruction>(&item)) instruction->isUnordered = isUnordered;
    state = state_;
}

void Emitter::settle(MachineState& state, UnitMask units, UnitMask live, Output* output) {
    search_.startSearch({});
    begin(state, output);
    liveAfter_ = live;
    undoExchange();
    for (Pair pair = 1; pair < pairLimit; ++pair)
        if (units & pairMask(pair)) walk(pair, 0);
    state = state_;
}

void Emitter::takeOwedSteps(MachineState& state, UnitMask live, Output* output) {
    search_.startSearch({});
    begin(state, output);
    for (Pair pair = 1; pair < pairLimit; ++pair)
        if ((live & pairMask(pair)) && state_.offsetFromValue[pair] * state_.freeStep[pair] < 0)
            walk(pair, state_.offsetFromValue[pair] + state_.freeStep[pair]);
    state = state_;
}

void Emitter::preferDataPointer(MachineState& state, Pair pair, Output* output) {
    search_.startSearch({});
    begin(state, output);
    emitDataPointer(pair);
    state = state_;
}

void Emitter::begin(const MachineState& state, Output* output) {
    state_ = state;
    output_ = output;
    search_.startAttempt();
    clearHazards();
    cursors_ = {};
    saved_.clear();
    depth_ = 0;
}

void Emitter::attempt(const Task& task) {
    op_ = *task.op;
    liveAfter_ = task.liveAfter;
    rename();
    noteOperands(op_, liveAfter_);
    preparePointers();
    if (!failed()) dispatch();
    restore();
    finishOperation();
}

void Emitter::dispatch() {
    switch (op_.kind) {
    case OpKind::Move: return emitMove();
    case OpKind::StackAddress:
    case OpKind::AdjustStack:
    case OpKind::CheckStack: return emitStackOperation();
    case OpKind::Call: return emitWholeCall();
    case OpKind::Enter: return op_.site ? moveAll(op_.results, op_.site->resultPlaces) : emitBoundary(op_.results);
    case OpKind::Return:
        if (op_.site)
            moveAll(op_.site->argumentPlaces, op_.left);
        else
            emitBoundary(op_.left);
        for (const Byte& place : op_.site ? op_.site->argumentPlaces : op_.left)
            if (place.isUnit()) walk(pairOf(place.unit()), 0);
        return emitReturn();
    case OpKind::Branch: {
        const JumpCondition condition = emitTest();
        if (output_) output_->condition = condition;
        return;
    }
    case OpKind::JumpTable: return emitJumpTable();
    default: return emitArithmetic();
    }
}

void Emitter::emitBoundary(const Bytes& places) {
    if (state_.isExchanged) fail();
    for (const Byte& place : places) {
        if (place.isNone()) continue;
        const std::optional<Price> price = priceAtBoundary(place);
        if (!price) return fail();
        charge({price->cycles, price->bytes * op_.count});
    }
}

Price Emitter::priceToSettle() {
    Price toSettle = priceToUndoExchange();
    for (Pair pair = 1; pair < pairLimit; ++pair) {
        if (state_.offsetFromValue[pair] == 0) continue;
        consult(pairMask(pair));
        if (liveAfter_ & pairMask(pair)) toSettle = toSettle + priceOf(stepInstruction(pair, true)) * stepsTo(pair, 0);
    }
    return toSettle;
}

void Emitter::emit(const assemble::Instruction& instruction) {
    charge(priceOf(instruction));
    if (output_) output_->items.emplace_back(instruction);
}

void Emitter::append(assemble::Item item) {
    if (output_) output_->items.push_back(std::move(item));
}

void Emitter::checkIntact(Byte source) {
    if (!isIntact(source)) fail();
}

void Emitter::read(Byte source) {
    checkIntact(source);
    if (source.isUnit()) walk(pairOf(source.unit()), 0);
}

void Emitter::overwrite(Unit unit) {
    if (!mayOverwrite(unit)) fail();
    const Pair pair = pairOf(unit);
    if (state_.offsetFromValue[pair] != 0) {
        if (isWanted(otherHalf(unit))) {
            walk(pair, 0);
        } else {
            state_.abandonValue(pair);
            noteOverwritten(otherHalf(unit));
        }
    }
    for (Cursor& cursor : cursors_)
        if (cursor.pair == pair) cursor.pair.reset();
    state_.forget(unit);
    noteOverwritten(unit);
    if (output_) output_->changes |= unitMask(unit);
}

void Emitter::overwritePair(Pair pair) {
    state_.abandonValue(pair);
    overwrite(lowOf(pair));
    overwrite(highOf(pair));
}

void Emitter::overwrite(Byte place) {
    if (place.isUnit()) return overwrite(place.unit());
    state_.forgetMemory(place);
    noteOverwritten(place);
}

void Emitter::replaceSource(Byte old, Byte with) {
    with.replacesSource = true;
    noteReplacement(old, with);
    op_.forEachSource([&](Byte& source) {
        if (source == old) source = with;
    });
}

void Emitter::borrow(Pair pair) {
    if (const UnitMask units = outliving(pairMask(pair))) save({units, {}});
}

void Emitter::save(const Saved& saved) {
    for (Pair pair = 1; pair < pairLimit; ++pair)
        if (saved.units & pairMask(pair)) walk(pair, 0);
    noteSaved(saved.units);
    push(saved);
    saved_.push_back(saved);
}

void Emitter::restore() {
    consumeAllSources();
    consumeAllPointers();
    for (; !saved_.empty() && !failed(); saved_.pop_back()) {
        pop(saved_.back());
        noteRestored(saved_.back().units);
    }
}

void Emitter::pushed(int bytes) {
    depth_ += bytes;
    if (output_) output_->stack = std::max(output_->stack, depth_);
}

int Emitter::stepsTo(Pair pair, int fromValue) const {
    const int distance = fromValue - state_.offsetFromValue[pair];
    return std::abs(distance) - (distance * state_.freeStep[pair] > 0);
}

void Emitter::walk(Pair pair, int fromValue) {
    const int distance = fromValue - state_.offsetFromValue[pair];
    const int steps = stepsTo(pair, fromValue);
    state_.freeStep[pair] = 0;
    if (distance == 0) return;
    if (std::abs(fromValue) > farthestFromValue) return fail();
    if (output_ && steps < std::abs(distance)) takeFreeStep(pair, distance > 0);
    for (int i = 0; i < steps; ++i) emit(stepInstruction(pair, distance > 0));
    state_.offsetFromValue[pair] = static_cast<int8_t>(fromValue);
    if (output_) output_->changes |= pairMask(pair);
}

bool Emitter::addLazily(Pair pair, int amount) {
    const int fromValue = state_.offsetFromValue[pair] - amount;
    if (std::abs(fromValue) > farthestFromValue) return false;
    const int8_t freeStep = state_.freeStep[pair];
    state_.offsetFromValue[pair] = 0;
    release(pairMask(pair));
    overwritePair(pair);
    state_.freeStep[pair] = freeStep;
    state_.offsetFromValue[pair] = static_cast<int8_t>(fromValue);
    hold(pairMask(pair));
    return true;
}

std::optional<Pair> Emitter::findPair(Byte low, Byte high, std::span<const Pair> among) const {
    for (const Pair pair : among)
        if (state_.holds(lowOf(pair), low) && state_.holds(highOf(pair), high)) return pair;
    return std::nullopt;
}

int Emitter::nearestOffset(size_t pointer, int to) const {
    int lowest = std::numeric_limits<int>::max();
    int highest = std::numeric_limits<int>::min();
    op_.forEachByte([&](const Byte& byte) {
        if (!byte.isIndirect() || byte.id != pointer) return;
        lowest = std::min<int>(lowest, byte.offset);
        highest = std::max<int>(highest, byte.offset);
    });
    return std::abs(highest - to) < std::abs(lowest - to) && op_.kind == OpKind::Move ? highest : lowest;
}

void Emitter::setCursor(size_t pointer, Pair pair, int offset) {
    cursors_[pointer] = {pair, offset};
    notePointer(pair);
}

const Emitter::Cursor& Emitter::cursorOf(Byte indirect) {
    Cursor& cursor = cursors_[indirect.id];
    if (!cursor.pair) {
        fail();
        cursor.pair = 1;
    }
    return cursor;
}

std::optional<int> Emitter::constantRight() const {
    if (op_.right.size() != 2 || !op_.right[0].isConstant() || !op_.right[1].isConstant()) return std::nullopt;
    return static_cast<int16_t>(op_.right[0].offset | op_.right[1].offset << 8);
}

}  // namespace elfc::codegen
