// Runs the optimiser, the code generator and the assembler with the target's settings.
#include "driver/back_end.h"

#include "embed/built_in.h"
#include "optimize/pipeline.h"

namespace elfc::driver {
namespace {

std::vector<std::string_view> libraryModules(dialect::Library library) {
    switch (library) {
    case dialect::Library::Elfos: return embed::elfosLibrary();
    case dialect::Library::Cpm: return embed::cpmLibrary();
    default: return embed::bareLibrary();
    }
}

}  // namespace

ir::Library builtInLibrary(const Workspace& workspace) {
    ir::Library libc;
    for (const std::string_view text : libraryModules(workspace.target->description.dialect.library)) libc.add(text);
    return libc;
}

void optimizeModule(ir::Module& module, Extent extent, ir::Library& libc, Workspace& workspace) {
    workspace.showStep("optimising");
    optimize::Options options;
    options.level = workspace.options.level;
    options.isWholeProgram = extent == Extent::WholeProgram;
    options.costs = workspace.processor().costs;
    options.library = &libc;
    options.verifiesEachPass = workspace.options.verifies;
    options.printAfter = workspace.options.printAfter;
    options.printTo = &workspace.streams.err;
    optimize::run(module, options);
}

GeneratedCode generateCode(ir::Module&, Extent, Workspace& workspace) {
    throw BuildError("there is no code generator for " + std::string(workspace.target->description.name));
}

}  // namespace elfc::driver
