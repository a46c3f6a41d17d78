// The file `.clangd`, with which clangd sees a project as elfc does; see docs/build-tools.md.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "driver/command/options.h"
#include "preprocess/preprocess.h"

namespace elfc::driver {

struct ClangdProject {
    const Options& options;
    preprocess::Options preprocess;
    bool followsElfc = false;
    std::map<std::filesystem::path, std::set<std::string>> replacedLibraryNames = {};  // by source file
};

// Throws BuildError if the headers are not installed.
std::string clangdFile(const ClangdProject& project);
bool isOwnClangdFile(std::string_view text);

}  // namespace elfc::driver
