// A call of shared code needs the dispatcher's address in R9, which is otherwise a register like any other: busy loops
// keep values there, and routines and foreign code lose it. So sequences are first chosen as if the address were there
// wherever R9 is free. That shows what it is worth at each point, and `Holding` finds the best places to load it,
// through calls and returns. The sequences are then chosen again for the points that have it.
//
// Only functions that are known to change R9 take part. The others keep it, and so pass the address on.
#include "cpu/cdp1802/share/sharing.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "codegen/machine/weights.h"
#include "codegen/share/dictionary.h"
#include "codegen/share/guards.h"
#include "codegen/share/holding.h"
#include "codegen/share/items.h"
#include "cpu/cdp1802/instructions.h"
#include "cpu/cdp1802/share/dispatcher.h"
#include "object/image.h"

namespace elfc::cdp1802 {

namespace {

using codegen::Dictionary;
using codegen::Holding;
using codegen::SymbolId;

constexpr codegen::UnitMask sharingMask = codegen::pairMask(sharingPair);
constexpr codegen::UnitMask accumulatorMask = codegen::unitMask(codegen::accumulator);
constexpr int typicalCycles = cycles(Opcode::Ldi);
constexpr codegen::Price loadPrice{8, 6};
constexpr int dispatcherBytes = 8;
constexpr int immediateToMemory = static_cast<int>(Opcode::Add) - static_cast<int>(Opcode::Adi);

std::optional<codegen::ConditionalBranch> branchOf(const assemble::Instruction& instruction) {
    using enum Opcode;
    const Opcode opcode = opcodeOf(instruction);
    if (opcode != Bz && opcode != Bnz && opcode != Bdf && opcode != Bnf) return std::nullopt;
    return {{instruction.opcode, static_cast<uint16_t>(inverse(opcode)), instruction.operands[0].symbol}};
}

class Sharer {
public:
    Sharer(assemble::List& list, const codegen::Sharable& sharable, const Contracts& contracts,
           const MarkedCalls& calls)
        : list_(list), contracts_(contracts), edits_(list) {
        for (uint32_t i = 0; i < list.units.size(); ++i) {
            const assemble::Unit& unit = list.units[i];
            const auto contract = contracts.find(unit.symbol);
            if (!sharable.units.contains(unit.symbol) || contract == contracts.end() ||
                (contract->second.changes & sharingMask) != sharingMask)
                continue;
            std::vector<FlowStep> steps = flowOf(unit, contract->second.results, {calls, sharable.blockWeights});
            if (steps.empty()) continue;
            const SymbolId secondEntry = secondEntryOf(unit.symbol, steps);
            Function& function = functions_[unit.symbol] = {i, std::move(steps), secondEntry};
            function.entry = holding_.addPoint();
            function.exit = holding_.addPoint();
            if (contract->second.hasUnseenCallers || unit.binding != object::Binding::Local)
                holding_.follow(function.entry, Holding::lost);
        }
    }

    void run() {
        findSideDoors();
        for (auto& [symbol, function] : functions_) follow(symbol, function);
        endRun();
        const auto shapes = [this](uint32_t start, int length) { return shapeOf(start, length); };
        Dictionary dictionary(text_, {shapes, dispatcherTiers(), typicalCycles});
        dictionary.improve();
        for (const Dictionary::Entry& entry : dictionary.entries())
            for (const Dictionary::Use& use : entry.uses) holding_.addGain(sites_[use.start].point, use.gain);
        const std::vector<bool> isHeld = holding_.solve();
        std::erase_if(loads_, [&](const Load& load) { return !isHeld[load.point] || isHeld[load.earlier]; });
        dictionary.forbid([&](uint32_t start) { return !isHeld[sites_[start].point]; });
        dictionary.improve();
        codegen::Score gain = dictionary.gain() - codegen::ratesAt(0, typicalCycles)({0, dispatcherBytes});
        for (const Load& load : loads_) gain -= load.price;
        if (gain > 0) rewrite(dictionary.entries());
    }

private:
    struct Function {
        uint32_t unit = 0;
        std::vector<FlowStep> steps;
        SymbolId secondEntry = SymbolId::None;
        Holding::Point entry = Holding::lost;
        Holding::Point exit = Holding::lost;
    };
    // Where a step of the text came from.
    struct Site {
        codegen::ItemPlace place;
        const assemble::Instruction* instruction = nullptr;
        Holding::Point point = Holding::lost;
        int bytesBefore = 0;
        std::optional<int> x;              // what X may be made, once an operand has been read through it
        std::optional<Opcode> guard = {};  // the branch that would leave a sequence here
    };
    struct Load {
        codegen::ItemPlace place;
        Holding::Point point = Holding::lost;
        Holding::Point earlier = Holding::lost;
        codegen::Score price = 0;
    };

