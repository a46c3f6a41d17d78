// What every simulated computer has: 64K of memory, a cycle count, interrupts and a way to end.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "object/cpu.h"
#include "simulate/picture.h"

namespace elfc::simulate {

// Thrown when the program does what would go wrong on a real machine.
class Fault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Thrown when the program ends by itself.
struct Exit {
    uint8_t status = 0;
};

std::string hex(unsigned value, int digits = 4);

// The same noise in every run. No byte is zero, so none passes for cleared memory.
class Garbage {
public:
    uint8_t byte() {
        state_ ^= state_ << 13;
        state_ ^= state_ >> 17;
        state_ ^= state_ << 5;
        return static_cast<uint8_t>(state_ % 255 + 1);
    }
    uint16_t word() {
        const uint8_t high = byte();
        return static_cast<uint16_t>(high << 8 | byte());
    }

private:
    uint32_t state_ = 0x9E3779B9;
};

// A CPU runs at full speed while its program counter stays in one zone, and stops when it leaves. One comparison
// thus finds system calls, wild jumps, and the borders of functions and lines that a watcher has drawn.
using Zone = uint16_t;
constexpr Zone kSystemZone = 0;    // holds no instructions: the simulator acts in their place
constexpr Zone kUnloadedZone = 1;  // holds instructions only if the program has put them there
constexpr Zone kProgramZone = 2;
// Added to the zone of one address: the CPU stops on reaching it, but not on leaving.
constexpr Zone kStopHere = 0x8000;

// A register, a part of one or a pin, for the debugger.
struct Register {
    std::string name;  // in lower case
    uint16_t value = 0;
    std::function<void(uint16_t)> set;
    bool isListed = true;         // rather than a part or a second name of one that is
    std::string_view flags = {};  // a letter or a space for each bit, from the highest

    template <typename Storage>
    static Register of(std::string name, Storage& storage, unsigned mask = 0xFFFF, bool isListed = true) {
        const auto set = [&storage, mask](uint16_t value) { storage = static_cast<Storage>(value & mask); };
        return {std::move(name), storage, set, isListed};
    }
};

class Machine {
public:
    static constexpr uint32_t kMemorySize = 0x10000;

    Machine();
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    virtual ~Machine() = default;

    // Does one system call, takes one interrupt, or runs until the zone changes or `cycles` reaches `limit`.
    void advance(uint64_t limit);

    virtual uint16_t programCounter() const = 0;
    virtual uint16_t stackPointer() const = 0;
    virtual std::vector<Register> registers() = 0;                   // with `sp` and `pc`
    virtual int segmentAt(uint16_t /*address*/) const { return 0; }  // that a mapper shows there
    virtual bool hasJustCalled() const = 0;                          // by the instruction that ran last
    // Whether the code that runs does only the work of a call or return instruction.
    virtual bool isInCallRoutine() const { return false; }
    // Has a device that acts only when it is used catch up with the CPU, or with a CPU that will do no more.
    virtual void updateDevices(bool /*hasEnded*/) {}
    virtual std::optional<Picture> picture() const { return std::nullopt; }  // the last whole frame of its display

    void write(uint16_t address, uint8_t value) {
        if (writable[address]) {
            memory[address] = value;
            wasWritten_[address] = true;
        } else {
            writeProtected(address, value);
        }
    }

    // These are C arrays so that unoptimised builds index them without a call.
    uint8_t memory[kMemorySize];
    bool writable[kMemorySize];
    Zone zones[kMemorySize];

    object::Features features = object::everyFeature;  // an instruction that needs others is a fault
    uint64_t cycles = 0;
    uint16_t lastInstruction = 0;  // the address of the instruction that ran last, or that faulted
    // The lowest address pushed to, less one, so that the empty stack of a Z80 at 0000 counts as the highest.
    uint16_t lowestPush = 0xFFFF;
    bool interrupted = false;  // the last `advance` entered an interrupt handler

protected:
    // Runs at least one instruction. Also stops after one that halts or enables interrupts.
    virtual void execute(uint64_t limit) = 0;
    // The program counter is in kSystemZone.
    virtual void enterSystem() { refuseJump(); }
    virtual void writeProtected(uint16_t address, uint8_t value);
    // The CPU has stopped to wait for an interrupt.
    virtual void halt();

    virtual bool interruptsEnabled() const = 0;
    virtual bool interruptsDelayed() const { return false; }
    virtual void takeInterrupt() = 0;
    virtual bool jumpsBackToHalt() const = 0;
    void interruptEvery(uint32_t interval);
    bool hasTimedInterrupts() const { return interruptInterval_ != 0; }
    // The request lasts until its handler ends.
    bool isInterruptRequested() const { return hasTimedInterrupts() && cycles >= nextInterrupt_; }

    // Places bytes whether or not the program may write there.
    void load(uint32_t address, std::string_view bytes);
    void load(uint32_t address, std::initializer_list<uint8_t> bytes);
    // `end` is one past the last address.
    void setWritable(uint32_t begin, uint32_t end, bool allowed);
    void setZone(uint32_t begin, uint32_t end, Zone zone);
    // Writes as the program would, and gives the address after the last byte.
    uint16_t store(uint16_t address, std::string_view bytes);
    std::string bytesAt(uint16_t address, size_t count) const;
    std::string textAt(uint16_t address, char terminator = '\0') const;

    Garbage garbage;
    bool halted = false;

private:
    [[noreturn]] void refuseJump() const;
    void runWithInterrupts(uint64_t limit);
    void stepInHandler();
    bool hasHandlerEnded() const;

    bool wasWritten_[kMemorySize] = {};
    uint32_t interruptInterval_ = 0;
    uint64_t nextInterrupt_ = 0;
    bool inHandler_ = false;
    uint16_t resumeAddress_ = 0, resumeStack_ = 0;
    struct StackLeap {
        uint16_t from, to;
    };
    std::vector<StackLeap> leaps_;  // that the handler has not undone
    bool hasSwitchedTask_ = false;  // it has popped what it had not pushed
    uint32_t systemCallsInARow_ = 0;
};

}  // namespace elfc::simulate
