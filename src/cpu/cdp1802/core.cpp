// Executes CDP1802 instructions.
#include "cpu/cdp1802/core.h"

#include <cstring>
#include <string>
#include <type_traits>

namespace elfc::cdp1802 {

using simulate::Fault;
using simulate::hex;

// Holds the busiest registers apart from the Core while it runs, where no store to memory can alias them.
class Core::Executor {
public:
    Executor(Core& core, uint64_t limit)
        : core_(core), limit_(limit), cycles_(core.cycles), p_(core.p), pc_(core.r[p_]), d_(core.d), df_(core.df) {}
    Executor(const Executor&) = delete;
    [[gnu::always_inline]] ~Executor() {
        core_.cycles = cycles_;
        core_.lastInstruction = address_;
        core_.p = p_;
        core_.r[p_] = pc_;
        core_.d = d_;
        core_.df = df_;
    }

    [[gnu::flatten]] static void runWithImitatedInterrupts(Core& core, uint64_t limit) {
        Executor cpu(core, limit);
        do {
            cpu.step(cpu.fetch());
            if (core.ie) cpu.imitateInterrupt();
        } while (cpu.goesOn());
    }

#ifdef ELFC_SANITIZED
    // The sanitizers take many minutes to instrument the other version.
    static void run(Core& core, uint64_t limit) {
        Executor cpu(core, limit);
        do cpu.step(cpu.fetch());
        while (cpu.goesOn());
    }
#else
    // Each opcode ends in its own jump to the next, which the host predicts far better than the one jump of a switch.
    [[gnu::flatten]] static void run(Core& core, uint64_t limit) {
        // clang-format off
#define ROW(X, r) \
    X(r##0) X(r##1) X(r##2) X(r##3) X(r##4) X(r##5) X(r##6) X(r##7) \
    X(r##8) X(r##9) X(r##A) X(r##B) X(r##C) X(r##D) X(r##E) X(r##F)
#define EACH_OPCODE(X) \
    ROW(X, 0) ROW(X, 1) ROW(X, 2) ROW(X, 3) ROW(X, 4) ROW(X, 5) ROW(X, 6) ROW(X, 7) \
    ROW(X, 8) ROW(X, 9) ROW(X, A) ROW(X, B) ROW(X, C) ROW(X, D) ROW(X, E) ROW(X, F)
#define ADDRESS(digits) &&opcode##digits,
#define HANDLER(digits) \
    opcode##digits: \
    cpu.step(std::integral_constant<uint8_t, 0x##digits>()); \
    if (!cpu.goesOn()) [[unlikely]] return; \
    goto *kHandlers[cpu.fetch()];
        static const void* const kHandlers[] = {EACH_OPCODE(ADDRESS)};
        Executor cpu(core, limit);
        goto *kHandlers[cpu.fetch()];
        EACH_OPCODE(HANDLER)
#undef HANDLER
#undef ADDRESS
#undef EACH_OPCODE
#undef ROW
        // clang-format on
    }
#endif

private:
    uint8_t fetch() {
        address_ = pc_;
        core_.r[p_] = ++pc_;  // for an instruction that reads it as a register
        cycles_ += 2;
        return core_.memory[address_];
    }

    bool goesOn() const { return core_.zones[pc_] == zone_ && cycles_ < limit_; }

// The low four bits of these opcodes name a register.
// clang-format off
#define REGISTERS_1_TO_15(row) \
    row + 1: case row + 2: case row + 3: case row + 4: case row + 5: case row + 6: case row + 7: case row + 8: \
    case row + 9: case row + 10: case row + 11: case row + 12: case row + 13: case row + 14: case row + 15
#define REGISTERS(row) row: case REGISTERS_1_TO_15(row)
    // clang-format on

    // `Opcode` is a byte, or a constant for which the switch folds away.
    template <typename Opcode>
    void step(Opcode opcode) {
        const unsigned n = opcode & 15;
        const uint16_t& rn = core_.r[n];
        // clang-format off
        switch (uint8_t{opcode}) {
        case 0x00: core_.halted = true; limit_ = 0; break;                  // idl
        case REGISTERS_1_TO_15(0x00): d_ = core_.memory[rn]; break;         // ldn
        case REGISTERS(0x10): set(n, rn + 1); break;                        // inc
        case REGISTERS(0x20): set(n, rn - 1); break;                        // dec
        case REGISTERS(0x40): d_ = loadAndAdvance(n); break;                // lda
        case REGISTERS(0x50): store(n); break;                              // str
        case REGISTERS(0x80): d_ = static_cast<uint8_t>(rn); break;         // glo
        case REGISTERS(0x90): d_ = static_cast<uint8_t>(rn >> 8); break;    // ghi
        case REGISTERS(0xA0): set(n, (rn & 0xFF00) | d_); break;            // plo
        case REGISTERS(0xB0): set(n, (rn & 0x00FF) | d_ << 8); break;       // phi
        case REGISTERS(0xD0): setP(n); break;                               // sep
        case REGISTERS(0xE0): core_.x = n; break;                           // sex

        case 0x30: shortBranch(true); break;
        case 0x31: shortBranch(core_.q); break;
        case 0x32: shortBranch(d_ == 0); break;
        case 0x33: shortBranch(df_); break;
        case 0x34: case 0x35: case 0x36: case 0x37: shortBranch(devices().testFlag(n - 3)); break;
        case 0x38: shortBranch(false); break;
        case 0x39: shortBranch(!core_.q); break;
        case 0x3A: shortBranch(d_ != 0); break;
        case 0x3B: shortBranch(!df_); break;
        case 0x3C: case 0x3D: case 0x3E: case 0x3F: shortBranch(!devices().testFlag(n - 11)); break;

        case 0xC0: longBranch(true); break;
        case 0xC1: longBranch(core_.q); break;
        case 0xC2: longBranch(d_ == 0); break;
        case 0xC3: longBranch(df_); break;
        case 0xC4: longSkip(false); break;
        case 0xC5: longSkip(!core_.q); break;
        case 0xC6: longSkip(d_ != 0); break;
        case 0xC7: longSkip(!df_); break;
        case 0xC8: longSkip(true); break;
        case 0xC9: longBranch(!core_.q); break;
        case 0xCA: longBranch(d_ != 0); break;
        case 0xCB: longBranch(!df_); break;
        case 0xCC: longSkip(core_.ie); break;
        case 0xCD: longSkip(core_.q); break;
        case 0xCE: longSkip(d_ == 0); break;
        case 0xCF: longSkip(df_); break;

        case 0x60: set(core_.x, rx() + 1); break;                           // irx
        case 0x61: case 0x62: case 0x63: case 0x64: case 0x65: case 0x66: case 0x67:
            devices().output(n, loadAndAdvance(core_.x));
            break;
        case 0x68: extendedInstruction(); break;
        case 0x69: case 0x6A: case 0x6B: case 0x6C: case 0x6D: case 0x6E: case 0x6F:
            d_ = devices().input(n - 8);
            store(core_.x);
            break;

        case 0x70: restore(true); break;                                    // ret
        case 0x71: restore(false); break;                                   // dis
        case 0x72: d_ = loadAndAdvance(core_.x); break;                     // ldxa
        case 0x73: store(core_.x); set(core_.x, rx() - 1); break;           // stxd
        case 0x74: add(d_, atX(), df_); break;                              // adc
        case 0x75: add(~d_, atX(), df_); break;                             // sdb
        case 0x76: shiftRight(df_); break;                                  // shrc
        case 0x77: add(d_, ~atX(), df_); break;                             // smb
        case 0x78: core_.write(rx(), core_.t); break;                       // sav
        case 0x79: mark(); break;
        case 0x7A: setQ(false); break;                                      // req
        case 0x7B: setQ(true); break;                                       // seq
        case 0x7C: add(d_, immediate(), df_); break;                        // adci
        case 0x7D: add(~d_, immediate(), df_); break;                       // sdbi
        case 0x7E: add(d_, d_, df_); break;                                 // shlc
        case 0x7F: add(d_, ~immediate(), df_); break;                       // smbi

        case 0xF0: d_ = atX(); break;                                       // ldx
        case 0xF1: d_ |= atX(); break;                                      // or
        case 0xF2: d_ &= atX(); break;                                      // and
        case 0xF3: d_ ^= atX(); break;                                      // xor
        case 0xF4: add(d_, atX(), false); break;                            // add
        case 0xF5: add(~d_, atX(), true); break;                            // sd
        case 0xF6: shiftRight(false); break;                                // shr
        case 0xF7: add(d_, ~atX(), true); break;                            // sm
        case 0xF8: d_ = immediate(); break;                                 // ldi
        case 0xF9: d_ |= immediate(); break;                                // ori
        case 0xFA: d_ &= immediate(); break;                                // ani
        case 0xFB: d_ ^= immediate(); break;                                // xri
        case 0xFC: add(d_, immediate(), false); break;                      // adi
        case 0xFD: add(~d_, immediate(), true); break;                      // sdi
        case 0xFE: add(d_, d_, false); break;                               // shl
        case 0xFF: add(d_, ~immediate(), true); break;                      // smi
        }
        // clang-format on
    }

#undef REGISTERS
#undef REGISTERS_1_TO_15

    uint16_t rx() { return core_.r[core_.x]; }
    uint8_t atX() { return core_.memory[rx()]; }
    uint8_t immediate() { return core_.memory[pc_++]; }

    [[gnu::always_inline]] void set(unsigned n, uint16_t value) {
        core_.r[n] = value;
        if (n == p_) [[unlikely]]
            pc_ = value;
    }

    [[gnu::always_inline]] uint8_t loadAndAdvance(unsigned n) {
        const uint16_t address = core_.r[n];
        set(n, address + 1);
        return core_.memory[address];
    }

    // These work on the Core's own registers. One that wakes the counter ends the run at full speed.
    [[gnu::always_inline]] void extendedInstruction() {
        core_.p = p_;
        core_.d = d_;
        core_.df = df_;
        devices().executeExtended();
        cycles_ = core_.cycles;
        pc_ = core_.r[p_];
        d_ = core_.d;
        df_ = core_.df;
        if (core_.counter_.isRunning() || core_.counter_.hasFired()) limit_ = 0;
    }

    // Devices may ask for the time.
    Core& devices() {
        core_.cycles = cycles_;
        return core_;
    }

    [[gnu::always_inline]] void store(unsigned n) {
        const uint16_t address = core_.r[n], below = address - 1;
        if (n == 2 && below < core_.lowestPush) core_.lowestPush = below;
        core_.write(address, d_);
    }

    // Subtraction adds the complement, which is why DF = 1 means no borrow.
    void add(uint8_t left, uint8_t right, bool carry) {
        const unsigned sum = left + right + carry;
        d_ = static_cast<uint8_t>(sum);
        df_ = sum >> 8;
    }

    void shiftRight(bool topBit) {
        df_ = d_ & 1;
        d_ = topBit << 7 | d_ >> 1;
    }

    // The target lies in the page of the operand, which need not be that of the opcode.
    void shortBranch(bool taken) { pc_ = taken ? (pc_ & 0xFF00) | core_.memory[pc_] : pc_ + 1; }

    void longBranch(bool taken) {
        ++cycles_;
        pc_ = taken ? core_.memory[pc_] << 8 | core_.memory[static_cast<uint16_t>(pc_ + 1)] : pc_ + 2;
    }

    void longSkip(bool taken) {
        ++cycles_;
        if (taken) pc_ += 2;
    }

    void setP(unsigned n) {
        p_ = n;
        pc_ = core_.r[n];
    }

    [[gnu::always_inline]] void setQ(bool level) {
        if (core_.q == level) return;
        core_.q = level;
        devices().qChanged();
    }

    [[gnu::always_inline]] void restore(bool enableInterrupts) {
        const uint8_t saved = loadAndAdvance(core_.x);
        core_.x = saved >> 4;
        setP(saved & 15);
        core_.ie = core_.enabledByProgram_ = enableInterrupts;
        limit_ = 0;
    }

    [[gnu::always_inline]] void mark() {
        core_.t = core_.x << 4 | p_;
        core_.write(core_.r[2], core_.t);
        set(2, core_.r[2] - 1);
        core_.x = p_;
    }

    [[gnu::always_inline]] void imitateInterrupt() {
        constexpr uint64_t kAllWritable = 0x0101010101010101;
        static_assert(sizeof kAllWritable == kInterruptStackBytes && sizeof(bool) == 1);
        const int lowest = core_.r[2] - kInterruptStackBytes;
        uint64_t writable = 0;
        if (lowest >= 0) std::memcpy(&writable, core_.writable + lowest, kInterruptStackBytes);
        if (writable != kAllWritable) refuseStack(core_.r[2]);
        std::memset(core_.memory + lowest, static_cast<uint8_t>(cycles_ | 0x81), kInterruptStackBytes);
        core_.t = core_.x << 4 | p_;
    }

    [[noreturn]] static void refuseStack(uint16_t r2) {
        throw Fault("R2 is " + hex(r2) + ", where an interrupt would overwrite the system");
    }

    Core& core_;
    uint64_t limit_, cycles_;
    unsigned p_;
    uint16_t pc_, address_ = 0;
    uint8_t d_;
    bool df_;
    const simulate::Zone zone_ = core_.zones[pc_] & ~simulate::kStopHere;
};

void Core::execute(uint64_t limit) {
    if (counter_.isRunning()) limit = 0;
    if (counterInterrupts()) {
        takeInterrupt();
        interrupted = true;
    } else if (imitateInterrupts) {
        Executor::runWithImitatedInterrupts(*this, limit);
    } else {
        Executor::run(*this, limit);
    }
    runCounter();
}

void Core::halt() {
    const bool wantsCounter = counterInterruptsEnabled_ && ie && !jumpsBackToHalt();
    if (wantsCounter && counter_.hasFired()) return;
    if (wantsCounter && counter_.mode() == Counter::Mode::Timer && !hasTimedInterrupts())
        throw Fault("idl stops the timer, so its interrupt never comes");
    Machine::halt();
    countedUpTo_ = cycles;
}

void Core::takeInterrupt() {
    t = x << 4 | p;
    x = 2;
    p = 1;
    ie = false;
    ++cycles;
}

bool Core::jumpsBackToHalt() const {
    const std::string next = bytesAt(r[p], 3);
    const char high = static_cast<char>(lastInstruction >> 8), low = static_cast<char>(lastInstruction);
    return (next[0] == '\x30' && next[1] == low) || next == std::string{'\xC0', high, low};
}

// R0 and R3 are the program counters that routines go back to, and R5 is SCRT's return.
bool Core::hasJustCalled() const {
    const uint8_t first = memory[lastInstruction], second = memory[static_cast<uint16_t>(lastInstruction + 1)];
    if (static_cast<Opcode>(first & 0xF0) == Opcode::Sep) return p != 0 && p != 3 && p != 5;
    return static_cast<Opcode>(first << 8 | (second & 0xF0)) == Opcode::Scal;
}

std::vector<simulate::Register> Core::registers() {
    using simulate::Register;
    const auto setQ = [this](uint16_t level) { toggleQIf(q != (level & 1)); };
    std::vector<Register> all = {Register::of("d", d),
                                 Register::of("df", df, 1),
                                 Register::of("p", p, 15),
                                 Register::of("x", x, 15),
                                 Register::of("t", t),
                                 Register::of("ie", ie, 1),
                                 {"q", q, setQ}};
    for (int n = 1; n <= 4; ++n) {
        const auto hold = [this, n](uint16_t level) { heldFlags_[n - 1] = level & 1; };
        all.push_back({"ef" + std::to_string(n), heldFlags_[n - 1].value_or(peekFlag(n)), hold});
    }
    for (int n = 0; n < 16; ++n) all.push_back(Register::of({'r', "0123456789abcdef"[n]}, r[n]));
    for (int n = 10; n < 16; ++n) all.push_back(Register::of('r' + std::to_string(n), r[n], 0xFFFF, false));
    all.push_back(Register::of("sp", r[2]));
    all.push_back(Register::of("pc", r[p]));
    return all;
}

}  // namespace elfc::cdp1802
