// The table of passes. A row has a name, a function, and what it needs; see passes.h. Start at `all`, at the end.
#include "optimize/pipeline.h"

#include <algorithm>
#include <limits>

#include "lower/operations/passes.h"
#include "optimize/loop/passes.h"
#include "optimize/machine/passes.h"
#include "optimize/memory/passes.h"
#include "optimize/program/passes.h"
#include "optimize/runner.h"
#include "optimize/scalar/passes.h"
#include "optimize/source/passes.h"

namespace elfc::optimize {
namespace {

// clang-format off
struct Table {
    using enum Round::Stage;

    // The cheap passes, to a fixed point or near it. Every other pass may leave its litter to them.
    const Round settle{EachFunction, {
        {"simplify",                simplify},
        {"fold-constant-loads",     foldConstantLoads,     ThenAgain},
        {"remove-dead-code",        removeDeadCode,        ThenAgain},
        {"simplify-flow",           simplifyFlow,          ThenAgain},
        {"number-values",           numberValues,          ThenAgain}}, 4};
    const Round cleanUp{EachFunction, {
        {"split-copies",            splitCopies},
        {"promote-locals",          promoteLocals},
        settle}};

    // Simplification would destroy the evidence that these read.
    const Round readSource{Source, {
        {"mark-exposed",            markExposed,           NeedsSource},
        {"mark-devices",            markDevices,           NeedsSource},
        {"mark-written-literals",   markWrittenLiterals,   NeedsSource},
        {"mark-interruptions",      markInterruptions,     NeedsAliases | IfWholeProgram},
        {"split-variables",         splitVariables,        NeedsSource | IfOptimizing | IfWholeProgram}}};
    // What the marks of members show is written where it will outlast them.
    const Round noteSource{Source, {
        {"mark-plain-pointers",     markPlainPointers,     NeedsSource},
        {"note-members",            noteMembers,           NeedsSource}}};
    // A format may reach printf through a variable.
    const Round cleanUpOwnCode{EachOwnFunction, {cleanUp}};
    const Round formats{Module, {
        cleanUpOwnCode,
        {"fold-prefix-tests",       foldPrefixTests},
        {"specialize-formats",      specializeFormats},
        {"remove-unused",           removeUnused}}};
    // The helpers for 64 bits are new to the module.
    const Round adoptHelpers{Module, {
        {"internalize",             internalize},
        {"remove-unused",           removeUnused},
        {cleanUp,                                          IfOptimizing}}};
    // All that may add library modules happens here, before any pass relies on seeing every use of a symbol.
    const Round lowering{Module, {
        {"remove-unused",           removeUnused,          Required},
        {"expand-block-calls",      expandBlockCalls,      IfOptimizing | IfWholeProgram},
        {"unmark-overruns",         unmarkOverruns,        IfOptimizing},
        readSource,
        {noteSource,                                       IfOptimizing | IfWholeProgram},
        {"remove-marks",            removeMarks,           Required},
        {formats,                                          IfOptimizing | IfWholeProgram | IfLibrary},
        {"lower-variadics",         lower::lowerVariadics, Required},
        {"internalize",             internalize,           Required},
        {"remove-unused",           cleanUpReached,        IfOptimizing},
        {"lower-quads",             lower::lowerQuads,     Required | IfLibrary},
        {adoptHelpers,                                     0, "lower-quads"},
        {"match-signatures",        lower::matchSignatures, Required}}};

