// Marks the loads of pointers that no number can reach. Once the marks of members are gone, a loop that fills a
// struct's array seems to overwrite the pointers beside it, which could then point anywhere.
#include "ir/edit.h"
#include "optimize/source/passes.h"

namespace elfc::optimize {

using namespace ir;

bool markPlainPointers(Module& module, const PointsTo& source) {
    bool changed = false;
    for (const Function* function : module.functions()) {
        if (!function->libraryName.empty()) continue;  // it may get more callers
        for (Instruction* load : instructionsOf(*function, Op::Load))
            if (!load->isNumber && !load->isVolatile && !source.mayBeNumber(load) && !source.sourcesOf(load).empty())
                changed = load->isNeverNumber = true;
    }
    return changed;
}

}  // namespace elfc::optimize
