// The C preprocessor's options, and its output as text.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/diagnostics.h"
#include "support/files.h"
#include "support/source.h"

namespace elfc::preprocess {

// `-Dname=value`, or `-Uname` if there is no value. The name may have a parameter list.
struct MacroOption {
    std::string name;
    std::optional<std::string> value;
};

struct Options {
    // `"h"` is looked for beside the file that includes it, then in the current directory, then as `<h>` is: in
    // `includePaths`, in `systemPaths`, under "libc/include/" in `builtInFiles`, and in `installedPaths`.
    std::vector<std::filesystem::path> includePaths;
    std::vector<std::filesystem::path> systemPaths;  // their headers draw no warnings
    std::vector<std::filesystem::path> installedPaths;
    const BuiltInFiles* builtInFiles = nullptr;
    bool readsDisk = true;                    // if not, only built-in files can be included
    std::vector<MacroOption> macros;          // applied in order, after the predefined ones
    std::vector<std::string> forcedIncludes;  // read before the first line
    bool hasSignedChar = false;

    std::vector<std::string>* headersRead = nullptr;     // receives the path of each header read from disk, once (-MD)
    std::set<std::string>* systemHeadersRead = nullptr;  // receives those of them that are system headers
    std::ostream* expansionLog = nullptr;                // receives `Macro NAME: "text"` for each expansion (-P)
};

// The text of `file` after preprocessing, with line markers. Throws BuildError if there were errors.
std::string preprocessToText(const SourceFile& file, const Options& options, Sources& sources,
                             Diagnostics& diagnostics);

}  // namespace elfc::preprocess