    // Values that pass through memory hide constants and ranges from all else.
    const Round forwardValues{EachFunction, {
        {"forward-loads",           forwardLoads,          NeedsAliases},
        {"remove-dead-stores",      removeDeadStores,      NeedsAliases}}};
    const Round memory{Module, {
        {"simplify-globals",        simplifyGlobals,       NeedsAliases},
        {forwardValues,                                    ThenCleanUp},
        {cleanUp,                                          0, "simplify-globals"},
        {"remove-unused",           removeUnused}}};
    // A decided branch gives sharper ranges, which decide the next.
    const Round branches{EachFunction, {
        {"propagate-ranges",        propagateRanges,       ThenCleanUp},
        {"thread-jumps",            threadJumps,           ThenCleanUp | ThenAgain}}, 3};
    // Each call is made as cheap as it can be before its price decides whether it is inlined.
    const Round simplifyCalls{EachFunction, {
        {"fold-library-calls",      foldLibraryCalls,      ThenCleanUp},
        {"loop-tail-recursion",     loopTailRecursion,     ThenCleanUp}}};
    const Round prepareCalls{Module, {
        simplifyCalls,
        {"match-signatures",        lower::matchSignatures},
        {"remove-unused",           removeUnused},
        {"refine-signatures",       refineSignatures},
        {"remove-unused",           removeUnused}}};
    const Round shrinkCalls{Module, {
        prepareCalls,
        {"inline-for-size",         inlineForSize},
        {"remove-unused",           removeUnused}}};
    const Round outline{Module, {
        {"outline-cold-parts",      outlineColdParts,      NeedsCalls},
        {"remove-unused",           removeUnused}}};
    const Round speedCalls{Module, {
        prepareCalls,
        {"inline-for-speed",        inlineForSpeed,        NeedsCalls},
        {"remove-unused",           removeUnused}}};
    const Round directCalls{Module, {
        {"note-targets",            noteTargets,           NeedsAliases},
        {"resolve-calls",           resolveCalls,          NeedsCalls | NeedsAliases},
        {cleanUp,                                          IfChanged}}};
    // A constant address needs no passing, and shows which member each access reaches.
    const Round addresses{Module, {
        {"propagate-addresses",     propagateAddresses,    NeedsAliases}}};
    const Round lastAddresses{Module, {
        {"propagate-addresses",     propagateAllAddresses, NeedsAliases}}};
    // Inlining shows facts about memory, and those make more calls worth inlining. Code grows only once it has shrunk.
    const Round wholeProgram{Module, {
        memory, shrinkCalls,
        {directCalls,                                      IfPointersToFunctions},
        addresses, memory,
        {"release-overflow-handler", releaseOverflowHandler},
        branches, shrinkCalls,
        speedCalls,
        {outline,                                          IfForSpeed},
        lastAddresses, memory, branches, shrinkCalls,
        {"release-overflow-handler", releaseOverflowHandler},
        {"localize-globals",        localizeGlobals},
        {"pack-variables",          packVariables,         IfWholeProgram},
        {"remove-unused",           removeUnused,          0, "pack-variables"}}};

    // A search of a literal, as by `strchr`, becomes a row of tests.
    const Round literalRounds{EachFunction, {
        {"peel-literals",           peelLiterals,          ThenCleanUp | ThenAgain}}, 12};
    // Loops get the form that the later passes expect: invariants outside, and the test at the bottom.
    const Round rotate{EachFunction, {
        {literalRounds,                                    IfForSpeed},
        {"peel-first-rounds",       peelFirstRounds,       IfForSpeed | ThenCleanUp},
        {"hoist-invariants",        hoistInvariants,       ThenCleanUp},
        {"rotate-loops",            rotateLoops},
        cleanUp}};
    const Round shapeLoops{EachFunction, {
        {"peel-guards",             peelGuards,            ThenCleanUp},
        {"reassociate",             reassociate,           ThenCleanUp},
        {rotate,                                           IfLoops}}};
    // A place that a loop keeps in a variable can then be its counter or pointer.
    const Round promote{EachFunction, {
        forwardValues,
        {"promote-in-loops",        promoteInLoops,        NeedsAliases}}};
    const Round memoryInLoops{Module, {
        {"note-objects",            noteObjects,           NeedsAliases},
        {"note-targets",            noteTargets,           NeedsAliases},
        {"simplify-globals",        simplifyGlobals,       NeedsAliases},
        {promote,                                          ThenCleanUp},
        {cleanUp,                                          0, "simplify-globals"},
        {"remove-unused",           removeUnused}}};
    // A loop that has become a block may have been all that its outer loop held.
    const Round blockLoops{EachFunction, {
        {"replace-block-loops",     replaceBlockLoops,     ThenCleanUp | ThenAgain}}, std::numeric_limits<int>::max()};
    // Whole loops go first, and indexing in those that remain becomes stepping.
    const Round reduceLoops{EachFunction, {
        {"narrow-by-demand",        narrowLongsByDemand,   ThenCleanUp},
        {"shorten-counters",        shortenCounters,       ThenCleanUp},
        {"widen-counters",          widenCounters,         ThenCleanUp},
        {"reassociate",             reassociate,           ThenCleanUp},
        {"hoist-invariants",        hoistInvariants,       ThenCleanUp},
        blockLoops,
        {"unroll-loops",            unrollLoops,           ThenCleanUp},
        {branches,                                         0, "unroll-loops"},
        {"reduce-strength",         reduceStrength},
        cleanUp,
        {"replace-counters",        replaceCounters},
        cleanUp}};
    const Round loops{EachFunction, {
        branches,
        {"form-switches",           formSwitches,          ThenCleanUp},
        {"tabulate-switches",       tabulateSwitches,      ThenCleanUp},
        {reduceLoops,                                      IfLoops}}};

