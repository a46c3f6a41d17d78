// The emitter cannot choose `dbnz`: it stands for the tests of two blocks, and has no opposite for the layout to take.
#include "cpu/cdp1802/generate/count_down.h"

#include <set>

#include "cpu/cdp1802/instructions.h"

namespace elfc::cdp1802 {

namespace {

class CountDownFinder {
public:
    explicit CountDownFinder(std::vector<assemble::Item>& items) : items_(items) {
        for (const assemble::Item& item : items)
            if (const auto* instruction = std::get_if<assemble::Instruction>(&item))
                targets_.insert(instruction->operands[0].symbol);
    }

    // Replaces `dec r; glo r; bnz loop; ghi r; bnz loop`. Other registers may step before the first branch.
    void tryAt(size_t decrement) {
        if (withoutRegister(opcodeAt(decrement)) != Opcode::Dec) return;
        const int number = static_cast<int>(opcodeAt(decrement)) & 15;
        const size_t low = afterSteps(decrement, number);
        const size_t first = afterSteps(low, number), high = next(first), second = next(high);
        if (opcodeAt(low) != Opcode::Glo + number || opcodeAt(first) != Opcode::Bnz ||
            opcodeAt(high) != Opcode::Ghi + number || opcodeAt(second) != Opcode::Bnz)
            return;
        // Where the two branches meet nothing is known of D, but the code after them may count on it.
        const assemble::Value loop = std::get<assemble::Instruction>(items_[first]).operands[0];
        if (loop != std::get<assemble::Instruction>(items_[second]).operands[0] || mayReadD(second + 1)) return;
        items_[second] = make(Opcode::Dbnz + number, loop);
        for (const size_t index : {high, first, low, decrement})
            items_.erase(items_.begin() + static_cast<std::ptrdiff_t>(index));
    }

private:
    Opcode opcodeAt(size_t index) const {
        const auto* instruction = index < items_.size() ? std::get_if<assemble::Instruction>(&items_[index]) : nullptr;
        return instruction ? opcodeOf(*instruction) : Opcode::Idl;
    }

    // Passes over source positions and the labels that nothing jumps to.
    size_t next(size_t index) const {
        while (++index < items_.size()) {
            const auto* label = std::get_if<assemble::Label>(&items_[index]);
            if (label ? targets_.contains(label->symbol) : !std::holds_alternative<assemble::Position>(items_[index]))
                break;
        }
        return index;
    }

    static bool isStep(Opcode opcode) {
        return withoutRegister(opcode) == Opcode::Inc || withoutRegister(opcode) == Opcode::Dec;
    }

    size_t afterSteps(size_t index, int counter) const {
        do index = next(index);
        while (isStep(opcodeAt(index)) && (static_cast<int>(opcodeAt(index)) & 15) != counter);
        return index;
    }

    bool mayReadD(size_t index) const {
        for (; index < items_.size(); ++index) {
            const Opcode opcode = opcodeAt(index), group = withoutRegister(opcode);
            const bool isMark = std::holds_alternative<assemble::Label>(items_[index]) ||
                                std::holds_alternative<assemble::Position>(items_[index]);
            if (isMark || isStep(opcode) || group == Opcode::Sex || group == Opcode::Rldi || group == Opcode::Rnx)
                continue;
            const bool loads = opcode == Opcode::Ldi || group == Opcode::Glo || group == Opcode::Ghi ||
                               group == Opcode::Lda || (group == Opcode::Ldn && opcode != Opcode::Idl);
            return !loads;
        }
        return true;
    }

    std::vector<assemble::Item>& items_;
    std::set<assemble::SymbolId> targets_;
};

}  // namespace

void useCountDowns(std::vector<assemble::Item>& items) {
    CountDownFinder finder(items);
    for (size_t index = 0; index < items.size(); ++index) finder.tryAt(index);
}

}  // namespace elfc::cdp1802
