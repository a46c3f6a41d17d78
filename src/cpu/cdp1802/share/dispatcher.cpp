// Each sequence ends in a jump, so it may as well jump into the longest tail that it has in common with an earlier one.
#include "cpu/cdp1802/share/dispatcher.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

#include "codegen/machine/weights.h"
#include "cpu/cdp1802/instructions.h"
#include "cpu/cdp1802/registers.h"
#include "object/image.h"

namespace elfc::cdp1802 {

namespace {

using assemble::Instruction;
using assemble::Item;
using assemble::Label;
using codegen::SymbolId;

constexpr int longBranchBytes = 3;
constexpr int dispatchBytes = 2;
constexpr int wayBackBytes = 2;
constexpr int spacerBytes = 1;
constexpr codegen::Price shortJump{2, 2};
constexpr codegen::Price longJump{3, longBranchBytes};

bool isEarlyExit(const Instruction& instruction) {
    using enum Opcode;
    const Opcode opcode = opcodeOf(instruction);
    return opcode == Bz || opcode == Bnz || opcode == Bdf || opcode == Bnf;
}

class DispatcherWriter {
public:
    DispatcherWriter(std::vector<SharedSequence> sequences, assemble::List& list)
        : sequences_(std::move(sequences)), list_(list), first_(list.units.size()) {
        result_.calls.resize(sequences_.size(), {make(Opcode::Sep + registerOf(sharingPair))});
    }

    Dispatcher write() {
        std::vector<size_t> near(sequences_.size());
        std::iota(near.begin(), near.end(), 0);
        std::vector<size_t> far = near;
        std::erase_if(near, [&](size_t i) { return !sequences_[i].isNear; });
        std::erase_if(far, [&](size_t i) { return sequences_[i].isNear; });
        const auto roomLeft = [&] {
            return object::pageSize - wayBackBytes - dispatchBytes - spacerBytes -
                   longBranchBytes * static_cast<int>(near.size() + pagesFor(far));
        };
        for (; roomLeft() < 0; near.pop_back()) far.push_back(near.back());

        addUnit(true);
        const Instruction wayBack = make(Opcode::Sep + programCounter);
        for (SharedSequence& sequence : sequences_) sequence.body.push_back(wayBack);
        append({make(Opcode::Sex + registerOf(stackPair)), wayBack}, {0, 2}, first_);
        result_.address = addDispatch(first_);
        const std::vector<size_t> outside = fillFirstPage(near, roomLeft());
        fillOtherPages(far);
        for (const size_t i : outside) addIndex(i, addStub(placeOutside(sequences_[i])));
        // From a page's last byte, the program counter has moved on to the next page before its low half is set.
        std::vector<Item>& items = list_.units[first_].items;
        if (opcodeOf(std::get<Instruction>(items.back())) == Opcode::Plo + registerOf(sharingPair))
            items.emplace_back(make(Opcode::Idl));
        return std::move(result_);
    }

private:
    // Some last instructions of a sequence, as they have been placed.
    struct Tail {
        SymbolId label = SymbolId::None;
        size_t unit = 0;
        int jumpCycles = 0;  // on the way from here to the end
    };
    // A sequence's own instructions, and where it goes on.
    struct Split {
        size_t tail = 0;
        size_t own = 0;
        int bytes = 0;
    };
    using TailKey = std::tuple<size_t, uint16_t, SymbolId, int32_t, assemble::Part>;

    static TailKey keyOf(const Instruction& instruction, size_t rest) {
        const assemble::Value operand = instruction.operands[0];
        return {rest, instruction.opcode, operand.symbol, operand.offset, operand.part};
    }

    int mostBytesOf(size_t sequence) const {
        int bytes = longBranchBytes;
        for (const Instruction& instruction : sequences_[sequence].body)
            if (opcodeOf(instruction) != Opcode::Sep + programCounter)
                bytes += isEarlyExit(instruction) ? longBranchBytes : size(instruction);
        return bytes;
    }

    size_t pagesFor(const std::vector<size_t>& sequences) const {
        size_t pages = 0;
        int room = 0;
        for (const size_t i : sequences) {
            if (room < mostBytesOf(i)) ++pages, room = object::pageSize - dispatchBytes;
            room -= mostBytesOf(i);
        }
        return pages;
    }

    size_t addUnit(bool isWithinPage) {
        const std::string name = std::string(object::sharedCodePrefix) + std::to_string(list_.units.size() - first_);
        assemble::Unit& unit = list_.units.emplace_back();
        unit.symbol = list_.symbol(name);
        unit.placement.withinPage = isWithinPage;
        return list_.units.size() - 1;
    }

    SymbolId addLabelled(size_t unit, const Instruction& instruction) {
        const Label label{list_.newLabel()};
        list_.units[unit].items.insert(list_.units[unit].items.end(), {label, instruction});
        return label.symbol;
    }

    SymbolId addDispatch(size_t unit) {
        const SymbolId label = addLabelled(unit, make(Opcode::Lda + programCounter));
        list_.units[unit].items.emplace_back(make(Opcode::Plo + registerOf(sharingPair)));
        return label;
    }

    SymbolId addStub(SymbolId target) { return addLabelled(first_, make(Opcode::Lbr, target)); }
    void addIndex(size_t sequence, SymbolId entry) {
        result_.calls[sequence].emplace_back(assemble::Byte{assemble::Value(entry).low()});
    }

