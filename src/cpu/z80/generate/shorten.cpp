// Uses the Z80's combined instructions across the ends of blocks: djnz, conditional returns and tail jumps.
#include <algorithm>
#include <optional>
#include <utility>

#include "cpu/z80/generate/target_parts.h"
#include "cpu/z80/instructions.h"

namespace elfc::z80 {

using assemble::Instruction;
using assemble::Item;
using assemble::SymbolId;

std::optional<Jump> asJump(const Instruction& instruction) {
    const Form& form = formOf(instruction);
    if (form.mnemonic != Mnemonic::Jp && form.mnemonic != Mnemonic::Jr) return std::nullopt;
    if (form.first == Mode::Immediate) return Jump{Mode::None, instruction.operands[0].symbol};
    if (form.second == Mode::Immediate) return Jump{form.first, instruction.operands[1].symbol};
    return std::nullopt;
}

namespace {

bool isSame(const Instruction* instruction, const Instruction& other) {
    return instruction && instruction->opcode == other.opcode;
}

// Neither changes a flag.
bool undoes(const Instruction& second, const Instruction& first) {
    const Instruction exchange = make(Mnemonic::Ex, Mode::De, Mode::Hl);
    if (isSame(&first, exchange)) return isSame(&second, exchange);
    const Form& form = formOf(first);
    const bool isUp = form.mnemonic == Mnemonic::Inc;
    return (isUp || form.mnemonic == Mnemonic::Dec) && form.first >= Mode::Bc && form.first <= Mode::Iy &&
           isSame(&second, make(isUp ? Mnemonic::Dec : Mnemonic::Inc, form.first));
}

// The labels that are followed at once by a return.
std::set<SymbolId> returningLabels(const std::vector<Item>& items) {
    std::set<SymbolId> labels;
    bool returns = false;
    for (auto item = items.rbegin(); item != items.rend(); ++item) {
        if (const auto* label = std::get_if<assemble::Label>(&*item)) {
            if (returns) labels.insert(label->symbol);
        } else if (!std::holds_alternative<assemble::Position>(*item)) {
            returns = isSame(std::get_if<Instruction>(&*item), make(Mnemonic::Ret));
        }
    }
    return labels;
}

// Steps of pointers are put off until a block ends, so they come between `dec b` and its jump.
void sinkCountDowns(std::vector<Item>& items) {
    const auto mayPass = [](const Item& item) {
        const auto* instruction = std::get_if<Instruction>(&item);
        if (!instruction) return std::holds_alternative<assemble::Position>(item);
        const Form& form = formOf(*instruction);
        const bool isStep = form.mnemonic == Mnemonic::Inc || form.mnemonic == Mnemonic::Dec;
        return form.first == Mode::De ? isStep || form.mnemonic == Mnemonic::Ex
                                      : isStep && form.first >= Mode::Hl && form.first <= Mode::Iy;
    };
    for (auto item = items.begin(); item != items.end(); ++item) {
        if (!isSame(std::get_if<Instruction>(&*item), make(Mnemonic::Dec, Mode::B))) continue;
        const auto end = std::find_if_not(item + 1, items.end(), mayPass);
        const auto* next = end == items.end() ? nullptr : std::get_if<Instruction>(&*end);
        if (next && asJump(*next)) std::rotate(item, item + 1, end);
    }
}

}  // namespace

void shorten(std::vector<Item>& items, const std::set<SymbolId>& functions) {
    sinkCountDowns(items);
    const std::set<SymbolId> returning = returningLabels(items);
    std::vector<Item> result;
    result.reserve(items.size());  // so that `last` stays valid
    Item* last = nullptr;          // the instruction before this one
    bool isLabelled = false;       // something else may come to this one
    for (Item& item : items) {
        const auto* found = std::get_if<Instruction>(&item);
        if (!found) {
            if (std::holds_alternative<assemble::Label>(item))
                isLabelled = true;
            else if (!std::holds_alternative<assemble::Position>(item))
                last = nullptr;
            result.push_back(std::move(item));
            continue;
        }
        Instruction instruction = *found;
        Instruction* before = std::get_if<Instruction>(last);
        const std::optional<Jump> jump = asJump(instruction);
        if (jump && returning.contains(jump->target)) instruction = make(Mnemonic::Ret, jump->condition);

        if (isSame(&instruction, make(Mnemonic::Ret)) && isSame(before, make(Mnemonic::Call, immediate(0))) &&
            functions.contains(before->operands[0].symbol)) {
            *before = make(Mnemonic::Jp, immediate(before->operands[0]));
            if (!isLabelled) continue;
        } else if (!isLabelled && before && undoes(instruction, *before)) {
            result.erase(result.begin() + (last - result.data()));
            last = nullptr;
            continue;
        } else if (!isLabelled && jump && jump->condition == Mode::IfNz && asJump(instruction) &&
                   isSame(before, make(Mnemonic::Dec, Mode::B))) {
            *before = loopBranch(jump->target, instruction.weight);
            continue;
        }
        isLabelled = false;
        last = &result.emplace_back(instruction);
    }
    items = std::move(result);
}

}  // namespace elfc::z80
