// One row for each target. docs/extending.md shows how to add one.
#include "systems/table.h"

#include <fstream>
#include <vector>

#include "cpu/cdp1802/descriptor.h"
#include "cpu/cdp1802/generate/processor.h"
#include "cpu/z80/generate/processor.h"
#include "support/spelling.h"
#include "systems/bare/target.h"
#include "systems/cpm/target.h"
#include "systems/elfdos/target.h"
#include "systems/elfos/target.h"
#include "systems/msx/target.h"

namespace elfc::systems {
namespace {

constexpr Dialect elfosDialect{"__ELFOS__", "elfos", 2, true};
constexpr Dialect elfdosDialect{"__ELFDOS__", "elfdos", 2, true, 0x0E00};
constexpr Dialect cpmDialect{"__CPM__", "cpm"};
constexpr Dialect bareDialect{"__BARE__", "bare"};

constexpr System table[] = {
    {"elfos", cdp1802::processor, "1802", elfosDialect, "elfos", ".elfos", elfosTarget},
    {"elfdos", cdp1802::processor, "1802", elfdosDialect, "elfdos", "", elfdosTarget, elfdosSignature},
    {"cpm", z80::processor, "z80", cpmDialect, "cpm", ".com", cpmTarget},
    {"bare1802", cdp1802::processor, "1802", bareDialect, "bare", ".bin", bare1802Target},
    {"barez80", z80::processor, "z80", bareDialect, "bare", ".bin", bareZ80Target},
    {"msx", z80::processor, "z80-undocumented", bareDialect, "msx", ".rom", msxTarget},
};

}  // namespace

std::span<const System> allSystems() { return table; }

const System* systemSignedIn(const std::filesystem::path& file) {
    // Reading a pipe would use it up.
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return nullptr;
    for (const System& system : table) {
        std::string start(system.signature.size(), '\0');
        std::ifstream(file, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
        if (!start.empty() && start == system.signature) return &system;
    }
    return nullptr;
}

const System& systemNamed(std::string_view name, const std::string& origin) {
    std::vector<std::string_view> names;
    std::string list;
    for (const System& system : table) {
        if (system.name == name) return system;
        names.push_back(system.name);
        list += " " + std::string(system.name);
    }
    const std::string hint = suggestion(name, names);
    throw BuildError("unknown target '" + std::string(name) + "'" + origin +
                     (hint.empty() ? "; the targets are" + list : hint));
}

std::unique_ptr<Target> makeTarget(std::string_view name, const std::optional<std::string>& cpu,
                                   std::span<const std::string> reserved) {
    const System& system = systemNamed(name);
    std::string list;
    for (const object::Variant& variant : system.processor(system.defaultCpu).cpu().variants) {
        const bool isChosen = variant.name == cpu.value_or(std::string(system.defaultCpu));
        Processor processor = system.processor(variant.name);
        for (const std::string& registers : reserved) processor.reserve(registers);
        std::unique_ptr<Target> target =
            system.make({system.name, processor, system.dialect, system.runtimeFolder, system.suffix});
        if (variant.name == cdp1802::pixieVariant.name && !target->hasDisplay()) {
            if (isChosen)
                throw BuildError("--cpu=" + *cpu + " is for the target bare1802, since a BIOS has long branches");
            continue;
        }
        if (isChosen) return target;
        list += (list.empty() ? "" : " or ") + std::string(variant.name);
    }
    throw BuildError("on this target, --cpu takes " + list + ", not '" + cpu.value_or("") + "'");
}

}  // namespace elfc::systems
