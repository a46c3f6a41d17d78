// Operands of the IR. All are integers: a pointer is a Word, and a float is the Long that holds its bits.
#pragma once

#include <cstdint>

namespace elfc::ir {

class Instruction;
class Symbol;

enum class Width : uint8_t { None = 0, Byte = 1, Word = 2, Long = 4, Quad = 8 };

constexpr int bytesOf(Width width) { return static_cast<int>(width); }
constexpr int bitsOf(Width width) { return 8 * bytesOf(width); }
constexpr uint64_t maskOf(Width width) { return width == Width::Quad ? ~0ULL : (1ULL << bitsOf(width)) - 1; }
constexpr uint64_t signBitOf(Width width) { return maskOf(width) ^ (maskOf(width) >> 1); }
constexpr int64_t signExtend(uint64_t bits, Width width) {
    return static_cast<int64_t>(((bits & maskOf(width)) ^ signBitOf(width)) - signBitOf(width));
}

class Value {
public:
    enum class Kind : uint8_t { Undefined, Constant, Address, Result };

    Value() = default;
    Value(Instruction* result);  // NOLINT(google-explicit-constructor): an instruction stands for its result
    static Value undefined(Width width) { return {Kind::Undefined, width, 0, nullptr}; }
    static Value constant(Width width, uint64_t bits) { return {Kind::Constant, width, bits & maskOf(width), nullptr}; }
    static Value address(Symbol* symbol, int64_t offset = 0) {
        return {Kind::Address, Width::Word, static_cast<uint64_t>(offset) & maskOf(Width::Word), symbol};
    }

    Kind kind() const { return kind_; }
    Width width() const { return width_; }
    bool isUndefined() const { return kind_ == Kind::Undefined; }
    bool isConstant() const { return kind_ == Kind::Constant; }
    bool isConstant(uint64_t bits) const { return isConstant() && bits_ == (bits & maskOf(width_)); }
    bool isAddress() const { return kind_ == Kind::Address; }

    uint64_t bits() const { return bits_; }  // of a constant, zero-extended
    int64_t signedBits() const { return signExtend(bits_, width_); }
    int offset() const { return static_cast<int>(signedBits()); }  // of an address, modulo 65536
    // Each is null for a value of another kind.
    Symbol* symbol() const { return isAddress() ? static_cast<Symbol*>(pointer_) : nullptr; }
    Instruction* instruction() const { return kind_ == Kind::Result ? static_cast<Instruction*>(pointer_) : nullptr; }

    bool operator==(const Value&) const = default;

private:
    Value(Kind kind, Width width, uint64_t bits, void* pointer)
        : kind_(kind), width_(width), bits_(bits), pointer_(pointer) {}

    Kind kind_ = Kind::Undefined;
    Width width_ = Width::None;
    uint64_t bits_ = 0;
    void* pointer_ = nullptr;
};

}  // namespace elfc::ir
