// Raises the price of a byte until the program fits. Cold code gives up its speed first, and the busiest loops last.
// Each attempt is a whole build, so the price is worked out from the bytes that were too many.
#include "driver/fit.h"

#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "link/link.h"

namespace elfc::driver {
namespace {

constexpr double savedByDoubling = 0.035;  // of the price: the usual share of the code
constexpr double mostThrift = 8192;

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
    double excess = 0;
    try {
        return buildProgram(workspace);
    } catch (const link::TooBig& error) {
        if (workspace.options.debugs && workspace.target->settings["CRT_ROM_SIZE"] != 0) return buildPastRom(workspace);
        if (workspace.options.level != optimize::Level::O2) throw;
        excess = error.excess;
    }
    const auto noted = [&](BuiltProgram program, const std::string& what) {
        if (!workspace.options.warnings.hidesAll)
            workspace.note("the program is too big when built for speed, so " + what + " built for size");
        return program;
    };
    std::optional<BuiltProgram> smallest;
    double thrift = 1;
    for (int doublings = 1;; doublings *= 2) {
        thrift *= std::exp2(doublings + excess / savedByDoubling);
        // If the first guess was not enough, perhaps nothing is.
        if (!smallest && (doublings > 1 || thrift > mostThrift))
            smallest = buildAgain(workspace, optimize::Level::Os, 1);
        if (thrift > mostThrift) return noted(std::move(*smallest), "it is");
        try {
            return noted(buildAgain(workspace, optimize::Level::O2, thrift), "its less busy parts are");
        } catch (const link::TooBig& error) {
            excess = error.excess;
        }
    }
}

}  // namespace elfc::driver
