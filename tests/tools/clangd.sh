# clangd, with the file that `elfc --clangd` writes.

# check FILE: clangd finds no error. Its trials of editing commands at each token are left out.
check() { clangd --check="$1" --check-lines=1 --clang-tidy=false --log=error; }

# finds FILE TEXT: it finds that error.
finds() {
    exits 3 check "$1" 2>messages
    has messages "$2"
}

test_types_macros_and_headers() {
    mkdir src 'my "headers"'
    echo '#define FROM_FOLDER 1' >'my "headers"/folder.h'
    echo '#define FORCED 1' >config.h
    cat >src/a.c <<'END'
#include <folder.h>
#include <limits.h>
#include <stddef.h>
#if !defined __ELFC__ || !defined __Z80__ || !defined __CPM__ || defined __GNUC__ || defined __AVR__ || __has_include(<pthread.h>)
#error the wrong target
#endif
_Static_assert(sizeof(int) == 2 && sizeof(long) == 4 && sizeof(void *) == 2 && sizeof(double) == 4, "sizes");
_Static_assert(sizeof(struct { char c; long n; }) == 5 && (char)200 < 0 && CHAR_MIN < 0, "layout");
_Static_assert(FROM_FOLDER && FORCED && sizeof TEXT == 4, "options");
wchar_t wide[] = L"text";
END
    set -- --target=cpm -I'my "headers"' -include config.h -DTEXT='"a b"' -fsigned-char
    elfc "$@" -t src/a.c
    elfc "$@" --clangd
    check src/a.c
    elfc "$@" --target=msx --clangd
    finds src/a.c 'the wrong target'
}

test_every_header_on_every_target() {
    for target in elfos elfdos cpm bare1802 barez80 msx; do
        for header in $(cd "$PREFIX/share/elfc/include" && find . -name '*.h' | sort); do
            echo "#include <${header#./}>" >one.c
            if elfc --target=$target -t one.c 2>/dev/null; then cat one.c; fi
        done >all.c
        has all.c '<stdio.h>'
        elfc --target=$target --clangd
        check all.c
    done
}

test_keywords() {
    cat >a.c <<'END'
__sfr __at(0x98) VDP;
__sfr __banked __at(0x7FFD) PAGE;
__at(0xFC9E) volatile unsigned jiffy;
int (*pointer)(int) __z88dk_fastcall;
int old(int, int) __smallc __z88dk_callee __preserves_regs(b, c);
void tick(void) __interrupt { VDP = 1; }
void nmi(void) __critical __interrupt { PAGE++; }
void third(void) __interrupt(3) { jiffy++; }
char swap(char c) __sdcccall(1) __naked {
    __asm
        ex af,af'   ; it's the other one
        ld a,(ix+#4)
        ret
    __endasm;
}
__asm("; outside functions");
int main(void) {
    __critical { jiffy = 0; }
    if (jiffy) __asm("nop"); else __asm nop __endasm;
    asm("nop");
    return swap(VDP);
}
END
    elfc --target=barez80 -t a.c
    elfc --target=barez80 --clangd
    check a.c
    echo 'int later(void) { return undeclared; }' >>a.c
    finds a.c "undeclared identifier 'undeclared'"
}

test_examples() {
    cp -R "$PROJECT/examples" .
    elfc --clangd
    for source in examples/*.c examples/cstime/*.c; do check $source; done
    elfc --clangd --target=msx
    for source in examples/msx/*.c; do check $source; done
}

test_elfcs_dialect_and_names_that_yield() {
    cat >own+.c <<'END'
#pragma .link .library stdio.lib
#include <math32.h>
#include <stdio.h>
typedef int off_t;
static int read;
char *itoa(int n, char *text, int radix) { return text + n + radix + read; }
void o_type(char c) __at(0x0330) __routine("in d changes");
int main(void) {
    const int once;
    int32_t n = {1, 2};
#define FIVE (n.high + n.high + n.high + n.high + n.high)
    once = FIVE + FIVE + FIVE + FIVE + FIVE;
    return puts(itoa(n.low, "in " __FUNCTION__, 10));
}
END
    printf '#include <stdlib.h>\n_Static_assert(sizeof(off_t) == 4, "the library has its own");\n' >plain.c
    elfc --clangd own+.c plain.c
    check own+.c
    check plain.c
}

test_commands_from_cmake() {
    printf 'cmake_minimum_required(VERSION 3.20)\nproject(a C)\nadd_executable(a a.c)\nadd_definitions(-DSIZE=2 -Werror)\n' >CMakeLists.txt
    printf '#include <cpm.h>\n_Static_assert(sizeof(int) == SIZE, "");\nint main(void) { 1 == 2; }\n' >a.c
    cmake -B build -DCMAKE_TOOLCHAIN_FILE="$PREFIX/share/elfc/toolchain.cmake" -DELFC_TARGET=cpm -DELFC_CPU=z180 \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    elfc --target=cpm --clangd
    check a.c
}

test_a_users_own_file_is_kept() {
    echo 'Index: {Background: Skip}' >.clangd
    fails elfc --clangd
    has .clangd Skip
}
