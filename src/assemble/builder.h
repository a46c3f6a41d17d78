// Builds an object from labels, instructions and data, in as many passes as its text needs.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "assemble/instruction_set.h"
#include "object/object.h"
#include "support/budget.h"
#include "support/diagnostics.h"

namespace elfc::assemble {

// Symbols keep their values from one pass to the next; all else is made anew.
class Builder {
public:
    Builder(const InstructionSet& instructionSet, object::Object object);

    Budget characters{64'000'000, "the passes read more characters, with includes and macros,"};
    Budget lines{1'000'000, "there are more lines, with those of includes,"};

    object::Object& object() { return object_; }
    void startPass();
    // True if another pass would give the same result.
    bool finishPass();
    bool isFirstPass() const { return pass_ == 1; }
    // Reports the last pass's messages, and throws BuildError if there was an error.
    object::Object finish(Diagnostics& diagnostics);

    // Where messages point: at `location` if it is known, and otherwise at the last position.
    void setLocation(Location location) { location_ = location; }
    void setPosition(std::optional<uint32_t> position) { position_ = position; }
    std::optional<uint32_t> position() const { return position_; }
    // For a line out of a C macro, messages point into its definition, and name the position as its use.
    void setPositionInMacro(std::optional<uint32_t> position) { positionInMacro_ = position; }
    // Until it is given no name, messages add that the assembler's macro of this name was used here.
    void setMacroUse(std::string_view name);
    void error(const std::string& cause);
    void warning(Warning kind, const std::string& cause);
    void giveUp(const std::string& cause);  // the only message, since those of an unfinished pass may be wrong

    void beginFragment(std::string name, Section section = Section::Code, Placement placement = {});
    // Labels in absolute code are plain numbers.
    void beginAbsolute(int address);
    void endFragment();
    void resumeFragment(uint32_t index);  // a relocatable one
    uint32_t fragmentIndex() const { return current_; }
    bool inFragment() const { return isOpen_; }
    bool isAbsolute() const { return isAbsolute_; }
    object::Fragment& fragment() { return object_.fragments[current_]; }
    // The address in absolute code, and otherwise the offset.
    int counter();

    // Both throw SyntaxError for a second definition.
    void defineLabel(SymbolId id);
    void equate(SymbolId id, Value value);
    bool isDefined(SymbolId id) const { return passOf(id) != 0; }
    bool isDefinedInThisPass(SymbolId id) const { return passOf(id) == pass_; }
    Value valueOf(SymbolId id) const;
    Value here();
    // Empty unless both are labels of one fragment. The branches between them keep their size.
    std::optional<int> distance(SymbolId from, SymbolId to);
    void keepSizesUpToHere();
    // Pairs of fragments that this pass needed to be one: a relative jump or a subtraction spans them.
    std::vector<std::pair<uint32_t, uint32_t>> spannedFragments() const;
    void requestPass() { changed_ = true; }

    void emit(const Instruction& instruction);
    // `instruction` as it is written if something depends on its size, and otherwise the relaxable `shortForm`.
    void emitBranch(const Instruction& instruction, const Instruction& shortForm);
    void emit(object::Field field, Value value);
    void emitByte(uint8_t byte);
    void reserve(int size);
    void storeReserved();  // as zeros, in a stored section
    void suppressBytes();  // from here on, addresses advance but nothing is stored
    void markInstruction(uint32_t offset) { fragment().instructions.push_back(offset); }

private:
    struct Definition {
        int pass = 0;
        std::optional<int> address;
    };
    struct Message {
        Location location;
        Place place;
        std::string cause;
        std::optional<Warning> warning;  // or else it is an error
        Location macroUse;
    };
    // A relaxable branch (numbered in the order of the source), or bytes whose size must not change.
    struct Candidate {
        uint32_t fragment, offset, number;
    };
    struct RigidRange {
        uint32_t fragment;
        int begin, end;
    };

    int passOf(SymbolId id) const;
    void dropSuppressedBytes();
    void addMessage(const std::string& cause, std::optional<Warning> warning = std::nullopt);
    void define(SymbolId id, std::optional<uint32_t> fragmentIndex, Value value, std::optional<int> address);
    void mark();
    uint32_t grow(int size);
    void fill(uint32_t offset, object::Field field, Value value);
    void emitFixed(const Instruction& instruction);
    bool emitRelaxable(const Instruction& instruction);
    void keepOffsetValid(Value value);
    bool pinBranchesInRigidRanges();

    const InstructionSet& instructionSet_;
    object::Object object_;
    const size_t givenPositions_;
    int pass_ = 0;
    bool changed_ = false;
    std::vector<Definition> definitions_;
    std::vector<Message> messages_;
    int errorCount_ = 0;
    Budget bytes_{16'000'000, "there are more bytes of code and data"};
    Location location_;
    std::optional<uint32_t> position_;
    std::optional<uint32_t> positionInMacro_;
    struct MacroUse {
        std::string name;
        Location location;
        std::optional<uint32_t> position;
    } macroUse_;
    uint32_t current_ = 0;
    bool isOpen_ = false;
    bool isAbsolute_ = false;
    uint32_t skippedUntil_ = 0;
    std::optional<RigidRange> lastJump_;  // unless a label has come since
    size_t suppressedFragment_ = 0;
    std::optional<uint32_t> suppressedOffset_;
    std::vector<Value> offsetLabels_;
    std::vector<std::pair<SymbolId, SymbolId>> subtracted_;  // in vain
    std::vector<SymbolId> hereLabels_;
    size_t hereCount_ = 0;
    uint32_t branchCount_ = 0;
    std::vector<Candidate> candidates_;
    std::vector<RigidRange> rigidRanges_;
    std::set<uint32_t> pinned_;
};

}  // namespace elfc::assemble
