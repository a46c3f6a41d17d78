// Blocks are first joined into chains, greedily, along the edges that gain most from needing no jump, and the chains
// are put in reverse postorder. Then stretches of blocks are moved next to their neighbours in the graph, at random,
// and each move stays if it makes the jumps fewer, shorter or quicker.
#include "codegen/emit/block_order.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <random>
#include <utility>

namespace elfc::codegen {

namespace {

// These break ties: a plain jump is saved before a branch's second jump, and a branch falls into its likelier way.
constexpr double shareForBranches = 0.95;
constexpr double preferenceForLikely = 0.5;

struct FallThrough {
    double gain;
    BlockId from;
    BlockId to;
};

std::vector<FallThrough> fallThroughs(const MachineFunction& function, const std::vector<BlockId>& order) {
    std::vector<size_t> rank(function.blocks.size());
    for (size_t i = 0; i < order.size(); ++i) rank[order[i]] = i;
    std::vector<FallThrough> edges;
    for (const BlockId from : order) {
        const Block& block = function.blocks[from];
        if (block.endsInTable()) continue;
        for (const Edge& edge : block.successors) {
            // A branch that falls into neither way needs one more jump, and it can be on the less likely way.
            double gain = shortJumpBytes + block.weight;
            if (block.successors.size() == 2) {
                const double lessLikely = std::min(edge.probability, 1 - edge.probability);
                gain = rank[edge.to] <= rank[from]
                           ? 0
                           : 1 + shareForBranches * block.weight * lessLikely + preferenceForLikely * edge.probability;
            }
            edges.push_back({gain, from, edge.to});
        }
    }
    std::ranges::stable_sort(edges, std::greater(), &FallThrough::gain);
    return edges;
}

std::vector<BlockId> greedyOrder(const MachineFunction& function) {
    const std::vector<BlockId> order = function.reversePostorder();
    const size_t count = function.blocks.size();
    std::vector<BlockId> next(count, noBlock);
    std::vector<BlockId> previous(count, noBlock);
    std::vector<BlockId> otherEnd(count);  // of each chain's two ends
    std::iota(otherEnd.begin(), otherEnd.end(), 0);
    for (const FallThrough& edge : fallThroughs(function, order)) {
        if (next[edge.from] != noBlock || previous[edge.to] != noBlock || otherEnd[edge.from] == edge.to) continue;
        next[edge.from] = edge.to;
        previous[edge.to] = edge.from;
        const BlockId head = otherEnd[edge.from];
        const BlockId tail = otherEnd[edge.to];
        otherEnd[head] = tail;
        otherEnd[tail] = head;
    }
    std::vector<BlockId> laidOut;
    std::vector<bool> isPlaced(count);
    for (BlockId id : order) {
        if (isPlaced[id]) continue;
        while (previous[id] != noBlock) id = previous[id];
        for (; id != noBlock; id = next[id]) {
            laidOut.push_back(id);
            isPlaced[id] = true;
        }
    }
    return laidOut;
}

class OrderSearch {
public:
    OrderSearch(const MachineFunction& function, const std::vector<int>& sizes, const Traits& traits)
        : blocks_(function.blocks),
          sizes_(sizes),
          traits_(traits),
          order_(greedyOrder(function)),
          positions_(sizes.size()),
          addresses_(sizes.size()) {
        for (const BlockId from : order_)
            for (const Edge& edge : blocks_[from].successors)
                if (!blocks_[from].endsInTable() && edge.to != from) edges_.emplace_back(from, edge.to);
    }

    // The effort is a fixed count, so that the same input gives the same code.
    std::vector<BlockId> run() {
        constexpr size_t movesPerEdge = 24;
        constexpr size_t mostBlocksPriced = 3000000;
        constexpr double leastGain = 1e-3;
        double cost = costOf(order_);
        notePositions();
        std::vector<BlockId> tried;
        for (size_t left = std::min(movesPerEdge * edges_.size(), mostBlocksPriced / order_.size()); left > 0; --left) {
            tried = order_;
            if (!moveStretch(tried)) continue;
            const double triedCost = costOf(tried);
            if (triedCost > cost - leastGain) continue;
            cost = triedCost;
            order_.swap(tried);
            notePositions();
        }
        return std::move(order_);
    }

private:
    int below(size_t limit) { return static_cast<int>(random_() % limit); }

    void notePositions() {
        for (int i = 0; i < std::ssize(order_); ++i) positions_[order_[i]] = i;
    }

