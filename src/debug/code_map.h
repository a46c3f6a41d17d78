// What the debugger knows about each address of a program.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "debug/debugger.h"
#include "simulate/address_map.h"

namespace elfc::simulate {

// Only the program's own C and assembly have lines; libc is stepped over.
class CodeMap {
public:
    using Unit = object::Image::Unit;

    struct Spot {
        const DebugInfo::File* file = nullptr;
        const DebugInfo::Function* function = nullptr;  // null in assembly
        const object::SourcePosition* source = nullptr;
        bool startsLine = false;  // never in the code that stores the parameters
    };

    explicit CodeMap(const DebuggedProgram& program);

    const Spot& operator[](LongAddress address) const { return spots_[address]; }
    std::optional<LongAddress> symbol(const std::string& cName) const;
    std::optional<LongAddress> label(const std::string& name) const;  // as assembly or as C spells it
    std::string nameOf(const Unit& unit) const;
    std::string routineAt(LongAddress address) const;  // in assembly, the nearest label; empty outside the program
    std::string labelAt(LongAddress address) const;    // " <main+3>", or empty
    std::vector<LongAddress> functionsNamed(const std::string& name) const;
    LongAddress bodyOf(LongAddress function) const;
    std::optional<LongAddress> firstLine() const;  // of main, if there is one
    // The first address, in each function, of the first line from `line` on that has code.
    std::vector<LongAddress> addressesOf(const std::string& file, uint32_t line) const;

private:
    struct Routine {
        std::string name;
        LongAddress address = 0;
    };

    void mapAssembly(const object::Image& part, const Unit& unit, const DebuggedProgram& program);
    std::optional<LongAddress> linkerSymbol(const std::string& name) const;
    Routine routineAround(LongAddress address) const;

    const object::Image& image_;
    std::string prefix_;
    AddressMap<Spot> spots_;
};

// Whether a user who writes `given` means the file `path`.
bool namesFile(const std::string& given, const std::string& path);

}  // namespace elfc::simulate
