// Functions, variables and the module that holds them: one source file, or a whole program.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/instruction.h"

namespace elfc::ir {

class Global;
class Local;

enum class Linkage : uint8_t {
    Imported,  // declared here, defined elsewhere
    Exported,
    Weak,  // exported, but any other definition wins
    Internal,
};

// What a declaration says about the machine; see docs/hardware.md. The driver lowers it before optimising.
struct Hardware {
    enum class Space : uint8_t { Memory, Port, WidePort };
    // A Hook is a handler that the system calls, and that returns like a function.
    enum class Role : uint8_t { Ordinary, Naked, Handler, NonMaskableHandler, Hook };

    Space space = Space::Memory;
    Role role = Role::Ordinary;
    bool isBanked = false;
    bool isNonBanked = false;
    std::optional<uint16_t> address;
    uint16_t segment = 0;  // the upper half of an address above ffff, by which SDCC's programs name a bank
    std::optional<uint8_t> vector;
    uint16_t alignment = 1;
    std::string section;

    bool isHandler() const { return role != Role::Ordinary && role != Role::Naked; }
};

// The C type that one file gives an external name, by which files are checked against each other.
struct DeclaredType {
    std::string spelling;  // for messages
    std::string shape;     // see docs/ir.md; empty if it is not known
};

class Symbol {
public:
    enum class Kind : uint8_t { Function, Global, Local };

    Symbol(Kind kind, std::string name) : kind(kind), name(std::move(name)) {}
    virtual ~Symbol() = default;
    // Each is null for a symbol of another kind.
    Function* asFunction();
    Global* asGlobal();
    Local* asLocal();

    const Kind kind;
    std::string name;  // the C name, without the prefix of an ABI
    Linkage linkage = Linkage::Internal;
    // Code that the compiler cannot see may read, write or call it, so it keeps its storage and its signature.
    bool isPinned = false;
    bool isOptional = false;  // a weak import: it is null if the program has no definition for another reason
    // If its C type holds or leads to a type that SDCC lays out otherwise: which, and how, in the words of a message.
    std::string unlikeSdcc;
    DeclaredType declaredType;
    bool isExposed = false;  // the program may see its address as an integer or as bytes
    uint32_t recordTag = 0;  // if it is a struct or an array of them: the tag of that type, as in MemberSpan
    // It is the library's own symbol of this name, whatever it has been renamed to; see Library. Otherwise empty.
    std::string libraryName;
    uint32_t file = 0;  // which of the linked modules it came from; their assembly texts do not share names
    Position position;
    Hardware hardware;

private:
    friend class Module;
    size_t slot_ = 0;  // its place in the module
};

// Memory that lasts for one call of a function.
class Local : public Symbol {
public:
    Local(std::string name, int size) : Symbol(Kind::Local, std::move(name)), size(size) {}

    int size;
    std::optional<int> frameOffset;  // in a function with assembly, where the foreign ABI says that it lies
};

class Global : public Symbol {
public:
    // The Word at `offset` holds `target`, an address.
    struct Pointer {
        int offset = 0;
        Value target;
    };

    explicit Global(std::string name) : Symbol(Kind::Global, std::move(name)) {}

    int size = 0;                   // 0 if it is imported and has no known size
    std::vector<uint8_t> bytes;     // the initial value; zero past the end of this vector
    std::vector<Pointer> pointers;  // in rising order
    bool isConstant = false;
    bool isLiteral = false;  // its address does not matter, so equal ones may merge if they are constant

    bool liesWithConstants() const { return isConstant || isLiteral; }
};

enum class Inlining : uint8_t { ByCost, Suggested, Always, Never };

class Function : public Symbol {
public:
    explicit Function(std::string name) : Symbol(Kind::Function, std::move(name)) {}

