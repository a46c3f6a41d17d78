// The order of the passes.
#include "optimize/pipeline.h"

#include <ostream>
#include <string_view>

#include "ir/text.h"
#include "ir/verify.h"
#include "optimize/scalar_passes.h"
#include "support/diagnostics.h"

namespace elfc::optimize {

using namespace ir;

namespace {

class Pipeline {
public:
    Pipeline(Module& module, const Options& options) : module_(module), options_(options) {}

    void run() {
        if (options_.level != Level::O0) optimizeProgram();
        for (Function* function : module_.functions()) function->compact();
    }

private:
    void optimizeProgram() { forEachFunction(&Pipeline::cleanUp); }

    // The cheap passes, to a fixed point or near it.
    void cleanUp(Function& function) {
        apply("promote-locals", promoteLocals, function);
        for (int round = 0; round < 4; ++round) {
            apply("simplify", simplify, function);
            bool changed = apply("remove-dead-code", removeDeadCode, function);
            changed |= apply("simplify-flow", simplifyFlow, function);
            changed |= apply("number-values", numberValues, function);
            if (!changed) break;
        }
        function.compact();
    }

    void forEachFunction(void (Pipeline::*steps)(Function&)) {
        for (Function* function : module_.functions())
            if (!function->keepsItsShape) (this->*steps)(*function);
    }

    // Runs a pass on a function or on the module.
    template <typename Pass, typename Unit, typename... Arguments>
    bool apply(std::string_view name, Pass pass, Unit& unit, Arguments&&... arguments) {
        const bool changed = pass(unit, arguments...);
        if (options_.printTo && (options_.printAfter == name || (changed && options_.printAfter == "all")))
            *options_.printTo << "; after " << name << "\n" << toText(unit, Positions::Omit) << "\n";
        try {
            if (options_.verifiesEachPass) verify(unit);
        } catch (const BuildError& fault) {
            throw BuildError("after " + std::string(name) + ": " + fault.what());
        }
        return changed;
    }

    Module& module_;
    const Options& options_;
};

}  // namespace

void run(Module& module, const Options& options) { Pipeline(module, options).run(); }

}  // namespace elfc::optimize
