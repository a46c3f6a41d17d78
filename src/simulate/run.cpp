// The run loop.
#include "simulate/run.h"

#include <limits>

#include "simulate/host.h"
#include "simulate/machine.h"

namespace elfc::simulate {

Outcome run(const Boot& boot, const RunOptions& options, std::istream& in, std::ostream& out) {
    Host host = {options, Console(in, out), Disk(options.directory, options.diskBytes)};
    const uint64_t limit = options.maxCycles.value_or(std::numeric_limits<uint64_t>::max());
    std::unique_ptr<Machine> machine;
    Outcome outcome;
    try {
        machine = boot(host);
        while (machine->cycles < limit) machine->advance(limit);
        throw Fault("the limit of " + std::to_string(limit) + " cycles is reached");
    } catch (const Exit& exit) {
        outcome.status = exit.status;
    } catch (const Fault& fault) {
        outcome.status = Outcome::kFaultStatus;
        outcome.fault = fault.what();
        if (machine) outcome.fault += " (at " + hex(machine->lastInstruction) + ")";
        outcome.fault += '\n';
    }
    if (machine) outcome.cycles = machine->cycles;
    return outcome;
}

}  // namespace elfc::simulate
