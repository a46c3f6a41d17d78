// The macros that exist before the first line of a file, as source text.
#pragma once

#include <string>
#include <vector>

#include "preprocess/preprocess.h"

namespace elfc::preprocess {

std::string predefinedMacros(bool hasSignedChar);
std::string commandLineMacros(const std::vector<MacroOption>& options);

}  // namespace elfc::preprocess
