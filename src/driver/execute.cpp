// Runs a program in the simulator or in the IR interpreter.
#include "driver/execute.h"

#include <istream>
#include <ostream>
#include <utility>

#include "debug/debugger.h"
#include "driver/profile_file.h"
#include "ir/interpreter.h"

namespace elfc::driver {
namespace {

void reportProfile(const simulate::Profile& profile, const Counting& counting, const std::string& programName,
                   Workspace& workspace) {
    const Options& options = workspace.options;
    if (options.profileFile) {
        const ir::Counts counts = counting.prober.countsFrom(
            counting.sites.countProbes(profile.sites, profile.steps, counting.prober.probeLimit()));
        workspace.addOutput(*options.profileFile, withCounts(simulate::printCallgrind(profile, programName), counts));
        workspace.writeOutputs();
        return;
    }
    const uint64_t clockKhz = options.clockKhz.value_or(workspace.target->clockKhz());
    const auto readSource = [&](const std::string& file) { return workspace.sourceText(file); };
    workspace.streams.err << simulate::printProfile(profile, clockKhz, readSource);
}

}  // namespace

void checkRunOptions(const Workspace& workspace) {
    if (workspace.options.ramTop && !workspace.target->hasAdjustableRamTop())
        throw BuildError("--ram-top is for the targets elfos and elfdos");
    if (workspace.options.screenshot && !workspace.target->hasDisplay())
        throw BuildError("--screenshot needs a display: --board=elf, or --target=bare1802 with --cpu=1802-pixie");
}

int simulateProgram(std::string file, const BuiltProgram* built, Workspace& workspace,
                    simulate::RunOptions simulation) {
    const Options& options = workspace.options;
    const Streams& streams = workspace.streams;
    simulation.programName = options.inputs.front().stem().string();
    simulation.arguments = options.programArguments;
    if (options.maxCycles) simulation.maxCycles = options.maxCycles;
    if (options.ramTop) simulation.ramTop = *options.ramTop;
    if (options.profiles && !built) throw BuildError("--profile needs the program's sources or objects");
    if (options.debugs && !built) throw BuildError("--debug needs the program's sources");
    simulation.image = built ? &built->image : nullptr;
    simulation.symbolPrefix = workspace.processor().symbolPrefix;
    simulation.profiles = options.profiles;
    const simulate::Boot boot = workspace.target->simulated(std::move(file));
    if (options.debugs) {
        const auto readSource = [&](const std::string& name) { return workspace.sourceText(name); };
        const object::Disassembler disassemble = workspace.processor().instructionSet.disassemble;
        const auto isUsersFile = [&](const std::string& name) { return workspace.isUsersFile(name); };
        return simulate::debug({boot, simulation, workspace.debugInfo, disassemble, readSource, isUsersFile},
                               streams.in, streams.out, streams.err);
    }
    const simulate::Outcome outcome = simulate::run(boot, simulation, streams.in, streams.out);
    streams.err << outcome.fault;
    if (outcome.profile) reportProfile(*outcome.profile, built->counting, simulation.programName, workspace);
    if (options.printsStatistics) streams.err << "cycles=" << outcome.cycles << '\n';
    if (options.screenshot) {
        if (!outcome.picture) throw BuildError("there is no screenshot, since the display never showed a whole frame");
        workspace.addOutput(*options.screenshot, simulate::asPng(*outcome.picture));
        workspace.writeOutputs();
    }
    workspace.addOutput("-", "");  // fails if some of the program's output was lost
    return outcome.status;
}

int interpretProgram(const ir::Module& program, Workspace& workspace) {
    constexpr uint64_t endOfText = 0x1A;
    const Streams& streams = workspace.streams;
    bool hasJustEntered = false;  // the library follows the echo of Enter with a line feed
    const auto system = [&](ir::Interpreter& interpreter, const ir::Function& function,
                            std::span<const uint64_t> arguments) -> std::optional<uint64_t> {
        if (function.name.ends_with("_console_in")) {
            const int key = streams.in.get();
            hasJustEntered = key == '\n';
            return hasJustEntered ? '\r' : key == std::char_traits<char>::eof() ? endOfText : key;
        }
        if (function.name.ends_with("_console_out")) {
            const auto byte = static_cast<char>(arguments[0]);
            const bool isEcho = std::exchange(hasJustEntered, false) && byte == '\n';
            if (byte != '\r' && !isEcho) streams.out << byte;
            return 0;
        }
        if (function.name == "__enable_interrupts") return 0;
        if (function.name != "__exit" && function.name != "__exit_with_code" && function.name != "__warm_boot")
            return std::nullopt;
        interpreter.stop(arguments.empty() ? 0 : arguments[0]);
        return 0;
    };
    ir::Interpreter interpreter(program, system);
    if (workspace.options.maxCycles) interpreter.stepLimit = *workspace.options.maxCycles;
    try {
        const auto status = static_cast<uint8_t>(interpreter.call(*program.find("__start")->asFunction()));
        if (workspace.options.printsStatistics) streams.err << "steps=" << interpreter.steps << '\n';
        return status;
    } catch (const ir::Trap& trap) {
        streams.err << "elfc: fault: " << trap.what() << '\n';
        return simulate::Outcome::kFaultStatus;
    }
}

}  // namespace elfc::driver
