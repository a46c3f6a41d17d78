// A simulated CDP1802, 1804, 1805 or 1806. It counts machine cycles, of 8 clocks each.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "cpu/cdp1802/counter.h"
#include "cpu/cdp1802/instructions.h"
#include "simulate/machine.h"

namespace elfc::cdp1802 {

class Core : public simulate::Machine {
public:
    uint16_t programCounter() const final { return r[p]; }
    uint16_t stackPointer() const final { return r[2]; }
    std::vector<simulate::Register> registers() final;
    bool hasJustCalled() const final;
    bool isInCallRoutine() const override { return p == 4 || p == 5; }  // SCRT

protected:
    // Ports count from 1 to 7, and flags from 1 to 4.
    virtual void output(int port, uint8_t value) = 0;
    virtual uint8_t input(int port) = 0;
    virtual bool externalFlag(int /*number*/) { return false; }
    virtual bool peekFlag(int /*number*/) const { return false; }  // unnoticed by the device
    virtual void qChanged() {}
    void execute(uint64_t limit) override;
    void takeInterrupt() final;
    void halt() override;
    bool jumpsBackToHalt() const final;

    uint16_t r[16] = {};
    uint8_t d = 0, p = 0, x = 0, t = 0;
    bool df = false, q = false, ie = true;

    // Has the effect of an interrupt after every instruction at the cost of none: T and this many bytes below R2 are
    // overwritten while IE is set.
    static constexpr int kInterruptStackBytes = 8;
    bool imitateInterrupts = false;

private:
    class Executor;

    bool interruptsEnabled() const final { return ie && enabledByProgram_ && externalInterruptsEnabled_; }

    bool testFlag(int number) { return heldFlags_[number - 1] ? *heldFlags_[number - 1] : externalFlag(number); }

    // core_extended.cpp
    void executeExtended();
    void executeOnRegister(Opcode group, uint16_t& rn);
    void executeDecimal(Opcode opcode);
    void executeOnCounter(Opcode opcode);
    void runCounter();
    void toggleQIf(bool changes);
    bool counterInterrupts() const { return counter_.hasFired() && counterInterruptsEnabled_ && ie; }

    std::array<std::optional<bool>, 4> heldFlags_;  // by the debugger
    Counter counter_;
    uint64_t countedUpTo_ = 0;  // in `cycles`
    bool counterInterruptsEnabled_ = true, externalInterruptsEnabled_ = true;

    // Reset sets IE, but a device that interrupted before R1 is loaded would stop any program from starting.
    bool enabledByProgram_ = false;
};

}  // namespace elfc::cdp1802
