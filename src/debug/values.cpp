// Reads, converts and writes the values in the simulated memory.
#include "debug/values.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <utility>

namespace elfc::simulate {

int64_t cutTo(uint64_t number, int bits, bool isSigned) {
    const int unused = 64 - bits;
    return isSigned ? static_cast<int64_t>(number << unused) >> unused
                    : static_cast<int64_t>(number << unused >> unused);
}

DebugValue objectAt(const DebugInfo::Type* type, LongAddress address) {
    return {type, static_cast<uint16_t>(address), object::segmentOf(address)};
}

DebugValue memberOf(const DebugValue& record, const DebugInfo::Member& member) {
    return {member.type,    record.address.value_or(0) + member.offset, record.segment, 0, 0, member.firstBit,
            member.bitCount};
}

uint64_t DebugValues::bytesAt(int segment, uint16_t address, int count) const {
    uint64_t bytes = 0;
    while (count-- > 0) {
        const LongAddress at = object::inSegment(segment, address + count);
        if (addressesRead) addressesRead->push_back(at);
        bytes = bytes << 8 | memory->read(at);
    }
    return bytes;
}

int64_t DebugValues::integerOf(const DebugValue& value) const {
    const Type& type = *value.type;
    if (type.kind == Type::Kind::Void && value.address)
        throw CommandError("That label has no type; give it one with a cast, or take its address.");
    if (type.kind == Type::Kind::Record || type.kind == Type::Kind::Void)
        throw CommandError("A value of type " + type.name + " is not a number.");
    if (type.kind == Type::Kind::Floating) {
        constexpr double kLargest = 9e18;
        const double real = realOf(value);
        return std::isnan(real) ? 0 : static_cast<int64_t>(std::clamp(real, -kLargest, kLargest));
    }
    if (!value.address) return value.number;
    if (type.kind == Type::Kind::Array || type.kind == Type::Kind::Function) return *value.address;
    const int bits = value.bitCount ? value.bitCount : 8 * type.size;
    if (bits == 0) throw CommandError("The type " + type.name + " is incomplete.");
    return cutTo(bytesAt(value.segment, *value.address, (value.firstBit + bits + 7) / 8) >> value.firstBit, bits,
                 type.isSigned);
}

std::vector<uint64_t> DebugValues::bitsOf(const DebugValue& value) const {
    if (value.type->kind == Type::Kind::Floating) return {std::bit_cast<uint64_t>(realOf(value))};
    if (!value.type->isAggregate()) return {static_cast<uint64_t>(integerOf(value))};
    std::vector<uint64_t> bytes(value.type->size);
    uint16_t address = value.address.value_or(0);
    for (uint64_t& byte : bytes) byte = bytesAt(value.segment, address++, 1);
    return bytes;
}

double DebugValues::realOf(const DebugValue& value) const {
    if (value.type->kind != Type::Kind::Floating) return static_cast<double>(integerOf(value));
    return value.address ? std::bit_cast<float>(static_cast<uint32_t>(bytesAt(value.segment, *value.address, 4)))
                         : value.real;
}

LongAddress DebugValues::asAddress(const DebugValue& value) const {
    const int64_t number = integerOf(value);
    if (number >= object::addressSpaceSize) return number & 0xFFFFFF;
    return object::inSegment(value.segment, static_cast<uint16_t>(number));
}

DebugValue DebugValues::converted(const DebugValue& value, const Type* type) {
    using Kind = Type::Kind;
    const bool isLabel = value.address && value.type->kind == Kind::Void;
    if (isLabel || (value.address && type->isAggregate() && type->size == value.type->size && !value.bitCount))
        return {type, value.address, value.segment};
    DebugValue result{type};
    switch (type->kind) {
    case Kind::Bool: result.number = realOf(value) != 0; break;
    case Kind::Floating:
        result.real = std::abs(realOf(value)) > FLT_MAX ? realOf(value) * INFINITY : static_cast<float>(realOf(value));
        break;
    case Kind::Pointer:
        result.number = integerOf(value) & 0xFFFF;
        result.segment = object::segmentOf(asAddress(value));
        break;
    case Kind::Integer:
        if (type->size == 0) throw CommandError("The type " + type->name + " is incomplete.");
        result.number = cutTo(integerOf(value), 8 * type->size, type->isSigned);
        break;
    default: throw CommandError("Invalid cast.");
    }
    return result;
}

DebugValue DebugValues::assign(const DebugValue& to, const DebugValue& from) {
    if (from.type->kind == Type::Kind::Void) integerOf(from);  // says what is wrong with it
    DebugValue value = converted(from, to.type);
    if (to.setRegister) {
        ++assignments;
        value.number = to.setRegister(value.number);
        return value;
    }
    std::vector<uint8_t> bytes;
    if (to.type->isAggregate()) {
        for (const uint64_t byte : bitsOf(value)) bytes.push_back(static_cast<uint8_t>(byte));
    } else {
        const int size = to.bitCount ? (to.firstBit + to.bitCount + 7) / 8 : to.type->size;
        uint64_t bits = to.type->kind == Type::Kind::Floating ? std::bit_cast<uint32_t>(static_cast<float>(value.real))
                                                              : static_cast<uint64_t>(value.number);
        if (to.bitCount && to.address) {
            const uint64_t field = static_cast<uint64_t>(cutTo(UINT64_MAX, to.bitCount, false)) << to.firstBit;
            bits = (bytesAt(to.segment, *to.address, size) & ~field) | (bits << to.firstBit & field);
        }
        for (int n = 0; n < size; ++n) bytes.push_back(static_cast<uint8_t>(bits >> 8 * n));
    }
    store(to, bytes);
    return to;
}

DebugValue DebugValues::assignText(const DebugValue& array, const std::string& text) {
    if (array.type->kind != Type::Kind::Array || array.type->target->size != 1)
        throw CommandError("A string can be assigned only to an array of characters.");
    if (std::ssize(text) > array.type->size) throw CommandError("Too many array elements");
    std::vector<uint8_t> bytes(text.begin(), text.end());
    bytes.resize(array.type->size);
    store(array, bytes);
    return array;
}

void DebugValues::store(const DebugValue& to, const std::vector<uint8_t>& bytes) {
    if (!to.address) throw CommandError("Left operand of assignment is not an lvalue.");
    memory->write(object::inSegment(to.segment, *to.address), bytes);
    ++assignments;
}

const DebugInfo::Type* DebugValues::intern(Type type) {
    const auto known = std::ranges::find_if(types_, [&](const Type& other) {
        return other.kind == type.kind && other.size == type.size && other.isSigned == type.isSigned &&
               other.target == type.target;
    });
    return known != types_.end() ? &*known : &types_.emplace_back(std::move(type));
}

DebugValue DebugValues::integer(int64_t number, int size, bool isSigned) {
    const std::string name = size == 1 ? "char" : size == 2 ? "int" : size == 4 ? "long" : "long long";
    const char* sign = isSigned == (size > 1 || hasSignedChar) ? "" : isSigned ? "signed " : "unsigned ";
    return {.type = intern({Type::Kind::Integer, sign + name, size, isSigned}),
            .number = cutTo(number, 8 * size, isSigned)};
}

DebugValue DebugValues::floating(double real) {
    return {.type = intern({Type::Kind::Floating, "double", 4}), .real = real};
}

DebugValue DebugValues::pointerTo(const Type* target, LongAddress address) {
    std::string name = target->name;
    const size_t suffix = name.find_first_of("[(");
    if (suffix == std::string::npos) {
        name += name.ends_with('*') ? "*" : " *";
    } else {
        name.insert(suffix, "(*)");
    }
    return {intern({Type::Kind::Pointer, name, 2, false, target}), {}, object::segmentOf(address), address & 0xFFFF};
}

const DebugInfo::Type* DebugValues::arrayOf(const Type* element, int64_t length) {
    if (length < 1 || length > 0xFFFF || element->size == 0 || length * element->size > 0xFFFF)
        throw CommandError("Invalid number of repetitions.");
    const std::string name = element->name + " [" + std::to_string(length) + "]";
    return intern({Type::Kind::Array, name, static_cast<int>(length * element->size), false, element});
}

DebugValue DebugValues::functionAt(LongAddress address) {
    return objectAt(intern({Type::Kind::Function, "int ()"}), address);
}

DebugValue DebugValues::labelAt(LongAddress address) { return objectAt(intern({Type::Kind::Void, "void"}), address); }

}  // namespace elfc::simulate
