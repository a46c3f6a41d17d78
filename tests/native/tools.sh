# The driver, objects, the linker, the library and the installer.

cycles=$("$elfc" --run --stats --ram-top=EFFF elfc.elfos -- hello.c 2>&1)
[ "${cycles#cycles=}" -le 3000000 ] && [ "$(wc -c < hello.elfos)" -le 5120 ] || failed "hello world: $cycles"
prints "Hello, world!" hello.elfos

# Options
cat > show.c <<'END'
#include <stdio.h>
int main(void) { printf("%d %d [%d] %x\n", A, B, C + 0, 171); return 0; }
END
compile -D A=7 show.c -DB -D C -o sub.x && prints "7 1 [0] ab" sub.x || failed "-D and -o"
compile -MDA=1 -DB=2 -DC=3 show.c && prints "1 2 [3] 00AB" show.elfos || failed "-M"
rm show.elfos
compile -tP -DA=12 -DB -DC show.c && grep -q 'Macro A: "12"' messages && [ ! -e show.elfos ] || failed "-t and -P"
compile -c hello.c && mv hello.prg plain.prg && compile -c -D_STGROM_ hello.c && cmp plain.prg hello.prg ||
    failed "R1 is set in a program without BRKPT"
echo '#include <stdlib.h>
void stop(void) { BRKPT }' > stop.c
compile -c -D_STGROM_ stop.c && grep -q "f8 00 a1 f8 f0 b1 79 d1" stop.prg || failed "BRKPT"
prints "$("$elfc" --version) for Elf/OS" elfc.elfos -V
refused "usage: *"
refused "elfc: error: '-Q' is not an option*" -Q hello.c
refused "elfc: error: '-o' needs an argument" hello.c -o
refused "elfc: error: 'x.asm' must be included in C*" x.asm
refused "elfc: error: 'none.c' cannot be opened" hello.c none.c
refused "elfc: error: 'show.c' would be the output*" hello.c -o show.c
refused "elfc: error: 'lib' is write-protected, or a directory" hello.c -o lib
refused "elfc: error: 'none/x' cannot be created*" hello.c -o none/x
refused "elfc: error: 'hello' must be a public function*" -L hello.c

# The commands of examples/cstime, and the same with the cross-compiler's objects.
cp "$top"/examples/cstime/*.c .
for maker in compile "$elfc"; do
    $maker -L cstime.c && $maker -L greeting.c && cat cstime.prg greeting.prg > clock.lib &&
        compile -o now.elfos now.c clock.lib && run now.elfos | grep -q '^Good ' || failed "cstime by $maker"
done

# A program takes only the procs that it reaches, from a library that the machine has joined.
echo 'static int calls; int one(void) { return ++calls; }' > one.c
echo 'int one(void); int table[300]; int two(void) { return table[299] + one() + one(); }' > two.c
echo 'int missing(void); int unused(void) { return missing(); }' > unused.c
cat > main.c <<'END'
#include <stdio.h>
#pragma .link .library my.lib
int two(void);
int main(void) { printf("%d\n", two()); return 0; }
END
compile -c one.c two.c && compile -o my.lib one.prg two.prg unused.c && compile main.c && prints 3 main.elfos ||
    failed "a library"
{ printf '\357\273\277'; awk '{ printf "%s\r\n", $0 }' my.lib; printf '\032\032'; } > lib/elfc/my.lib
rm my.lib main.elfos
compile main.c && prints 3 main.elfos || failed "a library with CR LF, in the compiler's directory"
refused "unused.c: error: 'missing' is not defined" main.c unused.c
refused "one.c: error: 'one' is defined twice" main.c one.prg one.c
refused "elfc: error: the program has no function 'main'" one.c
sed '$d' two.prg > cut.prg
refused "cut.prg: error: the file is damaged*" main.c cut.prg
"$elfc" --target=cpm -c one.c -o z80.prg
refused "z80.prg: error: the object is not for the 1802" main.c z80.prg
echo 'int f(void) { return x; }' > bad1.c
cp bad1.c bad2.c
refused "bad1.c:1: error: *bad2.c:1: error: *" main.c bad1.c bad2.c

# Calls both ways between bytecode and optimised code, which has a weak definition and checks the stack.
cat > fast.c <<'END'
__attribute__((weak)) int factor = 1;
long sum(int (*term)(int), int count) { return count ? sum(term, count - 1) + (long)term(count) * 1000 : 0; }
END
cat > slow.c <<'END'
#include <stdio.h>
#include <math32.h>
int factor = 20;
int32_t sum(int (*term)(int), int count);
static int square(int n) { return n * n; }
int main(void) { char text[12]; puts(i32toa(sum(square, factor), text)); return 0; }
END
"$elfc" -c fast.c && compile slow.c fast.prg && prints 2870000 slow.elfos || failed "an object of the cross-compiler"

# Asm/02 writes an import before its bytes. This proc is larger than the linker's window, and has words across its ends.
awk 'BEGIN { print ".big\n{Cbig"; for (at = 1; at < 33000; at += 2) printf "?Cbig %04x\n:%04x 00 ff\n", at, at; print "}" }' > big.prg
cat > check.c <<'END'
extern unsigned char big[];
int main(void) {
    for (unsigned at = 1; at < 33000u; at += 2) if ((big[at] << 8 | big[at + 1]) != (unsigned)big + 255) return 1;
    return 0;
}
END
compile check.c big.prg && grep -q '^check.elfos \.\.' messages && run check.elfos || failed "a large proc, and progress"
echo 'char a[30000];' > huge.c
echo 'char b[30000];' > huge2.c
refused "elfc: error: the program is too large for memory" hello.c huge.c huge2.c
rm big.prg

# The heap and the stacks share the free memory, and none runs into another.
cat > memory.c <<'END'
#include <stdio.h>
static int deep(int n) { char local[40]; local[0] = n; return n ? deep(n - 1) + local[0] : 0; }
int main(void) {
    int blocks = 0;
    deep(800);
    while (malloc(1000)) blocks++;
    puts(blocks >= 38 ? "full" : "too soon");
    return deep(800);
}
END
compile memory.c && prints "full
Stack overflow" memory.elfos || failed "memory"

small() { "$elfc" --run --ram-top=7EFF "$1" -- "$2"; }
machine=small
refused "elfc: error: too little RAM: it needs ?? KB free, and has 2? KB" hello.c
needed=$(echo "$message" | sed 's/.*needs \([0-9]*\).*/\1/')
"$elfc" --run --ram-top="$(printf %X $((0x2000 + needed * 1024 + 255)))" elfc.elfos -- hello.c || failed "the RAM that it asks for"
full() { (trap '' XFSZ && ulimit -f 4 && run "$@"); }
machine=full
refused "elfc: error: the disk *" hello.c
machine=

# Installing, over an older installation too. The installed compiler finds its files from another directory.
rm -r ./* && mkdir work && cp "$disk/elfc-setup" . && cp "$disk/hello.c" work
head -c 200000 elfc-setup > cut-setup
run cut-setup | grep -q 'is cut short' && [ ! -e bin ] || failed "an installer that is cut short"
run elfc-setup > /dev/null && run elfc-setup > /dev/null && diff -r lib "$disk/lib" && cmp bin/elfc "$disk/elfc.elfos" &&
    run bin/elfc work/hello.c && prints "Hello, world!" work/hello.elfos || failed "installing"
