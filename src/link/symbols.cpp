// Writes a program's labels and lines in other tools' formats.
#include "link/symbols.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace elfc::link {
namespace {

using object::LongAddress;

struct NamedAddress {
    std::string name;
    LongAddress address = 0;
};

// One of the formats ends a name at a space, or gives one of these marks a meaning.
bool fitsEveryFormat(const std::string& name) {
    return !name.empty() && name.find_first_of(" \t;:,|{}\\") == std::string::npos;
}

// In address order, and with no name twice.
std::vector<NamedAddress> labelsOf(const object::Image& image) {
    std::vector<NamedAddress> labels;
    std::map<std::string, std::set<LongAddress>> meanings;
    const auto add = [&](const std::string& name, LongAddress address) {
        std::set<LongAddress>& addresses = meanings[name];
        if (!fitsEveryFormat(name) || !addresses.insert(address).second) return;
        labels.push_back({addresses.size() == 1 ? name : name + "._" + std::to_string(addresses.size()), address});
    };
    // The linker's name of a banked function may be that of its stub, which calls from the same segment pass by.
    std::set<LongAddress> stubs;
    for (const object::Image::Unit& unit : image.units) {
        if (!unit.name.ends_with(".stub")) continue;
        stubs.insert(unit.address);
        add(unit.name, unit.address);
    }
    for (const object::Image& bank : image.banks)
        for (const object::Image::Unit& unit : bank.units)
            if (unit.section == object::Section::Code) add(unit.name, bank.longAddress(unit.address));
    for (const bool isExported : {true, false}) {
        for (const object::Image* part : image.parts()) {
            for (const object::Image::Symbol& symbol : part->symbols) {
                const LongAddress address = part->longAddress(symbol.address);
                if (symbol.isLabel && symbol.isExported == isExported && !stubs.contains(address))
                    add(symbol.name, address);
            }
        }
    }
    std::ranges::stable_sort(labels, {}, &NamedAddress::address);
    return labels;
}

std::string lineOf(const NamedAddress& label, SymbolFormat format) {
    const std::string low = object::hex(label.address & 0xFFFF, 4);
    if (format == SymbolFormat::Equates) return label.name + ": equ 0" + low + "h\n";
    if (format == SymbolFormat::NoIce) return "DEF " + label.name + " 0x" + object::hex(label.address, 4) + '\n';
    const int segment = object::segmentOf(label.address);
    return "set {::sym(" + label.name + ")} 0x" + low + '\n' +
           (segment ? "set {::sym_segment(" + label.name + ")} " + std::to_string(segment) + '\n' : "");
}

class SourceLevelPrinter {
public:
    SourceLevelPrinter(const object::Image& image, const std::function<bool(const std::string&)>& canBeOpened)
        : image_(image), canBeOpened_(canBeOpened) {}

    // DeZog refuses a file without a device, and warns of one without these keywords. The device is NOSLOT64K.
    std::string print() {
        std::string text =
            "|SLD.data.version|1\n||K|KEYWORDS|WPMEM,LOGPOINT,ASSERTION\n"
            "elfc|1||0|-1|-1|Z|pages.size:65536,pages.count:32,slots.count:1,slots.adr:0\n";
        for (const auto& [name, address] : labelsOf(image_))
            text += record(placeAt(address).value_or(Place{"elfc", 1}), address) + "L|," + name + ",\n";
        for (const object::Image* part : image_.parts()) {
            for (const uint16_t instruction : part->instructions) {
                const LongAddress address = part->longAddress(instruction);
                if (const std::optional<Place> place = placeAt(address)) text += record(*place, address) + "T|\n";
            }
        }
        return text;
    }

private:
    static std::string record(const Place& place, LongAddress address) {
        return place.file + '|' + std::to_string(place.line) + "||0|" + std::to_string(object::segmentOf(address)) +
               '|' + std::to_string(static_cast<uint16_t>(address)) + '|';
    }

    bool isShown(const object::SourcePosition& source) {
        const auto [entry, isNew] = isShown_.try_emplace(source.file);
        if (isNew) entry->second = source.file.find_first_of("|\n") == std::string::npos && canBeOpened_(source.file);
        return entry->second && source.line != 0;
    }

    // Library code that was inlined counts as the line that calls it.
    std::optional<Place> placeAt(LongAddress address) {
        const object::SourcePosition* source = image_.positionAt(address);
        if (!source) return std::nullopt;
        if (isShown(*source)) return source->place();
        for (const object::SourcePosition& call : source->inlinedAt)
            if (isShown(call)) return call.place();
        return std::nullopt;
    }

    const object::Image& image_;
    const std::function<bool(const std::string&)>& canBeOpened_;
    std::map<std::string, bool> isShown_;  // by file
};

}  // namespace

std::optional<SymbolFormat> symbolFormatOf(std::string_view lowerCaseSuffix) {
    if (lowerCaseSuffix == ".sym") return SymbolFormat::Equates;
    if (lowerCaseSuffix == ".noi") return SymbolFormat::NoIce;
    if (lowerCaseSuffix == ".tcl") return SymbolFormat::Tcl;
    if (lowerCaseSuffix == ".sld") return SymbolFormat::SourceLevel;
    return std::nullopt;
}

std::string printSymbols(const object::Image& image, SymbolFormat format,
                         const std::function<bool(const std::string& file)>& canBeOpened) {
    if (format == SymbolFormat::SourceLevel) return SourceLevelPrinter(image, canBeOpened).print();
    // openMSX tells the format of a .sym file by its first line, so there is no heading.
    std::string text;
    for (const NamedAddress& label : labelsOf(image)) text += lineOf(label, format);
    return text;
}

}  // namespace elfc::link
