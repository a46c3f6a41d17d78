// The map and the listing of a linked program.
#include "link/report.h"

#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <utility>

#include "object/text.h"

namespace elfc::link {
namespace {

using object::hex;

std::string leftAligned(std::string text, size_t width) {
    text.resize(std::max(width, text.size() + 1), ' ');
    return text;
}

std::string rightAligned(const std::string& text, size_t width) {
    return std::string(width - std::min(width, text.size()), ' ') + text;
}

// The entries from `begin` up to `end`, of a list in address order.
template <typename Entry>
std::span<const Entry> entriesIn(const std::vector<Entry>& entries, int begin, int end) {
    auto from = [&](int address) {
        return std::partition_point(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return entry.address < address; });
    };
    return {from(begin), from(end)};
}

class ListingPrinter {
public:
    ListingPrinter(const object::Image& image, object::Disassembler disassemble, const LineReader& readLine)
        : image_(image), disassemble_(disassemble), readLine_(readLine) {}

    std::string print() {
        for (const object::Image::Unit& unit : image_.units) {
            text_ += (text_.empty() ? "; " : "\n; ") + unit.name + " (" + std::string(nameOf(unit.section)) + ", " +
                     std::to_string(unit.size) + " bytes" +
                     (image_.segment != 0 ? ", in segment " + std::to_string(image_.segment) : "") + ")\n";
            lastPosition_ = nullptr;
            const int end = unit.address + unit.size;
            for (int address = unit.address; address < end;)
                address += printLine(address, end, object::isStored(unit.section));
        }
        return std::move(text_);
    }

private:
    static constexpr int bytesPerLine = 4;

    void printHeadings(int address) {
        for (const object::Image::Position& position : entriesIn(image_.positions, address, address + 1)) {
            const object::SourcePosition& source = position.source;
            if (lastPosition_ &&
                std::tie(source.file, source.line) == std::tie(lastPosition_->file, lastPosition_->line))
                continue;
            lastPosition_ = &source;
            const std::string line = readLine_ ? readLine_(source.file, source.line) : "";
            text_ += "; " + source.file + ":" + std::to_string(source.line) +
                     (line.empty() ? "" : ": " + std::string(object::trim(line))) + "\n";
        }
        for (const object::Image::Symbol& symbol : entriesIn(image_.symbols, address, address + 1))
            if (symbol.isLabel) text_ += symbol.name + ":\n";
    }

    std::span<const uint8_t> bytesAt(int address, int end) const {
        const bool isCopied = address >= image_.data.begin && address < image_.data.end;
        const auto offset =
            static_cast<size_t>((isCopied ? address - image_.data.begin + image_.dataLoad : address) - image_.origin);
        if (offset >= image_.bytes.size() || (isCopied && image_.isDataPacked)) return {};
        return std::span(image_.bytes).subspan(offset, std::min<size_t>(end - address, image_.bytes.size() - offset));
    }

    // The symbol that the field at `address` was filled from, or nothing.
    std::string operandAt(int address) const {
        const auto operands = entriesIn(image_.operands, address, address + 1);
        if (operands.empty()) return "";
        const object::Image::Operand& operand = operands.front();
        const std::string sum = operand.symbol + (operand.offset > 0 ? "+" : "") +
                                (operand.offset != 0 ? std::to_string(operand.offset) : "");
        if (operand.part == object::Part::Whole) return sum;
        return (operand.part == object::Part::Low ? "low " : "high ") + (operand.offset == 0 ? sum : "(" + sum + ")");
    }

