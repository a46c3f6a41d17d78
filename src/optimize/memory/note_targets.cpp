// Writes on each call through a pointer the functions that it may reach. The call graph would otherwise assume all
// whose address is taken, and see recursion wherever one callback uses another.
#include <algorithm>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "ir/edit.h"
#include "ir/rewrite/calls.h"
#include "optimize/analysis/aliases.h"
#include "optimize/memory/passes.h"

namespace elfc::optimize {

using namespace ir;

namespace {

std::vector<bool> wideArgumentsOf(const Instruction& call) {
    std::vector<bool> isWide;
    for (const Value argument : call.operands().subspan(1)) isWide.push_back(argument.width() > Width::Word);
    return isWide;
}

// Old code gives too many arguments or too few, or a last one that is too wide. Other mismatches shift the rest.
bool mayTake(Symbol& symbol, const std::vector<bool>& isWide) {
    const Function* function = symbol.asFunction();
    if (!function || !function->hasBody() || function->isLeftAsWritten) return true;
    return std::ranges::none_of(parametersOf(*function), [&](const Instruction* parameter) {
        if (!parameter || parameter->users().empty() || parameter->index >= std::ssize(isWide)) return false;
        if (parameter->width() > Width::Word) return !isWide[parameter->index];
        return isWide[parameter->index] && parameter->index + 1 < std::ssize(isWide);
    });
}

}  // namespace

bool noteTargets(Module& module, const Aliases& aliases) {
    std::map<std::pair<std::vector<int>, std::vector<bool>>, std::shared_ptr<const std::vector<const Symbol*>>> lists;
    for (const Function* function : module.functions()) {
        for (Instruction* call : instructionsOf(*function, Op::Call)) {
            if (!call->operand(0).instruction()) continue;
            const auto [entry, isNew] =
                lists.try_emplace({aliases.pointsTo.targetsOf(call->operand(0)).members(), wideArgumentsOf(*call)});
            if (isNew) {
                const auto& [objects, isWide] = entry->first;
                std::vector<const Symbol*> symbols;
                for (const int object : objects)
                    if (Symbol* symbol = aliases.pointsTo.symbolOf(object); symbol && mayTake(*symbol, isWide))
                        symbols.push_back(symbol);
                entry->second = std::make_shared<const std::vector<const Symbol*>>(std::move(symbols));
            }
            call->callees = entry->second;
        }
    }
    return false;
}

}  // namespace elfc::optimize