    // Whether the block before a position falls into the one there.
    bool isJoinedAt(int position) const {
        return position > 0 && position < std::ssize(order_) &&
               std::ranges::count(blocks_[order_[position - 1]].successors, order_[position], &Edge::to) != 0;
    }

    // Goes on from a position to the end of its chain, or now and then stops early or takes another.
    int endOfStretch(int position, int step) {
        constexpr int oddsOfSurprise = 6;
        while (position > 1 && position < std::ssize(order_) && isJoinedAt(position) != (below(oddsOfSurprise) == 0))
            position += step;
        return position;
    }

    // Brings the two ends of an edge together, or only their chains.
    bool moveStretch(std::vector<BlockId>& order) {
        const auto [from, to] = edges_[below(edges_.size())];
        const bool movesTarget = below(2) == 0;
        const bool joins = below(2) == 0;
        int begin = positions_[to];
        int end = positions_[from] + 1;
        int place = 0;
        if (movesTarget) {
            place = joins ? end : endOfStretch(end, 1);
            end = endOfStretch(begin + 1, 1);
            if (!joins) begin = endOfStretch(begin, -1);
        } else {
            place = joins ? begin : endOfStretch(begin, -1);
            begin = endOfStretch(end - 1, -1);
            if (!joins) end = endOfStretch(end, 1);
        }
        if (begin == 0 || place == 0 || (place >= begin && place <= end)) return false;
        if (place < begin)
            std::rotate(order.begin() + place, order.begin() + begin, order.begin() + end);
        else
            std::rotate(order.begin() + begin, order.begin() + end, order.begin() + place);
        return true;
    }

    // Of all jumps, in bytes.
    double costOf(const std::vector<BlockId>& order) {
        const JumpTraits& jumps = traits_.jumps;
        int address = 0;
        for (const BlockId id : order) {
            addresses_[id] = address;
            address += sizes_[id] + shortJumpBytes;
        }
        double bytes = 0;
        double cycles = 0;
        for (size_t i = 0; i < order.size(); ++i) {
            const Block& block = blocks_[order[i]];
            const auto add = [&](const Edge& edge, Weight notTaken) {
                const Weight taken = block.weight * edge.probability;
                if (jumps.returnsInPlace && sizes_[edge.to] == 1 && blocks_[edge.to].successors.empty()) {
                    bytes += 1;
                    cycles += notTaken * jumps.notTakenCycles;
                    return;
                }
                const double distance = std::abs(addresses_[edge.to] - addresses_[order[i]] - sizes_[order[i]]);
                const double chanceOfLong =
                    std::clamp((distance - jumps.alwaysShort) / (jumps.alwaysLong - jumps.alwaysShort), 0.0, 1.0);
                bytes += shortJumpBytes + chanceOfLong;
                cycles += taken * (jumps.takenCycles + chanceOfLong) + notTaken * (jumps.notTakenCycles + chanceOfLong);
            };
            const Exits exits = exitsOf(block, i + 1 < order.size() ? order[i + 1] : noBlock);
            if (exits.conditional) add(*exits.conditional, block.weight * (1 - exits.conditional->probability));
            if (exits.plain) add(*exits.plain, 0);
        }
        return bytes + cycles / traits_.instructionCycles;
    }

    const std::vector<Block>& blocks_;
    const std::vector<int>& sizes_;
    const Traits& traits_;
    std::vector<BlockId> order_;
    std::vector<std::pair<BlockId, BlockId>> edges_;
    std::vector<int> positions_;  // by block
    std::vector<int> addresses_;  // by block, as of the last `costOf`
    std::minstd_rand random_;     // NOLINT(cert-msc32-c,cert-msc51-cpp): the same input must give the same code
};

}  // namespace

std::vector<BlockId> orderBlocks(const MachineFunction& function, const std::vector<int>& sizes, const Traits& traits) {
    return OrderSearch(function, sizes, traits).run();
}

Exits exitsOf(const Block& block, BlockId next) {
    if (block.successors.empty() || block.endsInTable()) return {};
    const Edge* taken = &block.successors.front();
    const Edge* last = &block.successors.back();
    if (taken->to == last->to)
        taken = nullptr;
    else if (taken->to == next || (last->to != next && last->probability > taken->probability))
        std::swap(taken, last);
    return {taken, last->to == next ? nullptr : last};
}

}  // namespace elfc::codegen
