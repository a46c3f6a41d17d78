// The table of the Z80's instructions, and the making of instructions from it.
#include "cpu/z80/instructions.h"

#include <array>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <vector>

#include "cpu/z80/descriptor.h"
#include "cpu/z80/syntax.h"
#include "cpu/z80/z180_timing.h"

namespace elfc::z80 {
namespace {
namespace table {

using enum Mnemonic;
using enum Mode;
using object::Field;

constexpr int cb = 0xcb00;
constexpr int ed = 0xed00;
constexpr Mode byteRegisters[] = {B, C, D, E, H, L, AtHl, A};
constexpr Mode pairs[] = {Bc, De, Hl, Sp};
constexpr size_t mnemonicCount = static_cast<size_t>(Xor) + 1;
constexpr size_t modeCount = static_cast<size_t>(IfM) + 1;

// Of two encodings of one instruction, the first is the one that is assembled.
class Table {
public:
    Table() : indexPlusOne_(mnemonicCount * modeCount * modeCount) {
        forms_.reserve(1300);
        addByteOperations();
        addWordOperations();
        addBitOperations();
        addBranches();
        addOthers();
        addZ180Operations();
        const size_t plainCount = forms_.size();
        for (size_t i = 0; i < plainCount; ++i) {
            addIndexed(forms_[i], 0xdd, {Ix, Ixh, Ixl, AtIx});
            addIndexed(forms_[i], 0xfd, {Iy, Iyh, Iyl, AtIy});
        }
        for (Form& form : forms_) {
            form.onZ180 = z180TimingOf(form);
            if (!form.encoding.needs.has(z180)) continue;
            form.cycles = form.onZ180.cycles;
            form.takenCycles = form.onZ180.takenCycles;
        }
        for (size_t i = forms_.size(); i-- > 0;)
            indexPlusOne_[keyOf(forms_[i].mnemonic, forms_[i].first, forms_[i].second)] = static_cast<uint16_t>(i + 1);
    }

    const std::vector<Form>& forms() const { return forms_; }

    const Form* find(Mnemonic mnemonic, const Operand& first, Mode second) const {
        const size_t found = indexPlusOne_[keyOf(mnemonic, first.mode, second)];
        if (found == 0) return nullptr;
        if (!forms_[found - 1].number) return &forms_[found - 1];
        // Forms that differ only in their number lie together.
        for (size_t i = found - 1; i < forms_.size() && forms_[i].mnemonic == mnemonic; ++i)
            if (forms_[i].second == second && first.value == *forms_[i].number) return &forms_[i];
        return nullptr;
    }

private:
    struct IndexRegister {
        Mode whole, high, low, at;
    };

    static size_t keyOf(Mnemonic mnemonic, Mode first, Mode second) {
        return (static_cast<size_t>(mnemonic) * modeCount + static_cast<size_t>(first)) * modeCount +
               static_cast<size_t>(second);
    }

    // `opcode` has its prefix in the high byte. `field` holds the operand that is a value.
    Form& add(Mnemonic mnemonic, Mode first, Mode second, int opcode, int cycles, std::optional<Field> field = {}) {
        Form& form = forms_.emplace_back();
        form.mnemonic = mnemonic;
        form.first = first;
        form.second = second;
        form.cycles = form.takenCycles = static_cast<uint8_t>(cycles);
        assemble::Encoding& encoding = form.encoding;
        encoding.size = opcode > 0xff ? 2 : 1;
        encoding.bytes[0] = static_cast<uint8_t>(opcode >> 8);
        encoding.bytes[encoding.size - 1] = static_cast<uint8_t>(opcode);
        if (field) {
            encoding.slots[first == Immediate || first == Memory ? 0 : 1] = {encoding.size, *field};
            encoding.size += object::sizeOf(*field);
        }
        return form;
    }

    void addPlain(std::initializer_list<Mnemonic> mnemonics, int opcode, int step, int cycles, int takenCycles = 0) {
        for (Mnemonic mnemonic : mnemonics) {
            add(mnemonic, None, None, opcode, cycles).takenCycles =
                static_cast<uint8_t>(takenCycles != 0 ? takenCycles : cycles);
            opcode += step;
        }
    }

