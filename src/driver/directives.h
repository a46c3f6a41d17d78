// The `#pragma` lines that speak to the linker, and the names that assembly text mentions.
#pragma once

#include <string>
#include <vector>

#include "driver/workspace.h"
#include "ir/module.h"

namespace elfc::driver {

struct Directives {
    using Setting = PlacedSetting;

    std::vector<std::string> libraries;  // .link .library FILE
    std::vector<std::string> required;   // .link .requires NAME
    std::vector<Setting> settings;       // output NAME = value
};

Place placeOf(const ir::Position& position);

// Takes those lines out of the module, so that they do not count as assembly.
Directives takeDirectives(ir::Module& module);

bool hasAssembly(const ir::Module& module);
// Every word of the module's assembly text, each of which may be the link name of something defined elsewhere.
std::vector<std::string> wordsInAssembly(const ir::Module& module);

// Gives the target the board's settings, then the program's, then those of the command line.
void applySettings(const std::vector<Directives::Setting>& fromProgram, Workspace& workspace);

}  // namespace elfc::driver
