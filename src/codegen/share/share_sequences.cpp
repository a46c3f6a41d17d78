// Each instruction that may move becomes a step for the dictionary, and labels and branches end a run. A second round
// finds repeats among the subroutines and calls of the first.
#include "codegen/share/share_sequences.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "codegen/machine/weights.h"
#include "codegen/share/dictionary.h"
#include "codegen/share/items.h"
#include "object/image.h"

namespace elfc::codegen {

namespace {

using assemble::Instruction;
using assemble::Item;
using assemble::SymbolId;
using StepRole = SharingRules::Role;

constexpr int sharingRounds = 2;

class SequenceSharer {
public:
    SequenceSharer(assemble::List& list, Sharable sharable, const SharingRules& rules)
        : list_(list),
          sharable_(std::move(sharable)),
          rules_(rules),
          prices_(rules.prices()),
          edits_(list),
          mentions_(countMentions(list)) {}

    Shared run(const SharingRoom& room) {
        Shared shared;
        if (room.largestProgram && programBytes() > *room.largestProgram) return shared;
        // A round may put a call before each call of the earlier rounds, and another after the last.
        for (int round = 0; round < sharingRounds && shareRepeats(); ++round) {
            shared.stackBytes = 2 * shared.stackBytes + prices_.callStack;
            if (std::exchange(hasInnerCalls_, false)) shared.stackPerCall += prices_.callStack;
        }
        shared.usesRestarts = !room.freeRestarts.empty() && useRestarts(room.freeRestarts);
        return shared;
    }

private:
    // Where a step came from.
    struct Site {
        ItemPlace place;
        SharingRules::Step step;
        bool reachesFunction = false;
        uint16_t condition = 0;  // of a guard
    };

    Instruction& instructionAt(uint32_t step) {
        return std::get<Instruction>(list_.units[sites_[step].place.unit].items[sites_[step].place.item]);
    }

    SharingRules::Step stepIn(const assemble::Unit& unit, const Instruction& instruction) const {
        SharingRules::Step step = rules_.stepOf(instruction);
        if (step.role == StepRole::Fixed || step.role == StepRole::Plain) return step;
        // The simulator recognises a function's call of itself by where it comes from.
        const SymbolId target = instruction.operands[0].symbol;
        if (target == unit.symbol || (target != SymbolId::None && list_.nameOf(target).empty()))
            step.role = StepRole::Fixed;
        return step;
    }

    void readSteps() {
        using Operand = std::tuple<SymbolId, int32_t, assemble::Part>;
        Tokens<std::tuple<uint16_t, Operand, Operand>> kinds;
        const auto tokenOf = [&](const Instruction& instruction) {
            const auto& [a, b] = instruction.operands;
            return kinds.of({instruction.opcode, {a.symbol, a.offset, a.part}, {b.symbol, b.offset, b.part}});
        };
        text_ = {{}};
        sites_ = {{}};
        for (uint32_t u = 0; u < list_.units.size(); ++u) {
            const assemble::Unit& unit = list_.units[u];
            if (!sharable_.units.contains(unit.symbol)) continue;
            const std::vector<std::optional<Weight>> weights = weightsOfItems(unit, sharable_.blockWeights);
            const auto guards =
                findGuards(unit.items, [this](const Instruction& each) { return rules_.branchOf(each); });
            for (uint32_t i = 0; i < unit.items.size(); ++i) {
                const Item& item = unit.items[i];
                const std::optional<Weight> weight = weights[i];
                if (const auto* label = std::get_if<assemble::Label>(&item)) {
                    if (!sharable_.blockWeights.contains(label->symbol) ||
                        mentions_[object::indexOf(label->symbol)] > 0)
                        endRun();
                } else if (const auto guard = guards.find(i); guard != guards.end() && weight) {
                    const uint16_t condition = guard->second.condition;
                    const int bytes = rules_.stepOf(std::get<Instruction>(item)).bytes;
                    text_.push_back({tokenOf(rules_.comeBackIf(condition)), noToken, {}, *weight});
                    sites_.push_back({{u, i}, {StepRole::Guard, bytes}, false, condition});
                    if (guard->second.isLast) endRun();
                } else if (const auto* instruction = std::get_if<Instruction>(&item); instruction && weight) {
                    const SharingRules::Step step = stepIn(unit, *instruction);
                    if (step.role != StepRole::Fixed) {
                        text_.push_back({tokenOf(*instruction), noToken, {}, *weight});
                        sites_.push_back({{u, i}, step, reachesFunction(step.role, *instruction)});
                    }
                    if (!goesOnAfter(step.role, *instruction)) endRun();
                } else if (!std::holds_alternative<assemble::Position>(item)) {
                    endRun();
                }
            }
            endRun();
        }
    }

