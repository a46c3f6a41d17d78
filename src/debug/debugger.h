// A debugger with GDB's commands, for a program on a simulated computer.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>

#include "object/disassembly.h"
#include "simulate/run.h"
#include "support/debug_info.h"

namespace elfc::simulate {

struct DebuggedProgram {
    Boot boot;
    RunOptions options;  // with the image, which was built at -O0
    const DebugInfo& info;
    object::Disassembler disassemble = nullptr;
    std::function<std::string(const std::string& file)> readSource;
    std::function<bool(const std::string& file)> isUsersFile;
};

// Takes commands from `in` until `quit` or the end. The program's console shares `in` and `out`. Gives the exit status:
// 1 if the last command failed, else 0.
int debug(const DebuggedProgram& program, std::istream& in, std::ostream& out, std::ostream& err);

}  // namespace elfc::simulate
