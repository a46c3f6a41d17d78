// Programs reach devices at fixed addresses without `volatile`, so an access through an address that may be made from
// numbers alone becomes volatile. The library promises nothing about the order of its own accesses.
#include "ir/edit.h"
#include "optimize/source/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

bool standsForLibraryCall(const Instruction& access) {
    return access.op == Op::Fill || (access.op == Op::Copy && access.isNumber);
}

}  // namespace

bool markDevices(Module& module, const PointsTo& source) {
    bool changed = false;
    for (const Function* function : module.functions()) {
        if (!function->libraryName.empty()) continue;
        for (Instruction* access : accessesOf(*function))
            for (const Value address : access->addresses())
                if (!standsForLibraryCall(*access) && source.mayBeFixed(address)) changed = access->isVolatile = true;
    }
    return changed;
}

}  // namespace elfc::optimize
