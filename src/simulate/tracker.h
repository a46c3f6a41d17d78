// Follows a running program through its functions and lines, for backtraces and profiles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "object/image.h"
#include "simulate/address_map.h"
#include "simulate/backtrace.h"
#include "simulate/machine.h"
#include "simulate/profile.h"

namespace elfc::simulate {

// Positions in assembly name their unit, prefix and all, or nothing.
inline bool isInC(const object::SourcePosition& source, const object::Image::Unit& unit) {
    return !source.function.empty() && source.function != unit.name;
}

// The 1802 has no call instruction, so a call is control reaching a function's entry, and a return is control coming
// back to a function that is active. The stack pointer tells the activations of a recursive function apart.
class Tracker {
public:
    enum class Detail { Functions, Lines };
    static constexpr uint32_t kNone = UINT32_MAX;

    // Only `step` tells a jump from a call.
    enum class Cause : uint8_t { Call, Jump, Interrupt };

    struct Activation {
        uint32_t function = 0;
        Cause cause = Cause::Call;
        LongAddress callSite = 0, entry = 0;
        uint16_t stack = 0;       // the highest free address on entry
        uint32_t resume = kNone;  // where it ends, if it was called by its own function or by an interrupt
        uint32_t call = kNone;    // in the profile
        uint64_t start = 0;
        uint32_t site = 0;  // the last that it has reached
    };

    // Draws the machine's zones. `symbolPrefix` is what the image's names have before a C name.
    Tracker(Machine& machine, const object::Image& image, const std::string& symbolPrefix, Detail detail);

    // Runs the machine until its cycles reach `limit`.
    void run(uint64_t limit);
    // Runs one instruction or system call, or takes an interrupt. It also sees calls into the middle of a function.
    void step();
    // Takes note of a program counter that `step` has not led to.
    void settle();
    // After either, these three describe the instruction that is next.
    const std::vector<Activation>& activations() const { return activations_; }
    bool isInside() const { return isInside_; }  // in the image's code, and not in a call routine
    LongAddress innermostAddress() const { return isInside_ ? locate(machine_.programCounter()) : lastInside_; }
    const std::string& nameOf(uint32_t function) const { return profile_.functions[function].name; }
    // With the segment that is mapped there, if that has code at the address.
    LongAddress locate(uint16_t address) const {
        if (image_.banks.empty()) return address;
        const LongAddress banked = object::inSegment(machine_.segmentAt(address), address);
        return spots_[banked].function != kNone ? banked : address;
    }

    // `file:line:column: fault: cause` and a backtrace, for the instruction that ran last.
    std::string describeFault(const std::string& cause) const;
    // The same for a stack overflow that the program has itself found and reported; else empty.
    const std::string& stackOverflow() const { return stackOverflow_; }
    // Ends all activations. Needs Detail::Lines.
    Profile finish();

private:
    static constexpr Zone kMostZones =
        kStopHere - kProgramZone - 1;  // only neighbours need differ, so the numbers may wrap

    struct Spot {
        uint32_t function = kNone;  // none outside the image's code
        uint32_t line = 0;          // in the profile
        uint32_t site = 0;          // that begins here
        bool isEntry = false;
        Zone zone = kProgramZone;
        LongAddress next = 0;  // the following instruction, once a recursive call from here has asked
    };

    // How things stood when an interrupt came.
    struct Interruption {
        uint16_t address = 0, stack = 0;
        LongAddress lastInside = 0;
        size_t depth = 0;
        bool isCalling = false;
    };

    void addFunction(const object::Image& part, const object::Image::Unit& unit, const std::string& symbolPrefix,
                     Detail detail);
    void draw(uint32_t function);
    LongAddress reach();
    uint16_t freeStack() const { return machine_.stackPointer() - !image_.cpu->stackPointsAtFreeByte; }
    void account();
    void followInterrupt(LongAddress from);
    void countStep(uint32_t site);
    void arrive(LongAddress address);
    bool resumesAt(LongAddress address, uint16_t stack) const;
    void call(uint32_t function, uint16_t stack);
    void callInside(uint32_t function);
    void comeBackTo(uint32_t function, uint16_t stack);
    void enter(uint32_t function, uint16_t stack, uint32_t resume, Cause cause = Cause::Call);
    void leaveAllAbove(size_t count);
    LongAddress watchReturnAfter(LongAddress callSite);
    uint32_t callRecord(uint32_t line, uint32_t callee);
    std::vector<BacktraceRow> backtrace() const;

    Machine& machine_;
    const object::Image& image_;
    Profile profile_;
    AddressMap<Spot> spots_;
    std::vector<LongAddress> entries_;  // by function
    // Banks share their zones. A banked function's are drawn when it is reached, and last until another bank runs.
    int runningSegment_ = 0;
    uint64_t segmentChanges_ = 0;
    std::vector<uint64_t> drawnAfter_;              // by function, in those changes
    std::vector<uint32_t> activeCounts_;            // by function
    std::vector<std::vector<uint32_t>> callsFrom_;  // by line
    bool hasC_ = false;  // then a routine in assembly counts as one line, or its rows would drown those of C
    Zone lastZone_ = 0;
    uint32_t cStart_ = kNone, overflowHandler_ = kNone;

    std::vector<Activation> activations_;
    uint32_t line_ = 0;           // what cycles are charged to, also while SCRT or other code outside the image runs
    LongAddress lastInside_ = 0;  // the last instruction that ran in the image's code
    bool isInside_ = false;
    bool isCalling_ = false;                          // `step` has seen a call, and not yet the callee
    uint32_t interruptedAt_ = kNone;                  // until the handler is reached
    std::optional<Interruption> interruptedOutside_;  // of code that is not inside, until that goes on
    uint64_t accounted_ = 0;
    std::unordered_map<uint64_t, uint64_t> steps_;  // as the profile's, with both sites in one key
    std::optional<uint16_t> stackBase_;
    std::string stackOverflow_;
};

}  // namespace elfc::simulate