    // The tail after the empty one is the way back.
    Instruction placedIn(size_t unit, const Instruction& instruction) const {
        if (!isEarlyExit(instruction)) return instruction;
        return make(opcodeOf(instruction) + (unit == first_ ? 0 : shortToLong), tails_[1].label);
    }

    codegen::Price jumpPrice(size_t unit, const Tail& tail) const { return tail.unit == unit ? shortJump : longJump; }

    // `entersAnywhere`: a stub leads to it, so it needs no code if it is all a tail.
    Split bestSplit(const SharedSequence& sequence, size_t unit, bool entersAnywhere) const {
        const codegen::Rates rates = codegen::ratesAt(sequence.weight, cycles(Opcode::Ldi));
        std::optional<std::pair<codegen::Score, Split>> best;
        Split split{0, sequence.body.size(), 0};
        for (const Instruction& instruction : sequence.body) split.bytes += size(placedIn(unit, instruction));
        // A copy of the dispatcher serves as well as the first, and saves a busy sequence the jump back.
        if (const int bytes = split.bytes + dispatchBytes; unit == first_)
            best = {rates({0, bytes}), {0, split.own, bytes}};
        while (split.own > 0) {
            const Instruction& last = sequence.body[split.own - 1];
            const auto found = longerTails_.find(keyOf(last, split.tail));
            if (found == longerTails_.end()) break;
            split = {found->second, split.own - 1, split.bytes - size(placedIn(unit, last))};
            const Tail& tail = tails_[split.tail];
            const bool jumps = split.own > 0 || (!entersAnywhere && tail.unit != unit);
            const codegen::Price price =
                codegen::Price{tail.jumpCycles, split.bytes} + (jumps ? jumpPrice(unit, tail) : codegen::Price{});
            if (!best || rates(price) < best->first) best = {rates(price), {split.tail, split.own, price.bytes}};
        }
        return best->second;
    }

    // Gives the label of the start.
    SymbolId append(const std::vector<Instruction>& body, Split split, size_t unit) {
        const Tail rest = tails_[split.tail];
        if (split.own == 0 && split.bytes == 0) return rest.label;
        std::vector<SymbolId> labels;
        for (size_t i = 0; i < split.own; ++i) labels.push_back(addLabelled(unit, placedIn(unit, body[i])));
        int jumpCycles = 0;
        if (split.tail != 0) {
            labels.push_back(addLabelled(unit, make(rest.unit == unit ? Opcode::Br : Opcode::Lbr, rest.label)));
            jumpCycles = rest.jumpCycles + jumpPrice(unit, rest).cycles;
        }
        for (size_t i = split.own, tail = split.tail; i-- > 0;) {
            const auto [entry, isNew] = longerTails_.try_emplace(keyOf(body[i], tail), tails_.size());
            if (isNew) tails_.push_back({labels[i], unit, jumpCycles});
            tail = entry->second;
        }
        return labels[0];
    }

    // A sequence in the page saves its stub and two long branches. Gives the others, the longest first.
    std::vector<size_t> fillFirstPage(std::vector<size_t> near, int room) {
        std::ranges::stable_sort(near, std::greater(),
                                 [&](size_t i) { return (2 + sequences_[i].weight) / (mostBytesOf(i) - 4); });
        std::vector<size_t> outside;
        for (const size_t i : near) {
            const Split split = bestSplit(sequences_[i], first_, false);
            if (split.bytes > room + longBranchBytes) {
                outside.push_back(i);
                continue;
            }
            room += longBranchBytes - split.bytes;
            addIndex(i, append(sequences_[i].body, split, first_));
            if (split.tail == 0) addDispatch(first_);
        }
        std::ranges::stable_sort(outside, std::greater(), [&](size_t i) { return mostBytesOf(i); });
        return outside;
    }

    void fillOtherPages(const std::vector<size_t>& far) {
        size_t page = first_;
        SymbolId stub = SymbolId::None;
        int room = 0;
        for (const size_t i : far) {
            if (page == first_ || room < bestSplit(sequences_[i], page, false).bytes) {
                page = addUnit(true);
                stub = addStub(addDispatch(page));
                room = object::pageSize - dispatchBytes;
            }
            const Split split = bestSplit(sequences_[i], page, false);
            room -= split.bytes;
            addIndex(i, stub);
            addIndex(i, append(sequences_[i].body, split, page));
        }
    }

    SymbolId placeOutside(const SharedSequence& sequence) {
        const Split split = bestSplit(sequence, list_.units.size(), true);
        return split.own == 0 ? tails_[split.tail].label : append(sequence.body, split, addUnit(false));
    }

    std::vector<SharedSequence> sequences_;
    assemble::List& list_;
    const size_t first_;                              // the unit of the first page
    std::vector<Tail> tails_ = std::vector<Tail>(1);  // the first is empty
    std::map<TailKey, size_t> longerTails_;
    Dispatcher result_;
};

}  // namespace

// The prices are those of a sequence behind a long branch. Common tails make bodies somewhat shorter than they seem.
// Any page holds two sequences, so the first always has room for the branches to the others.
std::vector<codegen::Dictionary::Tier> dispatcherTiers() { return {{{14, 2}, 5, 64}, {{18, 3}, 2, 100}}; }

Dispatcher addDispatcher(std::vector<SharedSequence> sequences, assemble::List& list) {
    return DispatcherWriter(std::move(sequences), list).write();
}

}  // namespace elfc::cdp1802