    void addByteOperations() {
        constexpr Mnemonic arithmetic[] = {Add, Adc, Sub, Sbc, And, Xor, Or, Cp};
        for (int y = 0; y < 8; ++y) {
            const Mode target = byteRegisters[y];
            const bool namesA = arithmetic[y] == Add || arithmetic[y] == Adc || arithmetic[y] == Sbc;
            for (int z = 0; z < 8; ++z) {
                const Mode source = byteRegisters[z];
                if (target != AtHl || source != AtHl)
                    add(Ld, target, source, 0x40 + y * 8 + z, target == AtHl || source == AtHl ? 7 : 4);
                add(arithmetic[y], namesA ? A : source, namesA ? source : None, 0x80 + y * 8 + z,
                    source == AtHl ? 7 : 4);
            }
            add(arithmetic[y], namesA ? A : Immediate, namesA ? Immediate : None, 0xc6 + y * 8, 7, Field::Byte);
            add(Ld, target, Immediate, 0x06 + y * 8, target == AtHl ? 10 : 7, Field::Byte);
            add(Inc, target, None, 0x04 + y * 8, target == AtHl ? 11 : 4);
            add(Dec, target, None, 0x05 + y * 8, target == AtHl ? 11 : 4);
            if (target == AtHl) continue;
            add(In, target, AtC, ed + 0x40 + y * 8, 12);
            add(Out, AtC, target, ed + 0x41 + y * 8, 12);
        }
        add(Ld, AtBc, A, 0x02, 7);
        add(Ld, A, AtBc, 0x0a, 7);
        add(Ld, AtDe, A, 0x12, 7);
        add(Ld, A, AtDe, 0x1a, 7);
        add(Ld, Memory, A, 0x32, 13, Field::LittleWord);
        add(Ld, A, Memory, 0x3a, 13, Field::LittleWord);
        add(Ld, I, A, ed + 0x47, 9);
        add(Ld, R, A, ed + 0x4f, 9);
        add(Ld, A, I, ed + 0x57, 9);
        add(Ld, A, R, ed + 0x5f, 9);
        add(Out, Memory, A, 0xd3, 11, Field::Byte);
        add(In, A, Memory, 0xdb, 11, Field::Byte);
    }

    void addWordOperations() {
        add(Ld, Memory, Hl, 0x22, 16, Field::LittleWord);
        add(Ld, Hl, Memory, 0x2a, 16, Field::LittleWord);
        for (int p = 0; p < 4; ++p) {
            const Mode pair = pairs[p];
            add(Ld, pair, Immediate, 0x01 + p * 16, 10, Field::LittleWord);
            add(Ld, Memory, pair, ed + 0x43 + p * 16, 20, Field::LittleWord).isDuplicate = pair == Hl;
            add(Ld, pair, Memory, ed + 0x4b + p * 16, 20, Field::LittleWord).isDuplicate = pair == Hl;
            add(Inc, pair, None, 0x03 + p * 16, 6);
            add(Dec, pair, None, 0x0b + p * 16, 6);
            add(Add, Hl, pair, 0x09 + p * 16, 11);
            add(Sbc, Hl, pair, ed + 0x42 + p * 16, 15);
            add(Adc, Hl, pair, ed + 0x4a + p * 16, 15);
            add(Pop, pair == Sp ? Af : pair, None, 0xc1 + p * 16, 10);
            add(Push, pair == Sp ? Af : pair, None, 0xc5 + p * 16, 11);
        }
        add(Ld, Sp, Hl, 0xf9, 6);
        add(Ex, Af, AlternateAf, 0x08, 4);
        add(Ex, AtSp, Hl, 0xe3, 19);
        add(Ex, De, Hl, 0xeb, 4);
    }

    void addBitOperations() {
        constexpr Mnemonic shifts[] = {Rlc, Rrc, Rl, Rr, Sla, Sra, Sll, Srl};
        for (int code = 0; code < 256; ++code) {
            const Mode operand = byteRegisters[code & 7];
            const auto y = static_cast<uint8_t>(code >> 3 & 7);
            const Mnemonic mnemonic = code < 0x40 ? shifts[y] : code < 0x80 ? Bit : code < 0xc0 ? Res : Set;
            const int cycles = operand != AtHl ? 8 : mnemonic == Bit ? 12 : 15;
            if (code < 0x40)
                add(mnemonic, operand, None, cb + code, cycles).encoding.needs =
                    mnemonic == Sll ? undocumented : object::Features{};
            else
                add(mnemonic, Immediate, operand, cb + code, cycles).number = y;
        }
    }

