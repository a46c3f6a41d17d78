// What the optimiser should expect operations to cost on the CDP1802.
#include "cpu/cdp1802/descriptor_parts.h"

namespace elfc::cdp1802 {

ir::Costs costs() {
    return {
        .registerBytes = 14,
        .move = {{4, 2}, {8, 4}, {16, 8}},
        .add = {{8, 4}, {18, 9}, {40, 20}},
        .logic = {{6, 4}, {14, 8}, {32, 16}},
        .shiftLeft = {{2, 1}, {12, 6}, {24, 12}},
        .shiftRight = {{2, 1}, {12, 6}, {24, 12}},
        .multiply = {{160, 12}, {380, 16}, {1200, 28}},
        .divide = {{150, 12}, {340, 16}, {1100, 28}},
        .memory = {{4, 2}, {10, 5}, {22, 11}},
        .spill = {{8, 5}, {13, 8}, {24, 13}},
        .step = {2, 1},
        .branch = {2, 2},
        .countDown = {6, 4},
        .testByte = {6, 5},
        .call = {20, 6},
    };
}

}  // namespace elfc::cdp1802
