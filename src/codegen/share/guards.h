// Branches that follow each other closely, on one condition and to one place, as in a comparison of several bytes.
// A subroutine may hold all but the last: it returns early on that condition, and the last then finds it still true.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "assemble/list.h"

namespace elfc::codegen {

// Conditions are in the CPU's own code.
struct ConditionalBranch {
    uint16_t condition = 0;
    uint16_t opposite = 0;
    assemble::SymbolId target = assemble::SymbolId::None;
};

struct Guard {
    uint16_t condition = 0;  // of its chain; the last may go on to the place by not branching
    bool isLast = true;
};

using BranchReader = std::function<std::optional<ConditionalBranch>(const assemble::Instruction&)>;

// By item. It is for the caller to see that nothing enters a chain from the side.
std::map<uint32_t, Guard> findGuards(const std::vector<assemble::Item>& items, const BranchReader& branchOf);

}  // namespace elfc::codegen
