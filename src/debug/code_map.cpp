// Maps addresses to lines and names, and back.
#include "debug/code_map.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "simulate/tracker.h"

namespace elfc::simulate {

bool namesFile(const std::string& given, const std::string& path) {
    return path == given || path.ends_with('/' + given) || path.ends_with('\\' + given);
}

CodeMap::CodeMap(const DebuggedProgram& program)
    : image_(*program.options.image), prefix_(program.options.symbolPrefix), spots_(image_) {
    std::map<std::pair<std::string, std::string>, Spot> functions;
    for (const DebugInfo::File& file : program.info.files) {
        for (const DebugInfo::Function& function : file.functions)
            functions.try_emplace({function.place.file, function.name}, Spot{&file, &function});
    }
    for (const object::Image* part : image_.parts()) {
        for (const Unit& unit : part->units) {
            if (unit.section != object::Section::Code) continue;
            Spot spot;
            // Backwards, so that an entry stub with no position belongs to the function that follows it.
            for (int offset = unit.size - 1; offset >= 0; --offset) {
                const LongAddress address = part->longAddress(unit.address) + offset;
                const object::SourcePosition* source = image_.positionAt(address);
                if (source && source != spot.source) {
                    const auto known = functions.find({source->file, source->function});
                    if (known != functions.end()) {
                        spot = known->second;
                        spot.source = source;
                    }
                }
                spots_.at(address) = spot;
                if (!spot.function || source != spot.source) continue;
                const bool isPrologue =
                    source->line == spot.function->place.line && source->column == spot.function->place.column;
                spots_.at(address).startsLine = !isPrologue && image_.positionAt(address - 1) != source;
            }
            if (!spot.function) mapAssembly(*part, unit, program);
        }
    }
}

void CodeMap::mapAssembly(const object::Image& part, const Unit& unit, const DebuggedProgram& program) {
    std::map<std::string, bool> isUsers;  // by file
    const object::SourcePosition* earlier = nullptr;
    for (int offset = 0; offset < unit.size; ++offset) {
        const LongAddress address = part.longAddress(unit.address) + offset;
        const object::SourcePosition* source = image_.positionAt(address);
        if (!source || !source->line || isInC(*source, unit)) continue;
        const auto [known, isNew] = isUsers.try_emplace(source->file);
        if (isNew) known->second = program.isUsersFile(source->file);
        if (!known->second) continue;
        const bool isFirst = std::exchange(earlier, source) != source;
        spots_.at(address) = {nullptr, nullptr, source,
                              isFirst && std::ranges::binary_search(part.instructions, unit.address + offset)};
    }
}

std::optional<LongAddress> CodeMap::linkerSymbol(const std::string& name) const {
    if (const object::Image::Symbol* found = image_.findSymbol(name)) return found->address;
    for (const object::Image& bank : image_.banks)
        if (const object::Image::Symbol* found = bank.findSymbol(name)) return bank.longAddress(found->address);
    return std::nullopt;
}

std::optional<LongAddress> CodeMap::symbol(const std::string& cName) const {
    return cName.empty() ? std::nullopt : linkerSymbol(prefix_ + cName);
}

std::optional<LongAddress> CodeMap::label(const std::string& name) const {
    const std::optional<LongAddress> exact = linkerSymbol(name);
    return exact ? exact : symbol(name);
}

std::string CodeMap::nameOf(const Unit& unit) const {
    const std::string name = unit.name.substr(unit.name.starts_with(prefix_) ? prefix_.size() : 0);
    return name.substr(0, name.find('.'));
}

CodeMap::Routine CodeMap::routineAround(LongAddress address) const {
    const Unit* unit = image_.unitAt(address);
    if (!unit) return {};
    const object::Image& part = image_.partAt(address);
    if (spots_[address].source && !spots_[address].function) {
        auto symbol =
            std::ranges::upper_bound(part.symbols, static_cast<uint16_t>(address), {}, &object::Image::Symbol::address);
        while (symbol != part.symbols.begin() && (--symbol)->address >= unit->address)
            if (symbol->isLabel) return {symbol->name, part.longAddress(symbol->address)};
    }
    const std::string name = nameOf(*unit);
    if (unit->section != object::Section::Code && name.starts_with("__")) return {};
    return {name, part.longAddress(unit->address)};
}

std::string CodeMap::routineAt(LongAddress address) const { return routineAround(address).name; }

std::string CodeMap::labelAt(LongAddress address) const {
    const auto [name, start] = routineAround(address);
    return name.empty() ? "" : " <" + name + (address > start ? '+' + std::to_string(address - start) : "") + '>';
}

std::vector<LongAddress> CodeMap::functionsNamed(const std::string& name) const {
    std::vector<LongAddress> found;
    for (const object::Image* part : image_.parts()) {
        for (const Unit& unit : part->units) {
            if (unit.section == object::Section::Code && nameOf(unit) == name && !isCompilersStub(unit.name))
                found.push_back(part->longAddress(unit.address));
        }
    }
    return found;
}

LongAddress CodeMap::bodyOf(LongAddress function) const {
    const Unit& unit = *image_.unitAt(function);
    for (int offset = 0; offset < unit.size; ++offset)
        if (spots_[function + offset].startsLine) return function + offset;
    return linkerSymbol(unit.name + std::string(object::secondEntrySuffix)).value_or(function);
}

std::optional<LongAddress> CodeMap::firstLine() const {
    for (const LongAddress main : functionsNamed("main"))
        if (spots_[bodyOf(main)].startsLine) return bodyOf(main);
    for (const object::Image::Position& position : image_.positions)
        if (spots_[position.address].startsLine) return position.address;
    return std::nullopt;
}

std::vector<LongAddress> CodeMap::addressesOf(const std::string& file, uint32_t line) const {
    std::vector<LongAddress> addresses;
    std::set<const Unit*> units;
    uint32_t nearest = UINT32_MAX;
    for (const object::Image* part : image_.parts()) {
        for (const object::Image::Position& position : part->positions) {
            const LongAddress address = part->longAddress(position.address);
            const Spot& spot = spots_[address];
            if (!spot.startsLine || !namesFile(file, spot.source->file)) continue;
            if (spot.source->line < line || spot.source->line > nearest) continue;
            if (std::exchange(nearest, spot.source->line) != spot.source->line) {
                addresses.clear();
                units.clear();
            }
            if (units.insert(image_.unitAt(address)).second) addresses.push_back(address);
        }
    }
    return addresses;
}

}  // namespace elfc::simulate
