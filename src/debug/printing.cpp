// Prints values as GDB does.
#include <algorithm>
#include <bit>
#include <cstdio>

#include "debug/values.h"

namespace elfc::simulate {
namespace {

using TypeKind = DebugInfo::Type::Kind;

constexpr int kMostElements = 200, kMostRepeats = 9;

bool isCharacter(const DebugInfo::Type& type) {
    return type.kind == TypeKind::Integer && type.size == 1 && type.enumerators.empty();
}

// An enumerator, or several if they are all flags, or else the number.
std::string nameOfValue(const std::vector<DebugInfo::Enumerator>& enumerators, int64_t number) {
    const auto exact = std::ranges::find(enumerators, number, &DebugInfo::Enumerator::value);
    if (exact != enumerators.end()) return exact->name;
    std::string flags;
    int64_t left = number;
    for (const auto& [name, value] : enumerators) {
        if (std::popcount(static_cast<uint64_t>(value)) > 1) return std::to_string(number);
        if (left & value) flags += (flags.empty() ? "(" : " | ") + name;
        left &= ~value;
    }
    return left || flags.empty() ? std::to_string(number) : flags + ')';
}

std::string inBase(uint64_t number, unsigned base) {
    return (number >= base ? inBase(number / base, base) : "") + "0123456789abcdef"[number % base];
}

std::string escaped(uint8_t character, char quote) {
    const char letter = static_cast<char>(character);
    if (const size_t at = kEscapedControls.find(letter); at != std::string_view::npos)
        return {'\\', kEscapeLetters[at]};
    if (letter == quote || letter == '\\') return {'\\', letter};
    if (character >= ' ' && character <= '~') return {letter};
    return '\\' + inBase(01000 + character, 8).substr(1);
}

std::string inFormat(int64_t number, int size, char format) {
    const auto bits = static_cast<uint64_t>(cutTo(number, 8 * size, false));
    switch (format) {
    case 'x': return "0x" + inBase(bits, 16);
    case 'o': return bits ? "0" + inBase(bits, 8) : "0";
    case 't': return inBase(bits, 2);
    case 'u': return std::to_string(bits);
    case 'd': return std::to_string(cutTo(bits, 8 * size, true));
    case 'c': return std::to_string(number) + " '" + escaped(static_cast<uint8_t>(number), '\'') + "'";
    default: throw CommandError(std::string("Undefined output format \"") + format + "\".");
    }
}

}  // namespace

std::string DebugValues::stringAt(LongAddress address) const {
    const auto at = [&](int index) {
        return memory->read(object::inSegment(object::segmentOf(address), address + index));
    };
    std::string text = "\"";
    int count = 0;
    for (; at(count) && count < kMostElements; ++count) text += escaped(at(count), '"');
    return text + (at(count) ? "\"..." : "\"");
}

std::string DebugValues::printArray(const DebugValue& value, char format) const {
    const Type& element = *value.type->target;
    const uint16_t start = value.address.value_or(0);
    int length = element.size ? value.type->size / element.size : 0;
    if (length == 0) return "0x" + object::hex(start, 1);
    const auto at = [&](int index) { return static_cast<uint16_t>(start + index * element.size); };
    const auto byteAt = [&](uint16_t address) { return static_cast<uint8_t>(bytesAt(value.segment, address, 1)); };
    std::string text;
    if (isCharacter(element) && !format) {
        while (length > 0 && byteAt(at(length - 1)) == 0) --length;
        for (int index = 0; index < std::min(length, kMostElements); ++index) text += escaped(byteAt(at(index)), '"');
        return '"' + text + (length > kMostElements ? "\"..." : "\"");
    }
    const auto areEqual = [&](int one, int other) {
        for (int byte = 0; byte < element.size; ++byte)
            if (byteAt(at(one) + byte) != byteAt(at(other) + byte)) return false;
        return true;
    };
    int index = 0;
    for (int shown = 0; index < length && shown < kMostElements; ++shown) {
        int run = 1;
        while (index + run < length && areEqual(index, index + run)) ++run;
        text += (index ? ", " : "") + print({&element, at(index), value.segment}, format);
        if (run > kMostRepeats) text += " <repeats " + std::to_string(run) + " times>";
        index += run > kMostRepeats ? run : 1;
    }
    return '{' + text + (index < length ? "...}" : "}");
}

std::string DebugValues::print(const DebugValue& value, char format) const {
    const Type& type = *value.type;
    if (type.kind == TypeKind::Array) return printArray(value, format);
    if (type.kind == TypeKind::Record) {
        std::string text;
        for (const DebugInfo::Member& member : type.members) {
            text += (text.empty() ? "" : ", ") + (member.name.empty() ? "" : member.name + " = ") +
                    print(memberOf(value, member), format);
        }
        return text.empty() ? "<incomplete type>" : '{' + text + '}';
    }
    const int64_t number = integerOf(value);
    if (format) return inFormat(number, type.size ? type.size : 2, format);
    if (!type.enumerators.empty()) return nameOfValue(type.enumerators, number);
    const LongAddress address = asAddress(value);
    switch (type.kind) {
    case TypeKind::Floating: {
        char text[32];
        std::snprintf(text, sizeof text, "%.9g", realOf(value));
        return text;
    }
    case TypeKind::Bool: return number == 0 ? "false" : number == 1 ? "true" : std::to_string(number);
    case TypeKind::Function: return "0x" + object::hex(memory->locate(address), 1) + memory->labelAt(address);
    case TypeKind::Pointer:
        if (number && isCharacter(*type.target)) return inFormat(number, 2, 'x') + ' ' + stringAt(address);
        return inFormat(number, 2, 'x') + (type.target->kind == TypeKind::Function ? memory->labelAt(address) : "");
    default: return inFormat(number, type.size, isCharacter(type) && !value.bitCount ? 'c' : type.isSigned ? 'd' : 'u');
    }
}

}  // namespace elfc::simulate
