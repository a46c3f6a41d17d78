// Says in Clang's options what elfc's say. share/elfc/clangd.h does the same for its keywords.
#include "driver/command/clangd.h"

#include <algorithm>
#include <sstream>
#include <system_error>
#include <utility>
#include <vector>

#include "object/image.h"
#include "preprocess/predefined.h"

namespace elfc::driver {
namespace {

namespace fs = std::filesystem;

using Flags = std::vector<std::string>;

constexpr std::string_view clangdHeading = "# Written by elfc --clangd";

std::string yamlString(const std::string& text) {
    std::string result = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') result += '\\';
        const auto byte = static_cast<unsigned char>(letter);
        result += byte < ' ' ? "\\x" + object::hex(byte, 2) : std::string(1, letter);
    }
    return result + '"';
}

std::string yamlList(const std::string& key, const Flags& items) {
    constexpr size_t lineLength = 100;
    std::string text = "  " + key + ": [", line = "   ";
    for (const std::string& item : items) {
        if (line.size() + item.size() > lineLength && line.size() > 3) text += '\n' + std::exchange(line, "   ");
        line += ' ' + yamlString(item) + ',';
    }
    return text + '\n' + line + "\n  ]\n";
}

// clangd would take a relative path from the folder of each source.
std::string fullPath(const fs::path& path) { return fs::absolute(path).lexically_normal().generic_string(); }

// Of Clang's targets, the AVR has our sizes, no alignment, and a `double` of 32 bits.
Flags languageFlags(bool hasSignedChar) {
    return {"--target=avr", "-xc",
            "-std=gnu11",   hasSignedChar ? "-fsigned-char" : "-funsigned-char",
            "-Xclang",      "-fwchar-type=int",
            "-Xclang",      "-fno-signed-wchar",
            "-fdeclspec",   "-fno-builtin",
            "-undef",       "-nostdinc"};
}

void addMacros(const preprocess::Options& options, Flags& flags) {
    std::istringstream lines(preprocess::predefinedMacros(options.hasSignedChar));
    for (std::string directive, name, value; lines >> directive >> name >> std::ws && std::getline(lines, value);)
        if (name != "__DATE__" && name != "__TIME__") flags.push_back("-D" + name + "=" + value);
    for (const preprocess::MacroOption& macro : options.macros)
        flags.push_back(macro.value ? "-D" + macro.name + "=" + *macro.value : "-U" + macro.name);
}

// In the order of elfc's own search.
void addHeaders(const preprocess::Options& options, const fs::path& shared, Flags& flags) {
    std::error_code ignored;
    flags.push_back("-iquote" + fullPath("."));
    for (const fs::path& folder : options.includePaths) flags.push_back("-I" + fullPath(folder));
    for (const fs::path& folder : options.systemPaths) flags.push_back("-isystem" + fullPath(folder));
    flags.push_back("-isystem" + fullPath(shared / "include"));
    for (const fs::path& folder : options.installedPaths)
        if (fs::is_directory(folder, ignored)) flags.push_back("-isystem" + fullPath(folder));
    flags.insert(flags.end(), {"-include", fullPath(shared / "clangd.h")});
    for (const std::string& header : options.forcedIncludes)
        flags.insert(flags.end(), {"-include", fs::exists(header, ignored) ? fullPath(header) : header});
}

// Clang warns of more than elfc, so -Werror would give errors that no build has.
void addWarnings(const ClangdProject& project, Flags& flags) {
    for (const std::string& word : project.options.warningWords)
        if (word != "-Werror") flags.push_back(word);
    flags.insert(flags.end(),
                 {"-Wno-error", "-Wno-unknown-warning-option", "-Wno-unknown-pragmas", "-Wno-unknown-attributes",
                  "-Wno-invalid-pp-token", "-Wno-invalid-noreturn", "-Wno-macro-redefined", "-Wno-main-return-type",
                  "-Wno-pointer-sign", "-Wno-missing-declarations"});
    // Clang 16 and later take these for errors.
    for (const std::string name : {"implicit-function-declaration", "implicit-int", "int-conversion", "return-type"})
        if (std::ranges::count(project.options.warningWords, "-Werror=" + name) == 0)
            flags.push_back("-Wno-error=" + name);
    flags.emplace_back("-Wno-incompatible-function-pointer-types");
    flags.emplace_back("-ferror-limit=0");  // the errors that are suppressed count too
    if (project.followsElfc) flags.emplace_back("-Wno-excess-initializers");  // {low, high}
}

Flags suppressedMessages(bool followsElfc) {
    Flags names = {
        "c11_noreturn_misplaced",         // `__interrupt`
        "warn_falloff_nonvoid_function",  // assembly gives the result
        "asm_unknown_register_name",      // in a list of clobbers
    };
    // `.low` and `.high`, and the one assignment that a const may have
    if (followsElfc) names.insert(names.end(), {"typecheck_member_reference_struct_union", "typecheck_assign_const"});
    return names;
}

// Inside the library's headers, each of these names then stands for another.
std::string ownNamesFragment(const std::string& pathPattern, const std::set<std::string>& names) {
    if (names.empty()) return "";
    Flags flags;
    for (const std::string& name : names) flags.push_back("-D" + name + "=__ELFC_NAME(" + name + ")");
    return "---\nIf:\n  PathMatch: " + yamlString(pathPattern) + "\nCompileFlags:\n" + yamlList("Add", flags);
}

std::string patternOfSource(const fs::path& source) {
    std::error_code ignored;
    std::string pattern;
    for (const char letter : fs::proximate(source, ignored).generic_string()) {
        if (std::string_view("\\.[]{}()*+?^$|").find(letter) != std::string_view::npos) pattern += '\\';
        pattern += letter;
    }
    return pattern;
}

}  // namespace

std::string clangdFile(const ClangdProject& project) {
    const fs::path& shared = project.options.sharedFolder;
    if (shared.empty())
        throw BuildError(
            "clangd needs the folder share/elfc, beside elfc or in its prefix; `make install` puts it there");
    Flags flags = languageFlags(project.preprocess.hasSignedChar);
    addHeaders(project.preprocess, shared, flags);
    addWarnings(project, flags);
    addMacros(project.preprocess, flags);
    // A compile_commands.json has options that only elfc knows.
    const Flags removed = {"--*", "-mz*", "-pragma-*", "-Wl*", "-std=*", "-ansi", "-pedantic*"};
    std::string text = std::string(clangdHeading) +
                       ", which replaces this file as long as it has this line.\nCompileFlags:\n" +
                       yamlList("Remove", removed) + yamlList("Add", flags) + "Diagnostics:\n" +
                       yamlList("Suppress", suppressedMessages(project.followsElfc));
    std::set<std::string> all;
    for (const auto& [source, names] : project.replacedLibraryNames) {
        text += ownNamesFragment(patternOfSource(source), names);
        all.insert(names.begin(), names.end());
    }
    return text + ownNamesFragment(".*\\.h", all);
}

bool isOwnClangdFile(std::string_view text) { return text.empty() || text.starts_with(clangdHeading); }

}  // namespace elfc::driver
