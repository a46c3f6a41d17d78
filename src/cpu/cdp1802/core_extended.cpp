// Executes the instructions that start with 68.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "cpu/cdp1802/core.h"
#include "cpu/cdp1802/descriptor.h"

namespace elfc::cdp1802 {

// Out of line, since the loop that runs the other instructions takes in all that it calls.
[[gnu::noinline]] void Core::executeExtended() {
    uint16_t& pc = r[p];
    if (!features.has(extended)) {
        // An 1802 reads a bus that nothing drives. Only check_cpu.inc does that on purpose.
        if (bytesAt(pc - 3, 4) != std::string("\xFC\x00\x68\xCB", 4))
            throw simulate::Fault("opcode 68 is no instruction of the 1802");
        write(r[x], d = garbage.byte());
        return;
    }
    const Opcode opcode = Opcode::Stpc + memory[pc++];
    const std::optional<object::Features> needs = needsOf(opcode);
    if (!needs || !features.has(*needs)) {
        throw simulate::Fault("opcode " + simulate::hex(static_cast<unsigned>(opcode)) + " is no instruction of the " +
                              (needs ? "1804" : "1805"));
    }
    cycles += cdp1802::cycles(opcode) - 2;
    const Opcode group = withoutRegister(opcode);
    if (isDecimal(opcode)) return executeDecimal(opcode);
    if (group == Opcode::Stpc || opcode == Opcode::Bci || opcode == Opcode::Bxi) return executeOnCounter(opcode);
    executeOnRegister(group, r[static_cast<int>(opcode) & 15]);
}

// Words lie with the high byte first. All but `dbnz` move a byte through T.
void Core::executeOnRegister(Opcode group, uint16_t& rn) {
    const auto wordAt = [this](uint16_t& pointer) {
        const uint8_t high = memory[pointer++];
        return static_cast<uint16_t>(high << 8 | memory[pointer++]);
    };
    const auto push = [this](uint16_t word) {
        write(r[x]--, static_cast<uint8_t>(word));
        write(r[x]--, static_cast<uint8_t>(word >> 8));
        if (x == 2) lowestPush = std::min(lowestPush, r[x]);
    };
    switch (group) {
    case Opcode::Dbnz: {
        const bool goesOn = --rn != 0;
        const uint16_t target = wordAt(r[p]);
        if (goesOn) r[p] = target;
        return;
    }
    case Opcode::Rldi: rn = wordAt(r[p]); break;
    case Opcode::Rlxa: rn = wordAt(r[x]); break;
    case Opcode::Rsxd: push(rn); break;
    case Opcode::Rnx: r[x] = rn; break;
    case Opcode::Scal:
        push(rn);
        rn = r[p];
        r[p] = wordAt(rn);
        break;
    default:  // sret
        r[p] = rn;
        rn = wordAt(++r[x]);
        --r[x];
    }
    t = garbage.byte();
}

void Core::executeDecimal(Opcode opcode) {
    if (opcode == Opcode::Dsav) {
        write(--r[x], t);
        write(--r[x], d);
        const bool oldCarry = df;
        df = d & 1;
        d = static_cast<uint8_t>(oldCarry << 7 | d >> 1);
        return write(--r[x], d);
    }
    // The bits of the opcode mean what they do in binary arithmetic.
    const auto bits = static_cast<unsigned>(opcode);
    const bool subtracts = bits & 1, isImmediate = bits & 8, takesCarry = !(bits & 0x80);
    const uint8_t operand = isImmediate ? memory[r[p]++] : memory[r[x]];
    bool carry = takesCarry ? df : subtracts;
    int result = 0;
    for (const int shift : {0, 4}) {
        const int digit = operand >> shift & 15;
        const int sum = (d >> shift & 15) + (subtracts ? 9 - digit : digit) + carry;
        carry = sum > 9;
        result |= ((carry ? sum - 10 : sum) & 15) << shift;
    }
    d = static_cast<uint8_t>(result);
    df = carry;
}

void Core::executeOnCounter(Opcode opcode) {
    using Mode = Counter::Mode;
    const auto start = [this](Mode mode, int flag) { counter_.start(mode, flag, testFlag(flag)); };
    const auto branchIf = [this](bool taken) { r[p] = taken ? (r[p] & 0xFF00) | memory[r[p]] : r[p] + 1; };
    runCounter();
    switch (opcode) {
    case Opcode::Stpc: return start(Mode::Stopped, 1);
    case Opcode::Stm: return start(Mode::Timer, 1);
    case Opcode::Scm1: return start(Mode::Events, 1);
    case Opcode::Scm2: return start(Mode::Events, 2);
    case Opcode::Spm1: return start(Mode::PulseWidth, 1);
    case Opcode::Spm2: return start(Mode::PulseWidth, 2);
    case Opcode::Dtc: return toggleQIf(counter_.decrement());
    case Opcode::Ldc:
        if (!features.has(seriesA)) start(Mode::Stopped, 1);
        return counter_.load(d);
    case Opcode::Gec: d = counter_.value(); return;
    case Opcode::Etq: return counter_.enableToggle();
    case Opcode::Xie:
    case Opcode::Xid: externalInterruptsEnabled_ = opcode == Opcode::Xie; return;
    case Opcode::Cie:
    case Opcode::Cid: counterInterruptsEnabled_ = opcode == Opcode::Cie; return;
    case Opcode::Bci:
        branchIf(counter_.hasFired());
        if (counter_.hasFired()) counter_.acknowledge();
        return;
    default: return branchIf(isInterruptRequested());  // bxi
    }
}

void Core::runCounter() {
    const uint64_t passed = cycles - std::exchange(countedUpTo_, cycles);
    if (counter_.isRunning()) toggleQIf(counter_.pass(passed, testFlag(counter_.flag())));
}

void Core::toggleQIf(bool changes) {
    if (!changes) return;
    q = !q;
    qChanged();
}

}  // namespace elfc::cdp1802
