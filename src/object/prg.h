// The text format of Link/02's objects and libraries, used for both CPUs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "object/cpu.h"
#include "object/object.h"
#include "object/read_limits.h"
#include "support/diagnostics.h"

namespace elfc::object {

// The CPU of an object that names none, as those of Asm/02 do not.
constexpr std::string_view unnamedCpu = "cdp1802";

// Gives one object for each proc, and one for each stretch of records between procs. Reports a damaged file, or one for
// another CPU, and throws BuildError. A proc with a `payload` counts as damaged unless it is as it was written.
std::vector<Object> readPrg(const std::string& fileName, std::string_view text, const Cpu& cpu, ReadLimits& limits,
                            Diagnostics& diagnostics);

// Writes each fragment as a proc, or as absolute records if it has an address. Compiled code goes through
// `link::flatten` first. Reports what the format cannot hold and throws BuildError.
std::string writePrg(const Object& object, Diagnostics& diagnostics);

}  // namespace elfc::object
