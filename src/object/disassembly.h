// What a CPU's disassembler tells those that know no CPU.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "object/object.h"

namespace elfc::object {

// One instruction. Bytes that are no instruction give a `db` of the first one.
struct Decoded {
    struct Operand {
        int offset = 0;
        Field field = Field::Byte;
        std::string text;  // the number; for a branch, the target's address
    };

    int size = 1;
    int cycles = 0;          // of a branch that is not taken, or the last round of a repeat
    int takenCycles = 0;     // the same as `cycles` unless the time depends on a condition
    bool isPortable = true;  // other assemblers take the text and give the same bytes
    // The text is split around the operand that could be a symbol.
    std::string before;
    std::optional<Operand> operand;
    std::string after;

    std::string text() const { return before + (operand ? operand->text : "") + after; }
};

// `bytes` is not empty and starts at `address`.
using Disassembler = Decoded (*)(std::span<const uint8_t> bytes, uint16_t address);

}  // namespace elfc::object
