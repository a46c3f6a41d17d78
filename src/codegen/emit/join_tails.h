// Blocks that end in the same instructions, and go on to the same block, keep one copy of them.
#pragma once

#include <vector>

#include "codegen/emit/emitter.h"

namespace elfc::codegen {

// Each common tail becomes a new block, with no operations, at the end of `function.blocks` and of `code`.
void joinTails(MachineFunction& function, std::vector<Emitter::Output>& code, const Emitter& emitter);

}  // namespace elfc::codegen
