// What the driver needs to know to build and run a program for one kind of computer.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/generate.h"
#include "cpu/processor.h"
#include "link/link.h"
#include "object/image.h"
#include "simulate/run.h"
#include "support/files.h"
#include "systems/common/dialect.h"
#include "systems/common/needs.h"
#include "systems/common/settings.h"

namespace elfc::systems {

using cpu::Processor;

struct LinkPlan {
    link::Options options;                        // the driver fills in what is the same for all targets
    std::map<std::string, std::string> switches;  // defined while runtime/ is assembled

    std::string source;  // assembly that is linked with the program, such as vectors

    void switchOn(const std::string& name, bool isOn) {
        if (isOn) switches[name] = "1";
    }
};

// A compiled program that is yet to be linked.
struct LinkJob {
    const ir::Module& program;
    object::Object& code;  // generated from it; the first of `inputs`
    const link::Inputs& inputs;
    ProgramNeeds& needs;
    Diagnostics& diagnostics;
    std::function<object::Image(Diagnostics&)> link;  // with the runtime, by the target's plan for `needs`
};

class Target {
public:
    struct Description {
        std::string_view name;
        Processor processor;
        Dialect dialect;
        std::string_view runtimeFolder;  // in runtime/CPU/, for this system alone
        std::string_view suffix;         // of a program
    };

    explicit Target(const Description& description) : description(description) {
        settings.declare({"CLIB_EXIT_STACK_SIZE", 32, 0, 0xFF});
        settings.declare({"CLIB_MALLOC_HEAP_SIZE", -1, -1, 0xFFFE});
        settings.declare({"CONSOLE_COLUMNS", 80, 1, 999});
        settings.declare({"CONSOLE_ROWS", 24, 1, 999});
        settings.declare({"CRT_TASKS", -1, -1, 1});
    }
    virtual ~Target() = default;

    const Description description;
    Settings settings;

    // The assembly files among `files` that its programs may link.
    std::vector<std::string> runtimeFiles(const BuiltInFiles& files) const;
    // Where the settings put the code and constants of named sections.
    std::vector<link::Region> sectionsOf(const ir::Module& program, const object::Object& code) const;

    // A target with banks takes part in these steps of a build, in this order.
    virtual void beforeJoining(std::vector<ir::Module>& /*modules*/, const link::Inputs& /*foreign*/) {}
    virtual void afterOptimising(ir::Module& /*program*/) {}
    virtual std::optional<int> largestUnbankedProgram() const { return std::nullopt; }  // in bytes
    virtual object::Image layOut(const LinkJob& job) { return job.link(job.diagnostics); }

    // Throws BuildError if the settings contradict each other.
    LinkPlan plan(const ProgramNeeds& needs) const;
    // The program's file. `needs` is absent for a program of assembly alone.
    virtual std::string package(const object::Image& image, const std::optional<ProgramNeeds>& needs) const = 0;
    simulate::Boot simulated(std::string program) const;
    virtual void pad(object::Image& /*image*/) const {}  // comes before `package`
    // The functions that settings ask for by name. A role other than Ordinary makes a plain function a handler.
    virtual std::vector<Vector> namedVectors() const { return {}; }
    // The Z80's restart addresses that nothing else uses, in the program's own ROM.
    virtual std::vector<uint16_t> freeRestarts(const ProgramNeeds&) const { return {}; }
    // The role of a maskable handler that the target installs.
    virtual ir::Hardware::Role installedRole() const { return ir::Hardware::Role::Handler; }
    virtual bool startsWithInterrupts() const { return false; }  // which the program must enable
    virtual bool installsHandlers() const { return false; }      // those that the program does not install itself
    virtual bool borrowsInterrupts() const { return false; }     // from a system, by `__install_handler` alone
    virtual bool hasAdjustableRamTop() const { return false; }   // in the simulator
    virtual bool hasDisplay() const { return false; }            // of which the simulator can take a picture
    virtual bool keepsVariablesInCode() const { return false; }  // its code lies in RAM, and its CPU gains by that
    virtual bool allowsIntelHex() const { return false; }
    // Whether the library can tell that a key is waiting for the console's `getchar`.
    virtual bool pollsKeys(bool /*hasOwnGetchar*/) const { return true; }
    virtual uint64_t clockKhz() const = 0;

protected:
    static object::Range largestFreeRange(object::Range memory, const ProgramNeeds& needs);
    // For a program that a system loads: none may lie in it, and its heap and stack end at the first one above it.
    static void keepBelowFixedObjects(const ProgramNeeds& needs, LinkPlan& plan);
    // The one handler of that role, if any. Throws BuildError if there are more.
    static const Vector* soleHandler(const ProgramNeeds& needs, ir::Hardware::Role role);
    static void refuseHandlers(const ProgramNeeds& needs, ir::Hardware::Role role, const std::string& reason);
    void declareClockSetting(int khz) { settings.declare({"CRT_CPU_KHZ", khz, 100, 0xFFFF}); }  // for delays
    void declareTimerSetting();                                                                 // of the simulator
    void declareConsoleSettings();  // of a computer without an operating system

private:
    virtual void completePlan(const ProgramNeeds& needs, LinkPlan& plan) const = 0;
    virtual simulate::Boot computer(std::string program) const = 0;
};

}  // namespace elfc::systems
