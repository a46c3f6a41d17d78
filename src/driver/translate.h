// The steps that take one input file at a time.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/workspace.h"
#include "ir/module.h"
#include "object/object.h"

namespace elfc::driver {

std::string preprocessSource(const std::filesystem::path& path, Workspace& workspace);
// The text of `.clangd`. The C inputs are read, for the names of the library that they declare otherwise.
std::string clangdConfiguration(Workspace& workspace);
// C does, and so does z88dk's assembly, whose functions have a convention that only the whole program can give them.
bool becomesIr(const std::filesystem::path& path, const Workspace& workspace);
ir::Module parseSource(const std::filesystem::path& path, Workspace& workspace);
object::Object assembleSource(const std::filesystem::path& path, Workspace& workspace);
// The procs of an object file or library. Throws BuildError if they are for the other CPU.
std::vector<object::Object> readObjects(const std::filesystem::path& path, Workspace& workspace);

// One proc that any linker can place, with the source's IR as its payload.
object::Object compileSeparately(const std::filesystem::path& path, Workspace& workspace);

}  // namespace elfc::driver
