// The Z80 and its variants.
#pragma once

#include "object/cpu.h"

namespace elfc::z80 {

// The halves of IX and IY, `sll`, and the other opcodes that Zilog's manual leaves out. A Z180 traps them all.
constexpr object::Features undocumented{1};
// The Z180's timing and added instructions.
constexpr object::Features z180{2};
// No generated code and no routine of the runtime names these registers.
constexpr object::Features reservedIy{4};
constexpr object::Features reservedAlternates{8};

inline constexpr object::Variant variants[] = {
    {"z80"},
    {"z80-undocumented", undocumented, "__Z80_UNDOCUMENTED__"},
    {"z180", z180, "__Z180__"},
};

inline constexpr object::Variant reservations[] = {
    {"iy", reservedIy, "__RESERVE_IY__"},
    {"alternate", reservedAlternates, "__RESERVE_ALTERNATE__"},
};

inline constexpr object::Cpu family{
    .name = "z80",
    .variants = variants,
    .reservations = reservations,
    .addressField = object::Field::LittleWord,
    .shortBranchField = object::Field::Relative,
    .jumpOpcode = 0xC3,
    .nopOpcode = 0x00,
};

}  // namespace elfc::z80
