// Blocks with nothing to do are bypassed, and the others get their labels and jumps in the order that is chosen for
// them.
#include "codegen/emit/layout.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "codegen/emit/block_order.h"
#include "codegen/emit/join_tails.h"

namespace elfc::codegen {

namespace {

bool isIdle(const Op& op) {
    if (op.kind != OpKind::Move || op.isVolatile()) return false;
    for (size_t i = 0; i < op.results.size(); ++i)
        if (op.results[i] != op.left[i] && !op.results[i].isNone() && !op.left[i].isNone()) return false;
    return true;
}

template <typename IsEmpty>
void bypassEmptyBlocks(MachineFunction& function, IsEmpty isEmpty) {
    if (function.keepsBlockOrder) return;
    const std::vector<BlockId> order = function.reversePostorder();
    std::vector<BlockId> forward(function.blocks.size());
    std::iota(forward.begin(), forward.end(), 0);
    const auto resolve = [&](BlockId id) {
        while (forward[id] != id) id = forward[id] = forward[forward[id]];
        return id;
    };
    for (const BlockId id : order) {
        const Block& block = function.blocks[id];
        if (id != 0 && block.successors.size() == 1 && isEmpty(id)) forward[id] = resolve(block.successors[0].to);
    }
    for (BlockId id = 0; id < std::ssize(forward); ++id) {
        if (forward[id] != id) function.blocks[id].successors.clear();
        for (Edge& edge : function.blocks[id].successors) edge.to = resolve(edge.to);
    }
}

void bypassBlocksWithoutCode(MachineFunction& function, const std::vector<Emitter::Output>& code) {
    std::vector<bool> isInTable(function.blocks.size());
    for (const Block& block : function.blocks)
        for (const Edge& edge : block.successors) isInTable[edge.to] = isInTable[edge.to] || block.endsInTable();
    bypassEmptyBlocks(function, [&](BlockId id) {
        return !isInTable[id] && std::ranges::all_of(code[id].items, [](const assemble::Item& item) {
            return std::holds_alternative<assemble::Position>(item);
        });
    });
}

std::vector<BlockId> blockOrder(const MachineFunction& function, const std::vector<Emitter::Output>& code,
                                const Traits& traits, const Emitter& emitter, Goal goal) {
    if (function.keepsBlockOrder || goal == Goal::QuickBuild) {
        // At -O0 a line must start at its lowest address, for breakpoints.
        std::vector<BlockId> order = function.reversePostorder();
        if (function.keepsBlockOrder) std::ranges::sort(order);
        return order;
    }
    std::vector<int> sizes(code.size());
    for (size_t id = 0; id < code.size(); ++id)
        for (const assemble::Item& item : code[id].items)
            if (const auto* instruction = std::get_if<assemble::Instruction>(&item))
                sizes[id] += emitter.priceOf(*instruction).bytes;
    return orderBlocks(function, sizes, traits);
}

}  // namespace

void removeIdleCopies(MachineFunction& function, std::vector<LiveUnits>& live) {
    for (size_t id = 0; id < function.blocks.size(); ++id) {
        std::vector<Op> ops;
        std::vector<UnitMask> after;
        for (size_t i = 0; i < function.blocks[id].ops.size(); ++i) {
            if (isIdle(function.blocks[id].ops[i])) continue;
            ops.push_back(std::move(function.blocks[id].ops[i]));
            after.push_back(live[id].after[i]);
        }
        function.blocks[id].ops = std::move(ops);
        live[id].after = std::move(after);
    }
    bypassEmptyBlocks(function, [&](BlockId id) { return function.blocks[id].ops.empty(); });
}

void removeRepeatedTails(MachineFunction& function, std::vector<Emitter::Output>& code, const Emitter& emitter) {
    if (function.keepsBlockOrder) return;
    bypassBlocksWithoutCode(function, code);
    joinTails(function, code, emitter);
}

std::vector<assemble::Item> layOut(MachineFunction& function, std::vector<Emitter::Output>& code,
                                   const std::vector<SymbolId>& labels, const Traits& traits, const Emitter& emitter,
                                   Goal goal) {
    bypassBlocksWithoutCode(function, code);
    const std::vector<BlockId> order = blockOrder(function, code, traits, emitter, goal);
    std::vector<assemble::Item> items;
    for (size_t i = 0; i < order.size(); ++i) {
        const BlockId id = order[i];
        const Block& block = function.blocks[id];
        items.emplace_back(assemble::Label{labels[id]});
        std::ranges::move(code[id].items, std::back_inserter(items));
        const Exits exits = exitsOf(block, i + 1 < order.size() ? order[i + 1] : noBlock);
        if (const Edge* taken = exits.conditional) {
            const bool isFirst = taken == &block.successors.front();
            items.emplace_back(emitter.jump(isFirst ? code[id].condition : emitter.opposite(code[id].condition),
                                            labels[taken->to], block.weight * taken->probability,
                                            block.weight * (1 - taken->probability)));
        }
        if (const Edge* last = exits.plain)
            items.emplace_back(emitter.jump(std::nullopt, labels[last->to], block.weight * last->probability, 0));
    }
    return items;
}

}  // namespace elfc::codegen
