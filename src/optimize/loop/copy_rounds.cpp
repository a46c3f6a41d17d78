#include "optimize/loop/copy_rounds.h"

#include <algorithm>
#include <utility>

#include "ir/rewrite/duplicate.h"

namespace elfc::optimize {

using namespace ir;

void closeLoop(const Loop& loop, const Dominators& dominators) {
    const std::vector<Edge> exits = loop.exits();
    for (Block* block : loop.blocks) {
        for (Instruction* value : *block) {
            if (std::ranges::all_of(value->users(),
                                    [&](const Instruction* user) { return loop.contains(user->block()); }))
                continue;
            std::vector<std::pair<Block*, Value>> definitions;
            for (Block* inside : loop.blocks) definitions.emplace_back(inside, value);
            for (const Edge& exit : exits)
                if (dominators.dominates(block, exit.from))
                    definitions.emplace_back(
                        exit.to, Builder(exit.to->first()).add(Op::Phi, value->width(), {value}, {exit.from}));
            repairUses(value, definitions);
        }
    }
}

void copyRound(const std::vector<Block*>& blocks, CloneMap& map) {
    cloneBlocks(blocks, *blocks[0]->function(), map);
    for (Block* block : blocks)
        for (Block* target : distinctSuccessors(block))
            if (map(target) == target)
                for (Instruction* phi : phisOf(target)) phi->addIncoming(map(phi->incoming(block)), map(block));
}

}  // namespace elfc::optimize
