// The text of --help, which must fit two screens of 24 lines by 80 columns.
#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "driver/command/options.h"
#include "systems/table.h"

namespace elfc::driver {
namespace {

std::string listOf(const std::vector<std::string>& names) {
    std::string text = names.front();
    for (size_t i = 1; i < names.size(); ++i) text += " " + names[i];
    return text;
}

std::string machineOptions() {
    std::vector<std::string> targets, cpus;
    for (const systems::System& system : systems::allSystems()) {
        targets.push_back(std::string(system.name) + (targets.empty() ? " (the default)" : ""));
        const systems::Processor processor = system.processor(system.defaultCpu);
        for (const object::Variant& variant : processor.cpu().variants)
            if (std::ranges::count(cpus, variant.name) == 0) cpus.emplace_back(variant.name);
    }
    return "  --target=NAME     " + listOf(targets) + "\n  --cpu=NAME        " + listOf(cpus);
}

}  // namespace

std::string helpText() {
    return R"(usage: elfc [option...] file... [-- program argument...]

Builds one program from C sources (.c), assembly (.asm), objects (.prg, .o) and
libraries (.lib, .a). - is C on standard input, and @FILE a file of options.

)" + machineOptions() +
           R"(
  --reserve=LIST    Z80: leave iy, alternate or both to firmware
  -o FILE           name the output; - is standard output
  -O2, -Os, -O0     optimise for speed (the default), for size, or not at all
  -v, -V, -h        show each step; print the version; print this text

Stopping early
  -c, -L            write each object, NAME.prg; as a library procedure NAME
  -S, --preprocess  write assembly, NAME.asm; print the preprocessed source
  -E                preprocess; for elfdos, or with -c or -o PROGRAM, as ElfC's
  -t, -d WORD       only check the source; also print gsym, lsym, stat or tree
  --clangd          write .clangd, for an editor; --print-target is for scripts

Compiling
  -D NAME[=VALUE]   define a macro: empty by default, but 1 if written -DNAME
  -U NAME, -P       undefine a macro; print each macro expansion
  -I DIR, -i DIR    look for headers in DIR, as does -isystem; -I alone is -w
  -w, -Wno-NAME     hide all warnings, or one; -Werror[=NAME] makes them errors
  --sdcc, --z88dk   take that dialect, as does SDCC's -mz80; see docs/porting.md
  -MMD, -MM         write a rule for make to NAME.d; only print that rule
  As in cc:         -MD -MF -MT -MP -include -x -fsigned-char

Linking
  -lNAME, -LDIR     link NAME.lib or libNAME.a; look in DIR, as does -l DIR
  -M, -N            ElfC's library choices; -M defines __MINIO__ and __ELFIO__
  --map=FILE, --listing=FILE  write the memory map; the code, with its cycles
  --symbols=FILE    write labels: .noi, .sym, .tcl for openMSX, .sld for DeZog
  --board=FILE      a bare board's settings, as is -pragma-define:NAME=VALUE
  --mapper=NAME     of a large MSX cartridge: konami-scc, konami or ascii8
  --no-std-crt0     Z80: the inputs hold the start-up code; then --code-loc N,
                    --data-loc N and -Wl-bAREA=N place SDCC's areas

Running in the simulator (a built program may be given in place of sources)
  --run             build and run; exit with the program's status
  --debug           build at -O0, and take GDB's commands
  --stats           print the cycles used; --max-cycles=N limits them
  --ram-top=HEX     the last address of RAM under Elf/OS or ELF-DOS
  --profile[=FILE]  print where the cycles go (at --clock-khz=N), or write a
                    callgrind file, by which --profile-use=FILE optimises
  --screenshot=FILE write the Pixie's last picture as a PNG

ELFC.md is the manual. docs/architecture.md has options for work on elfc itself.
)";
}

}  // namespace elfc::driver