    bool reachesFunction(StepRole role, const Instruction& instruction) const {
        const SymbolId target = instruction.operands[0].symbol;
        return role != StepRole::Plain && target != SymbolId::None && !leaves_.contains(target);
    }

    bool goesOnAfter(StepRole role, const Instruction& instruction) const {
        return role == StepRole::Plain ||
               (role == StepRole::Call && sharable_.ignoreStackDepth.contains(instruction.operands[0].symbol));
    }

    void endRun() {
        if (text_.back().kind == noToken) return;
        text_.emplace_back();
        sites_.emplace_back();
    }

    // Empty if a return address would be in the way of its pushes and pops, or if it reaches two functions: the
    // simulator could not tell the second call from the first one's tail call.
    std::optional<Dictionary::Shape> shapeOf(uint32_t start, int length) const {
        const SharingRules::Step& last = sites_[start + length - 1].step;
        int bytes = 0;
        int depth = 0;
        int functions = 0;
        int guards = 0;
        int guardBytes = 0;
        bool isInTheWay = false;
        for (int i = 0; i < length; ++i) {
            const Site& site = sites_[start + i];
            const bool isGuard = site.step.role == StepRole::Guard;
            (isGuard ? guardBytes : bytes) += site.step.bytes;
            guards += isGuard;
            functions += site.reachesFunction;
            depth += site.step.pushes;
            isInTheWay |= depth < 0 || (isGuard && depth != 0);
        }
        if (functions > 1 || (last.role == StepRole::Guard ? guards == 1 : guards > 0)) return std::nullopt;
        if (last.role == StepRole::Exit) return {{{prices_.jump.cycles, prices_.jump.bytes - bytes}, bytes}};
        if (depth != 0 || isInTheWay) return std::nullopt;
        if (last.role == StepRole::Call) return {{{prices_.jump.cycles, prices_.call.bytes - bytes}, bytes}};
        const int cycles = prices_.call.cycles + prices_.comeBack.cycles;
        const int returns = std::max(guards, 1) * prices_.comeBack.bytes;
        const int moved = bytes + (guards > 0 ? guardBytes - last.bytes : 0);
        return {{{cycles, prices_.call.bytes - moved}, bytes + returns}};
    }

    Score scoreOf(Price price, Weight weight) const { return ratesAt(weight, prices_.instructionCycles)(price); }

    bool shareRepeats() {
        readSteps();
        const auto shapes = [this](uint32_t start, int length) { return shapeOf(start, length); };
        Dictionary dictionary(text_, {shapes, {Dictionary::Tier{}}, prices_.instructionCycles});
        dictionary.improve();
        dictionary.improve();
        const std::vector<Dictionary::Entry> entries = dictionary.entries();
        for (const Dictionary::Entry& entry : entries) share(entry);
        edits_.apply();
        return !entries.empty();
    }

    assemble::Unit& addSubroutine(std::vector<Item> items) {
        const SymbolId symbol = list_.symbol(std::string(object::sharedCodePrefix) + std::to_string(++subroutines_));
        return list_.units.emplace_back(
            assemble::Unit{symbol, object::Binding::Local, object::Section::Code, {}, std::move(items)});
    }

    void share(const Dictionary::Entry& entry) {
        const uint32_t first = entry.uses[0].start;
        const StepRole last = sites_[first + entry.length - 1].step.role;
        const int moved = entry.length - (last == StepRole::Guard ? 1 : 0);
        std::vector<Item> body;
        std::optional<int> firstGuard;
        std::optional<int> call;
        for (int i = 0; i < moved; ++i) {
            const Site& site = sites_[first + i];
            const bool isGuard = site.step.role == StepRole::Guard;
            body.emplace_back(isGuard ? rules_.comeBackIf(site.condition) : instructionAt(first + i));
            if (isGuard && !firstGuard) firstGuard = i;
            if (site.reachesFunction) call = i;
        }
        const Instruction end = std::get<Instruction>(body.back());
        if (last == StepRole::Call) body.back() = rules_.jump(end.operands[0]);
        if (last == StepRole::Plain || last == StepRole::Guard) body.emplace_back(rules_.comeBack());
        const SymbolId symbol = addSubroutine(std::move(body)).symbol;
        sharable_.units.insert(symbol);
        if (last == StepRole::Guard || goesOnAfter(last, end)) sharable_.ignoreStackDepth.insert(symbol);
        if (last != StepRole::Exit && !call) leaves_.insert(symbol);
        hasInnerCalls_ |= call && *call < entry.length - 1;

        // A backtrace must have the line of a call that was moved, and a profile must see the first of the blocks.
        const int replaced = call.value_or(firstGuard.value_or(moved - 1));
        for (const Dictionary::Use& use : entry.uses) {
            sharable_.blockWeights[symbol] += text_[use.start].weight;
            for (int i = 0; i < moved; ++i)
                if (i != replaced) edits_.remove(sites_[use.start + i].place);
            instructionAt(use.start + replaced) = last == StepRole::Exit ? rules_.jump(symbol) : rules_.call(symbol);
        }
    }

