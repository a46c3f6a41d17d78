// The files and the compiled libc inside the executable. The first stage, main.cpp, writes the definitions.
#pragma once

#include <string_view>
#include <vector>

#include "support/files.h"

namespace elfc::embed {

BuiltInFiles sourceFiles();  // libc/include/ and runtime/

// One module of IR text for each source file.
std::vector<std::string_view> elfosLibrary();
std::vector<std::string_view> cpmLibrary();
std::vector<std::string_view> bareLibrary();

}  // namespace elfc::embed
