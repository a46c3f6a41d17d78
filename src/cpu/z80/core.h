// A simulated Z80 or Z180. It counts T-states, and has the undocumented flags whatever its features.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "simulate/machine.h"

namespace elfc::z80 {

class Core : public simulate::Machine {
public:
    Core();
    uint16_t programCounter() const final { return pc; }
    uint16_t stackPointer() const final { return sp; }
    std::vector<simulate::Register> registers() final;
    bool hasJustCalled() const final;

protected:
    // The first eight are numbered as in opcodes, where the number of F stands for (hl).
    enum Byte { B, C, D, E, H, L, F, A, IXH, IXL, IYH, IYL, kByteCount };
    // A pair has the number of its high byte.
    enum Pair { BC = B, DE = D, HL = H, IX = IXH, IY = IYH };

    virtual void output(uint16_t port, uint8_t value) = 0;
    virtual uint8_t input(uint16_t port) = 0;
    void takeInterrupt() override;

    uint16_t pair(int name) const { return static_cast<uint16_t>(reg[name] << 8 | reg[name + 1]); }
    void setPair(int name, unsigned value) {
        reg[name] = static_cast<uint8_t>(value >> 8);
        reg[name + 1] = static_cast<uint8_t>(value);
    }
    uint16_t word(uint16_t address) const {
        return static_cast<uint16_t>(memory[address] | memory[static_cast<uint16_t>(address + 1)] << 8);
    }
    void setWord(uint16_t address, uint16_t value) {
        write(address, static_cast<uint8_t>(value));
        write(static_cast<uint16_t>(address + 1), static_cast<uint8_t>(value >> 8));
    }
    void push(uint16_t value);
    uint16_t pop();
    // Fills AF and `pairs` with garbage.
    void lose(std::initializer_list<Pair> pairs);

    uint8_t reg[kByteCount] = {};
    uint8_t alternate[A + 1] = {};
    uint16_t pc = 0, sp = 0;
    uint8_t i = 0, interruptMode = 0, interruptVector = 0xFF;
    bool iff1 = false, iff2 = false;

private:
    class Executor;

    void execute(uint64_t limit) final;
    bool interruptsEnabled() const final { return iff1; }
    bool interruptsDelayed() const final { return cycles == enabledAt_; }
    bool jumpsBackToHalt() const final;

    uint64_t enabledAt_ = 0;                // when the last `ei` ended
    uint8_t refresh_ = 0, refreshTop_ = 0;  // R is the low 7 bits of one and the top bit of the other
    uint16_t wz_ = 0;                       // the hidden address register, which `bit n,(hl)` shows in F
};

}  // namespace elfc::z80
