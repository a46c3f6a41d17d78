// The instruction list: what the code generator hands to the assembler.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "object/object.h"

namespace elfc::assemble {

using object::Binding;
using object::Part;
using object::Placement;
using object::Section;
using object::SourcePosition;
using object::SymbolId;
using object::Value;

// Made by the functions in each CPU's instructions.h.
struct Instruction {
    uint16_t opcode = 0;       // an index into the CPU's table
    bool isRelaxable = false;  // a short branch that the linker lengthens if it must
    float weight = 1;          // of a relaxable branch: its estimated executions in one run of the program
    std::array<Value, 2> operands{};
    bool isUnordered = false;  // what it reads is known not to be volatile
};

// Any unit may refer to it. To export it, see `List::exportSymbol`.
struct Label {
    SymbolId symbol;
};
struct Bytes {
    std::vector<uint8_t> bytes;
};
// One byte: a constant, or `low()` or `high()` of an address.
struct Byte {
    Value value;
};
struct Word {
    Value value;
    bool isBigEndian = false;  // as after the 1802's `sep r4`
};
// Zeros, or just room in a section that is not stored.
struct Space {
    int size = 0;
};
// The items that follow come from here. Made by `List::position`.
struct Position {
    uint32_t index = 0;
};
// Lines of assembly. Errors are reported at the last `Position`.
struct Text {
    std::string text;
    uint32_t scope = 0;  // texts of one scope (one C file) share labels, macros and `.op`s, in list order
};
// The items between these two share a page. The run may be fallen into. Runs do not nest.
struct BeginPageRun {};
struct EndPageRun {};

using Item = std::variant<Instruction, Label, Bytes, Byte, Word, Space, Position, Text, BeginPageRun, EndPageRun>;

// A function or data object.
struct Unit {
    SymbolId symbol = SymbolId::None;  // names the unit; it is at the start unless a `Label` item puts it elsewhere
    Binding binding = Binding::Local;
    Section section = Section::Code;
    Placement placement;
    std::vector<Item> items;
};

class List {
public:
    // `symbol` is equal to `value`: a number, or another symbol + constant.
    struct Equate {
        SymbolId symbol;
        Value value;
    };

    std::string name;  // the source file, for messages
    std::vector<Unit> units;
    std::vector<Equate> equates;
    // For each `Text::scope`, names that mean something other than `symbol(name)`: statics that were renamed.
    std::map<uint32_t, std::map<std::string, SymbolId>> textNames;

    // The same name gives the same symbol. One that the list does not define is imported.
    SymbolId symbol(const std::string& symbolName);
    SymbolId newLabel();
    // For labels and equates; a unit's own symbol has `Unit::binding`.
    void exportSymbol(SymbolId id, Binding binding = Binding::Exported);
    Position position(SourcePosition source);

    const std::string& nameOf(SymbolId id) const { return symbols_[object::indexOf(id)].name; }
    const std::vector<object::Symbol>& symbols() const { return symbols_; }
    const std::vector<SourcePosition>& positions() const { return positions_; }

private:
    std::vector<object::Symbol> symbols_;
    std::unordered_map<std::string, SymbolId> byName_;
    std::vector<SourcePosition> positions_;
};

}  // namespace elfc::assemble
