// The passes that read the program as the front end wrote it, and mark what later passes must leave alone. Each says
// whether it changed anything.
#pragma once

#include "ir/module.h"
#include "optimize/analysis/aliases.h"
#include "optimize/cost/context.h"

namespace elfc::optimize {

bool expandBlockCalls(ir::Module& module);
bool unmarkOverruns(ir::Module& module);
bool markExposed(ir::Module& module, const PointsTo& source);
bool markPlainPointers(ir::Module& module, const PointsTo& source);
bool noteMembers(ir::Module& module, const PointsTo& source);
bool markDevices(ir::Module& module, const PointsTo& source);
bool markWrittenLiterals(ir::Module& module, const PointsTo& source);
bool markInterruptions(ir::Module& module, const Aliases& aliases);
bool splitVariables(ir::Module& module, const Context& context, const PointsTo& source);
bool removeMarks(ir::Module& module);

}  // namespace elfc::optimize
