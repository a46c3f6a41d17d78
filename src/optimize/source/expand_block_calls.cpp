// Calls of memset and memcpy with a fixed size, and all that clear, become fills and copies. Inside the library, the
// blocks of all callers would meet, and their pointers be taken for bytes. A copy of the size of a struct is like its
// assignment.
#include <set>

#include "ir/edit.h"
#include "ir/rewrite/calls.h"
#include "ir/rewrite/rewrite.h"
#include "optimize/source/passes.h"

namespace elfc::optimize {

using namespace ir;

bool expandBlockCalls(Module& module) {
    std::set<uint64_t> structSizes;
    for (const Function* function : module.functions())
        for (const Instruction* access : accessesOf(*function))
            if (access->member.tag && function->libraryName.empty()) structSizes.insert(access->member.recordSize);
    bool changed = false;
    for (const Function* function : module.functions()) {
        if (function->isLeftAsWritten || !function->libraryName.empty()) continue;
        for (Instruction* call : instructionsOf(*function, Op::Call)) {
            const Function* callee = call->callee();
            const bool isCopy = callee && callee->libraryName == "memcpy";
            if (!callee || !(isCopy || callee->libraryName == "memset") || !matchesCallee(*call)) continue;
            const Value size = call->operand(3);
            if (!size.isConstant() && (isCopy || !call->operand(2).isConstant(0))) continue;
            const Value source = isCopy ? call->operand(2) : Rewriter(call).resize(call->operand(2), Width::Byte);
            Instruction* block =
                Builder(call).add(isCopy ? Op::Copy : Op::Fill, Width::None, {call->operand(1), source, size});
            block->isNumber = isCopy && !structSizes.contains(size.bits());
            replace(call, call->operand(1));
            changed = true;
        }
    }
    return changed;
}

}  // namespace elfc::optimize