    // Returns the number of bytes that the line covers.
    int printLine(int address, int end, bool isStored) {
        printHeadings(address);
        const auto nextInstruction = std::lower_bound(image_.instructions.begin(), image_.instructions.end(), address);
        const int instructionAddress = nextInstruction == image_.instructions.end() ? end : *nextInstruction;
        std::span<const uint8_t> bytes = isStored ? bytesAt(address, end) : std::span<const uint8_t>();
        std::string cycles, statement;
        int size = 0;
        if (!bytes.empty() && instructionAddress == address) {
            object::Decoded decoded = disassemble_(bytes, static_cast<uint16_t>(address));
            const std::string symbol = decoded.operand ? operandAt(address + decoded.operand->offset) : "";
            if (!symbol.empty()) decoded.operand->text = symbol;
            size = decoded.size;
            statement = decoded.text();
            cycles = (decoded.takenCycles != decoded.cycles ? std::to_string(decoded.takenCycles) + "/" : "") +
                     std::to_string(decoded.cycles);
        } else {
            const auto labels = entriesIn(image_.symbols, address + 1, end);
            size = (labels.empty() ? end : labels.front().address) - address;
            if (!bytes.empty())
                size = std::min({size, bytesPerLine, instructionAddress - address, static_cast<int>(bytes.size())});
            statement = bytes.empty() ? "ds " + std::to_string(size) : "";
            for (int i = 0; i < size && !bytes.empty(); ++i)
                if (const std::string symbol = operandAt(address + i); !symbol.empty())
                    statement += (statement.empty() ? "; " : ", ") + symbol;
        }
        std::string digits;
        for (int i = 0; i < size && !bytes.empty(); ++i) digits += hex(bytes[i], 2) + " ";
        text_ += object::trim(hex(address, 4) + "  " + leftAligned(digits, 3 * bytesPerLine + 1) +
                              rightAligned(cycles, 5) + "  " + statement);
        text_ += '\n';
        return size;
    }

    const object::Image& image_;
    const object::Disassembler disassemble_;
    const LineReader& readLine_;
    const object::SourcePosition* lastPosition_ = nullptr;
    std::string text_;
};

}  // namespace

std::string printMap(const object::Image& image) {
    std::string text = "address   size  section    name                      why it is linked\n";
    std::array<int, object::allSections.size()> totals{};
    int storedSize = 0;
    for (const object::Image::Unit& unit : image.units) {
        text += "   " + hex(unit.address, 4) + rightAligned(std::to_string(unit.size), 7) + "  " +
                leftAligned(std::string(nameOf(unit.section)), 11) + leftAligned(unit.name, 26) + unit.reason + "\n";
        // Small variables share a unit, so that they share a page.
        if (unit.section != object::Section::Code)
            for (const object::Image::Symbol& symbol : entriesIn(image.symbols, unit.address, unit.address + unit.size))
                if (symbol.isLabel && symbol.name != unit.name)
                    text += "   " + hex(symbol.address, 4) + std::string(22, ' ') + symbol.name + "\n";
        totals[static_cast<size_t>(unit.section)] += unit.size;
        if (object::isStored(unit.section)) storedSize += unit.size;
    }
    int bankedSize = 0;
    for (const object::Image& bank : image.banks) {
        for (const object::Image::Unit& unit : bank.units) {
            text += hex(bank.segment, 2) + ":" + hex(unit.address, 4) + rightAligned(std::to_string(unit.size), 7) +
                    "  " + leftAligned(std::string(nameOf(unit.section)), 11) + leftAligned(unit.name, 26) +
                    unit.reason + "\n";
            bankedSize += unit.size;
        }
    }
    text += '\n';
    auto addTotal = [&](std::string_view name, int size) {
        text += leftAligned(std::string(name), 14) + rightAligned(std::to_string(size), 6) + " bytes\n";
    };
    for (object::Section section : object::allSections) addTotal(nameOf(section), totals[static_cast<size_t>(section)]);
    addTotal("padding", std::max(static_cast<int>(image.bytes.size()) - storedSize, 0));
    addTotal("image", static_cast<int>(image.bytes.size()));
    if (bankedSize != 0) addTotal("banked", bankedSize);
    addTotal("stack bound", image.stackReserve);
    addTotal("memory left", image.memoryEnd - image.zeroed.end - image.stackReserve);
    return text;
}

std::string printListing(const object::Image& image, object::Disassembler disassemble, const LineReader& readLine) {
    std::string text;
    for (const object::Image* part : image.parts())
        text += (text.empty() ? "" : "\n") + ListingPrinter(*part, disassemble, readLine).print();
    return text;
}

}  // namespace elfc::link
