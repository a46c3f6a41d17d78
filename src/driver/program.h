// Builds a whole program: joins its parts with libc, optimises them together, and links the result.
#pragma once

#include <string>

#include "driver/workspace.h"
#include "ir/module.h"
#include "object/image.h"

namespace elfc::driver {

struct BuiltProgram {
    object::Image image;
    std::string file;  // in the target's format
};

ir::Module optimizedProgram(Workspace& workspace);
BuiltProgram buildProgram(Workspace& workspace);

}  // namespace elfc::driver
