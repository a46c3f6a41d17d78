// Elf/OS and Mini/DOS executables.
#include "systems/elfos/target.h"

#include <algorithm>
#include <utility>

#include "systems/elfos/simulated.h"
#include "systems/elfos/version_header.h"

namespace elfc::systems {
namespace {

class ElfosTarget : public Target {
public:
    explicit ElfosTarget(const Description& description) : Target(description) {
        declareVersionSettings(settings);
        declareTimerSetting();
    }

    // The header's size covers all that the program needs, so that the kernel refuses one that cannot fit.
    std::string package(const object::Image& image, const std::optional<ProgramNeeds>& needs) const override {
        int end = image.origin + static_cast<int>(image.bytes.size());
        if (needs) {
            end = std::max(end, image.zeroed.end + (needs->hasZeroedData ? clearingOverrun : 0));
            if (needsOwnStack(*needs)) end = image.zeroed.end + image.stackReserve + stackMoveMargin;
        }
        // Assembly that places itself at the start brings its own version header, if any.
        std::string version = needs ? versionHeader(settings, image.entry) : "";
        const int room = image.origin - loadAddress;
        version.resize(needs && room >= std::ssize(version) ? room : 0);
        const int origin = image.origin - static_cast<int>(version.size());
        std::string file;
        for (const int word : {origin, end - origin, int{image.entry}}) {
            file += static_cast<char>(word >> 8);
            file += static_cast<char>(word);
        }
        return file + version + object::rawBytes(image);
    }

    simulate::Boot computer(std::string program) const override {
        return simulatedElfos(std::move(program), settings["SIM_INTERRUPT_CYCLES"]);
    }
    ir::Hardware::Role installedRole() const override { return ir::Hardware::Role::Hook; }
    bool installsHandlers() const override { return true; }
    bool borrowsInterrupts() const override { return true; }
    bool hasAdjustableRamTop() const override { return true; }
    uint64_t clockKhz() const override { return 4000; }

private:
    static constexpr int loadAddress = 0x2000;
    static constexpr int highestHeap =
        0xF700;  // the BIOS starts at F800 at the latest, and the kernel's stack lies below it
    static constexpr int interruptStackBytes = 8;
    static constexpr int entryStackBytes = 200;  // of the kernel's 252, what a program can count on
    static constexpr int clearingOverrun = 8;    // start-up clears whole groups of bytes
    static constexpr int stackMoveMargin = 512;  // start-up moves the stack by whole pages

    static bool needsOwnStack(const ProgramNeeds& needs) {
        return needs.hasRecursion || needs.usesHeap || needs.hasForeignCode ||
               needs.stackBytes + interruptStackBytes > entryStackBytes;
    }

    void completePlan(const ProgramNeeds& needs, LinkPlan& plan) const override {
        plan.options.headerSize = static_cast<int>(versionHeader(settings, 0).size());
        plan.options.program = {loadAddress + plan.options.headerSize, highestHeap - stackMoveMargin};
        refuseHandlers(needs, ir::Hardware::Role::NonMaskableHandler, "the 1802 has no NMI");
        const Vector* handler = soleHandler(needs, installedRole());
        if (handler) plan.switches["HANDLER"] = description.processor.linkName(handler->name);
        plan.options.stackReserve += interruptStackBytes;
        plan.options.stackMargin = needsOwnStack(needs) ? stackMoveMargin : clearingOverrun;
        keepBelowFixedObjects(needs, plan);
        plan.switchOn("NEEDS_STACK", needsOwnStack(needs));
        plan.switchOn("HAS_SQUARES", paysForSquares(needs));
        plan.switchOn("SHARES_HEAP", needs.hasForeignCode);
        plan.switchOn("EXITS_FROM_START", needs.exitsOnlyFromStart && !needs.hasForeignCode && !handler);
    }
};

}  // namespace

std::unique_ptr<Target> elfosTarget(const Target::Description& description) {
    return std::make_unique<ElfosTarget>(description);
}

}  // namespace elfc::systems