    // These suit the code to a machine of bytes. They hide facts from the passes above, so they come late.
    const Round narrow{EachFunction, {
        {"narrow-by-ranges",        narrowByRanges,        ThenCleanUp},
        {"narrow-by-demand",        narrowByDemand,        ThenCleanUp}}};
    const Round finishLoops{EachFunction, {
        {"test-exits-for-equality", testExitsForEquality,  ThenCleanUp},
        {"narrow-by-demand",        narrowByDemand,        ThenCleanUp, "test-exits-for-equality"},
        {"continue-pointers",       continuePointers},
        {"hoist-invariants",        hoistInvariants},
        cleanUp,
        {"unroll-trailers",         unrollTrailers,        IfForSpeed | ThenCleanUp}}};
    const Round machine{EachFunction, {
        {"pair-divisions",          pairDivisions},
        {"expand-divisions",        expandDivisions,       ThenCleanUp},
        {"split-conditions",        splitConditions,       ThenCleanUp},
        {"propagate-ranges",        propagateRanges,       ThenCleanUp},
        {"merge-range-tests",       mergeRangeTests,       ThenCleanUp},
        {"merge-range-tests",       mergeRangeTests,       ThenCleanUp, "merge-range-tests"},
        narrow,
        {"expand-multiplications",  expandMultiplications, ThenCleanUp},
        {narrow,                                           0, "expand-multiplications"},
        {finishLoops,                                      IfLoops},
        {"merge-tails",             mergeTails,            ThenCleanUp}}};
    // These order the code for the register allocator. Simplification would undo them, so they come last.
    const Round arrange{EachFunction, {
        {"share-addresses",         shareAddresses},
        {"pair-divisions",          pairDivisions},
        {"sink",                    sink},
        {"simplify-flow",           simplifyFlow},
        {"rebase-steps",            rebaseSteps},
        {"schedule",                schedule},
        {"share-edges",             shareEdges},
        {"note-shift-counts",       noteShiftCounts}}};
    // From here on, functions keep their parameters and their callers, so estimates and ranges stay true.
    const Round functions{Module, {
        {shapeLoops,                                       NeedsCalls},
        memoryInLoops,
        {loops,                                            NeedsRanges},
        {memory,                                           0, "unroll-loops"},  // which leaves constant addresses
        {"tabulate-bytes",          tabulateBytes,         IfForSpeed | IfWholeProgram},
        {machine,                                          NeedsRoutines},
        arrange}};

    const Round all{Module, {
        lowering,
        {wholeProgram,                                     IfOptimizing},
        {functions,                                        IfOptimizing},
        {"remove-unused",           removeUnused},
        {"merge-literals",          mergeLiterals},
        {"note-objects",            noteObjects,           NeedsAliases | IfWholeProgram}}};
};
// clang-format on

void listPasses(const Round& round, std::vector<PassName>& names) {
    for (const Step& step : round.steps) {
        if (step.round) {
            listPasses(*step.round, names);
            continue;
        }
        auto known = std::ranges::find(names, step.name, &PassName::name);
        if (known == names.end()) known = names.insert(known, {step.name});
        known->isRequired |= (step.flags & Required) != 0;
    }
}

}  // namespace

std::vector<PassName> passNames() {
    std::vector<PassName> names;
    listPasses(Table().all, names);
    return names;
}

void run(ir::Module& module, const Options& options) {
    const Table table;
    runRound(module, table.all, table.cleanUp, options);
}

}  // namespace elfc::optimize
