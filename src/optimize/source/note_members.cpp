// An access through a pointer that always leads into the same member of a struct gets to name that member.
#include <algorithm>

#include "ir/edit.h"
#include "optimize/source/passes.h"

namespace elfc::optimize {

using namespace ir;

bool noteMembers(Module& module, const PointsTo& source) {
    bool changed = false;
    for (const Function* function : module.functions()) {
        if (!function->libraryName.empty()) continue;  // it may get more callers
        for (Instruction* access : accessesOf(*function)) {
            const Value address = access->operand(0);
            if (access->op == Op::Copy || !address.instruction() || source.mayBeNumber(address)) continue;
            const std::vector<int> targets = source.targetsOf(address).members();
            const Member way = source.wayTo(targets.front());
            const bool isAlwaysThere = way.tag && std::ranges::all_of(targets, [&](int target) {
                                           return source.wayTo(target) == way &&
                                                  source.staysIn(target, access->member, bytesTouchedBy(*access));
                                       });
            if (!isAlwaysThere) continue;
            access->member = way.then(access->member);
            changed = true;
        }
    }
    return changed;
}

}  // namespace elfc::optimize