    // A restart's room holds a subroutine that is short enough, and otherwise a jump.
    bool useRestarts(const std::vector<uint16_t>& addresses) {
        struct Callee {
            Score gain = 0;
            std::vector<uint32_t> calls;
            std::optional<size_t> resident;  // its unit, if that fits
        };
        readSteps();
        std::map<Token, Callee> callees;
        for (uint32_t i = 0; i < text_.size(); ++i) {
            const Price change{prices_.restart.cycles + prices_.jump.cycles - prices_.call.cycles,
                               prices_.restart.bytes - prices_.call.bytes};
            const Score gain = -scoreOf(change, text_[i].weight);
            if (sites_[i].step.role != StepRole::Call || gain <= 0) continue;
            callees[text_[i].kind].gain += gain;
            callees[text_[i].kind].calls.push_back(i);
        }
        std::map<SymbolId, size_t> subroutines;
        for (size_t u = list_.units.size() - subroutines_; u < list_.units.size(); ++u)
            subroutines[list_.units[u].symbol] = u;
        std::vector<Callee> ranked;
        for (auto& [token, callee] : callees) {
            const auto own = subroutines.find(instructionAt(callee.calls[0]).operands[0].symbol);
            int unused = prices_.restartSpacing;
            if (own != subroutines.end() && bytesOf(list_.units[own->second]) <= unused) {
                callee.resident = own->second;
                unused -= bytesOf(list_.units[own->second]);
            }
            callee.gain -= scoreOf({0, unused}, 0);
            if (callee.gain > 0) ranked.push_back(std::move(callee));
        }
        std::ranges::stable_sort(ranked, std::greater(), &Callee::gain);
        ranked.resize(std::min(ranked.size(), addresses.size()));
        Score total = -scoreOf({0, prices_.restartSpacing}, 0);  // the reset's vector, which now needs a jump
        for (const Callee& callee : ranked) total += callee.gain;
        if (total <= 0) return false;

        for (size_t i = 0; i < ranked.size(); ++i) {
            const Callee& callee = ranked[i];
            const assemble::Value target = instructionAt(callee.calls[0]).operands[0];
            assemble::Unit& unit =
                callee.resident ? list_.units[*callee.resident] : addSubroutine({rules_.jump(target)});
            unit.placement.address = addresses[i];
            for (const uint32_t call : callee.calls) instructionAt(call) = rules_.restart(addresses[i]);
        }
        return true;
    }

    int bytesOf(const assemble::Unit& unit) const {
        int bytes = 0;
        for (const Item& item : unit.items) {
            if (const auto* instruction = std::get_if<Instruction>(&item)) bytes += rules_.stepOf(*instruction).bytes;
            if (const auto* data = std::get_if<assemble::Bytes>(&item)) bytes += static_cast<int>(data->bytes.size());
        }
        return bytes;
    }

    int programBytes() const {
        int bytes = 0;
        for (const assemble::Unit& unit : list_.units) bytes += bytesOf(unit);
        return bytes;
    }

    assemble::List& list_;
    Sharable sharable_;
    const SharingRules& rules_;
    const SharingRules::Prices prices_;
    ItemEdits edits_;
    const std::vector<int> mentions_;  // by symbol, before any sharing
    std::set<SymbolId> leaves_;        // the subroutines that return and reach no function
    bool hasInnerCalls_ = false;       // a subroutine of this round goes on after a function has returned
    size_t subroutines_ = 0;           // they are the last units
    std::vector<Dictionary::Step> text_;
    std::vector<Site> sites_;  // by step
};

}  // namespace

Shared shareSequences(assemble::List& list, Sharable sharable, const SharingRules& rules, const SharingRoom& room) {
    return SequenceSharer(list, std::move(sharable), rules).run(room);
}

}  // namespace elfc::codegen
