// One run of a program under the debugger: its machine, its frames, and what names mean in them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "debug/code_map.h"
#include "debug/debugger.h"
#include "debug/values.h"
#include "simulate/host.h"
#include "simulate/tracker.h"

namespace elfc::simulate {

class Debuggee final : public DebugMemory {
public:
    struct Frame {
        LongAddress address = 0;
        LongAddress entry = 0;              // where it was entered
        size_t depth = 0;                   // how many activations there are, up to its own
        std::optional<uint16_t> base = {};  // of its variables on the stack, once it has made room for them
        bool isInterrupted = false;
        int segment = 0;  // of its code, or else of its nearest banked caller
    };

    // An interrupt ends when the CPU is back at this.
    struct Interruption {
        uint16_t counter = 0, stack = 0;
        bool operator==(const Interruption&) const = default;
    };

    // The console reads `inputFile` unless that is empty. Throws CommandError.
    Debuggee(const DebuggedProgram& program, const CodeMap& code, std::vector<std::string> arguments,
             const std::string& inputFile, std::istream& in, std::ostream& out);

    Machine& machine() const { return *machine_; }
    const Tracker& tracker() const { return *tracker_; }
    Console& console() { return host_.console; }
    LongAddress next() const { return tracker_->locate(machine_->programCounter()); }  // the instruction
    size_t depth() const { return tracker_->activations().size(); }
    bool isCalledFrom(size_t depth) const;  // rather than at that depth or below, or come from it by jumps
    bool isAtLine() const { return tracker_->isInside() && code_[next()].startsLine; }
    // A scalar is stored a byte at a time, but is whole at a new line, a jump back, and on coming from the library.
    bool isBetweenStores() const;

    void step();  // throws Exit and Fault
    // The interrupt that the last step has taken, and the one that it has ended.
    const std::optional<Interruption>& interruption() const { return interruption_; }
    const std::optional<Interruption>& resumption() const { return resumption_; }
    void keepFromHandlers(const DebugValue& object);  // undoes their stores to it, and to no earlier one
    bool takeBrkpt();
    Frame innermostFrame() const;
    std::vector<Frame> frames() const;  // innermost first, and down to main

    LongAddress locate(LongAddress address) const override;
    uint8_t read(LongAddress address) const override;
    void write(LongAddress address, const std::vector<uint8_t>& bytes) override;
    std::string labelAt(LongAddress address) const override { return code_.labelAt(locate(address)); }
    std::optional<Register> registerNamed(std::string name) const;

    // Those in scope, innermost first.
    std::vector<const DebugInfo::Variable*> localsOf(const Frame& frame) const;
    const DebugInfo::Variable* findVariable(const std::string& name, const Frame& frame) const;
    const DebugInfo::Definition* findDefinition(const std::string& name, const Frame& frame) const;
    std::optional<DebugValue> valueOf(const DebugInfo::Variable& variable, const Frame& frame) const;

private:
    struct Base {
        uint64_t start = UINT64_MAX;  // of the activation that it belongs to
        uint16_t address = 0;
    };

    struct Pending {
        Interruption interruption;
        std::vector<std::pair<uint16_t, uint8_t>> kept;
    };

    Interruption state() const { return {machine_->programCounter(), machine_->stackPointer()}; }
    void followInterrupts(Interruption before);
    bool isInBank(LongAddress address) const { return object::segmentOf(address) && options_.image->unitAt(address); }
    Frame frameAt(size_t depth, LongAddress address) const;

    const DebugInfo& info_;
    const CodeMap& code_;
    RunOptions options_;
    std::ifstream inputFile_;
    Host host_;
    std::unique_ptr<Machine> machine_;
    std::unique_ptr<Tracker> tracker_;
    LongAddress last_ = 0;                   // the instruction of the last step
    std::optional<LongAddress> unfinished_;  // the instruction that has faulted
    std::vector<Base> bases_;                // by depth
    std::vector<uint16_t> kept_;
    std::vector<Pending> pending_;  // there is one for each task, if handlers switch between tasks
    std::optional<Interruption> interruption_, resumption_;
    std::optional<LongAddress> brkptFlag_;
};

}  // namespace elfc::simulate
