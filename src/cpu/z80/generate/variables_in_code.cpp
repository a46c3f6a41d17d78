// Where code lies in RAM, a variable can live in the operand of the instruction that loads it most often:
// `ld de,(count)` becomes `ld de,0`, which takes half the time, and every other mention of `count` names that 0.
#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "codegen/share/items.h"
#include "cpu/z80/generate/target_parts.h"
#include "cpu/z80/instructions.h"

namespace elfc::z80 {
namespace {

using assemble::Instruction;
using assemble::SymbolId;
using assemble::Value;

class VariableMover {
public:
    VariableMover(assemble::List& list, const codegen::MovableVariables& movable) : list_(list), movable_(movable) {
        for (const assemble::Unit& unit : list.units) {
            if (!movable.symbols.contains(unit.symbol)) continue;
            variables_[unit.symbol].initial = bytesOf(unit);
            variables_[unit.symbol].hasOwnName = unit.section != object::Section::Uncleared;
        }
    }

    void run() {
        for (uint32_t unit = 0; unit < list_.units.size(); ++unit) survey(unit);
        codegen::ItemEdits edits(list_);
        for (auto& [symbol, variable] : variables_) {
            if (variable.mustStay) continue;
            std::ranges::stable_sort(variable.loads, std::greater(), &Load::gain);
            for (const Load& load : variable.loads) tryToMove(symbol, variable, load, edits);
        }
        edits.apply();
        for (assemble::Unit& unit : list_.units)
            for (assemble::Item& item : unit.items)
                codegen::forEachValue(item, [&](Value& value) {
                    const auto home = homes_.find({value.symbol, value.offset});
                    if (home != homes_.end()) value = home->second;
                });
        // For the symbols that emulators load.
        std::erase_if(list_.units, [&](const assemble::Unit& unit) { return namesMoved_.contains(unit.symbol); });
        for (const SymbolId name : namesMoved_) list_.equates.push_back({name, homes_.at({name, 0})});
    }

private:
    struct Span {
        int begin = 0;
        int end = 0;

        bool isCutBy(Span other) const {
            return begin < other.end && other.begin < end && (begin < other.begin || other.end < end);
        }
    };
    struct Load {
        codegen::ItemPlace place;
        Span span;
        double gain = 0;                         // in bytes
        std::optional<codegen::ItemPlace> copy;  // of A, which can load the operand itself
    };
    struct Variable {
        std::vector<Value> initial;  // a byte each
        std::vector<Span> together;  // bytes that must stay side by side
        std::vector<Load> loads;
        bool mustStay = false;
        bool hasOwnName = false;  // unlike a spilled value
    };

    static std::vector<Value> bytesOf(const assemble::Unit& unit) {
        std::vector<Value> bytes;
        for (const assemble::Item& item : unit.items) {
            if (const auto* given = std::get_if<assemble::Bytes>(&item))
                bytes.insert(bytes.end(), given->bytes.begin(), given->bytes.end());
            else if (const auto* word = std::get_if<assemble::Word>(&item))
                bytes.insert(bytes.end(), {word->value.low(), word->value.high()});
            else if (const auto* space = std::get_if<assemble::Space>(&item))
                bytes.resize(bytes.size() + space->size);
        }
        return bytes;
    }

    // Later CPUs of the family may have fetched an operand before the previous instruction has stored it.
    static bool mayStoreTo(const Instruction& instruction, SymbolId variable) {
        const Mode mode = formOf(instruction).first;
        if (mode == Mode::Memory) return instruction.operands[0].symbol == variable;
        return mode == Mode::AtHl || mode == Mode::AtDe || mode == Mode::AtBc || mode == Mode::AtIx ||
               mode == Mode::AtIy;
    }

    void survey(uint32_t unit) {
        const auto weights = codegen::weightsOfItems(list_.units[unit], movable_.blockWeights);
        const Instruction* previous = nullptr;
        const std::vector<assemble::Item>& items = list_.units[unit].items;
        const bool mayGoAway = movable_.placedFunctions.contains(list_.units[unit].symbol);
        for (uint32_t i = 0; i < items.size(); ++i) {
            const auto* instruction = std::get_if<Instruction>(&items[i]);
            codegen::forEachValue(items[i], [&](Value value) {
                const auto found = variables_.find(value.symbol);
                if (found == variables_.end()) return;
                const bool mayBeStale = previous && mayStoreTo(*previous, value.symbol);
                noteMention(found->second, value, {unit, i}, weights[i].value_or(0), !mayBeStale && !mayGoAway);
            });
            if (instruction) previous = instruction;
        }
    }