    SymbolId secondEntryOf(SymbolId function, const std::vector<FlowStep>& steps) const {
        const std::string name = list_.nameOf(function) + std::string(object::secondEntrySuffix);
        for (const FlowStep& step : steps)
            for (const SymbolId label : step.labels)
                if (list_.nameOf(label) == name) return label;
        return SymbolId::None;
    }

    const Function* calleeOf(const FlowStep& step) const {
        const auto found = step.call ? functions_.find(step.call->callee) : functions_.end();
        return found == functions_.end() ? nullptr : &found->second;
    }

    // Counts each mention of a symbol, less those that `follow` will see.
    void findSideDoors() {
        sideDoors_ = codegen::countMentions(list_);
        for (const auto& [symbol, function] : functions_) {
            const std::vector<assemble::Item>& items = list_.units[function.unit].items;
            for (size_t i = 0; i < function.steps.size(); ++i) {
                const FlowStep& step = function.steps[i];
                if (step.instruction && !step.targets.empty() && step.instruction->operands[0].symbol != SymbolId::None)
                    --sideDoors_[object::indexOf(step.instruction->operands[0].symbol)];
                if (!step.call) continue;
                const Function* callee = calleeOf(step);
                for (size_t item = step.item + 1; !codegen::isLabel(items[item], step.call->end); ++item) {
                    codegen::forEachMention(items[item], [&](SymbolId named) {
                        if (callee && (named == step.call->callee || named == callee->secondEntry))
                            --sideDoors_[object::indexOf(named)];
                    });
                }
            }
        }
    }

    bool isSideDoor(SymbolId label) const { return sideDoors_[object::indexOf(label)] > 0; }

    // The labels in a page run are those of its own computed jump.
    std::map<uint32_t, Holding::Point> joinsOf(SymbolId symbol, const Function& function) {
        std::map<uint32_t, Holding::Point> joins;
        const auto arrive = [&](uint32_t step, std::optional<Holding::Point> from) {
            if (!joins.contains(step)) joins[step] = holding_.addPoint();
            if (from) holding_.follow(joins[step], *from);
        };
        arrive(0, isSideDoor(symbol) ? Holding::lost : function.entry);
        for (uint32_t i = 0; i < function.steps.size(); ++i) {
            const FlowStep& step = function.steps[i];
            if (step.isTarget) arrive(i, std::nullopt);
            for (const SymbolId label : step.labels) {
                if (label == function.secondEntry) arrive(i, function.entry);
                if (isSideDoor(label) && !(step.isInPageRun && step.isTarget)) arrive(i, Holding::lost);
            }
        }
        return joins;
    }

    void follow(SymbolId symbol, const Function& function) {
        const std::map<uint32_t, Holding::Point> joins = joinsOf(symbol, function);
        const auto guards = codegen::findGuards(list_.units[function.unit].items, branchOf);
        Holding::Point point = Holding::lost;
        bool wantsLoad = true;  // a later place in straight code would be no better than the last
        for (uint32_t i = 0; i < function.steps.size(); ++i) {
            const FlowStep& step = function.steps[i];
            if (const auto join = joins.find(i); join != joins.end()) {
                if (i > 0 && function.steps[i - 1].fallsThrough) holding_.follow(join->second, point);
                point = join->second;
                wantsLoad = true;
                endRun();
            }
            if (wantsLoad && !(step.live & (sharingMask | accumulatorMask)) && !step.isInPageRun &&
                !step.mayBeSkipped) {
                point = addLoad({function.unit, step.item}, step.weight, point);
                wantsLoad = false;
            }
            const auto guard = guards.find(step.item);
            addToText(function, i, point, guard == guards.end() ? nullptr : &guard->second);
            // No load may come between guards.
            const bool forks = !step.targets.empty() && (guard == guards.end() || guard->second.isLast);
            const Holding::Point earlier = point;
            if (const Function* callee = calleeOf(step)) {
                holding_.follow(callee->entry, point);
                point = callee->exit;
            } else if (step.writes & sharingMask) {
                point = Holding::lost;
            }
            wantsLoad |= point != earlier || forks || (step.writes & sharingMask) != 0;
            for (const uint32_t target : step.targets) holding_.follow(joins.at(target), point);
            if (step.leaves && !endsProgram(step))
                holding_.follow(function.exit, returns(step) ? point : Holding::lost);
            if (!step.fallsThrough) point = Holding::lost;
        }
        endRun();
    }

