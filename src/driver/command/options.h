// The command line: ElfC's flags, and the usual ones of `cc` in the gaps.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "driver/command/surroundings.h"
#include "ir/module.h"
#include "link/link.h"
#include "link/symbols.h"
#include "lower/segments.h"
#include "optimize/pipeline.h"
#include "parse/types/sdcc_settings.h"
#include "preprocess/preprocess.h"
#include "support/diagnostics.h"
#include "systems/common/settings.h"

namespace elfc::driver {

// Where the work stops. Of several on one command line, the one listed first here wins.
enum class Goal : uint8_t {
    Help,
    Version,
    TargetFacts,
    ClangdFlags,
    MakeRule,
    Preprocess,
    Check,
    Ir,
    Assembly,
    Object,
    Interpret,
    Run,
    Program
};

enum class Dump : uint8_t { GlobalSymbols, LocalSymbols, Statistics, Trees };

// ElfC's choice of standard libraries: the default, -M and -N.
enum class LibrarySet : uint8_t { Full, Small, None };

enum class FileKind : uint8_t { C, Assembly, Object, Library, Other };

// The rules for make.
struct DependencyOptions {
    bool areWritten = false;  // beside the work of another goal
    bool listSystemHeaders = false;
    std::optional<std::filesystem::path> file;
    std::string targets;  // as make reads them; if empty, the output
};

struct Options {
    Goal goal = Goal::Program;
    std::optional<std::string> target;
    std::optional<std::string> defaultTarget;  // if neither `target`, a board nor a built program gives one
    std::optional<std::string> cpu;
    std::vector<std::string> reserved;                    // what each --reserve gives
    std::vector<std::filesystem::path> inputs;            // "-" is standard input
    std::map<std::filesystem::path, FileKind> languages;  // of the inputs that follow a -x
    std::vector<std::filesystem::path> responseFiles;
    std::optional<std::filesystem::path> output;
    bool isVerbose = false;
    bool mayMeanElfDos = false;                // -E was taken for cc's, with no target to go by
    std::vector<std::filesystem::path> homes;  // as Surroundings::homes
    std::filesystem::path sharedFolder;        // as Surroundings::sharedFolder

    std::vector<preprocess::MacroOption> macros;
    std::vector<std::filesystem::path> includePaths;
    std::vector<std::filesystem::path> systemIncludePaths;
    std::vector<std::string> forcedIncludes;
    WarningOptions warnings;
    std::vector<std::string> warningWords;  // the options that gave them
    Colour colour = Colour::Off;
    bool printsExpansions = false;
    bool printsLineMarkers = true;
    DependencyOptions dependencies;
    bool isZ88dk = false;
    std::vector<std::filesystem::path> pragmaFiles;
    std::vector<Dump> dumps;
    bool hasSignedChar = false;
    ir::SdccMode sdcc = ir::SdccMode::Off;
    parse::SdccSettings sdccSettings;
    bool namesOutputsAsSdcc = false;  // -mz80

    optimize::Level level = optimize::Level::O2;
    std::vector<std::filesystem::path> profilesToUse;
    bool verifies = false;
    std::string printAfter;
    std::vector<std::string> disabledPasses;
    bool timesPasses = false;
    double thrift = 1;  // makes every byte that many times as dear, for a program that would not fit
    bool printsMachineIr = false;
    uint64_t stressSeed = 0;

    bool makesLibraryProcedure = false;
    LibrarySet librarySet = LibrarySet::Full;
    std::vector<std::string> libraries;
    std::vector<std::filesystem::path> libraryPaths;
    std::vector<systems::SettingOption> settings;
    lower::Segments segments;
    bool hasOwnStart = false;
    link::AreaOptions areas;
    std::map<std::string, int> linkerDefinitions;
    std::optional<std::filesystem::path> board;
    std::optional<std::filesystem::path> map;
    std::optional<std::filesystem::path> listing;

    std::vector<std::string> programArguments;
    bool printsStatistics = false;
    bool debugs = false;
    struct SymbolFile {
        std::filesystem::path path;
        link::SymbolFormat format;
    };
    std::vector<SymbolFile> symbolFiles;
    bool profiles = false;
    std::optional<std::filesystem::path> profileFile;
    std::optional<std::filesystem::path> screenshot;
    std::optional<uint64_t> maxCycles;
    std::optional<uint16_t> ramTop;
    std::optional<uint64_t> clockKhz;
};

// `arguments` does not include the program's name. Throws BuildError.
Options parseOptions(const std::vector<std::string>& arguments, const Surroundings& surroundings = {});

// Replaces each `@FILE` by the words in that file, whose name is added to `files`. Throws BuildError.
std::vector<std::string> withResponseFiles(const std::vector<std::string>& arguments,
                                           std::vector<std::filesystem::path>& files);

// The same command in elfc's words. Throws BuildError for an option of SDCC's that asks for what elfc lacks.
std::vector<std::string> withoutSdccOptions(const std::vector<std::string>& arguments);
// What SDCC 4.2 predefines for the Z80.
std::vector<preprocess::MacroOption> sdccMacros(ir::SdccMode mode, bool hasSignedChar, bool isZ180);

std::string helpText();

std::string lowerCaseSuffix(const std::filesystem::path& path);

}  // namespace elfc::driver
