// Executes Z80 instructions. An opcode is decoded by its octal digits x, y and z.
#include "cpu/z80/core.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <utility>

#include "cpu/z80/descriptor.h"
#include "cpu/z80/instructions.h"

namespace elfc::z80 {

class Core::Executor {
public:
    Executor(Core& core, uint64_t limit) : core_(core), limit_(limit) {}

    template <bool IsZ180>
    void run() {
        const simulate::Zone zone = core_.zones[core_.pc] & ~simulate::kStopHere;
        do {
            core_.lastInstruction = core_.pc;
            if constexpr (IsZ180) {
                stepOnZ180();
            } else {
                step<HL>(fetchOpcode());
            }
        } while (core_.zones[core_.pc] == zone && core_.cycles < limit_);
    }

private:
    // Bits 3 and 5 are undocumented copies of a result's bits.
    enum Flag : uint8_t {
        kCarry = 0x01,
        kSubtract = 0x02,
        kParity = 0x04,  // or overflow
        kHalf = 0x10,
        kCopies = 0x28,
        kZero = 0x40,
        kSign = 0x80,
    };
    static constexpr uint8_t kSignZeroParity = kSign | kZero | kParity;

    static constexpr std::array<uint8_t, 256> kLogicFlags = [] {
        std::array<uint8_t, 256> flags = {};
        for (unsigned value = 0; value < 256; ++value) {
            flags[value] = (value & (kSign | kCopies)) | (value ? 0 : kZero) | (std::popcount(value) % 2 ? 0 : kParity);
        }
        return flags;
    }();

    static constexpr uint8_t signAndZero(uint8_t value) { return kLogicFlags[value] & ~kParity; }

    static constexpr int kMemory = 6;  // the operand number of (hl)

// The eight opcodes that differ only in their last digit, and those that differ only in their middle digit.
#define ANY_Z(first) \
    first:           \
    case first + 1:  \
    case first + 2:  \
    case first + 3:  \
    case first + 4:  \
    case first + 5:  \
    case first + 6:  \
    case first + 7
#define ANY_Y(first)  \
    first:            \
    case first + 010: \
    case first + 020: \
    case first + 030: \
    case first + 040: \
    case first + 050: \
    case first + 060: \
    case first + 070

