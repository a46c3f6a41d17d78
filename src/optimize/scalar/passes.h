// The passes that work on the values and the control flow of one function. Each says whether it changed anything.
#pragma once

#include "optimize/cost/context.h"

namespace elfc::optimize {

bool promoteLocals(ir::Function& function);
bool simplifyFlow(ir::Function& function);
bool simplify(ir::Function& function);
bool removeDeadCode(ir::Function& function);
bool numberValues(ir::Function& function);
bool propagateRanges(ir::Function& function, const Context& context);
bool threadJumps(ir::Function& function, const Context& context);
bool reassociate(ir::Function& function);
bool formSwitches(ir::Function& function);
bool tabulateSwitches(ir::Function& function, const Context& context);

}  // namespace elfc::optimize
