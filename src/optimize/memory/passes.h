// The passes that remove or move loads and stores. Each says whether it changed anything.
#pragma once

#include "optimize/cost/context.h"

namespace elfc::optimize {

class Aliases;

bool foldConstantLoads(ir::Function& function);
bool splitCopies(ir::Function& function);

bool forwardLoads(ir::Function& function, const Aliases& aliases);
bool removeDeadStores(ir::Function& function, const Aliases& aliases);
bool promoteInLoops(ir::Function& function, const Context& context, const Aliases& aliases);

bool noteObjects(ir::Module& module, const Aliases& aliases);
bool noteTargets(ir::Module& module, const Aliases& aliases);
bool simplifyGlobals(ir::Module& module, const Aliases& aliases);
bool propagateAddresses(ir::Module& module, const Context& context, const Aliases& aliases);
bool propagateAllAddresses(ir::Module& module, const Context& context, const Aliases& aliases);  // of small locals too
bool localizeGlobals(ir::Module& module, const Context& context);
bool packVariables(ir::Module& module, const Context& context);
bool resolveCalls(ir::Module& module, const Context& context, const Aliases& aliases);

}  // namespace elfc::optimize
