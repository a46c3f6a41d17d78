// Raises the price of a byte until the program fits. Cold code gives up its speed first, and the busiest loops last.
#include "driver/fit.h"

#include <array>
#include <string>
#include <utility>

#include "link/link.h"

namespace elfc::driver {
namespace {

constexpr std::array thrifts{2.0, 8.0, 32.0, 128.0, 512.0, 2048.0, 8192.0};

// The first attempt has given all messages about the source.
BuiltProgram buildAgain(const Workspace& first, optimize::Level level, double thrift) {
    Options options = first.options;
    options.level = level;
    options.thrift = thrift;
    options.warnings.hidesAll = true;
    Workspace workspace(std::move(options), first.streams);
    return buildProgram(workspace);
}

// Code for the debugger is large, and goes into no real ROM.
BuiltProgram buildPastRom(Workspace& first) {
    Options options = first.options;
    options.settings.push_back({"CRT_ROM_SIZE", "0"});
    options.warnings.hidesAll = true;
    Workspace workspace(std::move(options), first.streams);
    BuiltProgram program = buildProgram(workspace);
    first.debugInfo = std::move(workspace.debugInfo);
    first.note("the program is too big at -O0, so the simulated ROM is larger than CRT_ROM_SIZE");
    return program;
}

}  // namespace

BuiltProgram buildToFit(Workspace& workspace) {
    try {
        return buildProgram(workspace);
    } catch (const link::TooBig&) {
        if (workspace.options.debugs && workspace.target->settings["CRT_ROM_SIZE"] != 0) return buildPastRom(workspace);
        if (workspace.options.level != optimize::Level::O2) throw;
    }
    BuiltProgram program = buildAgain(workspace, optimize::Level::Os, workspace.options.thrift);
    bool isPartly = false;
    for (size_t low = 0, high = thrifts.size(); low < high;) {
        const size_t middle = (low + high) / 2;
        try {
            program = buildAgain(workspace, optimize::Level::O2, thrifts[middle]);
            isPartly = true;
            high = middle;
        } catch (const link::TooBig&) {
            low = middle + 1;
        }
    }
    if (!workspace.options.warnings.hidesAll)
        workspace.note(std::string("the program is too big when built for speed, so ") +
                       (isPartly ? "its less busy parts are" : "it is") + " built for size");
    return program;
}

}  // namespace elfc::driver
