// Maps a linked program's addresses to functions and lines, and lists the active calls in those terms.
#include "simulate/tracker.h"

#include <algorithm>
#include <map>
#include <utility>

namespace elfc::simulate {
namespace {

// A function's name may have a suffix after a dot that makes it unique.
bool isInlined(const object::SourcePosition& source, const object::Image::Unit& unit, const std::string& name) {
    return isInC(source, unit) && source.function != name.substr(0, name.find('.'));
}

// Each inlined copy of a line has its own.
std::string keyOf(const object::SourcePosition& source) {
    std::string key = source.file + '\0' + std::to_string(source.line) + '\0' + source.function + '\0';
    for (const object::SourcePosition& call : source.inlinedAt) key += keyOf(call);
    return key;
}

}  // namespace

Tracker::Tracker(Machine& machine, const object::Image& image, const std::string& symbolPrefix, Detail detail)
    : machine_(machine), image_(image), spots_(image) {
    profile_.clocksPerCycle = image.cpu->clocksPerCycle;
    profile_.functions.push_back({"(unknown code)", ""});
    profile_.lines.emplace_back();
    entries_.push_back(0);
    hasC_ = std::any_of(image.positions.begin(), image.positions.end(), [&](const object::Image::Position& position) {
        const object::Image::Unit* unit = image.unitAt(position.address);
        return unit && isInC(position.source, *unit);
    });
    for (const object::Image* part : image.parts()) {
        for (const object::Image::Unit& unit : part->units) {
            // Shared code is left out, like SCRT, so that it counts as part of the line that calls it.
            if (unit.section == object::Section::Code && !unit.name.starts_with(object::sharedCodePrefix))
                addFunction(*part, unit, symbolPrefix, detail);
        }
    }
    drawnAfter_.resize(profile_.functions.size());
    activeCounts_.resize(profile_.functions.size());
    callsFrom_.resize(profile_.lines.size());
}

void Tracker::addFunction(const object::Image& part, const object::Image::Unit& unit, const std::string& symbolPrefix,
                          Detail detail) {
    const auto function = static_cast<uint32_t>(profile_.functions.size());
    const std::string name = unit.name.substr(unit.name.starts_with(symbolPrefix) ? symbolPrefix.size() : 0);
    if (name == "__start") cStart_ = function;
    if (name == "__stack_overflow") overflowHandler_ = function;
    profile_.functions.push_back({name, unit.file});
    entries_.push_back(part.longAddress(unit.address));

    std::map<std::string, uint32_t> lines;
    const auto lineAt = [&](const object::SourcePosition& source) {
        const bool isOwn = !isInlined(source, unit, name);
        if (isOwn && isInC(source, unit)) profile_.functions[function].file = source.file;
        const auto entry = lines.emplace(keyOf(source), profile_.lines.size());
        if (entry.second)
            profile_.lines.push_back(
                {function, isOwn ? "" : source.function, source.file, source.line, source.inlinedAt});
        return entry.first->second;
    };
    auto mark = std::partition_point(part.positions.begin(), part.positions.end(),
                                     [&](const auto& position) { return position.address < unit.address; });
    const std::string secondName = unit.name + std::string(object::secondEntrySuffix);
    auto symbol = std::partition_point(part.symbols.begin(), part.symbols.end(),
                                       [&](const auto& candidate) { return candidate.address < unit.address; });
    uint32_t line = lineAt({unit.file, 0, ""});
    for (int address = unit.address; address < unit.address + unit.size; ++address) {
        const uint32_t before = line;
        uint32_t site = 0;
        for (; mark != part.positions.end() && mark->address <= address; ++mark) {
            if (!hasC_ || isInC(mark->source, unit)) line = lineAt(mark->source);
            if (mark->source.site && profile_.sites.insert(mark->source.site).second) site = mark->source.site;
        }
        bool isEntry = address == unit.address;
        for (; symbol != part.symbols.end() && symbol->address == address; ++symbol)
            isEntry |= symbol->name == secondName;
        if (address == unit.address || (detail == Detail::Lines && line != before))
            lastZone_ = lastZone_ % kMostZones + 1;
        const auto zone = static_cast<Zone>(kProgramZone + lastZone_ + (isEntry || site ? kStopHere : 0));
        spots_.at(part.longAddress(address)) = {function, line, site, isEntry, zone};
    }
    if (part.segment == 0) draw(function);
}

void Tracker::draw(uint32_t function) {
    for (LongAddress address = entries_[function]; spots_[address].function == function; ++address) {
        Zone& zone = machine_.zones[static_cast<uint16_t>(address)];
        if (zone != kSystemZone) zone = spots_[address].zone;
    }
}

std::vector<BacktraceRow> Tracker::backtrace() const {
    std::vector<LongAddress> addresses = {isInside_ || activations_.empty() ? locate(machine_.lastInstruction)
                                                                            : lastInside_};
    for (size_t n = activations_.size(); n > 1; --n) addresses.push_back(activations_[n - 1].callSite);
    std::vector<BacktraceRow> rows;
    for (const LongAddress address : addresses) {
        const uint32_t function = spots_[address].function;
        const std::string name = function == kNone ? "" : profile_.functions[function].name;
        const object::SourcePosition* source = function == kNone ? nullptr : image_.positionAt(address);
        if (!source || !source->line) {
            rows.push_back({name, {}, address});
        } else if (!isInC(*source, *image_.unitAt(address))) {
            rows.push_back({name, source->place(), address});
        } else {
            rows.push_back({source->function, source->place(), address, true});
            for (const object::SourcePosition& call : source->inlinedAt)
                rows.push_back({call.function, call.place(), address, true});
        }
    }
    return rows;
}

std::string Tracker::describeFault(const std::string& cause) const { return printFault(cause, backtrace()); }

Profile Tracker::finish() {
    account();
    leaveAllAbove(0);
    if (stackBase_) profile_.deepestStack = std::max(*stackBase_ - machine_.lowestPush, 0);
    for (const auto& [sites, count] : steps_) profile_.steps[{sites >> 32, static_cast<uint32_t>(sites)}] = count;
    return std::move(profile_);
}

}  // namespace elfc::simulate
