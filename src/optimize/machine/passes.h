// The passes that suit one function to a machine of bytes and few registers. Each says whether it changed anything.
#pragma once

#include "optimize/cost/context.h"

namespace elfc::optimize {

bool splitConditions(ir::Function& function);
bool mergeRangeTests(ir::Function& function);
bool narrowByRanges(ir::Function& function, const Context& context);
bool narrowByDemand(ir::Function& function);
bool narrowLongsByDemand(ir::Function& function);  // to Words, and no further
bool tabulateBytes(ir::Module& module, const Context& context);
bool pairDivisions(ir::Function& function);
bool expandDivisions(ir::Function& function, const Context& context);
bool expandMultiplications(ir::Function& function, const Context& context);
bool mergeTails(ir::Function& function, const Context& context);

bool shareAddresses(ir::Function& function);
bool sink(ir::Function& function, const Context& context);
bool rebaseSteps(ir::Function& function);
bool schedule(ir::Function& function);
bool noteShiftCounts(ir::Function& function, const Context& context);
bool shareEdges(ir::Function& function, const Context& context);

}  // namespace elfc::optimize
