// Reading and writing whole files, on disk or built into the executable.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace elfc {

// Files that ship inside the executable, by their path in the source tree ("libc/include/stdio.h").
using BuiltInFiles = std::map<std::string, std::string_view, std::less<>>;

// Both throw BuildError with the file's name and the system's reason.
std::string readFile(const std::filesystem::path& path);
// The file appears whole or not at all.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace elfc
