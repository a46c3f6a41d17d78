// ROM and RAM images for boards without an operating system.
#include <algorithm>
#include <utility>

#include "systems/simulated.h"
#include "systems/target.h"

namespace elfc::systems {
namespace {

class BareTarget : public Target {
public:
    using Simulator = simulate::Boot (*)(std::string image, SimulatedBoard board);

    BareTarget(std::string_view name, const Processor& processor, Simulator simulator, const Setting& consolePort)
        : Target({name, processor, dialect::bare, "bare_", ".bin"}), simulator_(simulator) {
        settings.declare({"CRT_MODEL", 1, 0, 1});
        settings.declare({"CRT_ORG_CODE", 0});
        settings.declare({"CRT_ORG_DATA", 0x8000});
        settings.declare({"REGISTER_SP", 0, 0, object::addressSpaceSize});
        settings.declare({"CRT_STACK_SIZE", 0});
        settings.declare({"CRT_ROM_SIZE", 0, 0, object::addressSpaceSize});
        settings.declare(consolePort);
    }

    std::string package(const object::Image& image, const std::optional<ProgramNeeds>&) const override {
        std::string rom = object::rawBytes(image);
        rom.resize(std::max<size_t>(rom.size(), settings["CRT_ROM_SIZE"]), '\xFF');
        return rom;
    }

    simulate::Boot simulated(std::string program) const override {
        SimulatedBoard board;
        board.origin = settings["CRT_ORG_CODE"];
        board.rom = isInRom();
        board.consolePort = settings["CRT_CONSOLE_PORT"];
        return simulator_(std::move(program), board);
    }

    bool allowsIntelHex() const override { return true; }
    uint64_t clockKhz() const override { return 4000; }

private:
    bool isInRom() const { return settings["CRT_MODEL"] == 1; }

    void completePlan(const ProgramNeeds&, LinkPlan& plan) const override {
        const int origin = settings["CRT_ORG_CODE"];
        const int ramEnd = settings["REGISTER_SP"] == 0 ? object::addressSpaceSize : settings["REGISTER_SP"];
        const int ramStart = isInRom() ? settings["CRT_ORG_DATA"] : origin;
        if (ramStart >= ramEnd) throw BuildError("REGISTER_SP, the end of RAM, must lie above its start");

        object::Range& program = plan.options.program;
        program = {origin, ramEnd};
        if (isInRom()) {
            if (origin >= ramStart && origin < ramEnd) throw BuildError("CRT_ORG_CODE lies in RAM; set CRT_MODEL to 0");
            program.end = origin < ramStart ? ramStart : object::addressSpaceSize;
            if (const int size = settings["CRT_ROM_SIZE"]) program.end = std::min(program.end, origin + size);
            plan.options.ram = {ramStart, ramEnd};
        }
        plan.options.stackReserve = std::max(plan.options.stackReserve, settings["CRT_STACK_SIZE"]);
        plan.switchOn("HAS_DATA", isInRom());
        plan.switches["RAM_END"] = std::to_string(ramEnd);
        plan.switches["CONSOLE_PORT"] = std::to_string(settings["CRT_CONSOLE_PORT"]);
    }

    Simulator simulator_;
};

}  // namespace

std::unique_ptr<Target> bare1802Target() {
    return std::make_unique<BareTarget>("bare1802", cdp1802Processor(), simulatedBare1802,
                                        Setting{"CRT_CONSOLE_PORT", 1, 1, 7});
}

std::unique_ptr<Target> bareZ80Target() {
    return std::make_unique<BareTarget>("barez80", z80Processor(), simulatedBareZ80,
                                        Setting{"CRT_CONSOLE_PORT", 1, 0, 0xFF});
}

}  // namespace elfc::systems
