// The passes that work on loops. Each says whether it changed anything, and may leave empty blocks behind.
#pragma once

#include "optimize/cost/context.h"

namespace elfc::optimize {

bool rotateLoops(ir::Function& function, const Context& context);
bool peelFirstRounds(ir::Function& function, const Context& context);
bool peelLiterals(ir::Function& function, const Context& context);
bool hoistInvariants(ir::Function& function, const Context& context);
bool widenCounters(ir::Function& function, const Context& context);
bool shortenCounters(ir::Function& function);
bool replaceBlockLoops(ir::Function& function, const Context& context);
bool unrollTrailers(ir::Function& function, const Context& context);
bool unrollLoops(ir::Function& function, const Context& context);
bool reduceStrength(ir::Function& function, const Context& context);
bool replaceCounters(ir::Function& function, const Context& context);
bool continuePointers(ir::Function& function, const Context& context);
bool testExitsForEquality(ir::Function& function, const Context& context);

}  // namespace elfc::optimize
