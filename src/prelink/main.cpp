// Builds the libraries of the native compiler from libc and the runtime:
//     prelink FOLDER NAMES ARGUMENT...
// NAMES lists the C names that programs may use. The arguments are elfc's, and give the sources that are added.
// Each library is compiled as one program, in which those names have entries with ElfC's ABI.
#include <fstream>
#include <iostream>
#include <iterator>

#include "driver/back_end.h"
#include "driver/gather.h"
#include "lower/whole_program.h"
#include "native/link/library_format.h"
#include "prelink/units.h"
#include "support/files.h"

namespace elfc::prelink {
namespace {

using Names = std::vector<std::string>;

Names withoutFiles(const Names& names, const ir::Library& libc) {
    Names kept;
    auto trial = std::make_unique<ir::Module>();
    for (const std::string& name : names) {
        libc.require(*trial, name);
        if (trial->find("__system_open"))
            trial = std::make_unique<ir::Module>();
        else
            kept.push_back(name);
    }
    return kept;
}

// What assembly and ElfC's objects may import besides C names.
Names assemblyNames(const driver::Parts& parts, assemble::SourceLibrary& runtime) {
    Names names{"__elfc_table", "auto_err", "stk_err", "Elfexit"};
    for (const object::Object& object : parts.objects)
        for (const std::string& name : object.exports()) names.push_back(name);
    for (const std::string& name : runtime.find("__elfc_table")->imports())
        if (!name.starts_with('C') && !name.starts_with('_')) names.push_back(name);
    return names;
}

Library compileLibrary(const Names& names, driver::Workspace& workspace) {
    driver::Parts parts = driver::gatherParts(workspace);
    workspace.applySettings(parts.settings);
    assemble::SourceLibrary runtime(workspace.runtimeFiles(), workspace.assemblerEnvironment({{"FOR_SPEED", "1"}}));
    Names exports = assemblyNames(parts, runtime);
    for (const std::string& name : names) exports.push_back(workspace.processor().linkName(name));
    parts.foreignNames.insert(exports.begin(), exports.end());

    link::Inputs inputs;
    for (object::Object& object : parts.objects) {
        object.required.clear();  // only a program can ask for ElfC's table
        inputs.objects.push_back(&object);
    }
    object::Object user;
    user.add({workspace.processor().linkName("main"), object::Binding::Exported, std::nullopt, {}});
    inputs.objects.push_back(&user);
    ir::Library libc = driver::builtInLibrary(workspace);
    lower::WholeProgram whole(workspace.loweringContext(), {false, parts.foreignNames, std::nullopt, false}, inputs,
                              libc);
    systems::ProgramNeeds needs;
    ir::Module program = whole.join(std::move(parts.modules), needs);
    driver::optimizeModule(program, driver::Extent::NativeLibrary, libc, workspace);
    whole.afterOptimising(program);
    const driver::GeneratedCode code = driver::generateCode(program, driver::Extent::NativeLibrary, workspace);

    inputs.objects.back() = &code.object;
    inputs.findBuiltIn = [&](std::string_view name) { return runtime.find(name); };
    return makeUnits(inputs, exports, workspace.diagnostics);
}

void buildLibraries(const Names& arguments) {
    if (arguments.size() < 3) throw BuildError("usage: prelink FOLDER NAMES ARGUMENT...");
    const std::filesystem::path folder = arguments[0];
    std::ifstream list(arguments[1]);
    const Names names{std::istream_iterator<std::string>(list), {}};
    driver::Workspace workspace(driver::parseOptions({arguments.begin() + 2, arguments.end()}),
                                {std::cin, std::cout, std::cerr});
    const Names consoleNames = withoutFiles(names, driver::builtInLibrary(workspace));
    writeFile(folder / CONSOLE_LIBRARY, libraryFile(compileLibrary(consoleNames, workspace)));
    writeFile(folder / FILE_LIBRARY, libraryFile(compileLibrary(names, workspace)));
}

}  // namespace
}  // namespace elfc::prelink

int main(int argc, char** argv) try {
    elfc::prelink::buildLibraries({argv + 1, argv + argc});
    return 0;
} catch (const std::exception& error) {
    if (*error.what() != '\0') std::cerr << "prelink: " << error.what() << '\n';
    return 1;
}
