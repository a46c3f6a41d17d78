// The text of --help, which must fit two screens of 24 lines by 80 columns.
#include <string_view>

#include "driver/options.h"

namespace elfc::driver {

std::string_view helpText() {
    return R"(usage: elfc [option...] file... [-- program argument...]

Builds one program from C sources (.c), assembly (.asm), objects (.prg) and
libraries (.lib). The file - is C on standard input, compiled to assembly.

  --target=NAME     elfos (the default), cpm, bare1802, barez80 or msx
  -o FILE           name the output; - is standard output
  -O2, -Os, -O0     optimise for speed (the default), for size, or not at all
  -v                show each step
  -V, --version     print the version; -h or --help prints this text

Stopping early
  -c                write an object, NAME.prg, for each source
  -L                the same, as a library procedure entered at function NAME
  -S, -E            write assembly, NAME.asm; print the preprocessed source
  -t                only check the source
  -d WORD           check, and print gsym, lsym, stat or tree

Compiling
  -D NAME[=VALUE]   define a macro: empty by default, but 1 if written -DNAME
  -U NAME           undefine a macro
  -I DIR            look for headers in DIR; with no directory, the same as -w
  -w, -Werror       hide warnings, or treat them as errors
  -P                print each macro expansion
  -MD               write the headers used to NAME.d, for make

Linking
  -lNAME, -LDIR     link NAME.lib; look for libraries in DIR
  -M, -N            ElfC's library choices; -M defines __ELFIO__
  --map=FILE        write the address and size of each function and object
  --listing=FILE    write the final code, with bytes and cycles
  --board=FILE      set the memory map of a bare board; so does
                    -pragma-define:NAME=VALUE
  --mapper=NAME     of a large MSX cartridge: konami-scc, konami or ascii8

Running in the simulator (a built program may be given in place of sources)
  --run             build and run; exit with the program's status
  --debug           build at -O0, and take GDB's commands
  --stats           print cycles=N on standard error
  --max-cycles=N    stop the program after N cycles
  --ram-top=HEX     the last address of RAM under Elf/OS, F7FF by default
  --profile[=FILE]  print where the cycles go, or write a callgrind file
  --clock-khz=N     the clock rate that a profile assumes

ELFC.md is the manual. docs/testing.md has the options for work on the compiler.
)";
}

}  // namespace elfc::driver
