// The order of blocks needs no more jumps than it must.
#include "codegen/emit/block_order.h"

#include <vector>

#include "support/catch.h"

using namespace elfc::codegen;

TEST_CASE("the second half of a cold comparison follows the first") {
    // Joining the likeliest edges first would leave block 1 with no neighbour.
    MachineFunction function;
    function.blocks.resize(4);
    function.blocks[0].successors = {{1, 0.1}, {2, 0.9}};
    function.blocks[1].successors = {{3, 0.1}, {2, 0.9}};
    function.blocks[2].successors = {{3, 1}};
    Traits traits;
    traits.jumps = {.takenCycles = 2, .notTakenCycles = 2, .alwaysShort = 0, .alwaysLong = 256};
    CHECK(orderBlocks(function, {4, 4, 4, 4}, traits) == std::vector<BlockId>{0, 1, 2, 3});
}