    void addBranches() {
        auto addRelative = [&](Mnemonic mnemonic, Mode condition, int opcode, int cycles, int takenCycles,
                               object::LongForm longForm) {
            Form& form = add(mnemonic, condition == None ? Immediate : condition, condition == None ? None : Immediate,
                             opcode, cycles, Field::Relative);
            form.takenCycles = static_cast<uint8_t>(takenCycles);
            form.encoding.longForm = longForm;
        };
        addRelative(Djnz, None, 0x10, 8, 13, {{0x05, 0xc2}, 2});
        addRelative(Jr, None, 0x18, 12, 12, {{0xc3}, 1});
        add(Jp, Immediate, None, 0xc3, 10, Field::LittleWord);
        add(Jp, AtHl, None, 0xe9, 4);
        add(Call, Immediate, None, 0xcd, 17, Field::LittleWord);
        add(Ret, None, None, 0xc9, 10);
        for (int y = 0; y < 8; ++y) {
            const auto condition = static_cast<Mode>(static_cast<int>(IfNz) + y);
            const auto jump = static_cast<uint8_t>(0xc2 + y * 8);
            if (y < 4) addRelative(Jr, condition, 0x20 + y * 8, 7, 12, {{jump}, 1});
            add(Jp, condition, Immediate, jump, 10, Field::LittleWord);
            add(Call, condition, Immediate, 0xc4 + y * 8, 10, Field::LittleWord).takenCycles = 17;
            add(Ret, condition, None, 0xc0 + y * 8, 5).takenCycles = 11;
        }
        for (int address = 0; address < 0x40; address += 8)
            add(Rst, Immediate, None, 0xc7 + address, 11).number = static_cast<uint8_t>(address);
    }

    void addOthers() {
        addPlain({Nop, Halt}, 0x00, 0x76, 4);
        addPlain({Rlca, Rrca, Rla, Rra, Daa, Cpl, Scf, Ccf}, 0x07, 8, 4);
        addPlain({Exx}, 0xd9, 0, 4);
        addPlain({Di, Ei}, 0xf3, 8, 4);
        addPlain({Neg}, ed + 0x44, 0, 8);
        addPlain({Retn, Reti}, ed + 0x45, 8, 14);
        addPlain({Rrd, Rld}, ed + 0x67, 8, 18);
        addPlain({Ldi, Cpi, Ini, Outi}, ed + 0xa0, 1, 16);
        addPlain({Ldd, Cpd, Ind, Outd}, ed + 0xa8, 1, 16);
        addPlain({Ldir, Cpir, Inir, Otir}, ed + 0xb0, 1, 16, 21);
        addPlain({Lddr, Cpdr, Indr, Otdr}, ed + 0xb8, 1, 16, 21);
        uint8_t mode = 0;
        for (int opcode : {0x46, 0x56, 0x5e}) add(Im, Immediate, None, ed + opcode, 8).number = mode++;
    }

    // They have only the Z180's timing.
    void addZ180Operations() {
        const size_t first = forms_.size();
        for (int y = 0; y < 8; ++y) {
            const Mode operand = byteRegisters[y];
            add(Tst, operand, None, ed + 0x04 + y * 8, 0);
            if (operand == AtHl) continue;
            add(In0, operand, Memory, ed + y * 8, 0, Field::Byte);
            add(Out0, Memory, operand, ed + 0x01 + y * 8, 0, Field::Byte);
        }
        add(In0, Memory, None, ed + 0x30, 0, Field::Byte);  // only sets the flags
        add(Tst, Immediate, None, ed + 0x64, 0, Field::Byte);
        add(Tstio, Immediate, None, ed + 0x74, 0, Field::Byte);
        for (int p = 0; p < 4; ++p) add(Mlt, pairs[p], None, ed + 0x4c + p * 16, 0);
        addPlain({Slp}, ed + 0x76, 0, 0);
        addPlain({Otim, Otdm, Otimr, Otdmr}, ed + 0x83, 8, 0);
        for (size_t i = first; i < forms_.size(); ++i) forms_[i].encoding.needs = z180;
    }