    Instruction* instructionAt(codegen::ItemPlace place) {
        return std::get_if<Instruction>(&list_.units[place.unit].items[place.item]);
    }

    // A byte reaches any other register through A.
    std::optional<codegen::ItemPlace> onlyCopyAfter(codegen::ItemPlace load) {
        const std::vector<assemble::Item>& items = list_.units[load.unit].items;
        codegen::ItemPlace next{load.unit, load.item + 1};
        while (next.item < items.size() && std::holds_alternative<assemble::Position>(items[next.item])) ++next.item;
        const Instruction* copy = next.item < items.size() ? instructionAt(next) : nullptr;
        const Form form = copy ? formOf(*copy) : Form();
        const bool isCopy =
            form.mnemonic == Mnemonic::Ld && form.first >= Mode::B && form.first <= Mode::L && form.second == Mode::A;
        return isCopy && isAccumulatorDead(items, next.item + 1) ? std::optional(next) : std::nullopt;
    }

    void noteMention(Variable& variable, Value value, codegen::ItemPlace place, codegen::Weight weight,
                     bool mayHoldIt) {
        const auto length = static_cast<int>(variable.initial.size());
        const auto worthOf = [&](const Instruction& one) { return weight * cycles(one) / typicalCycles + size(one); };
        const Instruction* instruction = instructionAt(place);
        const Form form = instruction ? formOf(*instruction) : Form();
        const Span named{value.offset, value.offset + (form.first == Mode::A || form.second == Mode::A ? 1 : 2)};
        const bool isDirect = form.first == Mode::Memory || form.second == Mode::Memory;
        if (form.second == Mode::Memory && mayHoldIt) {
            const std::optional<codegen::ItemPlace> copy = form.first == Mode::A ? onlyCopyAfter(place) : std::nullopt;
            const double gain = worthOf(*instruction) - worthOf(make(Mnemonic::Ld, form.first, immediate(0)));
            variable.loads.push_back({place, named, gain + (copy ? worthOf(*instructionAt(*copy)) : 0), copy});
        }
        variable.together.push_back(isDirect ? named : Span{0, length});
        variable.mustStay |= value.part != object::Part::Whole || value.offset < 0 || value.offset >= length ||
                             variable.together.back().end > length;
    }

    void tryToMove(SymbolId symbol, const Variable& variable, const Load& load, codegen::ItemEdits& edits) {
        const Span span = load.span;
        const std::optional<Value> initial = initialValue(variable, span);
        if (!initial || homes_.contains({symbol, span.begin}) ||
            std::ranges::any_of(variable.together, [&](Span other) { return other.isCutBy(span); }))
            return;
        Instruction& instruction = *instructionAt(load.place);
        const Mode target = formOf(load.copy ? *instructionAt(*load.copy) : instruction).first;
        instruction = make(Mnemonic::Ld, target, immediate(*initial));
        if (load.copy) edits.remove(*load.copy);
        const SymbolId label = list_.newLabel();
        edits.insert(load.place, {assemble::Label{label}});
        for (int offset = span.begin; offset < span.end; ++offset)
            homes_[{symbol, offset}] = Value(label, size(instruction) - (span.end - offset));
        if (variable.hasOwnName && span.end - span.begin == std::ssize(variable.initial)) namesMoved_.insert(symbol);
    }

    static std::optional<Value> initialValue(const Variable& variable, Span span) {
        const Value low = variable.initial[span.begin];
        if (span.end - span.begin == 1) return low.isConstant() ? std::optional(low) : std::nullopt;
        const Value high = variable.initial[span.begin + 1];
        if (low.isConstant() && high.isConstant()) return low.offset | high.offset << 8;
        const Value address(low.symbol, low.offset);
        return low == address.low() && high == address.high() ? std::optional(address) : std::nullopt;
    }

    assemble::List& list_;
    const codegen::MovableVariables& movable_;
    std::map<SymbolId, Variable> variables_;
    std::map<std::pair<SymbolId, int>, Value> homes_;  // of the bytes that have moved
    std::set<SymbolId> namesMoved_;                    // of the variables that have moved in one piece
};

}  // namespace

void moveVariablesIntoCode(assemble::List& list, const codegen::MovableVariables& movable) {
    VariableMover(list, movable).run();
}

}  // namespace elfc::z80
