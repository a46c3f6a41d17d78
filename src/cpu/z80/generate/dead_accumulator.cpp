// Looks a short way ahead in finished code. Whatever it does not know may read A.
#include <algorithm>

#include "codegen/share/items.h"
#include "cpu/z80/generate/target_parts.h"
#include "cpu/z80/instructions.h"

namespace elfc::z80 {
namespace {

bool overwritesAccumulator(const Form& form) {
    return form.first == Mode::A &&
           (form.mnemonic == Mnemonic::Ld ? form.second != Mode::A : form.mnemonic == Mnemonic::Xor);
}

bool ignoresAccumulator(const Form& form) {
    using enum Mnemonic;
    constexpr std::array plain{Ld, Inc, Dec, Push, Pop, Bit, Set, Res, Rl, Rr, Sla, Sra, Srl, Ex, Add, Adc, Sbc};
    const auto namesIt = [](Mode mode) { return mode == Mode::A || mode == Mode::Af; };
    return std::ranges::count(plain, form.mnemonic) > 0 && !namesIt(form.first) && !namesIt(form.second);
}

bool isDeadAt(const std::vector<assemble::Item>& items, size_t at, int& stepsLeft) {
    for (; at < items.size(); ++at) {
        const assemble::Item& item = items[at];
        if (std::holds_alternative<assemble::Label>(item) || std::holds_alternative<assemble::Position>(item)) continue;
        const auto* instruction = std::get_if<assemble::Instruction>(&item);
        if (!instruction || --stepsLeft < 0) return false;
        const Form& form = formOf(*instruction);
        if (overwritesAccumulator(form)) return true;
        if (const std::optional<Jump> jump = asJump(*instruction)) {
            const auto target = std::ranges::find_if(
                items, [&](const assemble::Item& each) { return codegen::isLabel(each, jump->target); });
            if (!isDeadAt(items, static_cast<size_t>(target - items.begin()), stepsLeft)) return false;
            if (jump->condition == Mode::None) return true;
        } else if (!ignoresAccumulator(form)) {
            return false;
        }
    }
    return false;
}

}  // namespace

bool isAccumulatorDead(const std::vector<assemble::Item>& items, size_t at) {
    int stepsLeft = 16;
    return isDeadAt(items, at, stepsLeft);
}

}  // namespace elfc::z80
