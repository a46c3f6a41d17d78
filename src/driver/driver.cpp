// Carries out the goal of a command line, and names the outputs.
#include "driver/driver.h"

#include <algorithm>
#include <map>
#include <ostream>
#include <sstream>
#include <utility>

#include "driver/command/clangd.h"
#include "driver/execute.h"
#include "driver/fit.h"
#include "driver/program.h"
#include "driver/translate.h"
#include "driver/version.h"
#include "driver/workspace.h"
#include "ir/text/text.h"
#include "link/report.h"
#include "link/symbols.h"
#include "object/areas.h"
#include "object/prg.h"
#include "object/rel.h"
#include "preprocess/make_rule.h"
#include "systems/suffixes.h"
#include "systems/table.h"

namespace elfc::driver {
namespace {

using Path = std::filesystem::path;

Path withSuffix(Path path, std::string_view suffix) { return path == "-" ? path : path.replace_extension(suffix); }

// The output for an input. As in SDCC, -o may name a folder if it ends with a slash.
Path outputFor(const Path& input, std::string_view suffix, const Options& options) {
    if (options.output && options.output->has_filename()) return *options.output;
    if (!options.output && !options.namesOutputsAsSdcc) return withSuffix(input, suffix);
    return options.output.value_or("") / withSuffix(input.filename(), suffix);
}

// The rule for the headers that have been read. `targets` holds unless the command names others.
std::string dependencyRule(const std::string& targets, const std::vector<Path>& inputs, const Workspace& workspace) {
    const DependencyOptions& options = workspace.options.dependencies;
    std::vector<std::string> headers = workspace.headersRead;
    if (!options.listSystemHeaders)
        std::erase_if(headers, [&](const std::string& header) { return workspace.systemHeadersRead.contains(header); });
    return preprocess::ruleForMake(options.targets.empty() ? targets : options.targets, inputs, headers);
}

void addDependencies(const Path& output, const std::vector<Path>& inputs, Workspace& workspace) {
    const DependencyOptions& options = workspace.options.dependencies;
    if (!options.areWritten || (output == "-" && !options.file)) return;
    workspace.addOutput(options.file.value_or(withSuffix(output, ".d")),
                        dependencyRule(preprocess::targetForMake(output), inputs, workspace));
}

// The object that -c would write, and the one that make's built-in rule asks for.
std::string objectsOf(const Path& input, const Options& options) {
    if (options.namesOutputsAsSdcc) return preprocess::targetForMake(withSuffix(input.filename(), ".rel"));
    return preprocess::targetForMake(withSuffix(input, ".prg")) + " " +
           preprocess::targetForMake(withSuffix(input, ".o"));
}

std::string withoutLineMarkers(const std::string& text) {
    std::istringstream lines(text);
    std::string rest;
    for (std::string line; std::getline(lines, line);)
        if (!line.starts_with("# ")) rest += line + '\n';
    return rest;
}

std::string makeRules(Workspace& workspace) {
    std::string rules;
    for (const Path& input : workspace.options.inputs) {
        workspace.startDependencies();
        switch (lowerCaseSuffix(input) == ".h" ? FileKind::C : kindOfInput(input, workspace.options)) {
        case FileKind::C: preprocessSource(input, workspace); break;
        case FileKind::Assembly:
            becomesIr(input, workspace) ? void(parseSource(input, workspace)) : void(assembleSource(input, workspace));
            break;
        default: throw BuildError("'" + input.string() + "' is not a .c or .asm file");
        }
        rules += dependencyRule(objectsOf(input, workspace.options), {input}, workspace);
    }
    return rules;
}

void translateFile(const Path& input, Workspace& workspace) {
    const Options& options = workspace.options;
    const FileKind kind = becomesIr(input, workspace) ? FileKind::C : kindOfInput(input, options);
    const bool takesAssembly = options.goal == Goal::Object || options.goal == Goal::Check;
    const bool isHeader = options.goal <= Goal::Check && lowerCaseSuffix(input) == ".h";
    if (kind != FileKind::C && !isHeader && !(kind == FileKind::Assembly && takesAssembly)) {
        throw BuildError("'" + input.string() + "' is not a " + (takesAssembly ? ".c or .asm" : ".c") + " file");
    }
    workspace.startDependencies();
    if (options.goal == Goal::Preprocess) {
        const std::string text = preprocessSource(input, workspace);
        workspace.addOutput(options.output.value_or("-"), options.printsLineMarkers ? text : withoutLineMarkers(text));
        return addDependencies(options.output.value_or(withSuffix(input, ".prg")), {input}, workspace);
    }
    if (options.goal == Goal::Check) {
        return kind == FileKind::Assembly ? void(assembleSource(input, workspace))
                                          : void(parseSource(input, workspace));
    }
    const object::Object object =
        kind == FileKind::C ? compileSeparately(input, workspace) : assembleSource(input, workspace);
    const bool isText = options.goal == Goal::Assembly;
    const Path output = outputFor(input, isText ? ".asm" : options.namesOutputsAsSdcc ? ".rel" : ".prg", options);
    workspace.addOutput(output, isText ? assemble::printAssembly(object, workspace.processor().instructionSet)
                                : object::hasAreas(object) ? object::writeRel(object, workspace.diagnostics)
                                                           : object::writePrg(object, workspace.diagnostics));
    addDependencies(output, {input}, workspace);
}

std::string listingOf(const object::Image& image, Workspace& workspace) {
    std::map<std::string, std::vector<std::string>> linesByFile;
    const auto readLine = [&](const std::string& file, uint32_t line) {
        const auto [entry, isNew] = linesByFile.try_emplace(file);
        std::vector<std::string>& lines = entry->second;
        if (isNew) {
            std::istringstream text(workspace.sourceText(file));
            for (std::string each; std::getline(text, each);) lines.push_back(each);
        }
        return line >= 1 && line <= lines.size() ? lines[line - 1] : std::string();
    };
    return link::printListing(image, workspace.processor().instructionSet.disassemble, readLine);
}

void addProgram(const BuiltProgram& program, Workspace& workspace) {
    const Options& options = workspace.options;
    const systems::Target& target = *workspace.target;
    const bool isHex = workspace.writesIntelHex();
    const Path output = outputFor(options.inputs.front(), isHex ? ".ihx" : target.description.suffix, options);
    if (!isHex) systems::refuseOtherFormat(output.string(), lowerCaseSuffix(output), target);
    // With no suffix to set it apart, the default name may be that of any file.
    if (std::error_code ignored; !options.output && target.description.suffix.empty() &&
                                 std::filesystem::exists(output, ignored) && !systems::systemSignedIn(output))
        throw BuildError("'" + output.string() + "' is not a program; remove it, or name the output with -o");
    workspace.addOutput(output, isHex ? object::intelHex(program.image) : program.file);
    addDependencies(output, options.inputs, workspace);
}

int linkAndRun(Workspace& workspace, const simulate::RunOptions& simulation) {
    const Options& options = workspace.options;
    const bool runs = options.goal != Goal::Program;
    checkRunOptions(workspace);
    if (runs && options.inputs.size() == 1 && kindOfInput(options.inputs[0], options) == FileKind::Other) {
        workspace.applySettings({});
        return simulateProgram(workspace.read(options.inputs[0]), nullptr, workspace, simulation);
    }
    const BuiltProgram program = buildToFit(workspace);
    if (!runs || options.output) addProgram(program, workspace);
    if (options.map) workspace.addOutput(*options.map, link::printMap(program.image));
    if (options.listing) workspace.addOutput(*options.listing, listingOf(program.image, workspace));
    const auto isUsersFile = [&](const std::string& name) { return workspace.isUsersFile(name); };
    for (const Options::SymbolFile& file : options.symbolFiles)
        workspace.addOutput(file.path, link::printSymbols(program.image, file.format, isUsersFile));
    workspace.writeOutputs();
    return runs ? simulateProgram(program.file, &program, workspace, simulation) : 0;
}

std::string factsOf(const systems::Target::Description& target) {
    return "target=" + std::string(target.name) + "\ncpu=" + std::string(target.processor.variant.name) +
           "\nsuffix=" + std::string(target.suffix) + "\n";
}

void addClangdFile(Workspace& workspace) {
    const Path output = workspace.options.output.value_or(".clangd");
    if (std::error_code ignored;
        std::filesystem::is_regular_file(output, ignored) && !isOwnClangdFile(readFile(output)))
        throw BuildError("'" + output.string() + "' was not written by elfc; remove it, or add to it what -o - prints");
    workspace.addOutput(output, clangdConfiguration(workspace));
}

int reachGoal(Workspace& workspace, const simulate::RunOptions& simulation) {
    const Options& options = workspace.options;
    switch (options.goal) {
    case Goal::Help: workspace.addOutput("-", helpText()); break;
    case Goal::Version: workspace.addOutput("-", "elfc " + std::string(version) + "\n"); break;
    case Goal::TargetFacts: workspace.addOutput("-", factsOf(workspace.target->description)); break;
    case Goal::ClangdFlags: addClangdFile(workspace); break;
    case Goal::MakeRule:
        workspace.addOutput(options.dependencies.file.value_or(options.output.value_or("-")), makeRules(workspace));
        break;
    case Goal::Preprocess:
    case Goal::Check:
    case Goal::Assembly:
    case Goal::Object:
        for (const Path& input : options.inputs) translateFile(input, workspace);
        break;
    case Goal::Ir:
        workspace.addOutput(options.output.value_or("-"), ir::toText(optimizedProgram(workspace), ir::Positions::Omit));
        break;
    case Goal::Interpret: return interpretProgram(optimizedProgram(workspace), workspace);
    case Goal::Run:
    case Goal::Program: return linkAndRun(workspace, simulation);
    }
    workspace.writeOutputs();
    return 0;
}

}  // namespace

int run(const std::vector<std::string>& arguments, const Streams& streams, const simulate::RunOptions& simulation,
        const Surroundings& surroundings) {
    Colour colour = surroundings.colour;
    try {
        Options options = parseOptions(arguments, surroundings);
        colour = options.colour;
        Workspace workspace(std::move(options), streams);
        if (workspace.options.mayMeanElfDos)
            workspace.note("-E preprocesses here; to build for ELF-DOS as ElfC does, set ELFC_TARGET=elfdos");
        return reachGoal(workspace, simulation);
    } catch (const BuildError& error) {
        if (*error.what() != '\0') Diagnostics(Sources(), streams.err, {}, colour).error(error.place, error.what());
    } catch (const std::exception& error) {
        streams.err << "elfc: internal error: " << error.what() << '\n';
    }
    return 1;
}

}  // namespace elfc::driver
