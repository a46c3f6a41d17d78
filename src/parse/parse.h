// The C front end: one call from a source file to its IR.
#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "ir/module.h"
#include "parse/types/sdcc_settings.h"
#include "preprocess/preprocess.h"

namespace elfc {
struct DebugInfo;
}

namespace elfc::parse {

// All that differs between targets in how data is laid out.
struct DataLayout {
    int memberAlignment = 1;  // 2 for ElfC's layout, where each member's offset and a struct's size are even
};

// The reports of `-d`. Each is written to its stream if that is not null.
struct Dumps {
    std::ostream* globalSymbols = nullptr;  // gsym
    std::ostream* localSymbols = nullptr;   // lsym
    std::ostream* statistics = nullptr;     // stat
    std::ostream* trees = nullptr;          // tree
};

struct Options {
    preprocess::Options preprocess;
    DataLayout layout;
    std::string symbolPrefix = "C";  // what assembly text puts before a C name
    // Whether the assembler knows a lower-case word as an instruction or a directive. A `#pragma` line that starts
    // with another word, and is no label, `.` or `#` line, draws a warning. If empty, every word counts as known.
    std::function<bool(std::string_view)> isAssemblyWord;
    // Gives assembly text with the files that it includes, since they may name C symbols too.
    std::function<std::string(std::string_view)> withIncludes = [](std::string_view text) { return std::string(text); };
    bool plainPointersOverrideConst = false;  // as in ElfC, whose programs lie in RAM
    bool notesDeclaredTypes = false;          // sets ir::Symbol::declaredType
    ir::SdccMode sdcc = ir::SdccMode::Off;
    SdccSettings sdccSettings;
    Dumps dumps;
    // If given, receives the names that a built-in header declares and the file declares otherwise.
    std::set<std::string>* replacedLibraryNames = nullptr;
    DebugInfo* debugInfo = nullptr;  // if given, the file is added to it
};

// Reports every error that it finds, then throws BuildError. The module is named after the file.
std::unique_ptr<ir::Module> parseFile(const SourceFile& file, const Options& options, Sources& sources,
                                      Diagnostics& diagnostics);

}  // namespace elfc::parse
