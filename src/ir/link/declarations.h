// The warning for a name to which two files give different C types.
#pragma once

#include <span>

#include "ir/module.h"
#include "support/diagnostics.h"

namespace elfc::ir {

// Compares each declaration with the definition, or with the first if no module has one. Then drops the declared
// types, which nothing else needs.
void checkDeclarations(std::span<Module> modules, Diagnostics& diagnostics);

}  // namespace elfc::ir
