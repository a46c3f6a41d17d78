// Chooses the target, and reads and writes the files of one command.
#include "driver/workspace.h"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <istream>
#include <ostream>
#include <system_error>

#include "embed/built_in.h"
#include "object/object_file.h"
#include "support/budget.h"
#include "systems/table.h"

namespace elfc::driver {
namespace {

// The system whose signature a built program has, or else whose suffix: the default, or the first.
const systems::System* systemOfProgram(const Options& options) {
    if (options.inputs.size() != 1 || kindOfInput(options.inputs[0], options) != FileKind::Other) return nullptr;
    if (const systems::System* signer = systems::systemSignedIn(options.inputs[0])) return signer;
    const systems::System* suited = nullptr;
    for (const systems::System& system : systems::allSystems()) {
        const bool suits = system.signature.empty() && system.suffix == lowerCaseSuffix(options.inputs[0]);
        if (suits && (!suited || system.name == options.defaultTarget)) suited = &system;
    }
    return suited;
}

std::unique_ptr<systems::Target> chooseTarget(const Options& options, const Board& board) {
    if (board.target && options.target.value_or(*board.target) != *board.target)
        throw BuildError("the board is for the target " + *board.target + ", not " + *options.target);
    const std::optional<std::string>& cpu = options.cpu ? options.cpu : board.cpu;
    std::vector<std::string> reserved = board.reserved;
    reserved.insert(reserved.end(), options.reserved.begin(), options.reserved.end());
    const auto make = [&](std::string_view name) { return systems::makeTarget(name, cpu, reserved); };
    if (board.target) return make(*board.target);
    if (options.target) return make(*options.target);
    if (const systems::System* system = systemOfProgram(options)) return make(system->name);
    if (!options.defaultTarget) return make(systems::allSystems().front().name);
    return make(systems::systemNamed(*options.defaultTarget, " in ELFC_TARGET").name);
}

// Stops just past the size of any source, so that a stream without an end is refused.
std::string readStream(std::istream& in) {
    constexpr size_t enough = (maxFileMegabytes << 20) + 1;
    std::string bytes;
    for (char c = 0; bytes.size() < enough && in.get(c);) bytes += c;
    return bytes;
}

}  // namespace

FileKind kindOf(const std::filesystem::path& path) {
    const std::string suffix = lowerCaseSuffix(path);
    if (suffix == ".c" || suffix == ".i" || path == "-") return FileKind::C;
    if (suffix == ".asm" || suffix == ".s" || suffix == ".z80") return FileKind::Assembly;
    if (suffix == ".prg" || suffix == ".o" || suffix == ".obj" || suffix == ".rel") return FileKind::Object;
    return suffix == ".lib" || suffix == ".a" ? FileKind::Library : FileKind::Other;
}

FileKind kindOfInput(const std::filesystem::path& path, const Options& options) {
    if (const auto chosen = options.languages.find(path); chosen != options.languages.end()) return chosen->second;
    const FileKind named = kindOf(path);
    // Reading a pipe would use it up.
    if (std::error_code ignored;
        (named != FileKind::Object && named != FileKind::Other) || !std::filesystem::is_regular_file(path, ignored))
        return named;
    std::string start(object::signatureSize, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), object::signatureSize);
    switch (object::formatOf(start)) {
    case object::FileFormat::Prg:
    case object::FileFormat::Rel: return FileKind::Object;
    case object::FileFormat::Archive:
    case object::FileFormat::ThinArchive: return FileKind::Library;
    default: return named;
    }
}

Workspace::Workspace(Options commandOptions, const Streams& commandStreams)
    : options(std::move(commandOptions)),
      streams(commandStreams),
      diagnostics(sources, streams.err, options.warnings, options.colour),
      builtInFiles(embed::sourceFiles()),
      board(options.board ? readBoard(*options.board, builtInFiles, sources) : Board()),
      target(chooseTarget(options, board)),
      filesRead_(options.responseFiles) {
    if (options.board) filesRead_.push_back(*options.board);
}

