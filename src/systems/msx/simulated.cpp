// An MSX with a cartridge in slot 1, the BIOS's text console, and the BIOS's other common entries.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "cpu/z80/core.h"
#include "simulate/host.h"
#include "systems/msx/devices.h"
#include "systems/msx/simulated.h"

namespace elfc::systems {
namespace {

class MsxMachine final : public z80::Core {
public:
    MsxMachine(simulate::Host& host, std::string cartridge, const SimulatedMsx& msx)
        : console_(host.console), rom_(std::move(cartridge)), wiring_(wiringOf(msx.mapper)) {
        constexpr size_t kHeaderSize = 16;
        if (rom_.size() < kHeaderSize || !rom_.starts_with("AB")) throw Fault("the cartridge has no AB header");
        // Segment numbers wrap around, because the address lines above the ROM's size lead nowhere.
        rom_.resize(std::bit_ceil(std::max<size_t>(rom_.size(), kSegmentSize)), '\xFF');
        installBios(msx);
        for (int window = 0; window < kWindows; ++window) show(window, wiring_.firstSegments[window]);
        sp = msx.himem - kEntryStackDepth;
        setWord(sp, kAfterCartridge);
        pc = word(kCartridge + 2);
        interruptMode = 1;
        interruptEvery(msx.interruptInterval ? msx.interruptInterval : kFrameCycles);
    }

    int segmentAt(uint16_t address) const override {
        if (address < kCartridge || address >= kRam) return 0;
        return static_cast<int>(segments_[(address - kCartridge) / kSegmentSize]);
    }

private:
    using Fault = simulate::Fault;

    static constexpr int kWindows = 4, kVideoRegisterCount = 8, kEntryStackDepth = 0x94;
    static constexpr uint32_t kSegmentSize = 0x2000, kFrameCycles = 3579545 / 60;
    static constexpr uint8_t kRet = 0xC9;

    enum Address : uint16_t {
        kIdentity = 0x002B,
        kEnaslt = 0x0024,
        kDisscr = 0x0041,
        kEnascr = 0x0044,
        kWrtvdp = 0x0047,
        kRdvrm = 0x004A,
        kWrtvrm = 0x004D,
        kSetrd = 0x0050,
        kSetwrt = 0x0053,
        kFilvrm = 0x0056,
        kLdirmv = 0x0059,
        kLdirvm = 0x005C,
        kChgmod = 0x005F,
        kChgclr = 0x0062,
        kClrspr = 0x0069,
        kInitxt = 0x006C,
        kInit32 = 0x006F,
        kInigrp = 0x0072,
        kInimlt = 0x0075,
        kCalpat = 0x0084,
        kCalatr = 0x0087,
        kGrpprt = 0x008D,
        kGicini = 0x0090,
        kWrtpsg = 0x0093,
        kRdpsg = 0x0096,
        kChsns = 0x009C,
        kChget = 0x009F,
        kChput = 0x00A2,
        kBreakx = 0x00B7,
        kBeep = 0x00C0,
        kCls = 0x00C3,
        kPosit = 0x00C6,
        kErafnk = 0x00CC,
        kTotext = 0x00D2,
        kGtstck = 0x00D5,
        kGttrig = 0x00D8,
        kGtpad = 0x00DB,
        kGtpdl = 0x00DE,
        kRslreg = 0x0138,
        kRdvdp = 0x013E,
        kSnsmat = 0x0141,
        kKilbuf = 0x0156,
        kInterruptHandler = 0x0C3C,
        kAfterCartridge = 0x3F00,
        kCartridge = 0x4000,
        kSecondPage = 0x8000,
        kRam = 0xC000,
        kSystemArea = 0xF380,
        kVideoRegisters = 0xF3DF,
        kVideoStatus = 0xF3E7,
        kNameTable = 0xF922,
        kPatternTable = 0xF924,
        kSpritePatterns = 0xF926,
        kSpriteAttributes = 0xF928,
        kBottom = 0xFC48,
        kHimem = 0xFC4A,
        kJiffy = 0xFC9E,
        kScreenMode = 0xFCAF,
        kExptbl = 0xFCC1,
        kKeyHook = 0xFD9A,
        kTimerHook = 0xFD9F,
        kHooksEnd = 0xFFCA,
    };

