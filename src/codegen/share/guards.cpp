#include "codegen/share/guards.h"

#include "codegen/share/items.h"

namespace elfc::codegen {

namespace {

constexpr int longestGap = 8;  // in instructions

bool fallsInto(const std::vector<assemble::Item>& items, uint32_t branch, assemble::SymbolId label) {
    for (size_t i = branch + 1; i < items.size(); ++i) {
        if (isLabel(items[i], label)) return true;
        if (!std::holds_alternative<assemble::Label>(items[i]) && !std::holds_alternative<assemble::Position>(items[i]))
            break;
    }
    return false;
}

}  // namespace

std::map<uint32_t, Guard> findGuards(const std::vector<assemble::Item>& items, const BranchReader& branchOf) {
    std::map<uint32_t, Guard> guards;
    std::optional<ConditionalBranch> earlier;
    uint32_t earlierItem = 0;
    int gap = 0;
    for (uint32_t i = 0; i < items.size(); ++i) {
        const auto* instruction = std::get_if<assemble::Instruction>(&items[i]);
        if (!instruction) continue;
        const std::optional<ConditionalBranch> branch = branchOf(*instruction);
        if (!branch) {
            if (++gap > longestGap) earlier.reset();
            continue;
        }
        const bool isSame = earlier && branch->condition == earlier->condition && branch->target == earlier->target;
        const bool isOpposite =
            earlier && branch->condition == earlier->opposite && fallsInto(items, i, earlier->target);
        if (isSame || isOpposite) {
            guards[earlierItem] = {earlier->condition, false};
            guards[i] = {earlier->condition, true};
        }
        earlier = isOpposite ? std::nullopt : branch;
        earlierItem = i;
        gap = 0;
    }
    return guards;
}

}  // namespace elfc::codegen