    // `Index` is the pair that a prefix has put in the place of HL. The opcode's own 4 T-states are already counted.
    template <Pair Index>
    [[gnu::always_inline]] void step(uint8_t opcode) {
        const int y = opcode >> 3 & 7, z = opcode & 7;
        // clang-format off
        switch (opcode) {
        case 0000: break;                                                               // nop
        case 0010: exchangeAlternates(F, A); break;                                     // ex af,af'
        case 0020: spend(1); jumpRelative(--core_.reg[B] != 0); break;                  // djnz
        case 0030: jumpRelative(true); break;
        case 0040: case 0050: case 0060: case 0070: jumpRelative(holds(y - 4)); break;
        case 0001: case 0021: case 0041: case 0061: spend(6); setWide<Index>(y, fetchWord()); break;
        case 0011: case 0031: case 0051: case 0071: addWide(Index, wide<Index>(y - 1)); break;
        case 0002: case 0022: storeA(core_.pair(y)); break;
        case 0012: case 0032: loadA(core_.pair(y - 1)); break;
        case 0042: storeWide(core_.pair(Index)); break;
        case 0052: core_.setPair(Index, loadWide()); break;
        case 0062: spend(6); storeA(fetchWord()); break;
        case 0072: spend(6); loadA(fetchWord()); break;
        case 0003: case 0023: case 0043: case 0063: spend(2); setWide<Index>(y, wide<Index>(y) + 1); break;
        case 0013: case 0033: case 0053: case 0073: spend(2); setWide<Index>(y - 1, wide<Index>(y - 1) - 1); break;
        case ANY_Y(0004): count<Index>(y, 1); break;                                    // inc
        case ANY_Y(0005): count<Index>(y, -1); break;                                   // dec
        case ANY_Y(0006): loadImmediate<Index>(y); break;
        case 0007: case 0017: case 0027: case 0037: rotateA(y); break;
        case 0047: decimalAdjust(); break;
        case 0057: a() = ~a(); f() = (f() & ~kCopies) | (a() & kCopies) | kHalf | kSubtract; break;        // cpl
        case 0067: f() = (f() & kSignZeroParity) | (a() & kCopies) | kCarry; break;                        // scf
        case 0077: f() = (f() & kSignZeroParity) | (a() & kCopies) | (carry() ? kHalf : kCarry); break;    // ccf

        case ANY_Z(0100): case ANY_Z(0110): case ANY_Z(0120): case ANY_Z(0130):
        case ANY_Z(0140): case ANY_Z(0150): case ANY_Z(0170):
            if (z == kMemory) {
                core_.reg[y] = operand<Index>(kMemory);
            } else {
                byte<Index>(y) = byte<Index>(z);
            }
            break;
        case 0160: case 0161: case 0162: case 0163: case 0164: case 0165: case 0167:
            spend(3);
            core_.write(address<Index>(), core_.reg[z]);
            break;
        case 0166: core_.halted = true; limit_ = 0; break;

        case ANY_Z(0200): arithmetic(0, operand<Index>(z)); break;
        case ANY_Z(0210): arithmetic(1, operand<Index>(z)); break;
        case ANY_Z(0220): arithmetic(2, operand<Index>(z)); break;
        case ANY_Z(0230): arithmetic(3, operand<Index>(z)); break;
        case ANY_Z(0240): arithmetic(4, operand<Index>(z)); break;
        case ANY_Z(0250): arithmetic(5, operand<Index>(z)); break;
        case ANY_Z(0260): arithmetic(6, operand<Index>(z)); break;
        case ANY_Z(0270): arithmetic(7, operand<Index>(z)); break;
        case ANY_Y(0306): spend(3); arithmetic(y, fetch()); break;

        case ANY_Y(0300): spend(1); if (holds(y)) returnToCaller(); break;
        case 0311: returnToCaller(); break;
        case ANY_Y(0302): jump(holds(y)); break;
        case 0303: jump(true); break;
        case ANY_Y(0304): call(holds(y)); break;
        case 0315: call(true); break;
        case ANY_Y(0307): spend(7); core_.push(core_.pc); core_.pc = core_.wz_ = y * 8; break;             // rst
        case 0351: core_.pc = core_.pair(Index); break;
        case 0371: spend(2); core_.sp = core_.pair(Index); break;

        case 0301: case 0321: case 0341: spend(6); setWide<Index>(y, core_.pop()); break;
        case 0361: spend(6); core_.setPair(F, core_.pop()); std::swap(a(), f()); break;
        case 0305: case 0325: case 0345: spend(7); core_.push(wide<Index>(y)); break;
        case 0365: spend(7); core_.push(a() << 8 | f()); break;
        case 0331: exchangeAlternates(B, L); break;                                     // exx
        case 0343: exchangeWithStack(Index); break;
        case 0353: std::swap_ranges(core_.reg + D, core_.reg + H, core_.reg + H); break;  // ex de,hl

        case 0323: spend(7); outputA(); break;
        case 0333: spend(7); core_.wz_ = a() << 8 | fetch(); a() = core_.input(core_.wz_++); break;
        case 0363: core_.iff1 = core_.iff2 = false; break;
        case 0373: core_.iff1 = core_.iff2 = true; core_.enabledAt_ = core_.cycles; limit_ = 0; break;

        case 0313: bitInstruction<Index>(); break;
        case 0355: if constexpr (Index == HL) extended(fetchOpcode()); break;
        case 0335: if constexpr (Index == HL) indexed<IX>(); break;
        case 0375: if constexpr (Index == HL) indexed<IY>(); break;
        }
        // clang-format on
    }

    // The row of the instruction under way. Faults unless the CPU has it.
    const Form& currentForm() const {
        std::array<uint8_t, 4> bytes{};
        for (size_t n = 0; n < bytes.size(); ++n)
            bytes[n] = core_.memory[static_cast<uint16_t>(core_.lastInstruction + n)];
        const Form* form = decode(bytes);
        if (form && core_.features.has(form->encoding.needs)) return *form;
        if (core_.features.has(z180)) throw simulate::Fault("an undocumented instruction, which a Z180 traps");
        if (form && form->encoding.needs.has(z180))
            throw simulate::Fault("an instruction of the Z180, which needs --cpu=z180");
        throw simulate::Fault("an undocumented instruction, which needs --cpu=z80-undocumented");
    }

