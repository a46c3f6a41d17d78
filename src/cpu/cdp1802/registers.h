// The 1802's registers as the code generator numbers them. R0, R1, R3 to R5 and RE.1 are never its to use.
#pragma once

#include "codegen/machine/byte.h"

namespace elfc::cdp1802 {

// Pairs 1 to 10 are R6 to RF.
constexpr int firstRegister = 6;
constexpr codegen::Pair pairOfRegister(int number) { return number - firstRegister + 1; }

// The free byte that R2 points to counts as the high half of pair 0, so that pair can stand for R2 itself.
constexpr codegen::Pair stackPair = 0;
constexpr codegen::Unit stackTop = codegen::highOf(stackPair);
constexpr int registerOf(codegen::Pair pair) { return pair == stackPair ? 2 : pair + firstRegister - 1; }

constexpr codegen::Pair linkPair = pairOfRegister(6);  // SCRT keeps the return address here
constexpr codegen::Pair pagePair = pairOfRegister(7);
constexpr codegen::Pair sharingPair = pairOfRegister(9);  // the program counter of shared code
constexpr codegen::Pair detourPair = pairOfRegister(13);  // the program counter for a moment, in a call by pointer
constexpr codegen::Pair leafPair = pairOfRegister(15);    // the program counter of leaf routines
constexpr codegen::Unit spareUnit = codegen::lowOf(pairOfRegister(14));  // RE.0, which SCRT destroys

constexpr int programCounter = 3;
constexpr int scrtCall = 4;
constexpr int scrtReturn = 5;

}  // namespace elfc::cdp1802
