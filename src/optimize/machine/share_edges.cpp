// Saves space where paths join: edges that give the phis the same constants meet first, and set them once.
// Cold edges meet even if they agree on only some.
#include <algorithm>
#include <unordered_map>
#include <vector>

#include "ir/edit.h"
#include "optimize/machine/group_blocks.h"
#include "optimize/machine/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

using Passed = std::unordered_map<const Block*, std::vector<Value>>;

bool isFixed(Value value) { return value.isConstant() || value.isAddress(); }

Passed passedTo(const Block* join) {
    Passed passed;
    for (const Instruction* phi : phisOf(join))
        for (size_t i = 0; i < phi->blocks().size(); ++i) passed[phi->blocks()[i]].push_back(phi->operand(i));
    return passed;
}

// Where the edges agree on only some constants, those with most bytes in common meet, and then the same among them.
bool shareSomeConstants(Block* join, std::vector<Block*> sources) {
    constexpr size_t mostPairsTried = 20000;
    Passed passed = passedTo(join);
    const size_t phis = phisOf(join).size();
    bool changed = false;
    while (phis > 1 && sources.size() > 1 && sources.size() * sources.size() * phis <= mostPairsTried) {
        std::vector<Block*> best;
        size_t mostSaved = 0;
        for (size_t phi = 0; phi < phis; ++phi) {
            for (std::vector<Block*>&group : groupBlocks(sources, [&](const Block*a, const Block*b) {
                     return isFixed(passed[a][phi]) && passed[a][phi] == passed[b][phi];
                 })) {
                const size_t saved = (group.size() - 1) * bytesOf(passed[group[0]][phi].width());
                if (saved <= mostSaved || group.size() == join->predecessors().size()) continue;
                mostSaved = saved;
                best = std::move(group);
            }
        }
        if (best.empty()) break;
        std::erase_if(sources, [&](const Block* source) { return std::ranges::count(best, source) != 0; });
        shareSomeConstants(splitPredecessors(join, best), best);
        changed = true;
    }
    return changed;
}

}  // namespace

bool shareEdges(Function& function, const Context& context) {
    const FlowAnalyses flow(function);
    bool changed = false;
    for (Block* join : flow.dominators.reversePostorder()) {
        if (phisOf(join).empty() || join->predecessors().size() < 3) continue;
        Passed passed = passedTo(join);
        std::vector<Block*> sources(join->predecessors().begin(), join->predecessors().end());
        std::erase_if(sources, [&](const Block* source) {
            return std::ranges::none_of(passed[source], isFixed) || flow.dominators.dominates(join, source) ||
                   (source->successors().size() == 1 && flow.rate(context, source).isHot());
        });
        std::vector<Block*> cold = sources;
        std::erase_if(cold, [&](const Block* source) { return flow.rate(context, source).isHot(); });
        const auto passTheSame = [&](const Block* a, const Block* b) { return passed[a] == passed[b]; };
        for (const std::vector<Block*>& group : groupBlocks(sources, passTheSame)) {
            Block* meeting = splitPredecessors(join, group);
            const auto isInGroup = [&](const Block* source) { return std::ranges::count(group, source) != 0; };
            if (std::erase_if(cold, isInGroup) == group.size()) cold.push_back(meeting);
            changed = true;
        }
        changed |= shareSomeConstants(join, std::move(cold));
    }
    return changed;
}

}  // namespace elfc::optimize
