// The names, scopes and C types that the parser records for the debugger.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "support/source.h"

namespace elfc {

struct DebugInfo {
    struct Type;

    struct Member {
        std::string name;  // empty for an anonymous struct or union
        const Type* type = nullptr;
        int offset = 0;
        int firstBit = 0;
        int bitCount = 0;  // 0 for anything but a bit-field
    };

    struct Enumerator {
        std::string name;
        int64_t value = 0;
    };

    struct Type {
        enum class Kind : uint8_t { Void, Bool, Integer, Floating, Pointer, Array, Function, Record };

        Kind kind = Kind::Void;
        std::string name = {};
        int size = 0;
        bool isSigned = false;
        const Type* target = nullptr;  // what is pointed to, or the element
        std::vector<Member> members = {};
        std::vector<Enumerator> enumerators = {};

        bool isAggregate() const { return kind == Kind::Array || kind == Kind::Record; }
    };

    // The linker's symbol `symbol` is its address. If it lies on the stack, the symbol has `kFrameSuffix` added, and
    // is its offset in the frame. With neither, the program has no such variable or its place is not known.
    struct Variable {
        std::string name;
        const Type* type = nullptr;
        std::string symbol;  // without the prefix of an ABI
        uint32_t firstLine = 0, lastLine = 0;
        bool isParameter = false;
        bool isStatic = false;
        std::optional<uint16_t> fixedAddress = {};  // in place of a symbol
    };

    struct Function {
        std::string name;
        Place place;                      // of its name, and of the code that stores its parameters
        std::vector<Variable> variables;  // in order of declaration
        Variable result;                  // holds a scalar result just after the return; else it has no type
    };

    // A typedef, an enumerator, or a tag, whose name then starts with its keyword.
    struct Definition {
        std::string name;
        const Type* type = nullptr;
        std::optional<int64_t> value;  // of an enumerator
        std::optional<Place> inBlock;  // where it stands, unless that is at file scope
    };

    struct File {
        std::vector<Function> functions;
        std::vector<Variable> variables;
        std::vector<Definition> definitions;
    };

    static constexpr const char* kFrameSuffix = ".frame";

    std::deque<Type> types;
    std::vector<File> files;
    bool hasSignedChar = false;
};

}  // namespace elfc
