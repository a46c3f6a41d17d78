// Preprocesses, parses, assembles or compiles one file.
#include "driver/translate.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "assemble/includes.h"
#include "driver/back_end.h"
#include "driver/carried_ir.h"
#include "driver/command/clangd.h"
#include "driver/elfc_imports.h"
#include "embed/front_end.h"
#include "link/link.h"
#include "lower/assembly.h"
#include "lower/directives.h"
#include "lower/hardware.h"
#include "lower/z88dk.h"
#include "object/object_file.h"
#include "support/warnings.h"

namespace elfc::driver {
namespace {

// sccz80's older keywords are reserved names, so they are always there.
std::vector<preprocess::MacroOption> z88dkMacros(bool isZ88dk, std::string_view target) {
    std::vector<preprocess::MacroOption> macros{{"__FASTCALL__", "__z88dk_fastcall"}, {"__CALLEE__", "__z88dk_callee"}};
    for (const char* name : {"__LIB__", "__SAVEFRAME__", "__z88dk_saveframe"}) macros.push_back({name, ""});
    if (!isZ88dk) return macros;
    for (const char* name : {"__Z88DK", "__SCCZ80", "SCCZ80", "__Z80", "Z80"}) macros.push_back({name, "1"});
    if (target == "cpm") macros.insert(macros.end(), {{"__CPM", "1"}, {"CPM", "1"}});
    return macros;
}

parse::Options parseOptionsFor(Workspace& workspace) {
    const Options& options = workspace.options;
    const systems::Processor& processor = workspace.processor();
    parse::Options result = embed::frontEndOptions(workspace.target->description.dialect, workspace.builtInFiles);
    std::vector<preprocess::MacroOption>& macros = result.preprocess.macros;
    macros.push_back({std::string(processor.macro), "1"});
    for (const std::string& macro : processor.macrosOfChoices()) macros.push_back({macro, "1"});
    if (options.librarySet == LibrarySet::Small) macros.insert(macros.end(), {{"__ELFIO__", ""}, {"__MINIO__", ""}});
    if (options.debugs) {
        macros.push_back({"__ELFC_DEBUG__", "1"});
        result.debugInfo = &workspace.debugInfo;
    }
    if (options.sdcc != ir::SdccMode::Off) {
        if (!processor.hasCallingConventions) throw BuildError("--sdcc is for the Z80's targets");
        const auto added = sdccMacros(options.sdcc, options.hasSignedChar, processor.variant.name == "z180");
        macros.insert(macros.end(), added.begin(), added.end());
    }
    result.notesDeclaredTypes = true;
    result.preprocess.hasSignedChar = options.hasSignedChar;
    result.sdcc = options.sdcc;
    result.sdccSettings = options.sdccSettings;
    if (processor.hasCallingConventions) {
        const auto added = z88dkMacros(options.isZ88dk, workspace.target->description.name);
        macros.insert(macros.end(), added.begin(), added.end());
    } else if (options.isZ88dk) {
        throw BuildError("--z88dk is for the Z80's targets");
    }
    macros.insert(macros.end(), options.macros.begin(), options.macros.end());
    result.preprocess.includePaths = options.includePaths;
    result.preprocess.systemPaths = options.systemIncludePaths;
    result.preprocess.forcedIncludes = options.forcedIncludes;
    result.preprocess.systemHeadersRead = &workspace.systemHeadersRead;
    for (const std::filesystem::path& home : options.homes)
        result.preprocess.installedPaths.push_back(home / "include");
    result.preprocess.headersRead = &workspace.headersRead;
    if (options.printsExpansions) result.preprocess.expansionLog = &workspace.streams.out;
    result.symbolPrefix = processor.symbolPrefix;
    result.isAssemblyWord = [&workspace](std::string_view word) {
        return word == "output" || lower::isSegmentPragma(word) ||
               assemble::startsStatement(word, workspace.assemblerEnvironment({}));
    };
    result.withIncludes = [&workspace](std::string_view text) {
        return assemble::withIncludesInlined(text, workspace.assemblerEnvironment());
    };
    for (const Dump dump : options.dumps) {
        std::ostream* out = &workspace.streams.out;
        switch (dump) {
        case Dump::GlobalSymbols: result.dumps.globalSymbols = out; break;
        case Dump::LocalSymbols: result.dumps.localSymbols = out; break;
        case Dump::Statistics: result.dumps.statistics = out; break;
        case Dump::Trees: result.dumps.trees = out; break;
        }
    }
    return result;
}

const SourceFile& loadSource(const std::filesystem::path& path, Workspace& workspace) {
    return workspace.sources.add(path == "-" ? "<stdin>" : path.generic_string(), workspace.read(path));
}

std::string libraryProcedureName(const std::filesystem::path& path, ir::Module& module, Workspace& workspace) {
    const std::string name = path.stem().string();
    ir::Symbol* symbol = module.find(name);
    const ir::Function* entry = symbol ? symbol->asFunction() : nullptr;
    if (!entry || !entry->hasBody() || entry->linkage == ir::Linkage::Internal) {
        workspace.diagnostics.error(Place{path.string()},
                                    "-L needs this file to define a public function '" + name + "'");
        throw BuildError();
    }
    return workspace.processor().linkName(name);
}

// A proc's name is a link symbol, so it must differ from every C name and between the objects of a program. No two of
// those export the same names.
std::string procedureName(const std::filesystem::path& path, const object::Object& object) {
    constexpr size_t stemLimit = 16;  // Asm/02 takes 31 characters
    std::string stem = path.stem().string();
    std::vector<std::string> exports = object.exports();
    std::sort(exports.begin(), exports.end());
    exports.push_back(stem);
    uint32_t hash = 0;
    for (const std::string& name : exports) {
        for (const unsigned char letter : name + ' ') hash = (hash ^ letter) * 16777619U;
    }
    std::replace_if(
        stem.begin(), stem.end(), [](unsigned char letter) { return !std::isalnum(letter); }, '_');
    return std::string(compiledProcPrefix) + stem.substr(0, stemLimit) + "_" + object::hex(hash, 8);
}

}  // namespace

std::string preprocessSource(const std::filesystem::path& path, Workspace& workspace) {
    return preprocess::preprocessToText(loadSource(path, workspace), parseOptionsFor(workspace).preprocess,
                                        workspace.sources, workspace.diagnostics);
}

std::string clangdConfiguration(Workspace& workspace) {
    const Options& options = workspace.options;
    ClangdProject project{options, parseOptionsFor(workspace).preprocess,
                          workspace.target->description.dialect.followsElfc};
    for (const std::filesystem::path& path : options.inputs) {
        if (kindOfInput(path, options) != FileKind::C) continue;
        parse::Options parsing = parseOptionsFor(workspace);
        parsing.replacedLibraryNames = &project.replacedLibraryNames[path];
        parse::parseFile(loadSource(path, workspace), parsing, workspace.sources, workspace.diagnostics);
    }
    return clangdFile(project);
}

bool becomesIr(const std::filesystem::path& path, const Workspace& workspace) {
    return kindOfInput(path, workspace.options) == FileKind::C ||
           (workspace.options.isZ88dk && lowerCaseSuffix(path) == ".asm");
}

ir::Module parseSource(const std::filesystem::path& path, Workspace& workspace) {
    workspace.showStep("compiling " + path.string());
    const SourceFile& source = loadSource(path, workspace);
    const parse::Options options = parseOptionsFor(workspace);
    ir::Module module = kindOfInput(path, workspace.options) == FileKind::Assembly
                            ? lower::moduleOfZ88dkAssembly(source.name, source.text)
                            : std::move(*parse::parseFile(source, options, workspace.sources, workspace.diagnostics));
    lower::applySegments(module, workspace.options.segments);
    lower::respellZ88dkText(module, workspace.options.isZ88dk, workspace.assemblerEnvironment());
    return module;
}

object::Object assembleSource(const std::filesystem::path& path, Workspace& workspace) {
    workspace.showStep("assembling " + path.string());
    std::map<std::string, std::string> definitions;
    for (const preprocess::MacroOption& macro : workspace.options.macros) {
        definitions.erase(macro.name);
        if (macro.value) definitions[macro.name] = macro.value->empty() ? "1" : *macro.value;
    }
    return assemble::assembleFile(path.generic_string(), workspace.read(path),
                                  workspace.assemblerEnvironment(definitions));
}

std::vector<object::Object> readObjects(const std::filesystem::path& path, Workspace& workspace) {
    workspace.showStep("reading " + path.string());
    const std::string contents = workspace.read(path);
    const object::Cpu& cpu = workspace.processor().cpu();
    std::vector<object::Object> objects = object::readObjectFile(path.string(), contents, cpu, workspace.diagnostics);
    // A file that was cut off before its first proc has no checksum to fail.
    if (objects.empty() && kindOfInput(path, workspace.options) == FileKind::Object) {
        if (contents.find(".big") == std::string::npos && contents.find(".little") == std::string::npos) {
            workspace.diagnostics.error(Place{path.string()}, "damaged object file: it ends before any code or data");
            throw BuildError();
        }
        workspace.diagnostics.warning(Warning::EmptyObject, Place{path.string()}, "the object holds no code or data");
    }
    return objects;
}

object::Object compileSeparately(const std::filesystem::path& path, Workspace& workspace) {
    ir::Module module = parseSource(path, workspace);
    const std::string payload = payloadOf(module, workspace);
    const lower::Directives directives = lower::takeDirectives(module);
    const std::vector<std::string> marks =
        marksOfNeeds(module, !directives.settings.empty(), workspace.processor().variant);
    std::string name;
    if (workspace.options.makesLibraryProcedure) name = libraryProcedureName(path, module, workspace);

