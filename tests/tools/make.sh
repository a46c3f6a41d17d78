# GNU make, with elfc as CC.

test_built_in_rules() {
    cp "$PROJECT/examples/hello.c" .
    make CC=elfc hello.o hello
    elfc --run hello >out
    has out Hello
}
