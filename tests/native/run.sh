#!/bin/sh
# Tests the self-hosting compiler in the simulator. Usage: run.sh ELFC DISK SCRATCH, from the top of the tree.
# Each of programs/*.c must print the same as it does under the cross-compiler.
# Each line of refusals.txt is a message, a tab, and a program in which \n starts a new line.
elfc=$1
tests=$(pwd)/tests/native
rm -rf "$3" && cp -R "$2" "$3" && cd "$3" || exit 1
failures=0

failed() {
    echo "FAILED: $*"
    failures=$((failures + 1))
}

compile() { "$elfc" --run --ram-top=EFFF elfc.elfos -- "$1"; }

# Compiles bad.c, over the output of an earlier run.
refused() {
    : > bad.elfos
    message=$(compile bad.c)
    if [ $? -ne 1 ] || [ -e bad.elfos ]; then failed "status or output file for: $1"; fi
    case $message in $1) ;; *) failed "expected \"$1\", got \"$message\"" ;; esac
}

for program in "$tests"/programs/*.c; do
    cp "$program" test.c
    "$elfc" -w --run "$program" -o cross.elfos -- one "t w o" < "$program" > expected || failed "cross: $program"
    compile test.c && "$elfc" --run test.elfos -- one "t w o" < "$program" > actual && diff expected actual ||
        failed "$program"
done

compile hello.c && mv hello.elfos clean.elfos
{ printf '\357\273\277'; awk '{ printf "%s\r\n", $0 }' hello.c; printf '\032junk'; } > hello2.c
compile hello2.c && cmp clean.elfos hello2.elfos || failed "byte order mark, CR LF and Ctrl-Z"

while IFS='	' read -r expected source; do
    printf '%b\n' "$source" > bad.c
    refused "$expected"
done < "$tests/refusals.txt"

awk 'BEGIN { for (i = 0; i < 2000; i++) print "int variable" i ";" }' > bad.c
refused "bad.c:*: error: the symbol table is full"
awk 'BEGIN { print "int main(int x) { return"; for (i = 0; i < 999; i++) print "x|x^x&x==x<x<<x+x*(" }' > bad.c
refused "bad.c:*: error: nested too deeply"
awk 'BEGIN { print "int main(int x) { return"; for (i = 0; i < 999; i++) print "x+" }' > bad.c
refused "bad.c:*: error: the statement is too long"

[ $failures -eq 0 ] && echo "The self-hosting compiler's tests pass."
