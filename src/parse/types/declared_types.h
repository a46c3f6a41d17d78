// How a file's declarations compare with those of other files, and with the library's.
#pragma once

#include <deque>
#include <set>
#include <string>

#include "parse/types/scopes.h"
#include "support/diagnostics.h"

namespace elfc::parse {

// Sets ir::Symbol::declaredType for the program's own entities with external linkage that have a symbol.
void noteDeclaredTypes(const std::deque<Entity>& entities, const Sources& sources, const Diagnostics& diagnostics);

// Adds the names for which ISO C would refuse the file's declaration beside that of a built-in header.
void addReplacedLibraryNames(Scopes& scopes, const Sources& sources, std::set<std::string>& names);

}  // namespace elfc::parse
