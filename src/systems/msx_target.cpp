// MSX cartridges of up to 32 KB.
#include <algorithm>
#include <bit>
#include <utility>

#include "systems/simulated.h"
#include "systems/target.h"

namespace elfc::systems {
namespace {

class MsxTarget : public Target {
public:
    MsxTarget() : Target({"msx", z80Processor(), dialect::bare, "msx_", ".rom"}) {}

    std::string package(const object::Image& image, const std::optional<ProgramNeeds>&) const override {
        std::string rom = object::rawBytes(image);
        rom.resize(std::max(std::bit_ceil(rom.size()), smallestRom), '\xFF');
        return rom;
    }

    simulate::Boot simulated(std::string program) const override {
        return simulatedMsx(std::move(program), MsxMapper::None);
    }
    uint64_t clockKhz() const override { return 3580; }

private:
    static constexpr size_t smallestRom = 0x2000;
    static constexpr object::Range cartridge{0x4000, 0xC000};
    static constexpr object::Range ram{0xC000, 0xF380};
    static constexpr int biosStackBytes = 128;  // for its calls, and its interrupt handler on top of them

    void completePlan(const ProgramNeeds&, LinkPlan& plan) const override {
        plan.options.program = cartridge;
        plan.options.ram = ram;
        plan.options.stackReserve += biosStackBytes;
        plan.switchOn("HAS_DATA", true);
    }
};

}  // namespace

std::unique_ptr<Target> msxTarget() { return std::make_unique<MsxTarget>(); }

}  // namespace elfc::systems