    enum Port : uint8_t {
        kVideoDataPort = 0x98,
        kVideoControlPort = 0x99,
        kSoundSelectPort = 0xA0,
        kSoundWritePort = 0xA1,
        kSoundReadPort = 0xA2,
    };

    struct Wiring {
        std::array<uint16_t, kWindows> registers;  // 0 for a window that cannot be switched
        uint16_t registerSize;
        std::array<uint8_t, kWindows> firstSegments;
    };

    static Wiring wiringOf(MsxMapper mapper) {
        switch (mapper) {
        case MsxMapper::KonamiScc: return {{0x5000, 0x7000, 0x9000, 0xB000}, 0x800, {0, 1, 2, 3}};
        case MsxMapper::Konami: return {{0, 0x6000, 0x8000, 0xA000}, 0x2000, {0, 1, 2, 3}};
        case MsxMapper::Ascii8: return {{0x6000, 0x6800, 0x7000, 0x7800}, 0x800, {0, 0, 0, 0}};
        default: return {{}, 0, {0, 1, 2, 3}};
        }
    }

    void installBios(const SimulatedMsx& msx) {
        setWord(kBottom, msx.ramStart);
        setWord(kHimem, msx.himem);
        setWord(kJiffy, 0);
        load(kIdentity, {0x11, 0x11, 0});  // an international MSX1, at 60 Hz
        load(kVideoRegisters, {0x00, 0xE0, 0x06, 0x80, 0x00, 0x36, 0x07, 0x04});
        write(kVideoStatus, video_.status());
        setWord(kSpritePatterns, 0x3800);
        setWord(kSpriteAttributes, 0x1B00);
        setMode(1);
        load(kExptbl, std::string(8, '\0'));  // with SLTTBL: no slot is expanded
        load(kKeyHook, std::string(kHooksEnd - kKeyHook, static_cast<char>(kRet)));
        setWritable(0, msx.ramStart, false);
        setWritable(msx.himem, kSystemArea, false);
        setZone(0, kCartridge, simulate::kSystemZone);

        using namespace std::string_view_literals;
        constexpr std::string_view kHandler =
            "\xE5\xD5\xC5\xF5\xD9\x08\xE5\xD5\xC5\xF5\xFD\xE5\xDD\xE5"  // push both register sets, IY and IX
            "\xCD\x9A\xFD\x3E\x80\xCD\x9F\xFD"                          // call H.KEYI; ld a,status; call H.TIMI
            "\xDD\xE1\xFD\xE1\xF1\xC1\xD1\xE1\x08\xD9\xF1\xC1\xD1\xE1"  // pop them
            "\xFB\xC9"sv;                                               // ei; ret
        load(kInterruptHandler, kHandler);
        setZone(kInterruptHandler, kInterruptHandler + kHandler.size(), simulate::kProgramZone);
    }

    // The BIOS's own share of an interrupt takes no cycles unless there is a hook to call.
    void takeInterrupt() override {
        if (interruptMode == 2) return Core::takeInterrupt();
        setWord(kJiffy, word(kJiffy) + 1);
        if (memory[kKeyHook] == kRet && memory[kTimerHook] == kRet) {
            constexpr int kHandlerStackBytes = 24;
            for (int depth = 1; depth <= kHandlerStackBytes; ++depth) write(sp - depth, garbage.byte());
        } else {
            Core::takeInterrupt();
            pc = kInterruptHandler;
        }
    }

    // Until ENASLT, the second page holds something else than the cartridge.
    void show(int window, uint32_t segment) {
        const uint32_t address = kCartridge + window * kSegmentSize;
        segments_[window] = segment % (rom_.size() / kSegmentSize);
        if (address < kSecondPage || secondPageEnabled_) {
            load(address, std::string_view(rom_).substr(segments_[window] * kSegmentSize, kSegmentSize));
        }
    }