    // Every opcode without a prefix is documented.
    void checkFeatures() const {
        if (!core_.features.has(undocumented)) currentForm();
    }

    // Runs it as a Z80 would, if that has it, and then puts the time right.
    void stepOnZ180() {
        const Form& form = currentForm();
        const uint64_t start = core_.cycles;
        const bool meetsCondition =
            form.first >= Mode::IfNz && holds(static_cast<int>(form.first) - static_cast<int>(Mode::IfNz));
        if (form.encoding.needs.has(z180)) return addedOnZ180(form);
        step<HL>(fetchOpcode());
        const bool isTaken = meetsCondition || core_.cycles - start > form.cycles;
        core_.cycles = start + (isTaken ? form.onZ180.takenCycles : form.onZ180.cycles);
        if (form.mnemonic == Mnemonic::Ei) core_.enabledAt_ = core_.cycles;
    }

    // Their ports have a high byte of zero.
    [[gnu::noinline]] void addedOnZ180(const Form& form) {
        const int y = form.encoding.bytes[1] >> 3 & 7;
        core_.pc += 2;
        core_.refresh_ += 2;
        spend(form.cycles);
        const auto test = [this](uint8_t left, uint8_t right) { f() = kLogicFlags[left & right] | kHalf; };
        switch (form.mnemonic) {
        case Mnemonic::Mlt: return setWide<HL>(y - 1, (wide<HL>(y - 1) >> 8) * (wide<HL>(y - 1) & 0xFF));
        case Mnemonic::In0: return receive(y, fetch());
        case Mnemonic::Out0: return core_.output(fetch(), core_.reg[y]);
        case Mnemonic::Tstio: return test(fetch(), core_.input(core_.reg[C]));
        case Mnemonic::Tst:
            if (form.first == Mode::Immediate) return test(a(), fetch());
            return test(a(), y == kMemory ? core_.memory[core_.pair(HL)] : core_.reg[y]);
        case Mnemonic::Slp:
            core_.halted = true;
            limit_ = 0;
            return;
        default:
            outputToNextPort(y & 1 ? -1 : 1);
            if (!(y & 2) || core_.reg[B] == 0) return;
            core_.pc -= 2;
            spend(form.takenCycles - form.cycles);
        }
    }

    // One round of otim or otdm. The flags are those of B - 1, but N is the byte's top bit.
    void outputToNextPort(int direction) {
        const uint8_t value = core_.memory[walk(HL, direction)];
        core_.output(core_.reg[C], value);
        core_.reg[C] += direction;
        const uint8_t before = core_.reg[B]--;
        f() = kLogicFlags[core_.reg[B]] | (before & 15 ? 0 : kHalf) | (before ? 0 : kCarry) | (value >> 7) * kSubtract;
    }

    template <Pair Index>
    [[gnu::noinline]] void indexed() {
        checkFeatures();
        const uint8_t next = core_.memory[core_.pc];
        if (next != 0335 && next != 0355 && next != 0375) step<Index>(fetchOpcode());  // else that prefix wins
    }

    // The instructions after the prefix ED. Those not listed do nothing.
    [[gnu::noinline]] void extended(uint8_t opcode) {
        checkFeatures();
        const int y = opcode >> 3 & 7;
        const int direction = y & 1 ? -1 : 1;
        const bool repeats = y & 2;
        // clang-format off
        switch (opcode) {
        case ANY_Y(0100): inputRegister(y); break;
        case ANY_Y(0101):
            spend(4);
            core_.wz_ = core_.pair(BC) + 1;
            core_.output(core_.pair(BC), y == kMemory ? 0 : core_.reg[y]);
            break;
        case ANY_Y(0102): addWideWithCarry(wide<HL>(y & 6), y % 2 == 0); break;
        case 0103: case 0123: case 0143: case 0163: storeWide(wide<HL>(y)); break;
        case 0113: case 0133: case 0153: case 0173: setWide<HL>(y - 1, loadWide()); break;
        case ANY_Y(0104): arithmetic(2, std::exchange(a(), 0)); break;                  // neg
        case ANY_Y(0105): core_.iff1 = core_.iff2; limit_ = 0; returnToCaller(); break;  // retn, reti
        case ANY_Y(0106): core_.interruptMode = std::max(y % 4 - 1, 0); break;
        case 0107: spend(1); core_.i = a(); break;
        case 0117: spend(1); core_.refresh_ = core_.refreshTop_ = a(); break;
        case 0127: loadSpecial(core_.i); break;
        case 0137: loadSpecial((core_.refresh_ & 0x7F) | (core_.refreshTop_ & 0x80)); break;
        case 0147: case 0157: rotateDigits(y == 5); break;
        case 0240: case 0250: case 0260: case 0270: blockMove(direction, repeats); break;
        case 0241: case 0251: case 0261: case 0271: blockCompare(direction, repeats); break;
        case 0242: case 0252: case 0262: case 0272: blockInput(direction, repeats); break;
        case 0243: case 0253: case 0263: case 0273: blockOutput(direction, repeats); break;
        }
        // clang-format on
    }

#undef ANY_Y
#undef ANY_Z