    // As the check of the stack does.
    bool endsProgram(const FlowStep& step) const {
        const auto target = contracts_.find(step.instruction ? step.instruction->operands[0].symbol : SymbolId::None);
        return target != contracts_.end() && !target->second.returns;
    }

    // The ways back by token are in a page run.
    static bool returns(const FlowStep& step) {
        return step.instruction && (step.instruction->operands[0] == assemble::Value() || step.isInPageRun);
    }

    Holding::Point addLoad(codegen::ItemPlace place, codegen::Weight weight, Holding::Point earlier) {
        const Load& load = loads_.emplace_back(
            Load{place, holding_.addPoint(), earlier, codegen::ratesAt(weight, typicalCycles)(loadPrice)});
        holding_.follow(load.point, earlier, load.price);
        return load.point;
    }

    void endRun() {
        if (!text_.empty() && text_.back().kind == codegen::noToken) return;
        text_.emplace_back();
        sites_.emplace_back().bytesBefore = textBytes_;
    }

    void addToText(const Function& function, uint32_t index, Holding::Point point, const codegen::Guard* guard) {
        const FlowStep& step = function.steps[index];
        if (point == Holding::lost || ((step.reads | step.writes | step.live) & sharingMask)) return endRun();
        if (guard && step.instruction && !step.leaves && !step.mayBeSkipped && !step.isInPageRun) {
            const auto opcode = static_cast<Opcode>(guard->condition);
            text_.push_back({kinds_.of({opcode, {}, codegen::noToken}), codegen::noToken, {}, step.weight, false});
            sites_.push_back({{function.unit, step.item}, step.instruction, point, textBytes_, {}, opcode});
            textBytes_ += size(opcode);
            if (guard->isLast) endRun();
            return;
        }
        if (!step.isPlain()) return endRun();
        const Opcode opcode = opcodeOf(*step.instruction);
        const assemble::Value operand = step.instruction->operands[0];
        const bool isArithmetic = opcode != Opcode::Ldi && size(opcode) == 2 && opcode <= Opcode::Smi;
        std::optional<int> x;
        // Calls count on X being 2, and are not shown as reading it.
        if (isArithmetic) x = step.live & xMask ? step.x : registerOf(stackPair);
        const codegen::Token value = operands_.of({operand.symbol, operand.offset, operand.part});
        const bool mayPass = opcode == Opcode::Ldi || x;
        text_.push_back({kinds_.of({opcode, x, mayPass ? codegen::noToken : value}),
                         mayPass ? value : codegen::noToken,
                         {isArithmetic ? 3 * typicalCycles : 0, 1},
                         step.weight,
                         !(step.live & accumulatorMask)});
        sites_.push_back({{function.unit, step.item}, step.instruction, point, textBytes_, x});
        textBytes_ += size(opcode);
    }

    // Of the steps from `start`, those that a call replaces: a last guard stays behind it.
    int movedSteps(uint32_t start, int length) const { return length - (sites_[start + length - 1].guard ? 1 : 0); }

    int stepsBeforeGuard(uint32_t start, int length) const {
        int steps = 0;
        while (steps < length && !sites_[start + steps].guard) ++steps;
        return steps;
    }

    std::optional<Dictionary::Shape> shapeOf(uint32_t start, int length) const {
        const int moved = movedSteps(start, length);
        const int unguarded = stepsBeforeGuard(start, length);
        if ((unguarded < moved) != (moved < length)) return std::nullopt;
        const int bytes = sites_[start + moved].bytesBefore - sites_[start].bytesBefore;
        return Dictionary::Shape{{0, -bytes}, bytes + (moved < length ? 1 : 0), unguarded};
    }

