// The suffixes of formats that wrap a program in something.
#include "systems/suffixes.h"

#include <algorithm>
#include <array>

#include "support/diagnostics.h"

namespace elfc::systems {
namespace {

struct OtherFormat {
    std::string_view suffixes;  // each with a space after it
    std::string_view meaning;
};

// Names of raw images, such as .rom, .sms and .col, are the user's to choose.
constexpr auto otherFormats = std::to_array<OtherFormat>({
    {".tap .tzx .pzx .cas .cdt .tsx .mzf .p .p81 .k7 .caq ", "a tape"},
    {".wav ", "a sound recording"},
    {".sna .szx .z80 .nex ", "a snapshot"},
    {".dsk .imd .td0 .trd .scl .d88 .mgt ", "a disk"},
    {".s19 .s28 .s37 .srec .mot ", "Motorola S-records"},
    {".8xp .83p .8xk ", "a calculator's program"},
    {".prl .spr .rsx ", "a relocatable CP/M module"},
    {".cpr ", "an Amstrad cartridge with a header"},
    {".st2 ", "a Studio II cartridge with a header"},
    {".uf2 ", "UF2 blocks"},
    {".elf ", "an ELF file"},
    {".hex .ihx .ihex ", "Intel HEX"},
});

}  // namespace

void refuseOtherFormat(const std::string& output, std::string_view lowerCaseSuffix, const Target& target) {
    const Target::Description& own = target.description;
    // On the computers called Elf, nobody means Unix's format.
    if (lowerCaseSuffix.empty() || (lowerCaseSuffix == ".elf" && own.processor.cpu().branchesInPages())) return;
    const std::string word = std::string(lowerCaseSuffix) + ' ';
    const auto format = std::ranges::find_if(
        otherFormats, [&](const OtherFormat& each) { return each.suffixes.find(word) != std::string_view::npos; });
    if (format == otherFormats.end()) return;
    const std::string instead =
        own.suffix.empty() ? "give it no suffix"
                           : "name it " + std::string(own.suffix) + (target.allowsIntelHex() ? " or .hex" : "");
    throw BuildError("'" + output + "' is the name of " + std::string(format->meaning) + ", which the target " +
                     std::string(own.name) + " does not write; " + instead);
}

}  // namespace elfc::systems