assemble::Environment Workspace::assemblerEnvironment(std::map<std::string, std::string> definitions) {
    for (const std::string& macro : processor().macrosOfChoices()) definitions.emplace(macro, "1");
    definitions.emplace(target->description.dialect.systemMacro, "1");
    // ElfC's headers write `include/NAME.inc`.
    std::vector<std::filesystem::path> includePath = options.includePaths;
    includePath.insert(includePath.end(), options.systemIncludePaths.begin(), options.systemIncludePaths.end());
    for (const std::filesystem::path& home : options.homes)
        includePath.insert(includePath.end(), {home, home / "include"});
    return {.instructionSet = processor().instructionSet,
            .sources = sources,
            .diagnostics = diagnostics,
            .builtInFiles = builtInFiles,
            .includePath = std::move(includePath),
            .definitions = std::move(definitions),
            .includesRead = &headersRead,
            .features = processor().variant.features};
}

void Workspace::applySettings(const std::vector<systems::PlacedSetting>& fromProgram) {
    std::vector<systems::PlacedSetting> settings = board.settings;
    settings.insert(settings.end(), fromProgram.begin(), fromProgram.end());
    for (const systems::SettingOption& option : options.settings) settings.push_back({option, {}});
    for (const systems::PlacedSetting& setting : settings) {
        if (const auto fault = target->settings.set(setting.option.name, setting.option.value)) {
            diagnostics.error(setting.place, *fault);
        }
    }
    diagnostics.throwIfFailed();
}

bool Workspace::writesIntelHex() const {
    if (!target->allowsIntelHex() && !options.hasOwnStart) return false;
    if (!options.output || !options.output->has_filename()) return options.namesOutputsAsSdcc;
    const std::string suffix = lowerCaseSuffix(*options.output);
    return suffix == ".hex" || suffix == ".ihx" || suffix == ".ihex";
}

void Workspace::showStep(const std::string& step) const {
    if (options.isVerbose) streams.err << step << '\n';
}

void Workspace::note(const std::string& text) const {
    Diagnostics(sources, streams.err, {}, options.colour).note(Place{}, text);
}

void Workspace::startDependencies() {
    filesRead_.insert(filesRead_.end(), headersRead.begin(), headersRead.end());
    headersRead.clear();
}

std::string Workspace::sourceText(const std::string& name) {
    if (const auto builtIn = builtInFiles.find(name); builtIn != builtInFiles.end())
        return std::string(builtIn->second);
    std::error_code ignored;
    return std::filesystem::is_regular_file(name, ignored) ? sources.add(name, read(name)).text : "";
}

bool Workspace::isUsersFile(const std::string& name) const {
    std::error_code ignored;
    return !builtInFiles.contains(name) && std::filesystem::is_regular_file(name, ignored);
}

std::string Workspace::read(const std::filesystem::path& path) {
    if (path == "-") return readStream(streams.in);
    filesRead_.push_back(path);
    return readFile(path);
}

void Workspace::addOutput(std::filesystem::path path, std::string bytes) {
    if (path != "-") {
        outputs_.emplace_back(std::move(path), std::move(bytes));
    } else if (!(streams.out << bytes << std::flush)) {
        throw BuildError("cannot write to standard output");
    }
}

void Workspace::writeOutputs() {
    diagnostics.throwIfFailed();
    startDependencies();
    for (const auto& [path, bytes] : outputs_) {
        std::error_code ignored;
        for (const std::filesystem::path& input : filesRead_) {
            if (std::filesystem::equivalent(path, input, ignored)) {
                throw BuildError("the output '" + path.string() + "' would overwrite an input");
            }
        }
        if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path(), ignored))
            throw BuildError("cannot write '" + path.string() + "': there is no such folder");
        if (kindOf(path) == FileKind::C && options.goal != Goal::Preprocess) {
            throw BuildError("the output '" + path.string() + "' has the name of a C source");
        }
        if (!written_.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored))
                 .second) {
            throw BuildError("two outputs have the name '" + path.string() + "'");
        }
    }
    // The main output is added first and written last, so that it appears only if all else was written.
    for (; !outputs_.empty(); outputs_.pop_back()) {
        const auto& [path, bytes] = outputs_.back();
        showStep("writing " + path.string() + ", " + std::to_string(bytes.size()) + " bytes");
        writeFile(path, bytes);
    }
}

}  // namespace elfc::driver
