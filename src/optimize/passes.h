// The shape of the table of passes in pipeline.cpp.
#pragma once

#include <functional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "optimize/analysis/aliases.h"
#include "optimize/cost/context.h"

namespace elfc::optimize {

// What a step needs, and what follows from it.
enum StepFlag : unsigned {
    // Analyses. One is made when a step first needs it, and lasts to the end of that step's round.
    NeedsAliases = 1 << 0,
    NeedsSource = 1 << 1,  // PointsTo of the code as it was written
    NeedsCalls = 1 << 2,
    NeedsRanges = 1 << 3,
    NeedsRoutines = 1 << 4,

    // Conditions. A step is left out unless they hold.
    IfOptimizing = 1 << 5,
    IfForSpeed = 1 << 6,
    IfWholeProgram = 1 << 7,
    IfLibrary = 1 << 8,
    IfLoops = 1 << 9,
    IfPointersToFunctions = 1 << 10,
    IfChanged = 1 << 11,  // by an earlier step of this round

    ThenCleanUp = 1 << 12,  // the function, if the step has changed it
    ThenAgain = 1 << 13,    // the round, likewise
    Required = 1 << 14,     // no code can be generated without it
};

// All that a pass may take as a parameter, after the function or module.
struct Inputs {
    const Context& context;
    const Aliases* aliases = nullptr;
    const PointsTo* source = nullptr;

    template <typename Wanted>
    const Wanted& get() const {
        if constexpr (std::is_same_v<Wanted, Aliases>)
            return *aliases;
        else if constexpr (std::is_same_v<Wanted, PointsTo>)
            return *source;
        else if constexpr (std::is_same_v<Wanted, ir::Library>)
            return *context.library;
        else
            return context;
    }
};

struct Round;

// A pass, which says whether it changed anything, or a whole round. With `after`, it runs only if the pass of that name
// has changed something since this round began.
struct Step {
    template <typename Unit, typename... Wanted>
    Step(std::string_view name, bool (*pass)(Unit&, const Wanted&...), unsigned flags = 0, std::string_view after = {})
        : name(name), flags(flags), after(after) {
        const auto run = [pass](Unit& unit, [[maybe_unused]] const Inputs& inputs) {
            return pass(unit, inputs.get<Wanted>()...);
        };
        if constexpr (std::is_same_v<Unit, ir::Module>)
            onModule = run;
        else
            onFunction = run;
    }
    // NOLINTNEXTLINE(google-explicit-constructor): a row of the table may be a round's name alone
    Step(const Round& round, unsigned flags = 0, std::string_view after = {})
        : flags(flags), after(after), round(&round) {}

    std::string_view name;
    unsigned flags = 0;
    std::string_view after;
    std::function<bool(ir::Module&, const Inputs&)> onModule;
    std::function<bool(ir::Function&, const Inputs&)> onFunction;
    const Round* round = nullptr;
};

struct Round {
    enum class Stage : uint8_t {
        Module,
        Source,           // the same, but the names that only linking still needs count as private
        EachFunction,     // all its steps on one function, then on the next
        EachOwnFunction,  // the same, without the library's
    };

    Stage stage;
    std::vector<Step> steps;
    int mostTimes = 1;
};

}  // namespace elfc::optimize