    // Operands

    uint8_t& a() { return core_.reg[A]; }
    uint8_t& f() { return core_.reg[F]; }
    unsigned carry() { return f() & kCarry; }
    void spend(int states) { core_.cycles += states; }
    uint8_t fetch() { return core_.memory[core_.pc++]; }

    uint8_t fetchOpcode() {
        spend(4);
        ++core_.refresh_;
        return fetch();
    }

    uint16_t fetchWord() {
        const uint16_t value = core_.word(core_.pc);
        core_.pc += 2;
        return value;
    }

    template <Pair Index>
    uint8_t& byte(int number) {
        return core_.reg[number == H || number == L ? number - H + Index : number];
    }

    // The address that (hl) stands for.
    template <Pair Index>
    uint16_t address() {
        if (Index == HL) return core_.pair(HL);
        spend(8);
        return core_.wz_ = core_.pair(Index) + static_cast<int8_t>(fetch());
    }

    template <Pair Index>
    [[gnu::always_inline]] uint8_t operand(int number) {
        if (number != kMemory) return byte<Index>(number);
        spend(3);
        return core_.memory[address<Index>()];
    }

    // 0, 2, 4 and 6 are BC, DE, HL and SP.
    template <Pair Index>
    uint16_t wide(int number) {
        return number == 6 ? core_.sp : core_.pair(number == HL ? Index : number);
    }

    template <Pair Index>
    void setWide(int number, uint16_t value) {
        if (number == 6) {
            core_.sp = value;
        } else {
            core_.setPair(number == HL ? Index : number, value);
        }
    }

    // Loads and stores

    template <Pair Index>
    void loadImmediate(int number) {
        spend(3);
        if (number != kMemory) {
            byte<Index>(number) = fetch();
            return;
        }
        const uint16_t target = address<Index>();
        if (Index == HL) spend(3);  // else the store overlaps the sum of index and offset
        core_.write(target, fetch());
    }

    void loadA(uint16_t source) {
        spend(3);
        a() = core_.memory[source];
        core_.wz_ = source + 1;
    }

    void storeA(uint16_t target) {
        spend(3);
        core_.write(target, a());
        core_.wz_ = a() << 8 | ((target + 1) & 0xFF);
    }

    uint16_t loadWide() {
        spend(12);
        core_.wz_ = fetchWord();
        return core_.word(core_.wz_++);
    }

    void storeWide(uint16_t value) {
        spend(12);
        core_.wz_ = fetchWord();
        core_.setWord(core_.wz_++, value);
    }

    void loadSpecial(uint8_t value) {
        spend(1);
        a() = value;
        f() = carry() | signAndZero(value) | (core_.iff2 ? kParity : 0);
    }

    void exchangeAlternates(Byte first, Byte last) {
        std::swap_ranges(core_.reg + first, core_.reg + last + 1, core_.alternate + first);
    }

    void exchangeWithStack(Pair name) {
        spend(15);
        core_.wz_ = core_.word(core_.sp);
        core_.setWord(core_.sp, core_.pair(name));
        core_.setPair(name, core_.wz_);
    }

    void outputA() {
        const uint8_t port = fetch();
        core_.wz_ = a() << 8 | ((port + 1) & 0xFF);
        core_.output(a() << 8 | port, a());
    }

