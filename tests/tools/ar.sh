# The archives that GNU ar makes of elfc's objects.

write_sources() {
    echo 'int twice(int); int main(void) { return twice(21); }' >main.c
    echo 'int add(int, int); int twice(int n) { return add(n, n); }' >twice.c
    echo 'int add(int a, int b) { return a + b; }' >a_rather_long_name.c
    echo 'int missing(void); int main(void) { return missing(); }' >unused.c
}

test_library_is_found_by_its_name() {
    write_sources
    mkdir lib
    for ELFC_TARGET in elfos cpm; do
        export ELFC_TARGET
        make -B CC=elfc main.o twice.o a_rather_long_name.o unused.o
        ar rcs lib/libx.a a_rather_long_name.o unused.o twice.o
        ranlib lib/libx.a
        exits 42 elfc --run main.o -Llib -lx
        elfc main.o lib/libx.a -o from_archive
        elfc main.c twice.c a_rather_long_name.c -o from_sources
        cmp from_archive from_sources
    done
    fails elfc --target=elfos main.c -Llib -lx
    has messages 'libx.a(a_rather_long_name.o): error: it holds code for the Z80'
}

test_members_by_built_in_rules() {
    write_sources
    printf 'main: main.o libx.a\nlibx.a: libx.a(twice.o a_rather_long_name.o)\n' >Makefile
    make CC=elfc ARFLAGS=rU
    exits 42 elfc --run main
}

test_any_suffix_will_do() {
    write_sources
    elfc -c main.c -o main.obj
    elfc -c twice.c -o twice.lo
    elfc -c a_rather_long_name.c unused.c
    ar rc parts.o unused.prg a_rather_long_name.prg
    exits 42 elfc --run main.obj twice.lo parts.o
    exits 42 elfc --run main.obj twice.lo -l:parts.o
}

test_what_cannot_be_linked_is_named() {
    write_sources
    g++ -x c -c twice.c
    ar rc libhost.a twice.o
    fails elfc main.c -lhost
    has messages 'libhost.a(twice.o): error: this is an object for a PC'
    elfc -c twice.c -o twice.o
    ar rcT libthin.a twice.o
    fails elfc main.c -lthin
    has messages 'a thin archive'
    ar rc whole.a twice.o
    head -c 200 whole.a >libcut.a
    fails elfc main.c -lcut
    has messages 'libcut.a: error: the archive ends too soon'
}
