// Writes the first round of a loop in front of it, if that round is often the last, as in comparing strings. It needs
// no copies of the pointers and no steps, and what it reads from a literal is a constant.
#include <algorithm>
#include <unordered_set>
#include <vector>

#include "ir/fold.h"
#include "optimize/loop/copy_rounds.h"
#include "optimize/loop/induction.h"
#include "optimize/loop/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

enum class Reason : uint8_t { ReadsLiteral, EndsSoon };

bool gainsByPeeling(const Loop& loop, Reason reason, const FlowAnalyses& flow, const Context& context) {
    constexpr double mostRounds = 3.2;
    constexpr int mostGrowth = 40;  // bytes
    if (!loop.children.empty() || !loop.preheader() || loop.latches.size() != 1 || loop.exits().size() < 2)
        return false;
    const Costs& costs = context.costs;
    std::unordered_set<const Instruction*> known;
    const auto isKnown = [&](Value value) { return !value.instruction() || known.contains(value.instruction()); };
    const auto atStart = [&](Value value) {
        const Instruction* phi = definedBy(Op::Phi, value);
        return phi && phi->block() == loop.header ? phi->incoming(loop.preheader()) : value;
    };
    const auto startsAtZero = [&](Value value) { return atStart(value).isConstant(0); };
    const auto isConstantData = [&](Value pointer) {
        const Value address = atStart(pointer);
        const Global* global = address.isAddress() ? address.symbol()->asGlobal() : nullptr;
        return global && global->isConstant && global->isLiteral;
    };
    int cyclesSaved = 0;
    int growth = 0;
    bool readsLiteral = false;
    for (const Block* block : loop.blocks) {
        for (const Instruction* at : *block) {
            const Cost cost = costOf(costs, *at);
            if (at->op == Op::Phi && block == loop.header) {
                if (!at->incoming(loop.preheader()).instruction()) known.insert(at);
                cyclesSaved += costs.move[at->width()].cycles;
            } else if (at->hasSideEffects() && !at->isTerminator()) {
                return false;
            } else if (at->op == Op::Load ? isConstantData(at->operand(0))
                                          : std::ranges::all_of(at->operands(), isKnown)) {
                known.insert(at);
                cyclesSaved += cost.cycles;
                readsLiteral |= at->op == Op::Load;
            } else if (at->op == Op::Add && std::ranges::any_of(at->operands(), startsAtZero)) {
                cyclesSaved += costs.move.word.cycles;  // an index would have become a copy of the pointer
            } else {
                growth += cost.bytes;
            }
        }
    }
    const bool endsSoon = flow.frequencies.of(loop.header) <= mostRounds * flow.frequencies.of(loop.preheader());
    return (reason == Reason::ReadsLiteral ? readsLiteral : endsSoon && !readsLiteral) && growth <= mostGrowth &&
           flow.rate(context, loop.preheader()).fullPrice({cyclesSaved, 0}) >= 2 * growth;
}

struct Peeling {
    std::vector<Block*> blocks;  // the header is first
    Block* preheader;
    Block* latch;
};

void peel(const Peeling& loop) {
    Block* header = loop.blocks[0];
    const std::vector<Instruction*> phis = phisOf(header);
    CloneMap map;
    for (Instruction* phi : phis) map.values[phi] = phi->incoming(loop.preheader);
    copyRound(loop.blocks, map);
    for (Instruction* phi : phis) phi->addIncoming(map(phi->incoming(loop.latch)), map(loop.latch));
    redirectEdge(map(loop.latch), map(header), header);
    redirectEdge(loop.preheader, header, map(header));
}

bool peelAll(Function& function, Reason reason, const Context& context) {
    const auto worthwhile = [&](const FlowAnalyses& flow) {
        std::vector<Loop*> loops = flow.loops.innermostFirst();
        std::erase_if(loops, [&](const Loop* loop) { return !gainsByPeeling(*loop, reason, flow, context); });
        return loops;
    };
    normalizeLoops(function);
    if (worthwhile(FlowAnalyses(function)).empty()) return false;
    splitLoopExits(function);
    const FlowAnalyses flow(function);
    std::vector<Peeling> chosen;
    for (const Loop* loop : worthwhile(flow)) {
        closeLoop(*loop, flow.dominators);
        chosen.push_back({loop->blocks, loop->preheader(), loop->latches[0]});
    }
    for (const Peeling& loop : chosen) peel(loop);
    return true;
}

}  // namespace

bool peelLiterals(Function& function, const Context& context) {
    return peelAll(function, Reason::ReadsLiteral, context);
}
bool peelFirstRounds(Function& function, const Context& context) {
    return peelAll(function, Reason::EndsSoon, context);
}

}  // namespace elfc::optimize
