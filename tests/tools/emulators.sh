# Symbol files, and cartridges in openMSX with C-BIOS.

# emulate ROM TYPE [OPTION...]: runs the Tcl of the standard input, whose `say` writes to the file `seen`.
emulate() {
    rom=$1 type=$2
    shift 2
    cat >test.tcl <<END
set renderer none
set throttle off
set seen [open seen w]
proc say {text} { puts \$::seen \$text; flush \$::seen }
after time 20 exit
$(cat)
END
    HOME=$PWD SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy \
        timeout 60 openmsx -machine C-BIOS_MSX1 -cart "$rom" -romtype "$type" "$@" -script test.tcl
}

test_openmsx_stops_at_labels() {
    cat >game.c <<'END'
volatile unsigned score = 1000;
__attribute__((noinline)) static void add(unsigned points) { score += points; }
int main(void) { for (unsigned n = 1;; n++) add(n); }
END
    elfc --target=msx game.c --symbols=game.tcl
    emulate game.rom Normal -script game.tcl <<'END'
debug set_bp $sym(_add) {[pc_in_slot 1]} { say [peek16 $::sym(_score)]; if {[incr ::calls] == 4} exit }
END
    [ "$(echo $(cat seen))" = "1000 1001 1003 1006" ]
}

test_openmsx_stops_in_a_bank() {
    for mapper in konami-scc:KonamiSCC konami:Konami ascii8:ASCII8; do
        elfc --target=msx -O0 --mapper=${mapper%:*} "$PROJECT/tests/tools/debugger/banks.c" -o banks.rom --symbols=banks.tcl
        emulate banks.rom ${mapper#*:} -script banks.tcl <<'END'
debug set_bp $sym(_cellar) {[peek $::sym(___ML_current_segment_d)] == $::sym_segment(_cellar)} {
    say [debug read_block memory $::sym(_cellar_sign) 13]
    exit
}
END
        has seen 'mind the step'
    done
}

# Debian 12's openMSX is older than the loader of .noi and .sym, so these are held to the file that it has checked.
test_every_format_has_the_same_addresses() {
    cp "$PROJECT/tests/tools/debugger/banks.c" 'my banks.c'
    elfc --target=msx -O0 'my banks.c' --symbols=b.tcl --symbols=b.NOI --symbols b.sym --symbols=b.sld
    address=$(sed -n 's/^set {::sym(_cellar)} 0x//p' b.tcl)
    segment=$(sed -n 's/^set {::sym_segment(_cellar)} //p' b.tcl)
    has b.NOI "DEF _cellar 0x$segment$address"
    has b.sym "_cellar: equ 0${address}h"
    has b.sld "my banks.c|9||0|$segment|$((0x$address))|L|,_cellar,"
    has b.sld "my banks.c|9||0|$segment|$((0x$address))|T|"
    [ -z "$(grep -Ev '^DEF [^ ;]+ 0x[0-9a-f]{4,6}$' b.NOI)" ]
    [ -z "$(grep -Ev '^[^ ;]+: equ 0[0-9a-f]{4}h$' b.sym)" ]
    [ -z "$(cut -d: -f1 b.sym | sort | uniq -d)" ]
}

# DeZog needs the version, the device NOSLOT64K, and files that an editor can open.
test_lines_for_dezog() {
    cp "$PROJECT/tests/tools/debugger/count.c" "$PROJECT/tests/tools/debugger/count_z80.asm" .
    elfc --target=barez80 count.c count_z80.asm --symbols=count.sld
    [ "$(head -n 1 count.sld)" = '|SLD.data.version|1' ]
    has count.sld '|Z|pages.size:65536,pages.count:32,slots.count:1,slots.adr:0'
    [ "$(echo $(grep '|T|$' count.sld | cut -d'|' -f1 | sort -u))" = 'count.c count_z80.asm' ]
    address=$(sed -n 's/^count_z80.asm|10||0|0|\([0-9]*\)|T|$/\1/p' count.sld)
    [ "$(od -An -tx1 -j "$address" -N1 count.bin)" = ' 13' ]  # inc de
}

test_symbols_refused() {
    cp "$PROJECT/examples/hello.c" .
    fails elfc hello.c --symbols=hello.txt
    has messages '.sld'
    fails elfc -c hello.c --symbols=hello.sym
    [ "$(echo *)" = 'hello.c messages' ]
}

test_suffixes_of_other_formats() {
    cp "$PROJECT/examples/hello.c" .
    for case in barez80:a.tap barez80:A.TZX barez80:a.sna barez80:a.elf msx:a.cas msx:a.dsk cpm:a.hex bare1802:a.s19 elfos:a.wav; do
        fails elfc --target=${case%:*} hello.c -o ${case#*:} --map=a.map
        has messages "error: '${case#*:}' is the name of"
    done
    [ "$(echo *)" = 'hello.c messages' ]
    for name in a.bin a.rom a.img a.v2 a; do
        elfc --target=barez80 hello.c -o $name
        cmp a.bin $name
    done
    for name in a.hex A.IHX a.ihex; do
        elfc --target=barez80 hello.c -o $name
        has $name ':00000001FF'
    done
    elfc hello.c -o hello.elf
}

test_examples_in_openmsx() {
    elfc --target=msx "$PROJECT/examples/hello.c" -o hello.rom
    elfc --target=msx "$PROJECT/examples/msx/meteors.c" -o meteors.rom
    for case in 'hello:Hello, world!' 'meteors:PRESS SPACE'; do
        echo 'after time 8 { say [get_screen]; exit }' | emulate ${case%:*}.rom Normal
        has seen "${case#*:}"
    done
}
