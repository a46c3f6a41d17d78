// What the optimiser should expect operations to cost on the Z80.
#include "cpu/z80/descriptor_parts.h"

namespace elfc::z80 {

ir::Costs costs() {
    return {
        .registerBytes = 7,
        .shareOfRun = 0.16,
        .move = {{4, 1}, {8, 2}, {32, 7}},
        .add = {{8, 2}, {15, 2}, {70, 14}},
        .logic = {{8, 2}, {26, 6}, {70, 16}},
        .shiftLeft = {{4, 1}, {11, 1}, {32, 6}},
        .shiftRight = {{6, 2}, {16, 4}, {32, 8}},
        .multiply = {{220, 6}, {420, 8}, {1500, 14}},
        .divide = {{370, 6}, {660, 8}, {1900, 14}},
        .memory = {{7, 1}, {22, 4}, {50, 8}},
        .spill = {{15, 4}, {18, 4}, {36, 7}},
        .step = {6, 1},
        .branch = {10, 2},
        .countDown = {13, 2},
        .testByte = {22, 5},
        .call = {27, 3},
    };
}

// Nearly every instruction is a little quicker, which changes no choice. `mlt` does.
ir::Costs z180Costs() {
    ir::Costs result = costs();
    result.multiply = {{32, 5}, {95, 8}, {520, 14}};
    return result;
}

}  // namespace elfc::z80
