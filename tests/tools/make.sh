# GNU make, with elfc as CC.

test_built_in_rules() {
    cp "$PROJECT/examples/hello.c" .
    make CC=elfc hello.o hello
    elfc --run hello >out
    has out Hello
}

write_project() {
    mkdir src 'vendor kit'
    echo '#define STEP 2' >src/step.h
    echo '#define BASE 40' >config.h
    echo 'static implicit = 0;' >'vendor kit/vendor.h'
    printf '#include <vendor.h>\n#include "step.h"\nint main(void) { return BASE + STEP + implicit; }\n' >src/main.c
    echo "-include config.h -isystem 'vendor kit' -Wall -Wextra -Wshadow -pedantic -Werror" >flags
}

# Everything else becomes older than the file, without a wait.
change() {
    find . -type f -exec touch -t 202001010000 {} +
    echo "$2" >"$1"
}

test_rules_beside_objects() {
    write_project
    cat >Makefile <<'END'
app: obj/main.o ; $(CC) $^ -o $@ -lm
obj/%.o: src/%.c ; mkdir -p obj deps && $(CC) @flags -MT $@ -MMD -MP -MF deps/$*.d -x c -c $< -o $@
-include deps/main.d
END
    make CC=elfc
    exits 42 elfc --run app
    change 'vendor kit/vendor.h' 'static implicit;'
    make -q
    change config.h '#define BASE 50'
    make CC=elfc
    exits 52 elfc --run app
    rm src/step.h
    change src/main.c 'int main(void) { return BASE; }'
    make CC=elfc
    exits 50 elfc --run app
}

test_make_depend() {
    write_project
    printf 'CFLAGS = @flags\nsrc/main: src/main.o\ninclude depend\n' >Makefile
    elfc @flags -MM src/main.c >depend
    make CC=elfc
    change src/step.h '#define STEP 3'
    make CC=elfc
    exits 43 elfc --run src/main
}

test_flags_choose_char_and_warnings() {
    echo 'int main(void) { char c = 200; int *p = 1; return c < 0; }' >sign.c
    fails make CC=elfc CFLAGS='-Werror=int-conversion' sign
    has messages '[-Werror=int-conversion]'
    make CC=elfc CFLAGS='-fsigned-char -Werror -Wno-int-conversion -Wno-overflow -Wstrict-prototypes' sign
    exits 1 elfc --run sign
}

test_declarations_that_disagree() {
    echo 'extern char *buf; int main(void) { return buf[0]; }' >app.c
    echo 'char buf[4];' >buf.c
    echo 'app: app.o buf.o' >Makefile
    fails make CC=elfc LDFLAGS=-Werror=declaration-mismatch
    has messages "app.c:1:14: error: 'buf' is 'char *' in app.c, but 'char [4]' in buf.c"
    [ ! -e app ]
}
