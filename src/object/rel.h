// Reads and writes SDCC's objects (.rel) for the Z80.
#pragma once

#include <string>
#include <string_view>

#include "object/cpu.h"
#include "object/object.h"
#include "object/read_limits.h"
#include "support/diagnostics.h"

namespace elfc::object {

// Each area becomes the fragment MODULE:AREA. Reports an error and throws BuildError.
Object readRel(const std::string& fileName, const std::string& module, std::string_view text, const Cpu& cpu,
               ReadLimits& limits, Diagnostics& diagnostics);
// For an object whose fragments are all in areas. Reports what the format cannot hold and throws BuildError.
std::string writeRel(const Object& object, Diagnostics& diagnostics);

}  // namespace elfc::object
