// Drops the symbols that nothing reaches, by a search from those that are seen from outside.
#include <unordered_set>
#include <vector>

#include "ir/edit.h"
#include "optimize/program/passes.h"
#include "optimize/program/symbols.h"

namespace elfc::optimize {

using namespace ir;

namespace {

// Other text may use its labels and macros. If none does, the linker drops it.
bool containsText(Symbol& symbol) { return symbol.asFunction() && holdsAssembly(*symbol.asFunction()); }

// `tidy`, if there is one, sees each function before its references are followed.
bool keepReached(Module& module, bool isWholeProgram, const Tidy& tidy) {
    std::unordered_set<const Symbol*> reached;
    std::vector<Symbol*> pending;
    const auto reach = [&](Value address) {
        if (reached.insert(address.symbol()).second) pending.push_back(address.symbol());
    };
    for (const auto& symbol : module.symbols())
        if (isSeenFromOutside(*symbol, isWholeProgram) || containsText(*symbol)) reach(Value::address(symbol.get()));
    while (!pending.empty()) {
        Symbol* symbol = pending.back();
        pending.pop_back();
        Function* function = symbol->asFunction();
        if (tidy && function && function->hasBody() && !function->isLeftAsWritten) tidy(*function);
        forEachAddress(*symbol, reach);
    }
    std::vector<Symbol*> unused;
    for (const auto& symbol : module.symbols())
        if (!reached.contains(symbol.get())) unused.push_back(symbol.get());
    module.remove(unused);
    return !unused.empty();
}

}  // namespace

bool removeUnused(Module& module, const Context& context) { return keepReached(module, context.isWholeProgram, {}); }

// Much of libc is called only behind constant tests, and so need never be looked at.
bool cleanUpReached(Module& module, const Context& context) {
    return keepReached(module, context.isWholeProgram, context.tidy);
}

}  // namespace elfc::optimize
