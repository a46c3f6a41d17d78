#!/bin/sh
# Tests the self-hosting compiler in the simulator. Usage: run.sh ELFC DISK SCRATCH PART..., from the top of the tree.
# Each part is a script here, and runs on a fresh copy of the disk.
elfc=$1
top=$(pwd)
tests=$top/tests/native
disk=$(cd "$2" && pwd)
mkdir -p "$3" && scratch=$(cd "$3" && pwd) || exit 1
shift 3
failures=0

failed() {
    echo "FAILED: $*"
    failures=$((failures + 1))
}

run() { program=$1 && shift && "$elfc" --run --ram-top=EFFF "$program" -- "$@"; }
compile() { run elfc.elfos "$@" > messages || { cat messages; return 1; }; }

# prints TEXT PROGRAM ARGUMENT...
prints() {
    expected=$1 && shift
    actual=$(run "$@")
    [ "$actual" = "$expected" ] || failed "$*: expected \"$expected\", got \"$actual\""
}

# refused PATTERN ARGUMENT...: the command says that, gives status 1, and changes no file.
refused() {
    pattern=$1 && shift
    before=$(cksum ./*.* 2> /dev/null)
    message=$(${machine:-run} elfc.elfos "$@")
    [ $? -eq 1 ] && [ "$before" = "$(cksum ./*.* 2> /dev/null)" ] || failed "status or files after: $pattern"
    message=$(printf '%s\n' "$message" | grep -v ' \.\.*$')
    case $message in $pattern) ;; *) failed "expected \"$pattern\", got \"$message\"" ;; esac
}

for part; do
    rm -rf "${scratch:?}/$part" && mkdir "$scratch/$part" && cd "$scratch/$part" || exit 1
    cp -R "$disk/elfc.elfos" "$disk/hello.c" "$disk/lib" .
    . "$tests/$part.sh"
done
[ $failures -eq 0 ] && echo "The self-hosting compiler's tests pass."
