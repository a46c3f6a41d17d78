// CP/M's .com files.
#include "systems/cpm/target.h"

#include <algorithm>
#include <string>
#include <utility>

#include "systems/cpm/simulated.h"

namespace elfc::systems {
namespace {

class CpmTarget : public Target {
public:
    explicit CpmTarget(const Description& description) : Target(description) {
        declareClockSetting(4000);
        settings.declare({"CRT_WILDCARDS", 0, 0, 1});
        settings.declare({"CRT_STACK_SIZE", 0});
        settings.declare({"REGISTER_SP", atBdos, atBdos, object::addressSpaceSize});
        settings.declare({"CRT_ORG_CODE", loadAddress, loadAddress, loadAddress});
        settings.declare({"CRT_MODEL", 0, 0, 0});
    }

    std::string package(const object::Image& image, const std::optional<ProgramNeeds>&) const override {
        if (image.origin != loadAddress || image.entry != loadAddress) {
            throw BuildError("a CP/M program must start at address 100h");
        }
        return object::rawBytes(image);
    }

    simulate::Boot computer(std::string program) const override {
        return simulatedCpm(std::move(program), {.clockKhz = clockKhz()});
    }
    bool keepsVariablesInCode() const override { return true; }
    uint64_t clockKhz() const override { return settings["CRT_CPU_KHZ"]; }

private:
    static constexpr int loadAddress = 0x100;
    static constexpr int atBdos = -6;  // a negative REGISTER_SP is minus the address of a word
    static constexpr int highestBdos = 0xFE00;
    static constexpr int lowestBdos = 0x3C00;       // in the smallest CP/M 2.2 system, of 20 KB
    static constexpr int interruptStackBytes = 32;  // some BIOSes take interrupts on the program's stack

    void completePlan(const ProgramNeeds& needs, LinkPlan& plan) const override {
        plan.options.program = {loadAddress, highestBdos};
        plan.options.stackReserve =
            std::max(plan.options.stackReserve + interruptStackBytes, settings["CRT_STACK_SIZE"]);
        keepBelowFixedObjects(needs, plan);
        // The stack that z88dk's -1 keeps has room for a few words, so the program gets the usual one.
        if (const int top = settings["REGISTER_SP"]; top > 0 && top < highestBdos) {
            plan.options.program.end = top;
            const auto fixed = plan.switches.find("RAM_END");
            if (fixed == plan.switches.end() || std::stoi(fixed->second) > top)
                plan.switches["RAM_END"] = std::to_string(top);
        }
        constexpr int largeZeroedData = 2048;
        plan.switchOn("HAS_LARGE_BSS", needs.isForSpeed && needs.zeroedBytes >= largeZeroedData);
        plan.switchOn("CHECKS_MEMORY", needs.staticEnd + plan.options.stackReserve > lowestBdos);
    }
};

}  // namespace

std::unique_ptr<Target> cpmTarget(const Target::Description& description) {
    return std::make_unique<CpmTarget>(description);
}

}  // namespace elfc::systems
