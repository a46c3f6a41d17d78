// A linked program, with what the profiler, debugger, map and listing need to know about it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "object/cpu.h"
#include "object/object.h"

namespace elfc::object {

// The addresses from `begin` up to, but not including, `end`.
struct Range {
    int begin = 0;
    int end = 0;
    int size() const { return end - begin; }
};

// A label with a function's name and this suffix is a second entry, which the first runs into.
constexpr std::string_view secondEntrySuffix = ".entry";
// A unit whose name starts with this holds instructions that several places have in common.
constexpr std::string_view sharedCodePrefix = "shared.";

// An address with the number of its mapper's segment in the upper half. That is 0 for what is not banked.
using LongAddress = uint32_t;
constexpr int segmentOf(LongAddress address) { return static_cast<int>(address / addressSpaceSize); }
constexpr LongAddress inSegment(int segment, uint16_t address) { return segment * addressSpaceSize + address; }

// Each list is in address order.
struct Image {
    struct Symbol {
        std::string name;
        uint16_t address = 0;
        bool isExported = false;
        bool isLabel = false;  // rather than a constant
    };
    struct Unit {
        std::string name;
        std::string file;
        Section section = Section::Code;
        uint16_t address = 0;  // when the program runs
        int size = 0;
        std::string reason;  // why it was linked: "used by Cmain"
    };
    struct Position {
        uint16_t address = 0;
        SourcePosition source;
    };
    // A field that was filled from a symbol.
    struct Operand {
        uint16_t address = 0;
        Part part = Part::Whole;
        std::string symbol;
        int offset = 0;
    };

    const Cpu* cpu = nullptr;
    uint16_t origin = 0;         // the address of bytes[0]
    std::vector<uint8_t> bytes;  // the raw image
    std::vector<Range> stored;   // the parts of it that are not just a gap between fixed addresses
    uint16_t entry = 0;
    Range data;             // where initialised data runs, if that is apart from the code
    uint16_t dataLoad = 0;  // where its copy is in the image
    bool isDataPacked = false;
    Range zeroed;  // its end is the end of the program's static memory
    int stackReserve = 0;
    int memoryEnd = addressSpaceSize;  // of the region that holds `zeroed`

    std::vector<Symbol> symbols;
    std::vector<Unit> units;
    std::vector<Position> positions;
    std::vector<uint16_t> instructions;  // unknown for procs read from `.prg` files
    std::vector<Operand> operands;

    // Segments share their addresses, so each is an image of its own, with nothing in the lists above.
    std::vector<Image> banks;  // by segment
    int segment = 0;

    std::vector<const Image*> parts() const;         // this one and its banks
    const Image& partAt(LongAddress address) const;  // this one, unless a bank has that segment
    LongAddress longAddress(uint16_t address) const { return inSegment(segment, address); }

    // Each is null if there is none.
    const Symbol* findSymbol(std::string_view name) const;  // outside the banks
    const Unit* unitAt(LongAddress address) const;
    const SourcePosition* positionAt(LongAddress address) const;
};

std::string rawBytes(const Image& image);
std::string intelHex(const Image& image);  // a segment's number is the upper half of its addresses

// Lower-case digits, at least `digits` of them.
std::string hex(unsigned value, int digits);

}  // namespace elfc::object