    void writeProtected(uint16_t address, uint8_t value) override {
        if (address >= kRam) throw Fault("write to " + simulate::hex(address) + ", which is outside the program's RAM");
        if (address >= kSecondPage && !secondPageEnabled_) return;
        for (int window = 0; window < kWindows; ++window) {
            const uint16_t first = wiring_.registers[window];
            if (first && address >= first && address - first < wiring_.registerSize) return show(window, value);
        }
        Core::writeProtected(address, value);
    }

    void enableSlot() {
        constexpr uint8_t kCartridgeSlot = 1;
        if (reg[A] != kCartridgeSlot || pair(HL) < kCartridge || pair(HL) >= kRam) {
            throw Fault("ENASLT is simulated only for the cartridge's own slot and pages");
        }
        secondPageEnabled_ |= pair(HL) >= kSecondPage;
        for (int window = 0; window < kWindows; ++window) show(window, segments_[window]);
        iff1 = iff2 = false;
    }

    void enterSystem() override {
        if (pc == kAfterCartridge) throw simulate::Exit{};
        if (!callConsole() && !callSlots() && !callVideo() && !callScreen() && !callSound() && !callInput())
            throw Fault("jump to " + simulate::hex(pc) + ", which is no simulated entry of the BIOS");
        pc = pop();
    }

    void give(uint8_t result, std::initializer_list<Pair> lost = {}) {
        lose(lost);
        reg[A] = result;
    }

    // Each of these says whether the entry is one of its own.
    bool callConsole() {
        constexpr uint8_t kZeroFlag = 0x40;
        switch (pc) {
        case kChput: console_.print(reg[A]); break;
        case kChget: give(console_.readKey()); break;
        case kChsns:
            lose({});
            reg[F] = console_.keyWaiting() ? 0 : kZeroFlag;
            break;
        case kBreakx: reg[F] = 0; break;
        case kKilbuf: lose({HL}); break;
        case kCls: lose({BC, DE}); break;
        case kPosit: lose({}); break;
        default: return false;
        }
        return true;
    }

    bool callSlots() {
        constexpr uint8_t kSlotsAtEntry = 0xF4;  // BIOS in slot 0, cartridge in 1, RAM in 3
        if (pc == kRslreg) reg[A] = kSlotsAtEntry;
        if (pc == kEnaslt) {
            enableSlot();
            lose({BC, DE, HL});
        }
        return pc == kRslreg || pc == kEnaslt;
    }

    bool callVideo() {
        const uint16_t size = pair(BC);
        const auto startAt = [this](uint16_t address) {
            video_.setAddress(address);
            iff1 = iff2 = true;
        };
        switch (pc) {
        case kWrtvdp:
            if (reg[C] < kVideoRegisterCount) write(kVideoRegisters + reg[C], reg[B]);
            lose({BC});
            break;
        case kRdvdp: give(video_.status()); break;
        case kSetrd:
        case kSetwrt:
        case kRdvrm:
        case kWrtvrm:
            startAt(pair(HL));
            if (pc == kWrtvrm) video_.nextByte() = reg[A];
            give(pc == kRdvrm ? video_.nextByte() : garbage.byte());
            break;
        case kFilvrm:
            startAt(pair(HL));
            for (int done = 0; done < size; ++done) video_.nextByte() = reg[A];
            lose({BC});
            break;
        case kLdirmv:
            startAt(pair(HL));
            for (int done = 0; done < size; ++done) write(pair(DE) + done, video_.nextByte());
            lose({BC, DE, HL});
            break;
        case kLdirvm:
            startAt(pair(DE));
            for (const char byte : bytesAt(pair(HL), size)) video_.nextByte() = byte;
            lose({BC, DE, HL});
            break;
        default: return false;
        }
        return true;
    }

