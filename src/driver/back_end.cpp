// Runs the optimiser, the code generator and the assembler with the target's settings.
#include "driver/back_end.h"

#include "codegen/emit/target.h"
#include "codegen/generate.h"
#include "embed/built_in.h"
#include "optimize/pipeline.h"

namespace elfc::driver {

codegen::Goal goalOf(optimize::Level level) {
    switch (level) {
    case optimize::Level::O0: return codegen::Goal::QuickBuild;
    case optimize::Level::Os: return codegen::Goal::Size;
    default: return codegen::Goal::Speed;
    }
}

ir::Library builtInLibrary(const Workspace& workspace) {
    ir::Library libc;
    for (const std::string_view text : embed::library(workspace.target->description.dialect.systemMacro))
        libc.add(text);
    return libc;
}

void optimizeModule(ir::Module& module, Extent extent, ir::Library& libc, Workspace& workspace, ir::Prober* prober) {
    workspace.showStep("optimising");
    optimize::Options options;
    options.level = workspace.options.level;
    options.isWholeProgram = extent != Extent::SeparateObject;
    options.costs = workspace.processor().costs;
    options.library = &libc;
    options.prober = prober;
    options.verifiesEachPass = workspace.options.verifies;
    options.thrift = workspace.options.thrift;
    options.timesPasses = workspace.options.timesPasses;
    options.disabledPasses = workspace.options.disabledPasses;
    options.printAfter = workspace.options.printAfter;
    options.printTo = &workspace.streams.err;
    optimize::run(module, options);
}

GeneratedCode generateCode(ir::Module& module, Extent extent, Workspace& workspace, const codegen::SharingRoom& sharing,
                           ir::Sites* sites) {
    workspace.showStep("generating code");
    codegen::Options options;
    options.goal = goalOf(workspace.options.level);
    options.isWholeProgram = extent != Extent::SeparateObject;
    options.hasForeignObjects = extent == Extent::ProgramWithObjects || extent == Extent::NativeLibrary;
    options.isLibrary = extent == Extent::NativeLibrary;
    for (const std::string& path : workspace.runtimeFiles())
        options.runtimeSources.push_back(workspace.builtInFiles.at(path));
    options.thrift = workspace.options.thrift;
    options.shareOfRun = workspace.processor().costs.shareOfRun;
    // A project with its own layout may use the memory just past its variables.
    if (options.thrift > 1 || workspace.options.hasOwnStart || options.isLibrary) options.sparePadding = 0;
    options.keepsVariablesInCode = options.isWholeProgram && options.goal != codegen::Goal::QuickBuild &&
                                   !workspace.options.hasOwnStart && workspace.target->keepsVariablesInCode();
    options.foreignSupportAddress = workspace.target->description.dialect.elfcTable;
    options.sharing = sharing;
    options.sites = sites;
    options.verifies = workspace.options.verifies;
    options.stress = codegen::Stress(workspace.options.stressSeed);
    if (workspace.options.printsMachineIr) options.trace = &workspace.streams.err;
    const codegen::Program program = codegen::generate(module, *workspace.processor().makeCodeTarget(), options);
    return {assemble::assembleList(program.list, workspace.assemblerEnvironment()),
            program.deepestStack,
            program.hasRecursion,
            program.usesPage,
            program.usesRestarts,
            program.busyRoutines};
}

}  // namespace elfc::driver
