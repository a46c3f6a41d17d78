// Boards with no system: an image in ROM or RAM, RAM everywhere else, and a console.
#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "cpu/cdp1802/core.h"
#include "cpu/z80/core.h"
#include "simulate/host.h"
#include "systems/bare/pixie.h"
#include "systems/bare/simulated.h"

namespace elfc::systems {
namespace {

// The terminal at the other end of a serial line that the program drives and samples itself. True is the idle level.
class SoftwareSerial {
public:
    SoftwareSerial(simulate::Console& console, uint32_t cyclesPerBit) : console_(console), bitTime_(cyclesPerBit) {}

    // The program's output is at `level` from `now` on. Each bit is sampled in its middle.
    void drive(bool level, uint64_t now) {
        while (receiving_ && receiveStart_ + bitsReceived_ * bitTime_ + bitTime_ / 2 < now) {
            frame_ |= level_ << bitsReceived_;
            if (++bitsReceived_ < kFrameBits) continue;
            receiving_ = false;
            const bool wellFramed = !(frame_ & 1) && level_;
            if (wellFramed) console_.print(static_cast<uint8_t>(frame_ >> 1));
        }
        if (!receiving_ && level_ && !level) {
            receiving_ = true;
            receiveStart_ = now;
            bitsReceived_ = frame_ = 0;
        }
        level_ = level;
    }

    // The line has no buffer, so a key starts only once the program is seen to poll for it.
    bool sample(uint64_t now) {
        drive(level_, now);
        const uint64_t previousSample = std::exchange(lastSample_, now);
        if (isSending(now)) return sentLevel(now);
        const bool polling = now - previousSample < bitTime_;
        if (!polling || receiving_ || !console_.readWouldReturn()) return true;
        key_ = console_.readKey();
        sendStart_ = now;
        return false;
    }

    bool sentLevel(uint64_t now) const {
        return !isSending(now) || ((1 << (kFrameBits - 1) | key_ << 1) >> (now - *sendStart_) / bitTime_ & 1);
    }

    void listen(uint64_t now, bool hasEnded) { drive(level_, now + (hasEnded ? kFrameBits * bitTime_ : 0)); }

private:
    static constexpr unsigned kFrameBits = 10;

    bool isSending(uint64_t now) const { return sendStart_ && now < *sendStart_ + kFrameBits * bitTime_; }

    simulate::Console& console_;
    uint64_t bitTime_;
    bool level_ = true, receiving_ = false;
    uint64_t receiveStart_ = 0, lastSample_ = 0;
    unsigned bitsReceived_ = 0, frame_ = 0, key_ = 0;
    std::optional<uint64_t> sendStart_;
};

template <class Cpu>
class BoardMachine : public Cpu {
protected:
    BoardMachine(simulate::Host& host, const std::string& image, const SimulatedBoard& settings)
        : console(host.console), board(settings) {
        this->load(board.origin, image);
        this->setWritable(board.origin, board.origin + image.size(), !board.rom);
        this->interruptEvery(board.interruptInterval);
    }

    void writePort(uint8_t port, uint8_t value) {
        if (port == board.exitPort) throw simulate::Exit{value};
        if (isDataPort(port)) console.print(value);
    }

    bool isDataPort(uint8_t port) const {
        return (board.console == BoardConsole::Port && port == board.consolePort) ||
               (board.console == BoardConsole::Acia6850 && port == board.consolePort + 1);
    }

    simulate::Console& console;
    const SimulatedBoard board;
};

class Board1802Machine : public BoardMachine<cdp1802::Core> {
public:
    Board1802Machine(simulate::Host& host, const std::string& image, const SimulatedBoard& settings)
        : BoardMachine(host, image, settings), serial_(host.console, settings.cyclesPerBit) {
        for (uint16_t& value : r) value = garbage.word();
        d = garbage.byte();
        r[0] = board.origin;
    }

    ~Board1802Machine() override { serial_.listen(cycles, true); }
    void updateDevices(bool hasEnded) override { serial_.listen(cycles, hasEnded); }

protected:
    void output(int port, uint8_t value) override { writePort(port, value); }
    uint8_t input(int port) override { return isDataPort(port) ? console.readKey() : 0; }

    void qChanged() override {
        if (board.console == BoardConsole::QAndEf3) serial_.drive(q == board.qIdleLevel, cycles);
    }

    bool externalFlag(int number) override {
        return board.console == BoardConsole::QAndEf3 && number == 3 && serial_.sample(cycles) == board.ef3IdleLevel;
    }

