// The Z80's instructions: how to make, price, parse and disassemble them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "assemble/instruction_set.h"
#include "assemble/list.h"
#include "object/disassembly.h"

namespace elfc::z80 {

// clang-format off
enum class Mnemonic : uint8_t {
    Adc, Add, And, Bit, Call, Ccf, Cp, Cpd, Cpdr, Cpi, Cpir, Cpl, Daa, Dec, Di, Djnz, Ei, Ex, Exx, Halt, Im, In, In0,
    Inc, Ind, Indr, Ini, Inir, Jp, Jr, Ld, Ldd, Lddr, Ldi, Ldir, Mlt, Neg, Nop, Or, Otdm, Otdmr, Otdr, Otim, Otimr,
    Otir, Out, Out0, Outd, Outi, Pop, Push, Res, Ret, Reti, Retn, Rl, Rla, Rlc, Rlca, Rld, Rr, Rra, Rrc, Rrca, Rrd, Rst,
    Sbc, Scf, Set, Sla, Sll, Slp, Sra, Srl, Sub, Tst, Tstio, Xor,
};

// What an operand is, apart from its value.
enum class Mode : uint8_t {
    None,
    B, C, D, E, H, L, AtHl, A,  // in the order of their encoding
    Ixh, Ixl, Iyh, Iyl, I, R,
    Bc, De, Hl, Sp, Af, AlternateAf, Ix, Iy,
    AtBc, AtDe, AtSp, AtC,
    AtIx, AtIy,  // the value is the displacement
    Immediate,   // also a jump target, bit number, restart address or interrupt mode
    Memory,      // (nn), and the port of `in a,(n)` and `out (n),a`
    IfNz, IfZ, IfNc, IfC, IfPo, IfPe, IfP, IfM,
};
// clang-format on

constexpr Mode inverse(Mode condition) {
    constexpr int first = static_cast<int>(Mode::IfNz);
    return static_cast<Mode>(first + ((static_cast<int>(condition) - first) ^ 1));
}

constexpr bool isIndexHalf(Mode mode) { return mode >= Mode::Ixh && mode <= Mode::Iyl; }

struct Operand {
    constexpr Operand(Mode mode = Mode::None, assemble::Value value = {}) : mode(mode), value(value) {}
    Mode mode;
    assemble::Value value;
};
constexpr Operand immediate(assemble::Value value) { return {Mode::Immediate, value}; }
constexpr Operand memory(assemble::Value address) { return {Mode::Memory, address}; }

// Operands are as Zilog writes them: (Add, A, B), (Adc, Hl, De), (Sub, B), (Cp, immediate(1)), (Jp, AtHl), (Jp, AtIx),
// (Bit, immediate(7), H), (Ret, IfZ). Empty if the Z80 has no such instruction. This is one array look-up.
std::optional<assemble::Instruction> tryMake(Mnemonic mnemonic, const Operand& first = {}, const Operand& second = {});
// Throws std::logic_error if there is none.
assemble::Instruction make(Mnemonic mnemonic, const Operand& first = {}, const Operand& second = {});

// `jr` where there is one for the condition (None for always) and it reaches, and otherwise `jp`.
assemble::Instruction branch(Mode condition, assemble::Value target, float weight);
// `djnz` where it reaches, and otherwise `dec b` and `jp nz`, which change the flags.
assemble::Instruction loopBranch(assemble::Value target, float weight);

struct Timing {
    uint8_t cycles = 0;
    uint8_t takenCycles = 0;
};

// One row of the instruction table.
struct Form {
    Mnemonic mnemonic = Mnemonic::Nop;
    Mode first = Mode::None;
    Mode second = Mode::None;
    std::optional<uint8_t> number;  // the first operand, where it is part of the opcode: of bit, res, set, rst and im
    uint8_t cycles = 0;             // T-states; of a branch that is not taken, or the last round of a repeat
    uint8_t takenCycles = 0;
    Timing onZ180;
    bool isDuplicate = false;  // assemblers give its text a shorter encoding
    assemble::Encoding encoding;
};
std::span<const Form> forms();  // indexed by `Instruction::opcode`

// As `tryMake`, but a displacement may be a symbol, as one into a stack frame is until the frame's size is known.
const Form* findForm(Mnemonic mnemonic, const Operand& first, const Operand& second);
inline assemble::Instruction instructionOf(const Form& form, const Operand& first, const Operand& second) {
    return {static_cast<uint16_t>(&form - forms().data()), false, 1, {first.value, second.value}};
}

// A relaxable branch is priced as short.
inline const Form& formOf(const assemble::Instruction& instruction) { return forms()[instruction.opcode]; }
inline int size(const assemble::Instruction& instruction) { return formOf(instruction).encoding.size; }
inline int cycles(const assemble::Instruction& instruction) { return formOf(instruction).cycles; }
inline int takenCycles(const assemble::Instruction& instruction) { return formOf(instruction).takenCycles; }

const Form* decode(std::span<const uint8_t> bytes);  // null if they start with no instruction of the table
object::Decoded disassemble(std::span<const uint8_t> bytes, uint16_t address);

extern const assemble::InstructionSet instructionSet;
extern const assemble::InstructionSet z180InstructionSet;  // the same, but its listings have the Z180's timing

}  // namespace elfc::z80