    Signature signature;
    Inlining inlining = Inlining::ByCost;
    bool neverReturns = false;
    bool mayInterrupt = false;  // it may be entered between any two instructions
    bool returnsTwice = false;  // setjmp
    // It holds assembly or calls setjmp: its locals stay in memory, its blocks stay in order, and it is not inlined.
    bool isLeftAsWritten = false;
    bool hasMetProber = false;
    std::optional<MeasuredCalls> measuredCalls;
    std::vector<std::unique_ptr<Local>> locals;

    bool hasBody() const { return !blocks_.empty(); }
    Block* entry() const { return blocks_.front(); }  // has no predecessors
    const std::vector<Block*>& blocks() const { return blocks_; }
    int blockIdLimit() const { return static_cast<int>(blockPool_.size()); }
    int instructionIdLimit() const { return static_cast<int>(instructionPool_.size()); }

    Local* addLocal(std::string localName, int size);
    Block* addBlock();
    // The instruction is in no block until it is moved to one.
    Instruction* create(Op op, Width width, const std::vector<Value>& operands = {},
                        const std::vector<Block*>& blocks = {});
    // Sets the order of the blocks. Those left out are erased, along with their entries in phis.
    void keepBlocks(std::vector<Block*> order);
    void compact();  // frees what was erased and renumbers the rest

private:
    std::vector<Block*> blocks_;
    std::vector<std::unique_ptr<Block>> blockPool_;
    std::vector<std::unique_ptr<Instruction>> instructionPool_;
};

// A line of assembly outside any function, such as a `#pragma`.
struct FileAssembly {
    std::string text;
    Symbol* after = nullptr;  // the definition that comes before it in the source
    Position position;
    uint32_t file = 0;  // as Symbol::file
};

// An import at address 0, which shows that a number is meant as an address. The optimiser removes it.
constexpr std::string_view originName = "__origin";

// Whether data is laid out as SDCC does it, and if so, its default calling convention. A program has one mode.
enum class SdccMode : uint8_t { Off, InRegisters, OnStack };

class Module {
public:
    std::string name;
    std::vector<FileAssembly> assembly;
    SdccMode sdcc = SdccMode::Off;

    // The signature as the foreign ABI must see it, with this program's default convention.
    Signature atBoundary(Signature signature) const {
        if (sdcc == SdccMode::OnStack && signature.calling.kind == Calling::Kind::Usual)
            signature.calling.kind = Calling::Kind::OnStack;
        return signature;
    }

    // Definitions are in source order. Names are unique: adding an internal symbol may give it a suffix such as ".1".
    const std::vector<std::unique_ptr<Symbol>>& symbols() const;
    std::vector<Function*> functions() const;  // those with a body
    std::vector<Global*> globals() const;      // those defined here
    Symbol* find(std::string_view symbolName) const;
    Function* addFunction(std::string symbolName, Linkage linkage);
    Global* addGlobal(std::string symbolName, Linkage linkage);
    Symbol* origin();                // adds it if need be
    void moveToEnd(Symbol* symbol);  // where a declared symbol gets its definition
    void remove(const std::vector<Symbol*>& unused);
    // Takes in a symbol. Of two with one name, the internal one gets the suffix; they cannot both be external.
    Symbol* adopt(std::unique_ptr<Symbol> symbol);
    std::vector<std::unique_ptr<Symbol>> release();  // leaves the module without symbols

private:
    std::string unusedName(const std::string& wanted);

    // `moveToEnd` leaves a gap, which the next call of `symbols` closes.
    mutable std::vector<std::unique_ptr<Symbol>> symbols_;
    mutable bool hasGaps_ = false;
    std::map<std::string, Symbol*, std::less<>> byName_;
    std::map<std::string, int, std::less<>> lastSuffix_;
};

// The instruction that computes `value`, if it is an `op`.
inline Instruction* definedBy(Op op, Value value) {
    Instruction* instruction = value.instruction();
    return instruction && instruction->op == op ? instruction : nullptr;
}
inline Instruction* extensionOf(Value value) {
    return definedBy(Op::ZExt, value) ? value.instruction() : definedBy(Op::SExt, value);
}

}  // namespace elfc::ir
