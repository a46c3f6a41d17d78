// What the Z80 can move into a subroutine.
//
// `call` and `ret` keep the flags and all registers, so whatever uses neither SP nor PC may move.
#include "cpu/z80/generate/target_parts.h"
#include "cpu/z80/instructions.h"

namespace elfc::z80 {

namespace {

class Z80SharingRules final : public codegen::SharingRules {
public:
    Prices prices() const override {
        const auto priceOf = [](const assemble::Instruction& each) { return codegen::Price{cycles(each), size(each)}; };
        return {.call = priceOf(call(0)),
                .jump = priceOf(jump(0)),
                .comeBack = priceOf(comeBack()),
                .restart = priceOf(restart(0)),
                .restartSpacing = 8,
                .callStack = 2,
                .instructionCycles = typicalCycles};
    }

    Step stepOf(const assemble::Instruction& instruction) const override {
        const Form& form = formOf(instruction);
        const int pushes = (form.mnemonic == Mnemonic::Push) - (form.mnemonic == Mnemonic::Pop);
        return {roleOf(form), size(instruction), pushes};
    }

    assemble::Instruction call(assemble::Value target) const override {
        return make(Mnemonic::Call, immediate(target));
    }
    assemble::Instruction jump(assemble::Value target) const override { return make(Mnemonic::Jp, immediate(target)); }
    assemble::Instruction comeBack() const override { return make(Mnemonic::Ret); }
    assemble::Instruction comeBackIf(uint16_t condition) const override {
        return make(Mnemonic::Ret, static_cast<Mode>(condition));
    }
    std::optional<codegen::ConditionalBranch> branchOf(const assemble::Instruction& instruction) const override {
        const Form& form = formOf(instruction);
        if ((form.mnemonic != Mnemonic::Jp && form.mnemonic != Mnemonic::Jr) || form.second != Mode::Immediate)
            return std::nullopt;
        return {{static_cast<uint16_t>(form.first), static_cast<uint16_t>(inverse(form.first)),
                 instruction.operands[1].symbol}};
    }
    assemble::Instruction restart(uint16_t address) const override { return make(Mnemonic::Rst, immediate(address)); }

private:
    static Role roleOf(const Form& form) {
        using enum Mnemonic;
        for (const Mode mode : {form.first, form.second})
            if (mode == Mode::Sp || mode == Mode::AtSp || mode == Mode::I) return Role::Fixed;
        switch (form.mnemonic) {
        case Call: return form.first == Mode::Immediate ? Role::Call : Role::Fixed;
        case Jp: return form.first == Mode::Immediate ? Role::Exit : Role::Fixed;
        case Ret: return form.first == Mode::None ? Role::Exit : Role::Fixed;
        // Ports and interrupts may depend on what comes next, and how soon.
        case In:
        case In0:
        case Out:
        case Out0:
        case Di:
        case Ei:
        case Halt:
        case Djnz:
        case Jr:
        case Reti:
        case Retn:
        case Rst: return Role::Fixed;
        default: return Role::Plain;
        }
    }
};

}  // namespace

std::unique_ptr<codegen::SharingRules> makeSharingRules() { return std::make_unique<Z80SharingRules>(); }

}  // namespace elfc::z80
