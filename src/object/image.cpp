// Look-ups in a linked program, and its raw and Intel HEX forms.
#include "object/image.h"

#include <algorithm>
#include <span>

namespace elfc::object {
namespace {

// The last entry at or below `address`.
template <typename Entry>
const Entry* entryAt(const std::vector<Entry>& entries, uint16_t address) {
    auto after = std::upper_bound(entries.begin(), entries.end(), address,
                                  [](uint16_t wanted, const Entry& entry) { return wanted < entry.address; });
    return after == entries.begin() ? nullptr : &*(after - 1);
}

void appendHexRecord(std::string& text, const std::vector<uint8_t>& record) {
    auto append = [&](uint8_t byte) {
        text += "0123456789ABCDEF"[byte >> 4];
        text += "0123456789ABCDEF"[byte & 15];
    };
    uint8_t checksum = 0;
    text += ':';
    for (uint8_t byte : record) {
        append(byte);
        checksum -= byte;
    }
    append(checksum);
    text += '\n';
}

void appendHexData(std::string& text, size_t address, std::span<const uint8_t> bytes) {
    constexpr size_t recordSize = 16;
    while (!bytes.empty()) {
        const size_t count = std::min(recordSize, bytes.size());
        std::vector<uint8_t> record{static_cast<uint8_t>(count), static_cast<uint8_t>(address >> 8),
                                    static_cast<uint8_t>(address), 0};
        for (const uint8_t byte : bytes.first(count)) record.push_back(byte);
        appendHexRecord(text, record);
        address += count;
        bytes = bytes.subspan(count);
    }
}

}  // namespace

const Image::Symbol* Image::findSymbol(std::string_view name) const {
    const Symbol* found = nullptr;
    for (const Symbol& symbol : symbols)
        if (symbol.name == name && (!found || symbol.isExported)) found = &symbol;
    return found;
}

std::vector<const Image*> Image::parts() const {
    std::vector<const Image*> all = {this};
    for (const Image& bank : banks) all.push_back(&bank);
    return all;
}

const Image& Image::partAt(LongAddress address) const {
    const auto bank = std::ranges::lower_bound(banks, segmentOf(address), {}, &Image::segment);
    return bank != banks.end() && bank->segment == segmentOf(address) ? *bank : *this;
}

const Image::Unit* Image::unitAt(LongAddress address) const {
    const Image& part = partAt(address);
    const Unit* unit = entryAt(part.units, static_cast<uint16_t>(address));
    return unit && address - part.longAddress(unit->address) < static_cast<unsigned>(unit->size) ? unit : nullptr;
}

const SourcePosition* Image::positionAt(LongAddress address) const {
    const Unit* unit = unitAt(address);
    const Position* position = entryAt(partAt(address).positions, static_cast<uint16_t>(address));
    return unit && position && position->address >= unit->address ? &position->source : nullptr;
}

std::string rawBytes(const Image& image) { return {image.bytes.begin(), image.bytes.end()}; }

std::string intelHex(const Image& image) {
    std::string text;
    for (const Image* part : image.parts()) {
        if (const int segment = part->segment; segment != 0 && !part->stored.empty())
            appendHexRecord(text, {2, 0, 0, 4, static_cast<uint8_t>(segment >> 8), static_cast<uint8_t>(segment)});
        for (Range range : part->stored)
            appendHexData(text, range.begin, std::span(part->bytes).subspan(range.begin - part->origin, range.size()));
    }
    appendHexRecord(text, {0, 0, 0, 1});
    return text;
}

std::string hex(unsigned value, int digits) {
    std::string text;
    for (; value != 0 || digits > 0; value >>= 4, --digits) text.insert(text.begin(), "0123456789abcdef"[value & 15]);
    return text;
}

}  // namespace elfc::object