    ir::Library libc = builtInLibrary(workspace);
    const bool suitsElfc = workspace.target->description.dialect.followsElfc;
    if (suitsElfc) suitImportsToElfc(module, libc, workspace);
    lower::adoptZ88dkConvention(module, nullptr, workspace.loweringContext());
    lower::lowerAssembly(module, libc, workspace.loweringContext());
    lower::lowerHardwareSeparately(module, workspace.loweringContext());
    optimizeModule(module, Extent::SeparateObject, libc, workspace);
    const object::Object code = generateCode(module, Extent::SeparateObject, workspace).object;

    if (name.empty()) name = procedureName(path, code);
    systems::ProgramNeeds needs;
    needs.isForSpeed = workspace.options.level != optimize::Level::Os;
    // Start-up code and ElfC's routines have state, so they belong to whoever links the program.
    std::vector<std::string> helperFiles = workspace.runtimeFiles();
    std::erase_if(helperFiles, [](const std::string& file) {
        return file.ends_with("/start.asm") || file.ends_with("/mapper.asm") ||
               file.find("/elfc_") != std::string::npos;
    });
    assemble::SourceLibrary helpers(helperFiles,
                                    workspace.assemblerEnvironment(workspace.target->plan(needs).switches));
    const auto findHelper = [&](std::string_view wanted) { return helpers.find(wanted); };
    object::Object flat = link::flatten(code, name, findHelper, workspace.diagnostics);
    flat.libraries.insert(flat.libraries.end(), directives.libraries.begin(), directives.libraries.end());
    flat.required.insert(flat.required.end(), directives.required.begin(), directives.required.end());
    flat.required.insert(flat.required.end(), marks.begin(), marks.end());
    if (suitsElfc) nameElfcLibraries(flat);
    flat.payload = payload;
    return flat;
}

}  // namespace elfc::driver