    std::vector<assemble::Instruction> bodyOf(const Dictionary::Entry& entry) const {
        std::vector<assemble::Instruction> body;
        int x = programCounter;  // what X should be, while it is the program counter
        const auto restoreX = [&] {
            if (x != programCounter) body.push_back(make(Opcode::Sex + std::exchange(x, programCounter)));
        };
        for (int i = 0; i < movedSteps(entry.uses[0].start, entry.length); ++i) {
            const Site& site = sites_[entry.uses[0].start + i];
            const Opcode opcode = opcodeOf(*site.instruction);
            if (site.guard) {
                restoreX();
                body.push_back(make(*site.guard));
            } else if (!entry.passes(i)) {
                if (withoutRegister(opcode) == Opcode::Sex) x = programCounter;
                if (readsX(opcode)) restoreX();
                body.push_back(*site.instruction);
            } else if (opcode == Opcode::Ldi) {
                body.push_back(make(Opcode::Lda + programCounter));
            } else {
                if (std::exchange(x, *site.x) == programCounter) body.push_back(make(Opcode::Sex + programCounter));
                body.insert(body.end(), {make(opcode + immediateToMemory), make(Opcode::Inc + programCounter)});
            }
        }
        restoreX();
        return body;
    }

    void rewrite(const std::vector<Dictionary::Entry>& entries) {
        std::vector<SharedSequence> sequences;
        for (const Dictionary::Entry& entry : entries) {
            SharedSequence& sequence = sequences.emplace_back(SharedSequence{bodyOf(entry), 0, entry.tier == 0});
            for (const Dictionary::Use& use : entry.uses) sequence.weight += text_[use.start].weight;
        }
        const Dispatcher dispatcher = addDispatcher(std::move(sequences), list_);
        const int sharing = registerOf(sharingPair);
        for (const Load& load : loads_) {
            edits_.insert(load.place, {make(Opcode::Ldi, dispatcher.address.high()), make(Opcode::Phi + sharing),
                                       make(Opcode::Ldi, dispatcher.address.low()), make(Opcode::Plo + sharing)});
        }
        for (size_t i = 0; i < entries.size(); ++i)
            for (const Dictionary::Use& use : entries[i].uses) replace(use.start, entries[i], dispatcher.calls[i]);
        edits_.apply();
    }

    void replace(uint32_t start, const Dictionary::Entry& entry, std::vector<assemble::Item> call) {
        for (int i = 0; i < movedSteps(start, entry.length); ++i) {
            const Site& site = sites_[start + i];
            if (entry.passes(i)) call.emplace_back(assemble::Byte{site.instruction->operands[0]});
            edits_.remove(site.place);
        }
        // A profile must see the first of the blocks.
        edits_.insert(sites_[start + stepsBeforeGuard(start, entry.length) - 1].place, call);
    }

    assemble::List& list_;
    const Contracts& contracts_;
    codegen::ItemEdits edits_;
    std::map<SymbolId, Function> functions_;
    std::vector<int> sideDoors_;  // by symbol: the ways in that are not followed
    Holding holding_;
    std::vector<Load> loads_;
    codegen::Tokens<std::tuple<Opcode, std::optional<int>, codegen::Token>> kinds_;
    codegen::Tokens<std::tuple<SymbolId, int32_t, assemble::Part>> operands_;
    std::vector<Dictionary::Step> text_;
    std::vector<Site> sites_;  // by step of the text
    int textBytes_ = 0;
};

}  // namespace

Contracts contractsOf(std::span<const codegen::CompiledFunction> functions) {
    Contracts contracts;
    for (const codegen::CompiledFunction& function : functions) {
        if (function.isForeignEntry) continue;
        Contract& contract =
            contracts[function.unit.symbol] = {0, function.changes, function.isAddressTaken, function.exit.has_value()};
        for (const codegen::Bytes& result : function.convention->results) contract.results |= codegen::unitsOf(result);
    }
    return contracts;
}

void shareSequences(assemble::List& list, const codegen::Sharable& sharable, const Contracts& contracts,
                    const MarkedCalls& calls) {
    Sharer(list, sharable, contracts, calls).run();
}

}  // namespace elfc::cdp1802
