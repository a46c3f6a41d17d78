// The operand of the machine IR: one byte, wherever it is.
#pragma once

#include <cstdint>
#include <vector>

#include "object/object.h"

namespace elfc::codegen {

using object::SymbolId;

// One byte of a real register. Units 2n and 2n + 1 are the low and high half of pair n.
using Unit = int;
using Pair = int;
using UnitMask = uint32_t;

constexpr Unit accumulator = 0;
constexpr int pairLimit = 11;
constexpr int unitLimit = 2 * pairLimit;

constexpr Pair pairOf(Unit unit) { return unit / 2; }
constexpr Unit lowOf(Pair pair) { return 2 * pair; }
constexpr Unit highOf(Pair pair) { return 2 * pair + 1; }
constexpr Unit otherHalf(Unit unit) { return unit ^ 1; }
constexpr UnitMask unitMask(Unit unit) { return 1U << unit; }
constexpr UnitMask pairMask(Pair pair) { return 3U << lowOf(pair); }

struct Byte {
    enum class Kind : uint8_t {
        None,      // as a source, any value will do; as a result, nothing wants it
        Constant,  // `offset`
        Low,       // of the address symbol `id` + `offset`
        High,
        Virtual,   // half `id` % 2 of virtual register `id` / 2
        Register,  // unit `id`
        Static,    // the memory at symbol `id` + `offset`
        Indirect,  // the memory at the operation's pointer number `id` + `offset`
    };

    Kind kind = Kind::None;
    bool isVolatile : 1 = false;
    bool isNear : 1 = false;          // static, and in the page that the page register points to
    bool isApart : 1 = false;         // memory that the store of its value cannot partly overlap
    bool isAligned : 1 = false;       // High: the symbol is at the start of a page
    bool isScratch : 1 = false;       // the emitter means what it put here, rather than what the operation began with
    bool replacesSource : 1 = false;  // scratch that the operation names in place of a source, perhaps more than once
    int16_t offset = 0;
    uint32_t id = 0;

    static Byte make(Kind kind, uint32_t id, int offset = 0) {
        Byte byte;
        byte.kind = kind;
        byte.id = id;
        byte.offset = static_cast<int16_t>(offset);
        return byte;
    }
    static Byte constant(uint64_t value) { return make(Kind::Constant, 0, static_cast<uint8_t>(value)); }
    static Byte inUnit(Unit unit) { return make(Kind::Register, static_cast<uint32_t>(unit)); }
    static Byte at(SymbolId symbol, int offset) { return make(Kind::Static, static_cast<uint32_t>(symbol), offset); }

    bool isNone() const { return kind == Kind::None; }
    bool isConstant() const { return kind == Kind::Constant; }
    bool isConstant(int value) const { return isConstant() && offset == value; }
    bool isImmediate() const { return kind == Kind::Constant || kind == Kind::Low || kind == Kind::High; }
    bool isVirtual() const { return kind == Kind::Virtual; }
    bool isUnit() const { return kind == Kind::Register; }
    bool isUnit(Unit which) const { return isUnit() && unit() == which; }
    bool isStatic() const { return kind == Kind::Static; }
    bool isIndirect() const { return kind == Kind::Indirect; }
    bool isMemory() const { return isStatic() || isIndirect(); }

    Unit unit() const { return static_cast<Unit>(id); }
    uint32_t virtualRegister() const { return id / 2; }
    SymbolId symbol() const { return static_cast<SymbolId>(id); }
    UnitMask mask() const { return isUnit() ? unitMask(unit()) : 0; }

    Byte plus(int bytes) const {
        Byte moved = *this;
        moved.offset = static_cast<int16_t>(offset + bytes);
        return moved;
    }
    Byte asScratch() const {
        Byte copy = *this;
        copy.isScratch = true;
        copy.replacesSource = false;
        return copy;
    }
    // The halves of a static byte's address.
    Byte addressLow() const { return symbol() == SymbolId::None ? constant(offset) : make(Kind::Low, id, offset); }
    Byte addressHigh() const {
        return symbol() == SymbolId::None ? constant(offset >> 8) : make(Kind::High, id, offset);
    }
    object::Value address() const { return {symbol(), symbol() == SymbolId::None ? offset & 0xffff : offset}; }
    object::Value immediate() const {
        if (isConstant()) return offset;
        return kind == Kind::Low ? address().low() : address().high();
    }

    bool operator==(const Byte& other) const { return kind == other.kind && id == other.id && offset == other.offset; }
};

// A value, lowest byte first.
using Bytes = std::vector<Byte>;

// Whether the two are the halves of one register, virtual or real. The accumulator is half of none.
inline bool formPair(Byte low, Byte high) {
    return (low.isVirtual() || (low.isUnit() && !low.isUnit(accumulator))) && high.kind == low.kind &&
           low.id % 2 == 0 && high.id == low.id + 1;
}

inline Bytes bytesOfPair(Pair pair) { return {Byte::inUnit(lowOf(pair)), Byte::inUnit(highOf(pair))}; }

inline UnitMask unitsOf(const Bytes& bytes) {
    UnitMask units = 0;
    for (const Byte& byte : bytes) units |= byte.mask();
    return units;
}

}  // namespace elfc::codegen
