// The order of a function's blocks, and the jumps between them.
#pragma once

#include <vector>

#include "codegen/emit/target.h"
#include "codegen/machine/liveness.h"

namespace elfc::codegen {

// After allocation: drops the copies that copy nothing, and sends edges past the blocks that this leaves empty.
void removeIdleCopies(MachineFunction& function, std::vector<LiveUnits>& live);

// After emission: keeps one copy of the tails that blocks have in common. It may add blocks, which need labels.
void removeRepeatedTails(MachineFunction& function, std::vector<Emitter::Output>& code, const Emitter& emitter);

// Joins the blocks' code, so that the heaviest edges need no jump.
std::vector<assemble::Item> layOut(MachineFunction& function, std::vector<Emitter::Output>& code,
                                   const std::vector<SymbolId>& labels, const Traits& traits, const Emitter& emitter,
                                   Goal goal);

}  // namespace elfc::codegen
