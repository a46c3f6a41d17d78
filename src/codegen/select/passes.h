// The passes over the machine IR between selection and allocation, in the order in which they run.
#pragma once

#include "codegen/emit/target.h"
#include "codegen/machine/machine_ir.h"

namespace elfc::codegen {

// Drops unreachable blocks, and each byte of an operation that nothing needs.
void removeDeadBytes(MachineFunction& function);
// Counts a word down as two bytes, of which the high one changes only when the low one reaches zero.
void countInBytes(MachineFunction& function);
// Lets operations read and write memory themselves, in place of a load or store next to them.
void foldMemoryAccesses(MachineFunction& function, const Traits& traits);
// Moves `y = x + constant` below the last use of x, so that the two can share a register.
void sinkSteps(MachineFunction& function);
// Branches on the bit that a shift moves out, in place of testing it first.
void branchOnCarries(MachineFunction& function);
// Keeps a variable's old value before its new one is computed, so that the new one can have its register.
void hoistCopies(MachineFunction& function);
// Gives a value another virtual register inside a hot loop, so that it can have another place there.
void splitAtLoops(MachineFunction& function, const Traits& traits);
// The same on each side of a branch that is the last to use it.
void splitAtBranches(MachineFunction& function);
// Joins neighbouring copies, and drops those whose results are overwritten unread.
void tidyCopies(MachineFunction& function);

}  // namespace elfc::codegen
