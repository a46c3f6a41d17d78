// What the tracker does each time that the CPU stops at the border of a zone.
#include <algorithm>
#include <utility>

#include "simulate/tracker.h"

namespace elfc::simulate {

void Tracker::run(uint64_t limit) {
    while (machine_.cycles < limit) {
        const LongAddress address = reach();
        if (isInside_) arrive(address);
        machine_.advance(limit);
        const Spot& spot = spots_[address];
        if (isInside_)
            lastInside_ = machine_.interrupted
                              ? address
                              : object::inSegment(object::segmentOf(address), machine_.lastInstruction);
        if (spot.site && isInside_ && !machine_.interrupted) countStep(spot.site);
        if (machine_.interrupted || interruptedOutside_) followInterrupt(address);
        account();
    }
}

// Finds the instruction that is next.
LongAddress Tracker::reach() {
    const LongAddress address = locate(machine_.programCounter());
    const uint32_t function = spots_[address].function;
    isInside_ = function != kNone && !machine_.isInCallRoutine();
    if (const int segment = object::segmentOf(address)) {
        segmentChanges_ += std::exchange(runningSegment_, segment) != segment;
        if (std::exchange(drawnAfter_[function], segmentChanges_) != segmentChanges_) draw(function);
    }
    return address;
}

void Tracker::settle() {
    if (const LongAddress address = reach(); isInside_) arrive(address);
}

void Tracker::step() {
    const uint16_t counter = machine_.programCounter();
    const LongAddress from = locate(counter);
    const uint64_t cycles = machine_.cycles;
    const bool wasInside = isInside_;
    // DMA takes cycles without running anything.
    const auto hasRun = [&] {
        return machine_.cycles != cycles && (!wasInside || machine_.lastInstruction == counter);
    };
    do {
        machine_.advance(machine_.cycles + 1);
    } while (machine_.programCounter() == counter && !hasRun());
    if (wasInside) {
        lastInside_ = from;
        isCalling_ = !machine_.interrupted && machine_.hasJustCalled();
    }
    followInterrupt(from);
    const LongAddress to = reach();
    const bool isCall = isCalling_ && !machine_.interrupted;
    isCalling_ = isCall && machine_.isInCallRoutine();
    if (!isInside_) return;
    const size_t depth = activations_.size();
    const bool isBorder = spots_[to].zone != (spots_[from].zone & ~kStopHere) || machine_.interrupted;
    if (isCall && !spots_[to].isEntry && interruptedAt_ == kNone) {
        callInside(spots_[to].function);
    } else if (isBorder || !wasInside) {
        arrive(to);
        if (!wasInside || isCall || activations_.size() <= depth || activations_.back().cause != Cause::Call) return;
        // C may make a call by a jump, with a token that tells where to return.
        const object::SourcePosition* source = image_.positionAt(from);
        if (!source || !isInC(*source, *image_.unitAt(from))) activations_.back().cause = Cause::Jump;
    }
}

// Assembly has many routines in one function.
void Tracker::callInside(uint32_t function) {
    const uint16_t stack = freeStack();
    // Where each call pushes, one whose return address has gone from the stack has ended.
    const auto hasEnded = [&](const Activation& active) {
        return !image_.cpu->callRoutineOpcode && active.function == function && active.resume != kNone &&
               active.stack <= stack;
    };
    while (activations_.size() > 1 && hasEnded(activations_.back())) leaveAllAbove(activations_.size() - 1);
    enter(function, stack, spots_[lastInside_].function == function ? watchReturnAfter(lastInside_) : kNone);
}

// A handler that ends inside is seen to end by `arrive`. One that came in a call routine must be left before the callee
// is reached, or it would pass for the caller.
void Tracker::followInterrupt(LongAddress from) {
    if (machine_.interrupted) {
        interruptedAt_ = from;
        interruptedOutside_.reset();
        if (!isInside_)
            interruptedOutside_ = {static_cast<uint16_t>(from), machine_.stackPointer(), lastInside_,
                                   activations_.size(), isCalling_};
    } else if (interruptedOutside_ && machine_.programCounter() == interruptedOutside_->address &&
               machine_.stackPointer() >= interruptedOutside_->stack) {
        leaveAllAbove(interruptedOutside_->depth);
        lastInside_ = interruptedOutside_->lastInside;
        isCalling_ = interruptedOutside_->isCalling;
        interruptedAt_ = kNone;
        interruptedOutside_.reset();
    }
}

void Tracker::account() {
    profile_.lines[line_].cycles += machine_.cycles - accounted_;
    accounted_ = machine_.cycles;
}

void Tracker::countStep(uint32_t site) {
    ++steps_[uint64_t{std::exchange(activations_.back().site, site)} << 32 | site];
}

void Tracker::arrive(LongAddress address) {
    const uint32_t function = spots_[address].function;
    const uint16_t stack = freeStack();
    line_ = spots_[address].line;
    if (interruptedAt_ != kNone) return enter(function, stack, std::exchange(interruptedAt_, kNone), Cause::Interrupt);
    if (activations_.empty()) return enter(function, stack, kNone);

    const Activation& top = activations_.back();
    const bool fromFirstEntry = lastInside_ >= entries_[function] && lastInside_ < address;
    const bool isEntry = spots_[address].isEntry && !fromFirstEntry;
    // On the Z80 a function can reach the place after its call to itself without the call, with just this stack.
    const bool mayBeBack = stack > top.stack || (stack == top.stack && image_.cpu->callRoutineOpcode);
    if (address == top.resume && mayBeBack) {
        leaveAllAbove(activations_.size() - 1);
        comeBackTo(function, stack);
    } else if (function == top.function && stack <= top.stack && (!isEntry || stack == top.stack)) {
        return;  // the next line, or a loop that starts at the entry
    } else if (isEntry && !resumesAt(address, stack)) {
        call(function, stack);
    } else {
        comeBackTo(function, stack);
    }
}

// Whether an interrupt came at `address`, and its handler has now ended.
bool Tracker::resumesAt(LongAddress address, uint16_t stack) const {
    for (auto active = activations_.rbegin(); active != activations_.rend() && active->stack <= stack; ++active) {
        if (active->resume == address) return true;
    }
    return false;
}

void Tracker::call(uint32_t function, uint16_t stack) {
    // A function that is already active with this stack has been left by a chain of tail calls.
    for (size_t n = activations_.size(); n > 0 && activeCounts_[function] && activations_[n - 1].stack <= stack; --n) {
        if (activations_[n - 1].function == function) leaveAllAbove(n - 1);
    }
    const bool isDirectRecursion = spots_[locate(machine_.lastInstruction)].function == function;
    enter(function, stack, isDirectRecursion ? watchReturnAfter(lastInside_) : kNone);
}

// A return to the same function crosses no border, so this makes the CPU stop there.
LongAddress Tracker::watchReturnAfter(LongAddress callSite) {
    LongAddress& known = spots_.at(callSite).next;
    if (known) return known;
    const object::Image& part = image_.partAt(callSite);
    const auto next = std::ranges::upper_bound(part.instructions, static_cast<uint16_t>(callSite));
    if (next == part.instructions.end()) return kNone;
    known = part.longAddress(*next);
    spots_.at(known).zone |= kStopHere;
    machine_.zones[*next] |= kStopHere;
    return known;
}

// The innermost activation that the stack has not left behind goes on, or failing that the outermost.
void Tracker::comeBackTo(uint32_t function, uint16_t stack) {
    if (!activeCounts_[function]) return enter(function, stack, kNone);  // by a side door, such as a shared tail
    size_t count = activations_.size();
    for (uint32_t left = activeCounts_[function];; --count) {
        const Activation& active = activations_[count - 1];
        if (active.function == function && (active.stack >= stack || --left == 0)) break;
    }
    leaveAllAbove(count);
}

void Tracker::enter(uint32_t function, uint16_t stack, uint32_t resume, Cause cause) {
    if (function == overflowHandler_) {
        isInside_ = false;
        stackOverflow_ = describeFault("stack overflow");
        isInside_ = true;
    }
    if (function == cStart_) {
        leaveAllAbove(0);  // start-up code has moved the stack, and is of no interest in a backtrace
        stackBase_ = machine_.lowestPush = stack;
    }
    const uint32_t record = activations_.empty() ? kNone : callRecord(spots_[lastInside_].line, function);
    activations_.push_back(
        {function, cause, lastInside_, locate(machine_.programCounter()), stack, resume, record, machine_.cycles});
    ++activeCounts_[function];
    ++profile_.functions[function].calls;
}

uint32_t Tracker::callRecord(uint32_t line, uint32_t callee) {
    std::vector<uint32_t>& records = callsFrom_[line];
    for (const uint32_t record : records) {
        if (profile_.calls[record].callee == callee) return record;
    }
    profile_.calls.push_back({line, callee});
    return records.emplace_back(profile_.calls.size() - 1);
}

void Tracker::leaveAllAbove(size_t count) {
    for (; activations_.size() > count; activations_.pop_back()) {
        const Activation& ended = activations_.back();
        const uint64_t cycles = machine_.cycles - ended.start;
        if (--activeCounts_[ended.function] == 0) profile_.functions[ended.function].cyclesWithCallees += cycles;
        if (ended.call == kNone) continue;
        ++profile_.calls[ended.call].count;
        profile_.calls[ended.call].cycles += cycles;
    }
}

}  // namespace elfc::simulate