    // VRAM keeps its contents.
    void setMode(uint8_t mode) {
        constexpr uint16_t kNames = 0x1800, kMulticolourNames = 0x0800, kTextPatterns = 0x0800;
        write(kScreenMode, mode);
        setWord(kNameTable, mode == 0 ? 0 : mode == 3 ? kMulticolourNames : kNames);
        setWord(kPatternTable, mode == 0 ? kTextPatterns : 0);
    }

    bool callScreen() {
        constexpr uint8_t kLargeSprites = 2;
        const bool isLarge = memory[kVideoRegisters + 1] & kLargeSprites;
        switch (pc) {
        case kCalpat:
        case kCalatr:
            setPair(HL, pc == kCalatr ? word(kSpriteAttributes) + 4 * reg[A]
                                      : word(kSpritePatterns) + (isLarge ? 32 : 8) * reg[A]);
            lose({DE});
            return true;
        case kDisscr: lose({BC}); return true;
        case kGrpprt: return true;
        case kChgmod: setMode(reg[A]); break;
        case kInitxt:
        case kInit32:
        case kInigrp:
        case kInimlt: setMode(static_cast<uint8_t>((pc - kInitxt) / 3)); break;
        case kEnascr:
        case kChgclr:
        case kClrspr:
        case kErafnk:
        case kTotext: break;
        default: return false;
        }
        lose({BC, DE, HL});
        return true;
    }

    bool callSound() {
        switch (pc) {
        case kWrtpsg:
            output(kSoundSelectPort, reg[A]);
            output(kSoundWritePort, reg[E]);
            iff1 = iff2 = true;
            break;
        case kRdpsg:
            output(kSoundSelectPort, reg[A]);
            reg[A] = input(kSoundReadPort);
            break;
        case kGicini:
        case kBeep: lose({BC, DE, HL}); break;
        default: return false;
        }
        return true;
    }

    bool callInput() {
        const uint64_t frame = cycles / kFrameCycles;
        switch (pc) {
        case kGtstck: give(reg[A] == 0 ? keys_.direction(frame) : 0, {BC, DE, HL}); break;
        case kGttrig: give(reg[A] == 0 && keys_.isSpaceDown(frame) ? 0xFF : 0); break;
        case kSnsmat: give(reg[A] == MsxKeys::kRow ? ~keys_.held(frame) : 0xFF); break;
        case kGtpad:
        case kGtpdl: give(0, {BC, DE, HL}); break;
        default: return false;
        }
        return true;
    }

    void output(uint16_t port, uint8_t value) override {
        switch (port & 0xFF) {
        case kVideoDataPort: video_.nextByte() = value; break;
        case kVideoControlPort: video_.control(value); break;
        case kSoundSelectPort: soundRegister_ = value % sound_.size(); break;
        case kSoundWritePort: sound_[soundRegister_] = value; break;
        default: break;
        }
    }

    uint8_t input(uint16_t port) override {
        constexpr uint8_t kJoystickRegister = 14;
        switch (port & 0xFF) {
        case kVideoDataPort: return video_.nextByte();
        case kVideoControlPort: return video_.status();
        case kSoundReadPort: return soundRegister_ == kJoystickRegister ? 0xFF : sound_[soundRegister_];
        default: return 0xFF;
        }
    }

    simulate::Console& console_;
    MsxKeys keys_{console_};
    MsxVideo video_;
    std::array<uint8_t, 16> sound_{};
    size_t soundRegister_ = 0;
    std::string rom_;
    const Wiring wiring_;
    std::array<uint32_t, kWindows> segments_ = {};
    bool secondPageEnabled_ = false;
};

}  // namespace

simulate::Boot simulatedMsx(std::string cartridge, SimulatedMsx msx) {
    return [cartridge = std::move(cartridge), msx](simulate::Host& host) {
        return std::make_unique<MsxMachine>(host, cartridge, msx);
    };
}

}  // namespace elfc::systems
