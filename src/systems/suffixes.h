// Keeps a program from getting a name that promises a format which it does not have.
#pragma once

#include <string>
#include <string_view>

#include "systems/common/target.h"

namespace elfc::systems {

// For an output in the target's own format. Throws BuildError if the suffix is known to mean another.
void refuseOtherFormat(const std::string& output, std::string_view lowerCaseSuffix, const Target& target);

}  // namespace elfc::systems