    bool peekFlag(int number) const override {
        return board.console == BoardConsole::QAndEf3 && number == 3 && serial_.sentLevel(cycles) == board.ef3IdleLevel;
    }

private:
    SoftwareSerial serial_;
};

class PixieMachine final : public Board1802Machine {
public:
    using Board1802Machine::Board1802Machine;

    std::optional<simulate::Picture> picture() const override { return pixie_.picture(); }

private:
    static constexpr int keyFlag = 4;

    void output(int port, uint8_t value) override {
        if (port == Pixie::port) pixie_.turnOff();
        Board1802Machine::output(port, value);
    }

    uint8_t input(int port) override {
        if (port == Pixie::port) pixie_.turnOn(cycles);
        return Board1802Machine::input(port);
    }

    // A branch tests its flag in its second cycle.
    bool externalFlag(int number) override {
        if (number == Pixie::flag) return pixie_.isFlagActive(cycles - 1);
        if (number == keyFlag) return board.console == BoardConsole::Port && console.readWouldReturn();
        return Board1802Machine::externalFlag(number);
    }

    bool peekFlag(int number) const override {
        if (number == Pixie::flag) return pixie_.isFlagActive(cycles + 1);
        if (number == keyFlag) return board.console == BoardConsole::Port && !console.interactive();
        return Board1802Machine::peekFlag(number);
    }

    void execute(uint64_t limit) override {
        if (pixie_.requestsDma(cycles)) {
            std::array<uint8_t, Pixie::bytesPerLine> line{};
            for (uint8_t& byte : line) byte = memory[r[0]++];
            pixie_.showLine(line);
            cycles += line.size();
        } else if (ie && pixie_.requestsInterrupt(cycles)) {
            if (!pixie_.isInStep(cycles))
                throw simulate::Fault("the CPU is a cycle out of step with the Pixie, which makes the picture jump");
            takeInterrupt();
            interrupted = true;
        } else {
            Board1802Machine::execute(std::min(limit, pixie_.nextRequest(cycles)));
        }
    }

    // A program that has ended still shows its picture, so the run goes on for one more whole frame.
    void halt() override {
        if (!pixie_.isOn()) return Board1802Machine::halt();
        if (jumpsBackToHalt() && !lastFrame_) lastFrame_ = pixie_.frames() + 2;
        if (lastFrame_ && pixie_.frames() >= *lastFrame_) throw simulate::Exit{};
        if (!ie || !pixie_.requestsInterrupt(cycles))
            cycles = std::max(cycles, ie ? pixie_.nextRequest(cycles) : pixie_.nextDma());
    }

    Pixie pixie_;
    std::optional<uint64_t> lastFrame_;
};

class BoardZ80Machine final : public BoardMachine<z80::Core> {
public:
    BoardZ80Machine(simulate::Host& host, const std::string& image, const SimulatedBoard& settings)
        : BoardMachine(host, image, settings) {
        pc = board.origin;
        interruptVector = board.interruptVector;
    }

private:
    // The boards decode only the low eight address lines.
    void output(uint16_t port, uint8_t value) override { writePort(port & 0xFF, value); }

    uint8_t input(uint16_t port) override {
        constexpr uint8_t kReceiverFull = 1, kTransmitterEmpty = 2;
        if (board.console == BoardConsole::Acia6850 && (port & 0xFF) == board.consolePort) {
            return kTransmitterEmpty | (console.readWouldReturn() ? kReceiverFull : 0);
        }
        if (isDataPort(port & 0xFF)) return console.readKey();
        const bool isStatus = board.console == BoardConsole::Port && (port & 0xFF) == board.statusPort;
        return isStatus && !console.keyWaiting() ? 0xFF ^ board.statusMask : 0xFF;
    }
};

}  // namespace

simulate::Boot simulatedBare1802(std::string image, SimulatedBoard board) {
    return [image = std::move(image), board](simulate::Host& host) -> std::unique_ptr<simulate::Machine> {
        if (board.hasPixie) return std::make_unique<PixieMachine>(host, image, board);
        return std::make_unique<Board1802Machine>(host, image, board);
    };
}

simulate::Boot simulatedBareZ80(std::string image, SimulatedBoard board) {
    return [image = std::move(image), board](simulate::Host& host) {
        return std::make_unique<BoardZ80Machine>(host, image, board);
    };
}

}  // namespace elfc::systems
