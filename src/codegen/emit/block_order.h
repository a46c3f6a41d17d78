// Chooses the order of a function's blocks.
#pragma once

#include <vector>

#include "codegen/emit/target.h"

namespace elfc::codegen {

// The blocks that can be reached, the entry first. `sizes` has the bytes of each block's code, without its jumps.
std::vector<BlockId> orderBlocks(const MachineFunction& function, const std::vector<int>& sizes, const Traits& traits);

// The jumps that end a block: perhaps one on a condition, and then perhaps one without.
struct Exits {
    const Edge* conditional = nullptr;
    const Edge* plain = nullptr;
};
constexpr BlockId noBlock = -1;
// A branch falls through if it can, and otherwise jumps first on its likelier way.
Exits exitsOf(const Block& block, BlockId next);

}  // namespace elfc::codegen