    void inputRegister(int number) {
        spend(4);
        core_.wz_ = core_.pair(BC) + 1;
        receive(number, core_.pair(BC));
    }

    void receive(int number, uint16_t port) {
        const uint8_t value = core_.input(port);
        if (number != kMemory) core_.reg[number] = value;
        f() = carry() | kLogicFlags[value];
    }

    // Jumps

    // nz, z, nc, c, po, pe, p, m
    bool holds(int condition) {
        static constexpr uint8_t kTested[] = {kZero, kCarry, kParity, kSign};
        return ((f() & kTested[condition / 2]) != 0) == (condition % 2 != 0);
    }

    void jumpRelative(bool taken) {
        const auto offset = static_cast<int8_t>(fetch());
        spend(taken ? 8 : 3);
        if (taken) core_.wz_ = core_.pc += offset;
    }

    void jump(bool taken) {
        spend(6);
        core_.wz_ = fetchWord();
        if (taken) core_.pc = core_.wz_;
    }

    void call(bool taken) {
        if (taken) {
            spend(7);
            const uint16_t target = core_.word(core_.pc);
            core_.push(core_.pc + 2);
            spend(6);
            core_.pc = core_.wz_ = target;
        } else {
            jump(false);
        }
    }

    void returnToCaller() {
        spend(6);
        core_.pc = core_.wz_ = core_.pop();
    }

    // Arithmetic

    // The flags of an 8-bit sum or difference, whose bit 8 is the carry.
    static uint8_t arithmeticFlags(unsigned left, unsigned right, unsigned result, bool subtracts) {
        const unsigned carries = left ^ right ^ result;
        const unsigned overflow = (carries >> 7 ^ carries >> 8) & 1;
        return signAndZero(result) | (carries & kHalf) | overflow * kParity | subtracts * kSubtract |
               (result >> 8 & kCarry);
    }

    // add, adc, sub, sbc, and, xor, or, cp
    [[gnu::always_inline]] void arithmetic(int operation, uint8_t value) {
        const unsigned left = a();
        switch (operation) {
        case 0:
        case 1: {
            const unsigned sum = left + value + (operation == 1 ? carry() : 0);
            f() = arithmeticFlags(left, value, sum, false);
            a() = sum;
            break;
        }
        case 2:
        case 3: {
            const unsigned difference = left - value - (operation == 3 ? carry() : 0);
            f() = arithmeticFlags(left, value, difference, true);
            a() = difference;
            break;
        }
        case 4: f() = kLogicFlags[a() &= value] | kHalf; break;
        case 5: f() = kLogicFlags[a() ^= value]; break;
        case 6: f() = kLogicFlags[a() |= value]; break;
        default: f() = (arithmeticFlags(left, value, left - value, true) & ~kCopies) | (value & kCopies);
        }
    }

    template <Pair Index>
    [[gnu::always_inline]] void count(int number, int change) {
        const auto counted = [&](unsigned value) -> uint8_t {
            f() = carry() | (arithmeticFlags(value, 1, value + change, change < 0) & ~kCarry);
            return value + change;
        };
        if (number == kMemory) {
            spend(7);
            const uint16_t target = address<Index>();
            core_.write(target, counted(core_.memory[target]));
        } else {
            byte<Index>(number) = counted(byte<Index>(number));
        }
    }

    void addWide(Pair name, unsigned value) {
        spend(7);
        const unsigned left = core_.pair(name), sum = left + value;
        core_.wz_ = left + 1;
        f() = (f() & kSignZeroParity) | (sum >> 8 & kCopies) | ((left ^ value ^ sum) >> 8 & kHalf) | sum >> 16;
        core_.setPair(name, sum);
    }

    void addWideWithCarry(unsigned value, bool subtracts) {
        spend(7);
        const unsigned left = core_.pair(HL), result = subtracts ? left - value - carry() : left + value + carry();
        core_.wz_ = left + 1;
        f() = (arithmeticFlags(left >> 8, value >> 8, result >> 8, subtracts) & ~kZero) | (result & 0xFFFF ? 0 : kZero);
        core_.setPair(HL, result);
    }

