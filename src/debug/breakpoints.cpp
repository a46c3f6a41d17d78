// The debugger's commands that say where the program is to stop, and the tests that stop it.
#include <algorithm>
#include <ostream>
#include <sstream>
#include <utility>

#include "debug/session.h"

namespace elfc::simulate {

std::vector<LongAddress> DebugSession::locate(Text where) {
    if (where.empty()) {
        if (state_ == State::NotRunning) throw CommandError("No default breakpoint location now.");
        return {frame().address};
    }
    if (where[0] == '*') {
        const LongAddress address = values_.asAddress(evaluate(where.substr(1)));
        return {image_.unitAt(address) ? address : static_cast<uint16_t>(address)};
    }
    const size_t colon = where.rfind(':');
    const bool hasFile = colon != std::string::npos;
    const std::string file = hasFile ? where.substr(0, colon) : currentFile();
    const std::string what = hasFile ? where.substr(colon + 1) : where;
    std::vector<LongAddress> addresses;
    if (const std::optional<int> line = wholeNumber(what)) {
        addresses = code_.addressesOf(file, *line);
        if (addresses.empty()) throw CommandError("No line " + what + " in file \"" + file + "\".");
        return addresses;
    }
    for (const LongAddress function : code_.functionsNamed(what)) {
        const LongAddress body = code_.bodyOf(function);
        if (!hasFile || (code_[body].source && namesFile(file, code_[body].source->file))) addresses.push_back(body);
    }
    // A function that foreign code can call also has an entry stub of its name.
    const auto hasNoLine = [&](LongAddress address) { return !code_[address].startsLine; };
    if (!std::ranges::all_of(addresses, hasNoLine)) std::erase_if(addresses, hasNoLine);
    if (const std::optional<LongAddress> label = code_.label(what); label && addresses.empty()) {
        const object::Image::Unit* unit = image_.unitAt(*label);
        const object::SourcePosition* source = code_[*label].source;
        const bool isInFile = !hasFile || (source && namesFile(file, source->file));
        if (unit && unit->section == object::Section::Code && isInFile) addresses.push_back(*label);
    }
    if (addresses.empty()) throw CommandError("Function \"" + what + "\" not defined.");
    return addresses;
}

// An address without a segment stands for that of every bank.
bool DebugSession::isAtOneOf(const std::vector<LongAddress>& addresses) const {
    const uint16_t counter = debuggee_->machine().programCounter();
    return std::ranges::any_of(addresses, [&](LongAddress address) {
        return static_cast<uint16_t>(address) == counter && (address == counter || address == debuggee_->next());
    });
}

void DebugSession::addBreakpoint(Text argument, Life life) {
    Breakpoint added;
    added.life = life;
    const size_t condition = (' ' + argument).find(" if ");
    if (condition != std::string::npos) added.condition = trimmed(argument.substr(condition + 3));
    added.addresses = locate(trimmed(argument.substr(0, condition)));
    added.number = ++lastBreakpoint_;
    const LongAddress first = added.addresses[0];
    const object::SourcePosition* source = code_[first].source;
    added.where = "at 0x" + object::hex(first, 4) +
                  (source ? ": file " + source->file + ", line " + std::to_string(source->line) : code_.labelAt(first));
    out_ << titleOf(life) << added.number << ' ' << added.where << ".\n";
    breakpoints_.push_back(std::move(added));
}

void DebugSession::watch(Text expression) {
    Breakpoint added;
    hasUsedLocal_ = hasUsedRegister_ = false;
    Watch& watch = added.watch.emplace(Watch{frame()});
    refresh(watch, expression);
    watch.hasRegister = hasUsedRegister_;
    if (watch.inputs.empty() && !watch.hasRegister)
        throw CommandError("Cannot watch constant value `" + expression + "'.");
    added.where = expression;
    added.depth = hasUsedLocal_ ? frame().depth : 0;
    added.number = ++lastBreakpoint_;
    out_ << "Watchpoint " << added.number << ": " << expression << '\n';
    breakpoints_.push_back(std::move(added));
}

std::vector<DebugSession::Breakpoint*> DebugSession::breakpointsIn(Text numbers) {
    std::vector<Breakpoint*> named;
    if (numbers.empty())
        for (Breakpoint& each : breakpoints_) named.push_back(&each);
    std::istringstream words(numbers);
    for (std::string word; words >> word;) {
        const auto found = std::ranges::find(breakpoints_, countIn(word), &Breakpoint::number);
        if (found == breakpoints_.end()) throw CommandError("No breakpoint number " + word + ".");
        named.push_back(&*found);
    }
    return named;
}

void DebugSession::remove(Text numbers) {
    if (const std::string word = "display"; numbers.starts_with(word)) return undisplay(numbers.substr(word.size()));
    for (Breakpoint* each : breakpointsIn(numbers)) each->number = 0;
    std::erase_if(breakpoints_, [](const Breakpoint& each) { return each.number == 0; });
}

void DebugSession::enable(Text numbers) {
    for (Breakpoint* each : breakpointsIn(numbers)) each->isEnabled = true;
    refreshWatches();
}

void DebugSession::disable(Text numbers) {
    for (Breakpoint* each : breakpointsIn(numbers)) each->isEnabled = false;
}

void DebugSession::showBreakpoints() {
    if (breakpoints_.empty()) out_ << "No breakpoints or watchpoints.\n";
    for (const Breakpoint& each : breakpoints_) {
        out_ << paddedTo(4, std::to_string(each.number)) << (each.isEnabled ? "" : "disabled ")
             << (each.life == Life::Temporary ? "temporary " : "") << (each.watch ? "watchpoint " : "breakpoint ")
             << each.where << (each.condition.empty() ? "" : ", if " + each.condition) << "; hits: " << each.hits
             << '\n';
    }
}

void DebugSession::refresh(Watch& watch, Text expression) {
    std::vector<LongAddress> addresses;
    DebugValue value;
    values_.addressesRead = &addresses;
    try {
        value = evaluate(expression, watch.scope);
        watch.bits = values_.bitsOf(value);
    } catch (const CommandError&) {
        values_.addressesRead = nullptr;
        if (watch.printed.empty()) throw;  // a mistake in a new watchpoint, rather than a passing division by zero
        watch.bits.clear();
    }
    values_.addressesRead = nullptr;
    watch.printed = watch.bits.empty() ? "<unreadable>" : printWithType(value);
    watch.inputs.clear();
    for (const LongAddress address : addresses) watch.inputs.emplace_back(address, debuggee_->read(address));
}

// So that a change which the program has not made is not reported.
void DebugSession::refreshWatches() {
    for (Breakpoint& each : breakpoints_)
        if (each.watch) refresh(*each.watch, each.where);
}

std::optional<std::string> DebugSession::takeChange(Watch& watch, Text expression) {
    const auto isSame = [&](const auto& input) { return debuggee_->read(input.first) == input.second; };
    if (!watch.hasRegister && std::ranges::all_of(watch.inputs, isSame)) return std::nullopt;
    const Watch before = watch;
    refresh(watch, expression);
    if (watch.bits == before.bits) return std::nullopt;
    return before.printed;
}

bool DebugSession::holds(Text condition) {
    try {
        return condition.empty() || values_.realOf(evaluate(condition)) != 0;
    } catch (const CommandError& error) {
        out_ << "Error in testing the condition: " << error.what() << '\n';
        return true;
    }
}

bool DebugSession::isStoppedByUser() {
    bool stops = false;
    std::string reached;
    std::vector<int> usedUp;
    for (Breakpoint& each : breakpoints_) {
        if (!each.watch) {
            // The place where a handler returns to has been reached before.
            if (!isAtOneOf(each.addresses) || !each.isEnabled || debuggee_->resumption() || !holds(each.condition))
                continue;
            ++each.hits;
            if (each.life == Life::Temporary) usedUp.push_back(each.number);
            if (reached.empty()) reached = titleOf(each.life) + std::to_string(each.number);
        } else if (each.depth > debuggee_->depth()) {
            out_ << "\nWatchpoint " << each.number
                 << " deleted because the program has left the block in\nwhich its expression is valid.\n";
            stops = true;
        } else if (each.isEnabled && (each.watch->hasRegister || debuggee_->isBetweenStores())) {
            const std::optional<std::string> before = takeChange(*each.watch, each.where);
            if (!before || !hasReachedSource_) continue;
            ++each.hits;
            out_ << "\nWatchpoint " << each.number << ": " << each.where << "\n\nOld value = " << *before
                 << "\nNew value = " << each.watch->printed << '\n';
            stops = true;
        }
    }
    if (!hasReachedSource_) hasReachedSource_ = debuggee_->isBetweenStores();
    const bool isBrkpt = debuggee_->takeBrkpt();
    if (!reached.empty()) {
        out_ << '\n' << reached << ", ";
    } else if (isBrkpt) {
        out_ << "\nBRKPT, ";
    } else if (!stops) {
        return false;
    }
    std::erase_if(breakpoints_, [&](const Breakpoint& each) {
        return each.depth > debuggee_->depth() || std::ranges::count(usedUp, each.number);
    });
    return true;
}

}  // namespace elfc::simulate
