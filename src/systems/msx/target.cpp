// MSX cartridges, plain or behind a mapper.
#include "systems/msx/target.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <sstream>
#include <utility>

#include "systems/msx/banking.h"
#include "systems/msx/simulated.h"

namespace elfc::systems {
namespace {

class MsxTarget : public Target {
public:
    explicit MsxTarget(const Description& description) : Target(description) {
        declareConsoleSettings();
        declareClockSetting(3580);
        settings.declare({"MSX_CONSOLE", 1, 0, 1});
        settings.declare({"MSX_MAPPER", 0, 0, static_cast<int>(mappers.size()) - 1});
        settings.declare({"CRT_ORG_DATA", ram.begin, ram.begin, ram.end - 1});
        settings.declare({"SIM_RAM_START", 0, ram.begin, smallRamStart});
        settings.declare({"SIM_HIMEM", ram.end, smallRamStart + object::pageSize, ram.end});
    }

    void beforeJoining(std::vector<ir::Module>& modules, const link::Inputs& foreign) override {
        banking_.reset();
        manualBanks_.reset();
        if (ManualBanks::areUsedBy(modules, foreign)) manualBanks_.emplace(modules, foreign);
    }

    void afterOptimising(ir::Module& program) override {
        if (manualBanks_)
            manualBanks_->afterOptimising(program);
        else
            constants_ = findConstantReaders(program);
    }

    std::optional<int> largestUnbankedProgram() const override { return manualBanks_ ? 0 : cartridge.size(); }

    // A cartridge has a mapper only if it needs one.
    object::Image layOut(const LinkJob& job) override {
        if (manualBanks_) {
            std::vector<std::string> roots{"___start"};
            for (const Vector& handler : job.needs.handlers) roots.push_back("_" + handler.name);
            for (Banking& banking : manualBanks_->plan(job.code, job.inputs, roots, mapper(), job.diagnostics)) {
                banking_ = std::move(banking);
                if (std::optional<object::Image> image = tryToLink(job)) return std::move(*image);
            }
        } else {
            if (std::optional<object::Image> image = tryToLink(job)) return std::move(*image);
            banking_ = bankAutomatically(job.program, constants_, job.code, foreignBytes(job), mapper());
            job.needs.sections = sectionsOf(job.program, job.code);  // the fragments have moved
        }
        return job.link(job.diagnostics);
    }

    // A file of up to 32 KB would be taken for a plain cartridge.
    std::string package(const object::Image& image, const std::optional<ProgramNeeds>&) const override {
        std::string rom = object::rawBytes(image);
        for (const object::Image& bank : image.banks) {
            rom.resize(std::max<size_t>(rom.size(), (bank.segment + 1) * segmentSize), '\xFF');
            for (const object::Range range : bank.stored)
                for (int address = range.begin; address < range.end; ++address)
                    rom[bank.segment * segmentSize + address % segmentSize] =
                        static_cast<char>(bank.bytes[address - bank.origin]);
        }
        const size_t least = banking_ ? 2 * cartridge.size() : segmentSize;
        rom.resize(std::max(std::bit_ceil(rom.size()), least), '\xFF');
        return rom;
    }

    simulate::Boot computer(std::string program) const override {
        const bool isPlain = program.size() <= static_cast<size_t>(cartridge.size());
        SimulatedMsx msx;
        msx.mapper = isPlain ? MsxMapper::None : mapper().kind;
        msx.interruptInterval = settings["SIM_INTERRUPT_CYCLES"];
        msx.ramStart = settings.given("SIM_RAM_START")
                           .value_or(settings["CRT_ORG_DATA"] < smallRamStart ? ram.begin : smallRamStart);
        msx.himem = settings["SIM_HIMEM"];
        return simulatedMsx(std::move(program), msx);
    }
    ir::Hardware::Role installedRole() const override { return ir::Hardware::Role::Hook; }
    bool startsWithInterrupts() const override { return true; }
    bool installsHandlers() const override { return true; }
    uint64_t clockKhz() const override { return settings["CRT_CPU_KHZ"]; }

private:
    static constexpr object::Range cartridge{firstWindow, firstWindow + windowCount* segmentSize};
    static constexpr object::Range ram{0xC000, 0xF380};
    static constexpr int smallRamStart = 0xE000;  // of a machine with 8 KB
    static constexpr int megalinkerRamEnd = 0xF000;
    static constexpr int biosStackBytes = 128;  // for its calls, and its interrupt handler on top of them

    const Mapper& mapper() const { return mappers[settings["MSX_MAPPER"]]; }

    static int foreignBytes(const LinkJob& job) {
        int bytes = 0;
        for (const auto* objects : {&job.inputs.objects, &job.inputs.libraries}) {
            for (const object::Object* object : *objects) {
                if (object == &job.code) continue;
                for (const object::Fragment& fragment : object->fragments)
                    bytes += static_cast<int>(fragment.bytes.size());
            }
        }
        return bytes;
    }

    static std::optional<object::Image> tryToLink(const LinkJob& job) {
        const Sources none;
        std::ostringstream messages;
        Diagnostics unseen(none, messages);
        try {
            return job.link(unseen);
        } catch (const link::TooBig&) {
            return std::nullopt;
        } catch (const BuildError&) {
            if (!unseen.failed()) throw;
            return std::nullopt;
        }
    }

    void completePlan(const ProgramNeeds& needs, LinkPlan& plan) const override {
        link::Options& options = plan.options;
        options.program = cartridge;
        options.ram = largestFreeRange({settings["CRT_ORG_DATA"], ram.end}, needs);
        plan.switches["RAM_START"] = std::to_string(options.ram->begin);
        if (options.ram->end != ram.end) plan.switches["RAM_END"] = std::to_string(options.ram->end);
        plan.switchOn("HAS_DATA", true);
        refuseHandlers(needs, ir::Hardware::Role::NonMaskableHandler, "an MSX has no NMI");
        if (const Vector* hook = soleHandler(needs, ir::Hardware::Role::Hook))
            plan.switches["HANDLER"] = "_" + hook->name;
        for (int window = 0; window < windowCount; ++window)
            plan.switches[std::string("WINDOW_") + letterOf(window)] = std::to_string(mapper().registers[window]);
        int leastStack = settings["CRT_STACK_SIZE"];
        if (const std::optional<Banking>& banking = banking_) {
            plan.switchOn("HAS_MAPPER", true);
            options.imageName = "the part of the cartridge that must always be mapped";
            options.runsFromRam = banking->fixedWindows == 0;
            if (!options.runsFromRam) options.program.end = firstWindow + banking->fixedWindows * segmentSize;
            options.regions.insert(options.regions.end(), banking->regions.begin(), banking->regions.end());
            options.definitions = banking->definitions;
            // A call takes at least two bytes of stack, and one that switches takes four more.
            if (banking->switchesInCalls) options.stackReserve *= 3;
            if (!banking->switchesInCalls) leastStack = std::max(leastStack, options.ram->end - megalinkerRamEnd);
        }
        options.stackReserve = std::max(options.stackReserve + biosStackBytes, leastStack);
    }

    std::optional<ManualBanks> manualBanks_;
    std::vector<ConstantReaders> constants_;  // found before the code generator hides calls behind its stubs
    std::optional<Banking> banking_;
};

}  // namespace

std::unique_ptr<Target> msxTarget(const Target::Description& description) {
    return std::make_unique<MsxTarget>(description);
}

}  // namespace elfc::systems
