// An access no longer names its member if its index seems to run past the array, as in `cpu.regs[op & 7]` with six
// registers. Pointers that seem to do so are in analysis/points_to_overruns.cpp.
#include <algorithm>

#include "ir/rewrite/rewrite.h"
#include "optimize/analysis/apparent_bounds.h"
#include "optimize/source/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

// An index belongs to the smallest span that holds several of its elements.
bool overruns(const Instruction& user, Value offset, ApparentBounds& bounds) {
    const std::optional<WithConstant> scaled = withConstant(Op::Mul, offset);
    const int stride = scaled ? scaled->constant.offset() : 1;
    int room = 0;
    for (const MemberSpan& span : user.member.spans())
        if (span.tag && span.size() > stride) room = span.size();
    const std::optional<int> last = room ? bounds.of(offset) : std::nullopt;
    return last && *last + (isMemberMark(user) ? 0 : stride) > room;
}

bool overruns(const Instruction& user, ApparentBounds& bounds) {
    const std::optional<MemberAddress> address = memberAddressOf(user);
    return address && std::ranges::any_of(address->sums, [&](const Instruction* sum) {
               return !sum->operand(1).isConstant() && overruns(user, sum->operand(1), bounds);
           });
}

}  // namespace

bool unmarkOverruns(Module& module) {
    ApparentBounds bounds(module);
    bool changed = false;
    for (const Function* function : module.functions()) {
        if (!function->libraryName.empty()) continue;
        for (const Block* block : function->blocks()) {
            for (Instruction* user : *block) {
                if (!overruns(*user, bounds)) continue;
                user->member = {};
                user->isInArray = false;
                changed = true;
            }
        }
    }
    return changed;
}

}  // namespace elfc::optimize
