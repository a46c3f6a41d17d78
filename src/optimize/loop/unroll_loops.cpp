// Unrolls inner loops that have a constant number of rounds, wholly or in part, when the time saved pays for the bytes.
// The number of copies divides the number of rounds, so only the last copy keeps its test.
//
// A short loop in which one variable trails another, as in `before = p; p = p->next`, is written twice with all its
// tests. The two registers can then take turns, and nothing is copied.
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "ir/edit.h"
#include "ir/fold.h"
#include "optimize/loop/copy_rounds.h"
#include "optimize/loop/induction.h"
#include "optimize/loop/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

struct Unrolling {
    std::vector<Block*> blocks;  // the header is first
    Block* latch;
    std::optional<CountedExit> exit;  // whose test only the last copy needs
    int copies;
};

// A loop that gives no result is there to take time, in proportion to its count.
bool isDelay(const Loop& loop) {
    return std::ranges::all_of(loop.blocks, [&](const Block* block) {
        for (const Instruction* instruction : *block)
            if (touchesMemory(instruction->op)) return false;
        return phisOf(block).size() <= 1;
    });
}

// How many times the body should appear; 1 leaves the loop alone.
int chooseCopies(const CountedLoop& counted, const Context& context) {
    constexpr int mostCopies = 8;
    constexpr int mostGrowth = 120;
    constexpr double fullShare = 1.0 / 8;  // of a round's time
    constexpr double eagerness = 10;       // unrolling also lets neighbouring rounds share work
    const Loop& loop = counted.loop;
    const CountedExit& exit = counted.exits[0];
    const int rounds = static_cast<int>(*exit.rounds());
    const Costs& costs = context.costs;

    // What depends only on the round is a constant in a loop that is wholly unrolled.
    std::vector<const Instruction*> fixed;
    for (const Induction& variable : counted.inductions.all())
        if (!variable.start.instruction() && variable.step.isConstant()) fixed.push_back(variable.phi);
    const auto isFixed = [&](Value value) {
        return !value.instruction() || std::ranges::count(fixed, value.instruction()) > 0;
    };
    Cost body;
    Cost folding = costs.branch;
    bool walks = false;
    for (const Block* block : loop.blocks) {
        for (const Instruction* instruction : *block) {
            if (instruction->op == Op::Assembly || body.bytes > 2 * mostGrowth) return 1;
            if (isPure(instruction->op) && std::ranges::all_of(instruction->operands(), isFixed)) {
                fixed.push_back(instruction);
                folding = folding + costOf(costs, *instruction);
            } else if (instruction != exit.branch) {
                body = body + costOf(costs, *instruction);
            }
            constexpr int typicalCallee = 50;  // in quickest instructions
            if (instruction->op == Op::Call) body.cycles += typicalCallee * costs.step.cycles;
            walks |= instruction->op == Op::Load || instruction->op == Op::Store;
        }
    }
    if (isDelay(loop)) return 1;
    // A share of the loop's time is worth the same whatever its length.
    const ExchangeRate rate = counted.flow.rate(context, loop.header);
    const double share = std::min(1.0, folding.cycles / fullShare / (folding.cycles + body.cycles));
    const auto gain = [&](int copies) {
        const bool isWhole = copies == rounds;
        const int growth = body.bytes * (copies - 1) - (isWhole ? folding.bytes + costs.move.byte.bytes : 0);
        if (growth > mostGrowth || (!isWhole && walks)) return -1.0;
        const double saved = rate.price({isWhole ? folding.cycles : costs.countDown.cycles, 0}) * share;
        return (isWhole ? saved : saved * (copies - 1) / copies) * eagerness - growth;
    };
    int best = 1;
    double bestGain = 0;
    for (int copies = 2; copies <= std::min(rounds, mostCopies); ++copies) {
        if (rounds % copies != 0 || gain(copies) <= bestGain) continue;
        best = copies;
        bestGain = gain(copies);
    }
    return best;
}