    // A prefix turns (hl) into (ix+d), or else hl, h and l into ix and its halves.
    void addIndexed(Form form, uint8_t prefix, IndexRegister index) {
        assemble::Encoding& encoding = form.encoding;
        const bool usesMemory = form.first == AtHl || form.second == AtHl;
        const bool hasDisplacement = usesMemory && form.mnemonic != Jp;
        const bool isBitOperation = encoding.bytes[0] == cb >> 8;
        if (encoding.bytes[0] == ed >> 8 || (isBitOperation && !usesMemory) ||
            (form.mnemonic == Ex && form.first == De))
            return;
        auto replaced = [&](Mode mode) {
            if (usesMemory) return mode == AtHl ? index.at : mode;
            return mode == Hl ? index.whole : mode == H ? index.high : mode == L ? index.low : mode;
        };
        if (replaced(form.first) == form.first && replaced(form.second) == form.second) return;
        const bool hasValue = encoding.slots[0] || encoding.slots[1];
        const int addedBytes = hasDisplacement ? 2 : 1;
        const int addedCycles = !hasDisplacement ? 4 : isBitOperation ? 8 : hasValue ? 9 : 12;
        encoding.bytes = {prefix, encoding.bytes[0], 0, isBitOperation ? encoding.bytes[1] : uint8_t{0}};
        encoding.size += addedBytes;
        for (auto& slot : encoding.slots)
            if (slot) slot->offset += addedBytes;
        if (hasDisplacement) encoding.slots[form.first == AtHl ? 0 : 1] = {2, Field::Byte};
        form.cycles = form.takenCycles = static_cast<uint8_t>(form.cycles + addedCycles);
        form.first = replaced(form.first);
        form.second = replaced(form.second);
        if (isIndexHalf(form.first) || isIndexHalf(form.second)) encoding.needs = undocumented;
        forms_.push_back(form);
    }

    std::vector<Form> forms_;
    std::vector<uint16_t> indexPlusOne_;
};

const Table& theTable() {
    static const Table table;
    return table;
}

assemble::Encoding encode(uint16_t opcode) { return forms()[opcode].encoding; }

object::Decoded disassembleForZ180(std::span<const uint8_t> bytes, uint16_t address) {
    object::Decoded decoded = disassemble(bytes, address);
    if (const Form* form = decode(bytes)) {
        decoded.cycles = form->onZ180.cycles;
        decoded.takenCycles = form->onZ180.takenCycles;
    }
    return decoded;
}

assemble::Instruction relaxable(assemble::Instruction instruction, float weight) {
    instruction.isRelaxable = true;
    instruction.weight = weight;
    return instruction;
}

}  // namespace table
}  // namespace

std::span<const Form> forms() { return table::theTable().forms(); }

const Form* findForm(Mnemonic mnemonic, const Operand& first, const Operand& second) {
    const auto isTooFar = [mnemonic](const Operand& operand) {
        const int offset = operand.value.offset;
        return isIndexed(operand.mode) && operand.value.isConstant() &&
               (mnemonic == Mnemonic::Jp ? offset != 0 : offset < -128 || offset > 127);
    };
    if (isTooFar(first) || isTooFar(second)) return nullptr;
    return table::theTable().find(mnemonic, first, second.mode);
}

std::optional<assemble::Instruction> tryMake(Mnemonic mnemonic, const Operand& first, const Operand& second) {
    const auto isUnknown = [](const Operand& operand) {
        return isIndexed(operand.mode) && !operand.value.isConstant();
    };
    const Form* form = findForm(mnemonic, first, second);
    if (!form || isUnknown(first) || isUnknown(second)) return std::nullopt;
    return instructionOf(*form, first, second);
}

assemble::Instruction make(Mnemonic mnemonic, const Operand& first, const Operand& second) {
    if (const std::optional<assemble::Instruction> instruction = tryMake(mnemonic, first, second)) return *instruction;
    throw std::logic_error("the Z80 has no instruction '" + describe(mnemonic, first, second) + "'");
}

assemble::Instruction branch(Mode condition, assemble::Value target, float weight) {
    if (condition == Mode::None) return table::relaxable(make(Mnemonic::Jr, immediate(target)), weight);
    if (condition > Mode::IfC) return make(Mnemonic::Jp, condition, immediate(target));
    return table::relaxable(make(Mnemonic::Jr, condition, immediate(target)), weight);
}

assemble::Instruction loopBranch(assemble::Value target, float weight) {
    return table::relaxable(make(Mnemonic::Djnz, immediate(target)), weight);
}

const assemble::InstructionSet instructionSet{family, assemble::Syntax::Zilog, table::encode, parse, disassemble};

const assemble::InstructionSet z180InstructionSet = [] {
    assemble::InstructionSet set = instructionSet;
    set.disassemble = table::disassembleForZ180;
    return set;
}();

}  // namespace elfc::z80