    void decimalAdjust() {
        const bool subtracted = f() & kSubtract, carries = carry() || a() > 0x99;
        const unsigned correction = (f() & kHalf || (a() & 15) > 9 ? 0x06 : 0) | (carries ? 0x60 : 0);
        const uint8_t result = subtracted ? a() - correction : a() + correction;
        f() = kLogicFlags[result] | ((a() ^ result) & kHalf) | subtracted * kSubtract | carries;
        a() = result;
    }

    // Shifts and bits

    // rlc, rrc, rl, rr, sla, sra, sll, srl
    uint8_t shift(int operation, unsigned value) {
        const unsigned top = value >> 7, bottom = value & 1;
        const unsigned incoming[] = {top, bottom, carry(), carry(), 0, top, 1, 0};
        const bool right = operation % 2;
        const uint8_t result = right ? incoming[operation] << 7 | value >> 1 : value << 1 | incoming[operation];
        f() = kLogicFlags[result] | (right ? bottom : top);
        return result;
    }

    void rotateA(int operation) {
        const uint8_t kept = f() & kSignZeroParity;
        a() = shift(operation, a());
        f() = kept | (f() & ~kSignZeroParity);
    }

    void rotateDigits(bool left) {
        spend(10);
        const uint16_t target = core_.pair(HL);
        const unsigned value = core_.memory[target], digit = a() & 15;
        core_.write(target, left ? value << 4 | digit : digit << 4 | value >> 4);
        a() = (a() & 0xF0) | (left ? value >> 4 : value & 15);
        f() = carry() | kLogicFlags[a()];
        core_.wz_ = target + 1;
    }

    // The instructions after the prefix CB. With an index they all work on memory, and also copy the result to the
    // register that they name.
    template <Pair Index>
    void bitInstruction() {
        const uint16_t target = address<Index>();
        const uint8_t opcode = Index == HL ? fetchOpcode() : fetch();
        const int x = opcode >> 6, y = opcode >> 3 & 7, z = opcode & 7;
        if (x == 0 && y == 6) checkFeatures();  // sll
        const bool inMemory = Index != HL || z == kMemory;
        const uint8_t value = inMemory ? core_.memory[target] : core_.reg[z], mask = 1 << y;
        if (inMemory) spend(x == 1 ? 4 : 7);
        if (x == 1) {
            const uint8_t shown = inMemory ? core_.wz_ >> 8 : value;
            f() = carry() | kHalf | (kLogicFlags[value & mask] & ~kCopies) | (shown & kCopies);
            return;
        }
        const uint8_t result = x == 0 ? shift(y, value) : x == 2 ? value & ~mask : value | mask;
        if (inMemory) core_.write(target, result);
        if (z != kMemory) core_.reg[z] = result;
    }

    // Block instructions

    uint16_t walk(Pair name, int direction) {
        const uint16_t before = core_.pair(name);
        core_.setPair(name, before + direction);
        return before;
    }

    static uint8_t blockCopies(unsigned value) { return (value & 0x08) | (value << 4 & 0x20); }

    // A repeating instruction is fetched again for each byte, so interrupts can come in between.
    void finishBlock(bool again) {
        spend(again ? 13 : 8);
        if (again) core_.pc -= 2;
    }

    void blockMove(int direction, bool repeats) {
        const uint8_t value = core_.memory[walk(HL, direction)];
        core_.write(walk(DE, direction), value);
        const bool more = walk(BC, -1) != 1;
        f() = (f() & (kSign | kZero | kCarry)) | more * kParity | blockCopies(a() + value);
        if (repeats && more) core_.wz_ = core_.pc - 1;
        finishBlock(repeats && more);
    }

    void blockCompare(int direction, bool repeats) {
        const uint8_t value = core_.memory[walk(HL, direction)], difference = a() - value;
        const uint8_t half = (a() ^ value ^ difference) & kHalf;
        const bool more = walk(BC, -1) != 1, again = repeats && more && difference != 0;
        f() = carry() | kSubtract | half | more * kParity | (kLogicFlags[difference] & (kSign | kZero)) |
              blockCopies(difference - (half != 0));
        core_.wz_ = again ? core_.pc - 1 : core_.wz_ + direction;
        finishBlock(again);
    }