void unroll(const Unrolling& loop) {
    Block* header = loop.blocks[0];
    const std::vector<Instruction*> phis = phisOf(header);

    if (loop.exit && !loop.exit->branch->edges.empty())
        loop.exit->branch->edges[loop.exit->staysOnTrue ? 1 : 0].count *= static_cast<float>(loop.copies);

    std::vector<CloneMap> maps(loop.copies);  // the first stands for the original
    for (int i = 1; i < loop.copies; ++i) {
        CloneMap& map = maps[i];
        for (Instruction* phi : phis) map.values[phi] = maps[i - 1](phi->incoming(loop.latch));
        copyRound(loop.blocks, map);
    }
    for (Instruction* phi : phis) phi->addIncoming(maps.back()(phi->incoming(loop.latch)), maps.back()(loop.latch));
    for (int i = 0; i < loop.copies; ++i) {
        const bool isLast = i + 1 == loop.copies;
        redirectEdge(maps[i](loop.latch), maps[i](header), isLast ? header : maps[i + 1](header));
        if (loop.exit && (!isLast || *loop.exit->rounds() == static_cast<uint64_t>(loop.copies)))
            loop.exit->forceOutcome(maps[i](Value(loop.exit->branch)).instruction(), !isLast);
    }
}

bool gainsByTakingTurns(const Loop& loop, const FlowAnalyses& flow, const Context& context) {
    constexpr int largestBody = 60;  // bytes
    constexpr int leastShare = 10;   // the copies take one part in this many of the time, or more
    if (!loop.children.empty() || loop.latches.size() != 1) return false;
    Cost copies;
    for (const Instruction* phi : phisOf(loop.header)) {
        const Instruction* leader = definedBy(Op::Phi, phi->incoming(loop.latches[0]));
        if (leader && leader != phi && leader->block() == loop.header)
            copies = copies + context.costs.move[phi->width()];
    }
    Cost body;
    for (const Block* block : loop.blocks)
        for (const Instruction* at : *block) body = body + costOf(context.costs, *at);
    return copies.cycles * leastShare >= body.cycles && body.bytes <= largestBody &&
           flow.rate(context, loop.header).fullPrice({copies.cycles, 0}) >= 2 * body.bytes;
}

}  // namespace

bool unrollTrailers(Function& function, const Context& context) {
    const auto worthwhile = [&](const FlowAnalyses& flow) {
        std::vector<Loop*> loops = flow.loops.innermostFirst();
        std::erase_if(loops, [&](const Loop* loop) { return !gainsByTakingTurns(*loop, flow, context); });
        return loops;
    };
    if (worthwhile(FlowAnalyses(function)).empty()) return false;
    splitLoopExits(function);
    const FlowAnalyses flow(function);
    std::vector<Unrolling> chosen;
    for (const Loop* loop : worthwhile(flow)) {
        closeLoop(*loop, flow.dominators);
        chosen.push_back({loop->blocks, loop->latches[0], std::nullopt, 2});
    }
    for (const Unrolling& loop : chosen) unroll(loop);
    return true;
}

bool unrollLoops(Function& function, const Context& context) {
    splitLoopExits(function);
    std::vector<Unrolling> chosen;
    forEachCountedLoop(function, context, [&](const CountedLoop& counted) {
        const Loop& loop = counted.loop;
        const CountedExit& exit = counted.exits[0];
        if (!loop.children.empty() || !exit.rounds() || exit.branch->block() != loop.latches[0]) return false;
        if (*exit.rounds() == 1) exit.forceOutcome(exit.branch, false);
        const int copies = chooseCopies(counted, context);
        if (copies == 1) return false;
        closeLoop(loop, counted.flow.dominators);
        chosen.push_back({loop.blocks, loop.latches[0], exit, copies});
        return true;
    });
    for (const Unrolling& loop : chosen) unroll(loop);
    return !chosen.empty();
}

}  // namespace elfc::optimize
