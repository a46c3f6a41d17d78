// The optimiser's `merge-tails` cannot see the copies and constants that allocation puts on the edges. Here the blocks
// before each block are sorted by their last instructions, and the neighbours with most in common are joined first.
#include "codegen/emit/join_tails.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <tuple>

#include "codegen/machine/weights.h"

namespace elfc::codegen {

namespace {

using assemble::Instruction;
using assemble::Item;

constexpr double instructionsPerJump = 2;

auto keyOf(const Instruction& instruction) {
    const auto& [a, b] = instruction.operands;
    return std::tuple(instruction.opcode, a.symbol, a.offset, a.part, b.symbol, b.offset, b.part);
}

bool isPosition(const Item& item) { return std::holds_alternative<assemble::Position>(item); }

// What ports, interrupts and text do may depend on what comes next.
bool hasMachineCode(const Block& block) {
    return std::ranges::any_of(block.ops, [](const Op& op) {
        return op.kind == OpKind::Call &&
               (op.site->convention->kind == CallKind::Intrinsic || op.site->convention->kind == CallKind::Text);
    });
}

// The same instruction may read a volatile object in one tail only.
void keepOrderOf(std::vector<Item> dropped, std::vector<Item>& kept) {
    std::erase_if(dropped, isPosition);
    auto twin = dropped.begin();
    for (Item& item : kept)
        if (auto* instruction = std::get_if<Instruction>(&item))
            instruction->isUnordered &= std::get<Instruction>(*twin++).isUnordered;
}

class TailJoiner {
public:
    TailJoiner(MachineFunction& function, std::vector<Emitter::Output>& code, const Emitter& emitter)
        : function_(function), code_(code), emitter_(emitter), predecessors_(function.predecessors()) {}

    void run() {
        std::vector<std::vector<Ending>> endings(predecessors_.size());
        for (const BlockId id : function_.reversePostorder()) {
            const Block& block = function_.blocks[id];
            if (block.successors.size() == 1 && !block.endsInTable() && !hasMachineCode(block))
                endings[block.successors[0].to].push_back(endingOf(id));
        }
        for (std::vector<Ending>& each : endings)
            if (each.size() > 1) joinAll(each);
    }

private:
    struct Ending {
        BlockId block = 0;
        std::vector<Instruction> backwards;  // those that may move
    };

    // A profile could not tell the way through an empty block from an edge beside it.
    bool hasEdgeBeside(BlockId id) const {
        const BlockId next = function_.blocks[id].successors[0].to;
        return id == 0 || std::ranges::any_of(predecessors_[id], [&](BlockId from) {
                   return std::ranges::count(function_.blocks[from].successors, next, &Edge::to) != 0;
               });
    }

    Ending endingOf(BlockId id) const {
        Ending ending{id, {}};
        const std::vector<Item>& items = code_[id].items;
        auto item = items.rbegin();
        for (; item != items.rend(); ++item) {
            if (isPosition(*item)) continue;
            const auto* instruction = std::get_if<Instruction>(&*item);
            if (!instruction) break;
            if (emitter_.skipsNext(*instruction)) {
                if (!ending.backwards.empty()) ending.backwards.pop_back();
                break;
            }
            ending.backwards.push_back(*instruction);
        }
        if (item == items.rend() && !ending.backwards.empty() && hasEdgeBeside(id)) ending.backwards.pop_back();
        return ending;
    }

    void joinAll(std::vector<Ending>& endings) {
        std::ranges::stable_sort(endings, [](const Ending& a, const Ending& b) {
            return std::ranges::lexicographical_compare(a.backwards, b.backwards, {}, keyOf, keyOf);
        });
        struct Match {
            size_t second = 0;  // of two neighbours
            int length = 0;
            int bytes = 0;
        };
        std::vector<Match> matches;
        for (size_t i = 1; i < endings.size(); ++i) {
            const std::vector<Instruction>& own = endings[i].backwards;
            const auto end = std::ranges::mismatch(own, endings[i - 1].backwards, {}, keyOf, keyOf).in1;
            Match match{i, static_cast<int>(end - own.begin())};
            for (auto each = own.begin(); each != end; ++each) match.bytes += emitter_.priceOf(*each).bytes;
            if (match.length > 0) matches.push_back(match);
        }
        std::ranges::stable_sort(matches, std::greater(), &Match::length);

        // Neighbours that have been joined are a stretch, whose two ends name their common tail.
        std::vector<size_t> otherEnd(endings.size());
        std::iota(otherEnd.begin(), otherEnd.end(), 0);
        for (const Match& match : matches) {
            const BlockId a = endings[match.second - 1].block;
            const BlockId b = endings[match.second].block;
            if (pays(function_.blocks[a].weight + function_.blocks[b].weight, instructionsPerJump, match.bytes))
                continue;
            const size_t first = otherEnd[match.second - 1];
            const size_t last = otherEnd[match.second];
            otherEnd[first] = last;
            otherEnd[last] = first;
            endings[first].block = endings[last].block = join(a, b, match.length);
        }
    }

    BlockId join(BlockId a, BlockId b, int length) {
        std::vector<Block>& blocks = function_.blocks;
        const BlockId tail = function_.addBlock(blocks[a].weight + blocks[b].weight, noLoop);
        blocks[tail].successors = blocks[a].successors;
        blocks[a].successors[0].to = blocks[b].successors[0].to = tail;
        std::vector<Item> items = cutTail(a, length);
        keepOrderOf(cutTail(b, length), items);
        code_.emplace_back().items = std::move(items);
        return tail;
    }

    std::vector<Item> cutTail(BlockId id, int length) {
        std::vector<Item>& items = code_[id].items;
        auto begin = items.end();
        while (length > 0) length -= !isPosition(*--begin);
        std::vector<Item> tail(begin, items.end());
        items.erase(begin, items.end());
        if (const auto position = std::find_if(items.rbegin(), items.rend(), isPosition); position != items.rend())
            tail.insert(tail.begin(), *position);
        return tail;
    }

    MachineFunction& function_;
    std::vector<Emitter::Output>& code_;
    const Emitter& emitter_;
    const std::vector<std::vector<BlockId>> predecessors_;
};

}  // namespace

void joinTails(MachineFunction& function, std::vector<Emitter::Output>& code, const Emitter& emitter) {
    TailJoiner(function, code, emitter).run();
}

}  // namespace elfc::codegen
