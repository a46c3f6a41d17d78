// The emitter writes each result to its place, though all its readers may then find it in D or in another copy.
#include "cpu/cdp1802/generate/dead_stores.h"

#include "cpu/cdp1802/generate/join_chains.h"

namespace elfc::cdp1802 {

namespace {

using codegen::UnitMask;

// Calls and returns read these without naming them.
constexpr UnitMask alwaysWanted = codegen::pairMask(pagePair) | codegen::pairMask(linkPair);

bool onlyWritesRegisters(Opcode opcode) {
    using enum Opcode;
    const Opcode group = withoutRegister(opcode);
    return opcode == Ldi || group == Glo || group == Ghi || group == Plo || group == Phi || group == Inc ||
           group == Dec;
}

void removeFrom(assemble::Unit& unit, const std::vector<FlowStep>& steps) {
    std::vector<bool> isDead(unit.items.size());
    UnitMask live = 0;
    for (size_t i = steps.size(); i-- > 0;) {
        const FlowStep& step = steps[i];
        if (!step.isPlain() || step.isInPageRun) {
            live = step.live;
        } else if (onlyWritesRegisters(opcodeOf(*step.instruction)) && step.writes &&
                   !(step.writes & (live | alwaysWanted))) {
            isDead[step.item] = true;
        } else {
            live = (live & ~step.writes) | step.reads;
        }
    }
    std::vector<assemble::Item> kept;
    for (size_t i = 0; i < unit.items.size(); ++i)
        if (!isDead[i]) kept.push_back(std::move(unit.items[i]));
    unit.items = std::move(kept);
}

}  // namespace

void removeDeadStores(assemble::List& list, const codegen::Sharable& sharable, const Contracts& contracts,
                      const MarkedCalls& calls) {
    for (assemble::Unit& unit : list.units) {
        const auto contract = contracts.find(unit.symbol);
        if (contract == contracts.end() || !sharable.units.contains(unit.symbol)) continue;
        const auto flow = [&] { return flowOf(unit, contract->second.results, {calls, sharable.blockWeights}); };
        removeFrom(unit, flow());
        if (joinChains(unit, flow())) removeFrom(unit, flow());
    }
}

}  // namespace elfc::cdp1802