    void blockInput(int direction, bool repeats) {
        const uint8_t value = core_.input(core_.pair(BC));
        core_.wz_ = core_.pair(BC) + direction;
        core_.write(walk(HL, direction), value);
        --core_.reg[B];
        finishBlockTransfer(value, core_.reg[C] + direction, repeats);
    }

    void blockOutput(int direction, bool repeats) {
        const uint8_t value = core_.memory[walk(HL, direction)];
        --core_.reg[B];
        core_.wz_ = core_.pair(BC) + direction;
        core_.output(core_.pair(BC), value);
        finishBlockTransfer(value, core_.reg[L], repeats);
    }

    void finishBlockTransfer(uint8_t value, uint8_t addend, bool repeats) {
        const unsigned sum = value + addend;
        const uint8_t left = core_.reg[B];
        f() = signAndZero(left) | (value >> 7) * kSubtract | (sum > 0xFF ? kHalf | kCarry : 0) |
              (kLogicFlags[(sum & 7) ^ left] & kParity);
        finishBlock(repeats && left != 0);
    }

    Core& core_;
    uint64_t limit_;
};

Core::Core() {
    features = undocumented;
    for (uint8_t& byte : alternate) byte = garbage.byte();
    lose({BC, DE, HL, IX, IY});
    sp = garbage.word();
}

void Core::execute(uint64_t limit) {
    Executor executor(*this, limit);
    features.has(z180) ? executor.run<true>() : executor.run<false>();
}

void Core::push(uint16_t value) {
    sp -= 2;
    lowestPush = std::min<uint16_t>(lowestPush, sp - 1);
    setWord(sp, value);
}

uint16_t Core::pop() {
    sp += 2;
    return word(sp - 2);
}

void Core::lose(std::initializer_list<Pair> pairs) {
    setPair(F, garbage.word());
    for (const Pair name : pairs) setPair(name, garbage.word());
}

// In mode 0 the byte on the bus is taken to be a `rst`.
void Core::takeInterrupt() {
    iff1 = iff2 = false;
    ++refresh_;
    push(pc);
    cycles += interruptMode == 2 ? 19 : 13;
    pc = wz_ = interruptMode == 2 ? word(i << 8 | interruptVector) : interruptMode == 1 ? 0x38 : interruptVector & 0x38;
}

bool Core::jumpsBackToHalt() const {
    constexpr uint16_t kJrBack = 0xFD18;
    return word(pc) == kJrBack || (memory[pc] == 0303 && word(pc + 1) == lastInstruction);
}

bool Core::hasJustCalled() const {
    const uint8_t opcode = memory[lastInstruction];
    const bool isRestart = (opcode & 0307) == 0307, isConditional = (opcode & 0307) == 0304;
    return opcode == 0315 || isRestart || (isConditional && pc != static_cast<uint16_t>(lastInstruction + 3));
}

std::vector<simulate::Register> Core::registers() {
    using simulate::Register;
    std::vector<Register> all;
    const auto addPair = [&](const std::string& name, uint8_t& high, uint8_t& low) {
        const auto set = [&high, &low](uint16_t value) {
            high = static_cast<uint8_t>(value >> 8);
            low = static_cast<uint8_t>(value);
        };
        all.push_back({name, static_cast<uint16_t>(high << 8 | low), set});
    };
    const auto addSet = [&](uint8_t* bytes, const std::string& mark) {
        addPair("af" + mark, bytes[A], bytes[F]);
        addPair("bc" + mark, bytes[B], bytes[C]);
        addPair("de" + mark, bytes[D], bytes[E]);
        addPair("hl" + mark, bytes[H], bytes[L]);
    };
    all.push_back(Register::of("f", reg[F]));
    all.back().flags = "SZ H PNC";
    addSet(reg, "");
    addPair("ix", reg[IXH], reg[IXL]);
    addPair("iy", reg[IYH], reg[IYL]);
    addSet(alternate, "'");
    for (const Byte each : {A, B, C, D, E, H, L})
        all.push_back(Register::of({"bcdehlfa"[each]}, reg[each], 0xFF, false));
    all.insert(all.end(), {Register::of("i", i), Register::of("im", interruptMode, 3), Register::of("iff1", iff1, 1),
                           Register::of("iff2", iff2, 1), Register::of("sp", sp), Register::of("pc", pc)});
    return all;
}

}  // namespace elfc::z80
