// The order of the passes.
#include "optimize/pipeline.h"

namespace elfc::optimize {

void run(ir::Module& module, const Options&) {
    for (ir::Function* function : module.functions()) function->compact();
}

}  // namespace elfc::optimize
