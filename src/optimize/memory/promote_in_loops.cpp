// Keeps a place in memory in a variable while a loop runs: it is loaded before the loop and stored on the ways out.
// Accesses with one invariant base and range are a place. The busiest places that nothing else in the loop may touch
// are taken while registers last.
#include <algorithm>
#include <unordered_set>

#include "ir/edit.h"
#include "ir/rewrite/calls.h"
#include "ir/rewrite/rewrite.h"
#include "optimize/analysis/aliases.h"
#include "optimize/memory/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr size_t mostLoopPlaces = 48;
constexpr double leastAccessesPerTransfer = 2;

struct LoopPlace {
    Region region;
    std::vector<Instruction*> accesses;
    double frequency = 0;
    bool isStored = false;
};

class LoopPromoter {
public:
    LoopPromoter(Function& function, const Context& context, const Aliases& aliases)
        : function_(function), context_(context), aliases_(aliases), flow_(function) {}

    // Outer loops come first, so that a place is loaded as seldom as it can be.
    bool run() {
        const std::vector<Loop*>& loops = flow_.loops.innermostFirst();
        for (auto loop = loops.rbegin(); loop != loops.rend(); ++loop) promoteIn(**loop);
        return !variables_.empty();
    }

private:
    void promoteIn(const Loop& loop) {
        std::vector<Instruction*> touching;
        double calls = 0;
        for (const Block* block : loop.blocks) {
            for (Instruction* at : *block) {
                if (!touchesMemory(at->op) || (!at->operands().empty() && variables_.contains(at->operand(0).symbol())))
                    continue;
                touching.push_back(at);
                if (at->op == Op::Call) calls += flow_.frequencies.of(block);
            }
        }
        int room = context_.costs.registerBytes;
        for (const LoopPlace& place : placesIn(loop, touching)) {
            // A value that lives across a call is likely to go back to memory.
            if (place.region.size > room || place.frequency <= calls || !pays(loop, place) ||
                !isSafe(loop, place, touching))
                continue;
            room -= place.region.size;
            std::erase_if(touching, [&](const Instruction* at) { return std::ranges::count(place.accesses, at) > 0; });
            promote(loop, place);
        }
    }

    std::vector<LoopPlace> placesIn(const Loop& loop, const std::vector<Instruction*>& touching) const {
        std::vector<LoopPlace> places;
        for (Instruction* access : touching) {
            if (!isLoadOrStore(access->op) || access->isVolatile) continue;
            const Region region = aliases_.regionOf(*access);
            if (!loop.isInvariant(region.base)) continue;
            auto place =
                std::ranges::find_if(places, [&](const LoopPlace& known) { return known.region.isSame(region); });
            if (place == places.end()) {
                if (places.size() == mostLoopPlaces) continue;
                place = places.insert(place, {region, {}});
            }
            if (place->region.member != region.member) place->region.member = {};
            place->accesses.push_back(access);
            place->frequency += flow_.frequencies.of(access->block());
            place->isStored |= access->op == Op::Store;
        }
        std::ranges::stable_sort(places, std::greater(), &LoopPlace::frequency);
        return places;
    }

    bool pays(const Loop& loop, const LoopPlace& place) const {
        const double transfers = flow_.frequencies.of(loop.preheader()) * (place.isStored ? 2 : 1);
        const size_t added = 1 + (place.isStored ? loop.exits().size() : 0);
        if (place.frequency < leastAccessesPerTransfer * transfers) return false;
        if (added < place.accesses.size()) return true;
        const Cost access = context_.costs.memory[static_cast<Width>(place.region.size)];
        const ExchangeRate rate(context_, function_, place.frequency - transfers);
        return rate.price({access.cycles, 0}) > access.bytes * static_cast<double>(added - place.accesses.size()) + 1;
    }

    bool isStoredBefore(const Loop& loop, const Region& region) const {
        constexpr int mostBlocks = 4;
        const Block* block = loop.preheader();
        for (int step = 0; block && step < mostBlocks; ++step, block = flow_.dominators.parent(block))
            for (const Instruction* at : *block)
                if (at->op == Op::Store && aliases_.regionOf(*at).isSame(region)) return true;
        return false;
    }

    bool isSafe(const Loop& loop, const LoopPlace& place, const std::vector<Instruction*>& touching) const {
        for (const Instruction* other : touching) {
            if (!aliases_.mayWrite(*other, place.region) && !(place.isStored && aliases_.mayRead(*other, place.region)))
                continue;
            if (std::ranges::find(place.accesses, other) == place.accesses.end()) return false;
        }
        Symbol* symbol = place.region.base.symbol();
        if (symbol && isFinal(*symbol) && !symbol->isPinned && place.region.offset >= 0 &&
            place.region.offset + place.region.size <= sizeOf(symbol))
            return true;
        if (place.region.mayBeDevice()) return false;
        if (!place.isStored) return true;
        // The store on the way out needs a pointer that is sure to be valid.
        if (!symbol && isStoredBefore(loop, place.region)) return true;
        const std::vector<Edge> exits = loop.exits();
        return !symbol && !exits.empty() && std::ranges::any_of(place.accesses, [&](const Instruction* access) {
            return std::ranges::all_of(
                exits, [&](const Edge& exit) { return flow_.dominators.dominates(access->block(), exit.from); });
        });
    }

    void promote(const Loop& loop, const LoopPlace& place) {
        const auto width = static_cast<Width>(place.region.size);
        const Value variable = Value::address(function_.addLocal("promoted", place.region.size));
        variables_.insert(variable.symbol());
        Builder before(loop.preheader()->terminator());
        const Value address = before.offset(place.region.base, place.region.offset);
        Instruction* first = before.load(width, address);
        first->member = place.region.member;
        first->isSpeculative = true;
        first->isNumber = std::ranges::all_of(place.accesses, &Instruction::isNumber);
        first->isNeverNumber = std::ranges::any_of(place.accesses, &Instruction::isNeverNumber);
        before.store(variable, first);
        for (Instruction* access : place.accesses) {
            access->setOperand(0, variable);
            access->member = {};
        }
        if (!place.isStored) return;
        for (const Edge& exit : loop.exits()) {
            Builder after(splitEdge(exit.from, exit.to)->terminator());
            Instruction* last = after.store(address, after.load(width, variable));
            last->member = place.region.member;
            last->isNumber = first->isNumber;
        }
    }

    Function& function_;
    const Context& context_;
    const Aliases& aliases_;
    const FlowAnalyses flow_;
    std::unordered_set<const Symbol*> variables_;  // the next clean-up makes SSA values of them
};

}  // namespace

bool promoteInLoops(Function& function, const Context& context, const Aliases& aliases) {
    const bool hasNewBlocks = addPreheaders(function);
    return LoopPromoter(function, context, aliases).run() || hasNewBlocks;
}

}  // namespace elfc::optimize
