// Turns a chain of tests of one value against constants into a Switch, for which there are tables and halving.
#include <algorithm>
#include <optional>
#include <vector>

#include "ir/edit.h"
#include "optimize/scalar/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

constexpr size_t fewestTests = 7;

struct Link {
    Block* block = nullptr;
    Value value;
    Value label;
    size_t onMatch = 0;  // which of the block's two edges

    Block* target() const { return block->successors()[onMatch]; }
    Block* next() const { return block->successors()[1 - onMatch]; }
};

std::optional<Link> linkAt(Block* block) {
    const Instruction* branch = block->terminator();
    if (branch->op != Op::Branch || branch->blocks()[0] == branch->blocks()[1]) return std::nullopt;
    const Test test = testOf(branch->operand(0));
    if (!isEquality(test.condition) || !test.right.isConstant() || test.left.width() > Width::Word) return std::nullopt;
    return Link{block, test.left, test.right, test.condition == Condition::Eq ? 0U : 1U};
}

bool onlyTests(const Block* block) {
    const Instruction* first = block->first();
    return block->predecessors().size() == 1 &&
           (first->isTerminator() || (first->op == Op::Compare && first->next()->isTerminator() &&
                                      hasOneUse(block->first()) && first->users()[0] == first->next()));
}

std::vector<Link> chainFrom(Block* block) {
    std::vector<Link> chain;
    for (std::optional<Link> link = linkAt(block); link;
         link = onlyTests(link->next()) ? linkAt(link->next()) : std::nullopt) {
        if (!chain.empty() && link->value != chain[0].value) break;
        if (std::ranges::count(chain, link->label, &Link::label)) break;
        chain.push_back(*link);
    }
    return chain;
}

EdgeNotes notesOf(const Block* block, size_t edge) {
    const std::vector<EdgeNotes>& edges = block->terminator()->edges;
    return edges.empty() ? EdgeNotes() : edges[edge];
}

// The notes of the default come first. Whatever passed a test on its way has passed its probes.
std::vector<EdgeNotes> notesOf(const std::vector<Link>& chain) {
    std::vector<EdgeNotes> all(1);
    float share = 1;
    bool isMeasured = false;
    for (const Link& link : chain) {
        if (link.block != chain[0].block) append(all[0].probes, link.block->notes.probes);
        EdgeNotes match = notesOf(link.block, link.onMatch);
        const EdgeNotes rest = notesOf(link.block, 1 - link.onMatch);
        const float total = match.count + rest.count;
        isMeasured |= total > 0;
        match.count = total > 0 ? share * match.count / total : 0;
        share -= match.count;
        append(match.probes, all[0].probes);
        append(all[0].probes, rest.probes);
        all.push_back(std::move(match));
    }
    const float runs = notesOf(chain[0].block, 0).count + notesOf(chain[0].block, 1).count;
    all[0].count = share;
    for (EdgeNotes& notes : all) notes.count *= isMeasured ? runs : 0;
    return all;
}

// Each way out gets a block of its own, so that the phis there need not agree.
void replaceChain(const std::vector<Link>& chain) {
    std::vector<EdgeNotes> notes = notesOf(chain);
    std::vector<Value> operands{chain[0].value};
    std::vector<Block*> targets{splitEdge(chain.back().block, chain.back().next())};
    for (const Link& link : chain) {
        operands.push_back(link.label);
        targets.push_back(splitEdge(link.block, link.target()));
    }
    Instruction* branch = chain[0].block->terminator();
    Builder builder(chain[0].block);
    builder.position = branch->position;
    branch->erase();
    builder.add(Op::Switch, Width::None, operands, targets)->edges = std::move(notes);
}

}  // namespace

bool formSwitches(Function& function) {
    std::vector<bool> isTaken(function.blockIdLimit());
    bool changed = false;
    for (Block* block : reversePostorder(function)) {
        if (isTaken[block->id()]) continue;
        const std::vector<Link> chain = chainFrom(block);
        if (chain.size() < fewestTests) continue;
        for (const Link& link : chain) isTaken[link.block->id()] = true;
        replaceChain(chain);
        changed = true;
    }
    if (changed) removeUnreachableBlocks(function);
    return changed;
}

}  // namespace elfc::optimize
