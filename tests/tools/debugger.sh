# The debugger on each kind of machine. tests/simulate/debugger has whole transcripts of its commands.

# debug 'COMMAND; COMMAND...' ARGUMENT...: none may fail. What is printed goes to the file `out`.
debug() {
    commands=$1
    shift
    cp "$PROJECT"/tests/tools/debugger/* "$PROJECT/tests/simulate/debugger/changing.c" .
    echo "$commands" | tr ';' '\n' | elfc --debug --max-cycles=20000000 "$@" >out 2>errors
    lacks errors '.'
}

# shows TEXT...: `out` has lines with these, in this order.
shows() {
    cp out rest
    for text; do
        has rest "$text"
        tail -n +$(($(grep -anF -m1 -e "$text" rest | cut -d: -f1) + 1)) rest >later
        mv later rest
    done
}

test_every_target() {
    for machine in --target=elfos --target=elfdos --target=cpm --target=bare1802 --target=barez80 --target=msx \
        --board=z80ram --board=membership --cpu=1805; do
        debug 'tbreak 26; run; set var step = (char)0x164; display total; until 30; print sizeof(Wide); advance 18;
               until 19; backtrace; finish; continue' $machine changing.c
        shows 'Temporary breakpoint 1, main' '1: total = 0' '1: total = 300' '$1 = 4' '#0  sum_to (n=3) at changing.c:19' \
            '#1  main' 'Value returned is $2 = 6' '306 200 old' '[Program exited normally]'
    done
}

test_nexti_passes_a_call() {
    for target in elfos cpm; do
        debug 'break 30; run; nexti 12; backtrace' --target=$target changing.c
        lacks out '<sum_to+'
        [ $(grep -c '^=> .* <main+' out) = 12 ]
        debug 'break 30; run; stepi 12' --target=$target changing.c
        [ $(grep -c '^=> .* <main+' out) -lt 12 ]
    done
}

test_lines_of_assembly() {
    commands='start; step; break note; continue; backtrace; watch (int)seen; continue; x/2db &seen; delete; finish;
              next; finish; next; print bits'
    debug "$commands" --target=cpm count.c count_z80.asm
    shows '_count_bits () at count_z80.asm:4' '#0  note () at count_z80.asm:10' '#1  _count_bits () at count_z80.asm:7' \
        '#2  main' 'New value = 1' '<seen>:	1	0' '8	        djnz' '6	again:' 'main () at count.c:4' '$1 = 2'
    debug "$commands" count.c count_1802.asm
    shows 'Ccount_bits () at count_1802.asm:4' '#0  note () at count_1802.asm:17' '#1  Ccount_bits () at count_1802.asm:13' \
        '#2  main' 'New value = 1' '14	skip:' 'main () at count.c:4' '$1 = 2'
}

test_assembly_alone() {
    printf ' org 0\nstart: ld sp,0\n ld b,3\nloop: call more\n djnz loop\n halt\nmore: inc c\n ret\n' >alone.asm
    debug 'break alone.asm:2; run; set $c = 10; next 3; until; print $c; set $f = 0x41; info registers f' --target=barez80 alone.asm
    shows 'Breakpoint 1, start () at alone.asm:2' '5	 djnz' '6	 halt' '$1 = 13' '[ Z C ]'
}

test_q_and_flags() {
    cat >button.c <<'END'
#include <hardware.h>
int main(void) {
    while (!ef4()) {}
    set_q(1);
    return get_q();
}
END
    debug 'start; info registers; watch $q; set $ef4 = 1; continue; print $ef4; set var $q = 0; continue' button.c
    shows 'df  ' 'ie  ' 'q       0x0' 'ef1 ' 'ef4     0x0' 'New value = 1' '$1 = 1' '[Program exited normally]'
}

# An interrupt comes after every instruction, and its handler calls the function that is stepped through.
test_handlers() {
    for target in elfos elfdos bare1802 barez80 msx; do
        debug 'break 18; run; step; next; finish; next; tbreak tick; continue; step; backtrace; finish; finish;
               watch ticks; continue; delete 3; continue' --target=$target ticks.c
        shows 'add (a=20, b=1) at ticks.c:8' '9	    return sum' 'Value returned is $1 = 21' '19	' 'tick () at ticks.c:13' \
            '#0  add (a=' '#1  tick ()' '#2  main () at ticks.c:19, interrupted' 'main () at ticks.c:19' 'New value' \
            'tick () at ticks.c:14' '[Program exited normally]'
        [ $(grep -c 'Breakpoint 1,' out) = 1 ]
    done
}

test_banked_cartridge() {
    for mapper in konami-scc ascii8; do
        debug 'start; step; next; step; next; backtrace; print sign; up; print *here@3; print hall_map[1]; finish; break east;
               continue; x/i $pc' --target=msx --mapper=$mapper banks.c
        shows 'hall (at=0) at banks.c:17' '#0  cellar (at=0) at banks.c:11' '#1  hall' '#2  main' '"mind the step"' \
            '$2 = "\v\f\r"' '$3 = 12' 'Value returned is $4 = 120' 'Breakpoint 2, east' '=> 0x3a'
    done
}

test_fault_in_a_bank() {
    sed 's/return sign\[at\]/return *(volatile char *)0x100 = sign[at]/' "$PROJECT/tests/tools/debugger/banks.c" >banks.c
    exits 125 elfc --target=msx -O0 --run banks.c 2>out
    shows 'in cellar at banks.c:11' 'called from hall at banks.c:18' 'called from main'
}

test_profile_and_listing_of_banks() {
    elfc --target=msx -O0 --profile=banks.profile --listing=out "$PROJECT/tests/tools/debugger/banks.c"
    grep -q '^; _cellar (code, .* in segment' out
    grep -q '^# counts east [0-9]* 100$' banks.profile
}

test_rom_too_small_for_o0() {
    printf 'break tick\nrun\n' | elfc --debug --target=bare1802 "$PROJECT/examples/boards/blink_1802.c" >out
    has out 'Breakpoint 1, tick ()'
}
