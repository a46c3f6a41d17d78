// Removes what the front end has added for the passes of this folder: its marks, and the origin.
#include <algorithm>
#include <vector>

#include "ir/rewrite/rewrite.h"
#include "optimize/source/passes.h"

namespace elfc::optimize {

using namespace ir;

bool removeMarks(Module& module) {
    Symbol* origin = module.find(originName);
    bool changed = origin;
    for (const Function* function : module.functions()) {
        for (const Block* block : function->blocks()) {
            for (Instruction* user : *block) {
                for (size_t i = 0; origin && i < user->operands().size(); ++i)
                    if (user->operand(i).symbol() == origin)
                        user->setOperand(i, Value::constant(Width::Word, user->operand(i).bits()));
                if (!isConversionMark(*user) && !isMemberMark(*user)) continue;
                replace(user, user->operand(0));
                changed = true;
            }
        }
    }
    if (!origin) return changed;
    for (Global* global : module.globals()) {
        std::erase_if(global->pointers, [&](const Global::Pointer& pointer) {
            if (pointer.target.symbol() != origin) return false;
            global->bytes.resize(std::max<size_t>(global->bytes.size(), pointer.offset + 2));
            for (const int i : {0, 1})
                global->bytes[pointer.offset + i] = static_cast<uint8_t>(pointer.target.bits() >> 8 * i);
            return true;
        });
    }
    module.remove({origin});
    return true;
}

}  // namespace elfc::optimize
