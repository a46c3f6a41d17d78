// What operations cost on a CPU: all that the optimiser knows about its target.
#pragma once

#include "ir/value.h"

namespace elfc::ir {

// Typical figures, good for choosing between two ways to compute something. Cycles are in the CPU's own unit.
struct Cost {
    int cycles = 0;
    int bytes = 0;

    constexpr Cost operator+(Cost other) const { return {cycles + other.cycles, bytes + other.bytes}; }
    constexpr Cost operator*(int times) const { return {cycles * times, bytes * times}; }
};

struct CostByWidth {
    Cost byte;
    Cost word;
    Cost longWord;

    constexpr Cost operator[](Width width) const {
        switch (width) {
        case Width::Word: return word;
        case Width::Long: return longWord;
        case Width::Quad: return longWord * 2;
        default: return byte;
        }
    }
};

struct Costs {
    // An index into an object up to this size changes only the low byte of its address, on every CPU.
    static constexpr int pageSize = 256;

    int registerBytes = 0;  // how many bytes of values can stay in registers at once
    // Of a large program's guessed run. It is lower where code that is wrongly taken for cold loses less.
    double shareOfRun = 1;

    CostByWidth move;
    CostByWidth add;  // also subtraction and ordered comparison
    CostByWidth logic;
    CostByWidth shiftLeft;  // by one bit
    CostByWidth shiftRight;
    CostByWidth multiply;  // by a helper routine, with the call
    CostByWidth divide;
    CostByWidth memory;  // a load or store through a pointer
    CostByWidth spill;   // a load or store of a value that has no register
    Cost step;           // adding 1 or -1 to a Word
    Cost branch;
    Cost countDown;  // decrementing a Byte, with a branch unless it is zero
    Cost testByte;   // comparing a Byte with a constant, with the branch
    Cost call;       // with the return
};

}  // namespace elfc::ir
