// The C values of a stopped program: how the debugger reads, computes, changes and prints them.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "simulate/address_map.h"
#include "support/debug_info.h"

namespace elfc::simulate {

// Ends a command of the debugger with this message.
class CommandError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

constexpr std::string_view kEscapedControls = "\a\b\t\n\v\f\r", kEscapeLetters = "abtnvfr";

// An address means what its segment has there, or failing that, what the CPU now sees there.
class DebugMemory {
public:
    virtual ~DebugMemory() = default;
    virtual LongAddress locate(LongAddress address) const = 0;  // with the segment that it means, or none
    virtual uint8_t read(LongAddress address) const = 0;
    virtual void write(LongAddress address, const std::vector<uint8_t>& bytes) = 0;  // throws CommandError
    virtual std::string labelAt(LongAddress address) const = 0;                      // " <main+3>", or empty
};

// An object in memory, a register, or the result of a computation.
struct DebugValue {
    const DebugInfo::Type* type = nullptr;
    std::optional<uint16_t> address = {};
    int segment = 0;  // of a banked program: where it is looked for first, and what it points to
    int64_t number = 0;
    double real = 0;
    int firstBit = 0, bitCount = 0;
    std::function<int64_t(int64_t)> setRegister = {};  // gives what the register has kept
};

class DebugValues {
public:
    using Type = DebugInfo::Type;

    struct Names {
        // Of a variable, a constant or a `$register`. Throws CommandError.
        std::function<DebugValue(const std::string&)> value;
        // Of a typedef, or of a tag after its keyword. Null if there is none.
        std::function<const Type*(const std::string&)> type;
    };

    DebugMemory* memory = nullptr;
    bool hasSignedChar = false;
    std::vector<LongAddress>* addressesRead = nullptr;  // if set, gets those of the numbers that are fetched
    uint64_t assignments = 0;                           // how many there have been

    // expressions.cpp
    DebugValue evaluate(std::string_view expression, const Names& names);
    const Type* typeOf(std::string_view expressionOrType, const Names& names);

    // printing.cpp. `format` is one of GDB's letters x, d, u, o, t and c, or 0 for what suits the type.
    std::string print(const DebugValue& value, char format = 0) const;
    std::string stringAt(LongAddress address) const;  // in quotes

    int64_t integerOf(const DebugValue& value) const;  // an array or a function gives its address
    double realOf(const DebugValue& value) const;
    LongAddress asAddress(const DebugValue& value) const;         // a `long` may hold a segment
    std::vector<uint64_t> bitsOf(const DebugValue& value) const;  // to tell whether it has changed
    DebugValue converted(const DebugValue& value, const Type* type);
    DebugValue assign(const DebugValue& to, const DebugValue& from);
    DebugValue assignText(const DebugValue& array, const std::string& text);

    DebugValue integer(int64_t number, int size = 2, bool isSigned = true);  // cut to that size
    DebugValue floating(double real);
    DebugValue pointerTo(const Type* target, LongAddress address);
    DebugValue functionAt(LongAddress address);
    DebugValue labelAt(LongAddress address);  // of assembly's data, which has a type only under a cast
    const Type* arrayOf(const Type* element, int64_t length);
    const Type* intern(Type type);

private:
    uint64_t bytesAt(int segment, uint16_t address, int count) const;
    void store(const DebugValue& to, const std::vector<uint8_t>& bytes);
    std::string printArray(const DebugValue& value, char format) const;

    std::deque<Type> types_;
};

DebugValue objectAt(const DebugInfo::Type* type, LongAddress address);
DebugValue memberOf(const DebugValue& record, const DebugInfo::Member& member);
int64_t cutTo(uint64_t number, int bits, bool isSigned);

}  // namespace elfc::simulate
