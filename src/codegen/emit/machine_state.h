// What the emitter knows about the registers at one point in the code.
#pragma once

#include <array>
#include <optional>

#include "codegen/machine/byte.h"

namespace elfc::codegen {

struct MachineState {
    static constexpr int8_t noPair = -1;

    struct Bias {
        Byte of;
        uint8_t amount = 0;

        bool operator==(const Bias&) const = default;
    };

    // It only saves a search, so states that differ in it are the same.
    struct Named {
        UnitMask units = 0;

        bool operator==(const Named& /*other*/) const { return true; }
    };

    // Something else with the same value as each unit: an immediate, another unit or static memory; or None.
    std::array<Byte, unitLimit> copyOf{};
    Named named;  // at least the units that `copyOf` holds
    // A pair really holds its value plus this. So pointers walk from one access to the next, and small additions wait
    // until it is known whether an access will do them for nothing.
    std::array<int8_t, pairLimit> offsetFromValue{};
    // 1802: the step, 1 or -1, that the last access through each pair would take for nothing in its other form.
    std::array<int8_t, pairLimit> freeStep{};
    Byte zeroFlagOf;  // Z80: the zero flag says whether this is zero
    Bias bias;        // 1802: D is another unit or a static byte plus an amount, as one test leaves it for the next
    int8_t dataPointer = noPair;  // 1802: the pair that X names
    bool isExchanged = false;     // Z80: the values that belong in DE and in HL are in each other's place

    bool holds(Unit unit, Byte value) const;
    std::optional<Unit> findUnit(Byte value, UnitMask among) const;  // one that is not off its value

    void forget(Unit unit);  // its value changes
    void forgetMemory(Byte changed);
    void forgetAllMemory();
    void noteCopy(Byte to, Byte from);  // after forgetting `to`
    void abandonValue(Pair pair);       // of a pair whose value nothing needs

    // Keeps only what `other` knows too, and says whether that is less than before.
    bool intersect(const MachineState& other);
    bool operator==(const MachineState&) const = default;
};

}  // namespace elfc::codegen
