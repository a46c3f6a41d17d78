// Reads the command line.
#include "driver/command/options.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <sstream>
#include <string_view>
#include <system_error>
#include <utility>

#include "driver/command/cc_options.h"
#include "object/text.h"
#include "optimize/pipeline.h"
#include "support/spelling.h"
#include "systems/msx/banking.h"

namespace elfc::driver {
namespace {

uint64_t parseCount(const std::string& text) {
    uint64_t count = 0;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, count);
    if (result.ec != std::errc() || result.ptr != end || count == 0) {
        throw BuildError("'" + text + "' is not a positive whole number");
    }
    return count;
}

void stopAt(Options& options, Goal goal) { options.goal = std::min(options.goal, goal); }

systems::SettingOption splitAtEquals(const std::string& text, const std::string& defaultValue) {
    const size_t equals = text.find('=');
    if (equals == std::string::npos) return {text, defaultValue};
    return {text.substr(0, equals), text.substr(equals + 1)};
}

bool isDirectory(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

// An option spelled as a whole word. A name that ends in `=` or `:` takes a value.
struct WordOption {
    std::string_view name;
    void (*apply)(Options&, const std::string& value);

    bool takesValue() const { return name.ends_with('=') || name.ends_with(':'); }
};

using Text = const std::string&;

template <Goal goal>
void setGoal(Options& options, Text) {
    stopAt(options, goal);
}

template <optimize::Level level>
void setLevel(Options& options, Text) {
    options.level = level;
}

void chooseMapper(Options& options, Text name) {
    const auto found = std::ranges::find(systems::mappers, name, &systems::Mapper::name);
    if (found == systems::mappers.end()) throw BuildError("the mapper must be konami-scc, konami or ascii8");
    options.settings.push_back({"MSX_MAPPER", std::to_string(found - systems::mappers.begin())});
}

void defineSetting(Options& options, Text value) { options.settings.push_back(splitAtEquals(value, "1")); }

void setRamTop(Options& options, Text address) {
    const char* end = address.data() + address.size();
    uint16_t top = 0;
    const auto result = std::from_chars(address.data() + (address.starts_with("0x") ? 2 : 0), end, top, 16);
    if (result.ec != std::errc() || result.ptr != end || top < 0x2FFF || top > 0xF7FF)
        throw BuildError("--ram-top takes a hexadecimal address from 2FFF to F7FF");
    options.ramTop = top;
}

void askForProfile(Options& options, Text file) {
    stopAt(options, Goal::Run);
    options.profiles = true;
    if (!file.empty()) options.profileFile = file;
}

void askForScreenshot(Options& options, Text file) {
    if (file.empty()) throw BuildError("--screenshot needs the name of a file");
    stopAt(options, Goal::Run);
    options.screenshot = file;
}

void askForSymbols(Options& options, Text file) {
    const std::optional<link::SymbolFormat> format = link::symbolFormatOf(file == "-" ? ".sym" : lowerCaseSuffix(file));
    if (!format)
        throw BuildError("the file of --symbols must end in .noi, .sym or .tcl for openMSX, or in .sld for DeZog");
    options.symbolFiles.push_back({file, *format});
}

void askForDebugger(Options& options, Text) {
    stopAt(options, Goal::Run);
    options.debugs = true;
}

optimize::PassName passNamed(Text name) {
    std::vector<std::string_view> names;
    for (const optimize::PassName& pass : optimize::passNames()) {
        if (pass.name == name) return pass;
        names.push_back(pass.name);
    }
    throw BuildError("unknown pass '" + std::string(name) + "'" + suggestion(name, names));
}

void followSdcc(Options& options, Text) { options.sdcc = std::max(options.sdcc, ir::SdccMode::InRegisters); }

void actAsSdcc(Options& options, Text) {
    followSdcc(options, "");
    options.namesOutputsAsSdcc = true;
}

void chooseSdccCall(Options& options, Text number) {
    if (number != "0" && number != "1") throw BuildError("--sdcccall takes 0 or 1");
    options.sdcc = number == "0" ? ir::SdccMode::OnStack : ir::SdccMode::InRegisters;
}

// As C writes it.
int parseAddress(const std::string& text, int limit) {
    char* end = nullptr;
    const long value = std::strtol(text.c_str(), &end, 0);
    if (text.empty() || *end != '\0' || value < 0 || value > limit)
        throw BuildError("'" + text + "' is not a number from 0 to 0x" + object::hex(limit, 1));
    return static_cast<int>(value);
}

// The options of SDCC's linker, of which `-Wl` passes a list.
void passToLinker(Options& options, Text list) {
    constexpr int highestBankedAddress = 0x7FFFFFFF;
    std::string words = list;
    std::ranges::replace(words, ',', ' ');
    std::istringstream stream(words);
    for (std::string word; stream >> word;) {
        if (word == "-b" || word == "-g") {
            std::string operand;
            stream >> operand;
            word += operand;
        }
        const bool isBase = word.starts_with("-b");
        if (!isBase && !word.starts_with("-g"))
            throw BuildError("the linker has no option '" + word + "'; it takes -bAREA=ADDRESS and -gNAME=VALUE");
        const systems::SettingOption pair = splitAtEquals(word.substr(2), "");
        (isBase ? options.areas.bases : options.linkerDefinitions)[pair.name] =
            parseAddress(pair.value, isBase ? highestBankedAddress : 0xFFFF);
    }
}

// For options of `cc` that ask for what elfc always does.
void changeNothing(Options&, Text) {}

constexpr auto wordOptions = std::to_array<WordOption>({
    {"--help", setGoal<Goal::Help>},
    {"--version", setGoal<Goal::Version>},
    {"--print-target", setGoal<Goal::TargetFacts>},
    {"--clangd", setGoal<Goal::ClangdFlags>},
    {"--preprocess", setGoal<Goal::Preprocess>},
    {"--run", setGoal<Goal::Run>},
    {"--emit-ir", setGoal<Goal::Ir>},
    {"--interpret", setGoal<Goal::Interpret>},
    {"--debug", askForDebugger},
    {"--profile", askForProfile},
    {"--profile=", askForProfile},
    {"--profile-use=", [](Options& options, Text value) { options.profilesToUse.emplace_back(value); }},
    {"--screenshot=", askForScreenshot},
    {"--target=", [](Options& options, Text value) { options.target = value; }},
    {"--cpu=", [](Options& options, Text value) { options.cpu = value; }},
    {"--reserve=", [](Options& options, Text value) { options.reserved.emplace_back(value); }},
    {"--board=", [](Options& options, Text value) { options.board = value; }},
    {"--sdcc", followSdcc},
    {"-mz80", actAsSdcc},
    {"--sdcccall=", chooseSdccCall},
    {"--std-c11", [](Options& options, Text) { options.sdccSettings.promotesCasts = true; }},
    {"--disable-warning=", [](Options& options, Text value) { options.sdccSettings.disable(parseCount(value)); }},
    {"--less-pedantic", [](Options& options, Text) { options.sdccSettings.beLessPedantic(); }},
    {"-fsigned-char", [](Options& options, Text) { options.hasSignedChar = true; }},
    {"-funsigned-char", [](Options& options, Text) { options.hasSignedChar = false; }},
    {"--mapper=", chooseMapper},
    {"--no-std-crt0", [](Options& options, Text) { options.hasOwnStart = true; }},
    {"--code-loc=", [](Options& options, Text value) { options.areas.bases["_CODE"] = parseAddress(value, 0xFFFF); }},
    {"--data-loc=", [](Options& options, Text value) { options.areas.bases["_DATA"] = parseAddress(value, 0xFFFF); }},
    {"--codeseg=", [](Options& options, Text value) { options.segments.code = value; }},
    {"--constseg=", [](Options& options, Text value) { options.segments.constants = value; }},
    {"--code-size=", [](Options& options, Text value) { options.areas.codeSize = parseAddress(value, 0x10000); }},
    {"--map=", [](Options& options, Text value) { options.map = value; }},
    {"--listing=", [](Options& options, Text value) { options.listing = value; }},
    {"--symbols=", askForSymbols},
    {"--stats", [](Options& options, Text) { options.printsStatistics = true; }},
    {"--max-cycles=", [](Options& options, Text value) { options.maxCycles = parseCount(value); }},
    {"--ram-top=", setRamTop},
    {"--clock-khz=", [](Options& options, Text value) { options.clockKhz = parseCount(value); }},
    {"--emit-machine-ir", [](Options& options, Text) { options.printsMachineIr = true; }},
    {"--stress=", [](Options& options, Text value) { options.stressSeed = parseCount(value); }},
    {"--verify", [](Options& options, Text) { options.verifies = true; }},
    {"--print-after=",
     [](Options& options, Text value) { options.printAfter = value == "all" ? value : passNamed(value).name; }},
    {"--disable-pass=",
     [](Options& options, Text value) { options.disabledPasses.emplace_back(passNamed(value).name); }},
    {"--time-passes", [](Options& options, Text) { options.timesPasses = true; }},
    {"-pragma-define:", defineSetting},
    {"-pragma-include:", [](Options& options, Text value) { options.pragmaFiles.emplace_back(value); }},
    {"-pragma-output:", defineSetting},
    {"-pragma-export:", defineSetting},
    {"-pragma-redirect:", defineSetting},
    {"--z88dk", [](Options& options, Text) { options.isZ88dk = options.hasSignedChar = true; }},
    {"-MM", setGoal<Goal::MakeRule>},
    {"-O0", setLevel<optimize::Level::O0>},
    {"-O2", setLevel<optimize::Level::O2>},
    {"-Os", setLevel<optimize::Level::Os>},
    {"-O", setLevel<optimize::Level::O2>},
    {"-O1", setLevel<optimize::Level::O2>},
    {"-O3", setLevel<optimize::Level::O2>},
    {"-Og", setLevel<optimize::Level::O2>},
    {"-Oz", setLevel<optimize::Level::Os>},
    {"-fsyntax-only", setGoal<Goal::Check>},
    {"-std=", changeNothing},
});

class OptionParser {
public:
    OptionParser(const std::vector<std::string>& arguments, const Surroundings& surroundings)
        : arguments_(withoutSdccOptions(withResponseFiles(arguments, options_.responseFiles))),
          ccOptions_(options_, surroundings.colour) {
        options_.colour = surroundings.colour;
        options_.sharedFolder = surroundings.sharedFolder();
        options_.defaultTarget = surroundings.defaultTarget;
        options_.homes = surroundings.homes();
    }

    Options parse() {
        while (hasMore()) {
            const std::string& word = arguments_[next_++];
            if (word == "--") {
                // A test runner puts the program and its arguments after one fixed command.
                if (options_.inputs.empty() && hasMore()) addInput(arguments_[next_++]);
                while (hasMore()) options_.programArguments.push_back(arguments_[next_++]);
            } else if (word.size() < 2 || word[0] != '-') {
                addInput(word);
            } else if (ccOptions_.parse(word, [&] { return takeValue(word); })) {
                continue;
            } else if (word == "-Wl" || word.starts_with("-Wl-") || word.starts_with("-Wl,")) {
                passToLinker(options_, word == "-Wl" ? takeValue(word) : word.substr(3));
            } else if (!parseWordOption(word)) {
                parseLetters(word);
            }
        }
        if (options_.sdcc != ir::SdccMode::Off && !options_.defaultTarget) options_.defaultTarget = "barez80";
        if (hasLetterIn("E")) chooseMeaningOfE();
        if (options_.goal > Goal::ClangdFlags) {
            check();
        } else if (options_.goal <= Goal::Version) {
            options_.defaultTarget.reset();  // a wrong one must not keep the help from showing
        }
        return std::move(options_);
    }

private:
    static constexpr std::string_view flagLetters = "cEhILMNPStvVw";
    static constexpr std::string_view valueLetters = "dDiloU";

    bool hasMore() const { return next_ < arguments_.size(); }

    void addInput(const std::string& name) {
        options_.inputs.emplace_back(name);
        if (const std::optional<FileKind> language = ccOptions_.language()) options_.languages[name] = *language;
    }

    bool hasLetterIn(std::string_view letters) const { return flagsGiven_.find_first_of(letters) != std::string::npos; }

    // Only ElfC's users give -E together with these.
    bool asksForCode() const {
        if (hasLetterIn("cLSM")) return true;
        if (!options_.output || *options_.output == "-") return false;
        std::error_code ignored;
        if (std::filesystem::is_other(*options_.output, ignored)) return false;  // such as /dev/stdout
        const std::string suffix = lowerCaseSuffix(*options_.output);
        return suffix.empty() || suffix == ".elfos" || suffix == ".prg";
    }

    // ElfC's -E builds for ELF-DOS, and cc's preprocesses.
    void chooseMeaningOfE() {
        const std::string elfDos = "elfdos";
        const std::optional<std::string>& target = options_.target ? options_.target : options_.defaultTarget;
        const bool isNamed = target || options_.board;
        const bool preprocessesAnyway = options_.goal <= Goal::Preprocess;
        if (isNamed ? target == elfDos && !options_.board : asksForCode()) {
            options_.target = elfDos;
        } else {
            options_.mayMeanElfDos = !isNamed && !preprocessesAnyway;
            stopAt(options_, Goal::Preprocess);
        }
    }

    void check() {
        const std::vector<std::filesystem::path>& inputs = options_.inputs;
        if (inputs.empty()) throw BuildError("no input file; --help lists the options");
        if (options_.goal == Goal::Program && !options_.output && inputs.front() == "-") options_.goal = Goal::Assembly;
        const Goal goal = options_.goal;
        for (const std::string& name : options_.disabledPasses)
            if (passNamed(name).isRequired && goal != Goal::Ir)
                throw BuildError("no code can be generated without the pass '" + name + "'");
        const bool writesEach = goal == Goal::Preprocess || goal == Goal::Assembly || goal == Goal::Object;
        if (writesEach && options_.output && options_.output->has_filename() && inputs.size() > 1) {
            throw BuildError("-o names one file, but each input has an output of its own");
        }
        const DependencyOptions& rules = options_.dependencies;
        if ((rules.file || !rules.targets.empty()) && !rules.areWritten && goal != Goal::MakeRule)
            throw BuildError("-MF, -MT and -MQ need -MD, -MMD or -MM; -M is ElfC's choice of a library");
        // ElfC cannot stop after preprocessing, so there -P is cc's.
        if (goal <= Goal::Preprocess && std::exchange(options_.printsExpansions, false))
            options_.printsLineMarkers = false;
        if (goal < Goal::Run && (options_.map || options_.listing || !options_.symbolFiles.empty())) {
            throw BuildError("--map, --listing and --symbols describe a linked program");
        }
        if (goal > Goal::Object && !options_.hasOwnStart && (!options_.areas.bases.empty() || options_.areas.codeSize))
            throw BuildError(
                "--code-loc, --data-loc, --code-size and -Wl-b need --no-std-crt0; with elfc's start-up code, settings "
                "such as CRT_ORG_CODE and SECTION_name give the addresses");
        if (options_.debugs) {
            if (goal != Goal::Run || options_.profiles || options_.printsStatistics || options_.output)
                throw BuildError("--debug cannot be used with -o, --profile, --stats or an option that stops early");
            options_.level = optimize::Level::O0;  // which keeps every variable in memory
        }
        if (options_.screenshot && (goal != Goal::Run || options_.debugs))
            throw BuildError("--screenshot cannot be used with --debug or an option that stops early");
        const bool hasRunOptions =
            !options_.programArguments.empty() || options_.printsStatistics || options_.maxCycles || options_.ramTop;
        if (goal == Goal::Program && hasRunOptions)
            throw BuildError("--stats, --max-cycles, --ram-top and -- need --run");
    }

    const std::string& takeValue(const std::string& option) {
        if (!hasMore()) throw BuildError("the option " + option + " needs a value");
        return arguments_[next_++];
    }

    bool parseWordOption(const std::string& word) {
        for (const WordOption& option : wordOptions) {
            if (option.takesValue() ? word.starts_with(option.name) : word == option.name) {
                const std::string value = word.substr(option.name.size());
                if (option.takesValue() && value.empty()) throw BuildError("the option " + word + " needs a value");
                option.apply(options_, value);
                return true;
            }
            if (option.name == word + "=") {
                option.apply(options_, takeValue(word));
                return true;
            }
        }
        return false;
    }

    [[noreturn]] static void refuse(const std::string& word) {
        std::vector<std::string_view> names;
        names.reserve(wordOptions.size());
        for (const WordOption& option : wordOptions) names.push_back(option.name);
        const size_t equals = word.find('=');
        const std::string name = equals == std::string::npos ? word : word.substr(0, equals + 1);
        const auto isCutShort = [&](std::string_view whole) { return whole.starts_with(word.substr(0, equals)); };
        const auto longer = std::ranges::find_if(names, isCutShort);
        const std::string hint = suggestion(longer != names.end() ? *longer : name, names);
        throw BuildError("unknown option '" + word + "'" + (hint.empty() ? "; --help lists the options" : hint));
    }

    // Whether `letters` reads as ElfC's clustered flags, of which the last may take the next word.
    static bool isCluster(std::string_view letters) {
        const size_t other = letters.find_first_not_of(flagLetters);
        return other == std::string_view::npos ||
               (other + 1 == letters.size() && valueLetters.find(letters[other]) != std::string_view::npos);
    }

    // These would read as clusters too, but whoever writes them means what other compilers do.
    static bool isOptionOfCc(std::string_view word) {
        return word == "-MV" || word.find("MM") != std::string_view::npos;
    }

    // After `-l`, ElfC takes a folder and cc the name of a library.
    static bool isFolderOfLibraries(const std::string& word) {
        std::error_code ignored;
        return isDirectory(word) && !std::filesystem::exists(word + ".lib", ignored) &&
               !std::filesystem::exists("lib" + word + ".a", ignored);
    }

    void parseLetters(const std::string& word) {
        const char first = word[1];
        const std::string rest = word.substr(2);
        if ((first == 'I' || first == 'L') && !rest.empty() && (isDirectory(rest) || !isCluster(rest))) {
            (first == 'I' ? options_.includePaths : options_.libraryPaths).emplace_back(rest);
        } else if ((word == "-I" || word == "-L") && hasMore() && isDirectory(arguments_[next_])) {
            (first == 'I' ? options_.includePaths : options_.libraryPaths).emplace_back(arguments_[next_++]);
        } else if (valueLetters.find(first) != std::string_view::npos && first != 'i' && !rest.empty()) {
            applyValue(first, rest, "1");
        } else if (isCluster(word.substr(1)) && !isOptionOfCc(word)) {
            for (const char letter : word.substr(1)) {
                if (flagLetters.find(letter) != std::string_view::npos) {
                    applyFlag(letter);
                } else if (letter == 'l' && hasMore() && isFolderOfLibraries(arguments_[next_])) {
                    options_.libraryPaths.emplace_back(arguments_[next_++]);
                } else {
                    applyValue(letter, takeValue({'-', letter}), "");
                }
            }
        } else {
            refuse(word);
        }
    }

    void applyFlag(char letter) {
        flagsGiven_ += letter;
        switch (letter) {
        case 'c': stopAt(options_, Goal::Object); break;
        case 'E': break;  // its meaning depends on the other options
        case 'h': stopAt(options_, Goal::Help); break;
        case 'S': stopAt(options_, Goal::Assembly); break;
        case 't': stopAt(options_, Goal::Check); break;
        case 'V': stopAt(options_, Goal::Version); break;
        case 'L':
            stopAt(options_, Goal::Object);
            options_.makesLibraryProcedure = true;
            break;
        case 'M': options_.librarySet = LibrarySet::Small; break;
        case 'N': options_.librarySet = LibrarySet::None; break;
        case 'P': options_.printsExpansions = true; break;
        case 'v': options_.isVerbose = true; break;
        default: options_.warnings.hidesAll = true; break;  // -I and -w
        }
    }

    // ElfC's `-D name` defines an empty macro; cc's `-Dname`, which ElfC refuses, defines it as 1.
    void applyValue(char letter, const std::string& value, const std::string& defaultMacroValue) {
        switch (letter) {
        case 'D': {
            const systems::SettingOption macro = splitAtEquals(value, defaultMacroValue);
            options_.macros.push_back({macro.name, macro.value});
            break;
        }
        case 'U': options_.macros.push_back({value, std::nullopt}); break;
        case 'i': options_.includePaths.emplace_back(value); break;
        case 'l':
            options_.libraries.push_back(value.ends_with(".lib") ? value.substr(0, value.size() - 4) : value);
            break;
        case 'o': options_.output = value; break;
        default:
            options_.dumps.push_back(parseDump(value));
            stopAt(options_, Goal::Check);
            break;
        }
    }

    static Dump parseDump(const std::string& word) {
        if (word == "gsym") return Dump::GlobalSymbols;
        if (word == "lsym") return Dump::LocalSymbols;
        if (word == "stat") return Dump::Statistics;
        if (word == "tree") return Dump::Trees;
        throw BuildError(
            "-d takes one of these words:\n"
            "  gsym  the global symbols\n"
            "  lsym  each function's local symbols\n"
            "  stat  usage statistics\n"
            "  tree  the expression trees");
    }

    Options options_;
    const std::vector<std::string> arguments_;
    CcOptionParser ccOptions_;
    size_t next_ = 0;
    std::string flagsGiven_;
};

}  // namespace

Options parseOptions(const std::vector<std::string>& arguments, const Surroundings& surroundings) {
    return OptionParser(arguments, surroundings).parse();
}

std::string lowerCaseSuffix(const std::filesystem::path& path) {
    std::string suffix = path.extension().string();
    for (char& letter : suffix) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return suffix;
}

}  // namespace elfc::driver
