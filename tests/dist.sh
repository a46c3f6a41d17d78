#!/bin/sh
# Tests the archives of `make dist` as their users meet them. Usage: dist.sh FOLDER RELEASE [PART...]
# The parts are linux, windows and source. They need Wine, unzip, and for the last what the README asks for.
set -eu
dist=$(cd "$1" && pwd)
release=$2
shift 2
project=$(pwd)
work=$(mktemp -d)
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
trap 'if [ -d "$WINEPREFIX" ]; then wineserver -k -w || :; fi; rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

same() { cmp "$1" "$2" || fail "$1 and $2 differ"; }

tar -xzf "$dist/$release-linux-$(uname -m).tar.gz"
mv "$release" linux
elfc=$work/linux/elfc

check_linux() {
    if ldd "$elfc" >/dev/null 2>&1; then fail "the Linux executable is not static"; fi
    [ "elfc-$("$elfc" --version | cut -d' ' -f2)" = "$release" ] || fail "--version does not name $release"
    for target in elfos cpm; do
        env -i "$elfc" --target=$target --run linux/examples/nim.c <linux/examples/nim.in >actual
        same actual linux/examples/nim.out
    done
}

# Runs elfc in on-linux and elfc.exe, with backslashes in its paths, in on-windows.
on_both() {
    (cd on-linux && "$elfc" "$@") || fail "elfc $*"
    for word; do
        shift
        set -- "$@" "$(printf '%s' "$word" | tr / '\\')"
    done
    (cd on-windows && wine "../windows/$release/elfc.exe" "$@") || fail "elfc.exe $*"
}

check_windows() {
    unzip -q "$dist/$release-windows.zip" -d windows
    mkdir on-linux
    cp -R linux/examples "$project/bench" on-linux
    mkdir on-linux/out
    cp -R on-linux on-windows
    find on-windows -name '*.[ch]' -exec sed -i 's/$/\r/' {} +

    for target in elfos cpm; do
        for source in examples/nim.c examples/inline_asm.c bench/calculator.c bench/float_filter.c; do
            on_both --target=$target $source -o "out/$(basename $source .c).$target"
        done
        on_both --target=$target -Os examples/wc.c -o out/wc.$target
        on_both --target=$target -S examples/wc.c -o out/wc-$target.asm
        for name in cstime greeting; do
            on_both --target=$target -MD -L examples/cstime/$name.c -o out/$name-$target.prg
        done
        (cd on-linux/out && cat cstime-$target.prg greeting-$target.prg >clock.lib)
        (cd on-windows/out && wine cmd /c "type cstime-$target.prg greeting-$target.prg >clock.lib" 2>/dev/null)
        on_both --target=$target examples/cstime/now.c out/clock.lib -o out/now.$target
        rm on-linux/out/clock.lib on-windows/out/clock.lib # `type` may add line ends

        # A program gets its keys, and standard output takes any bytes.
        (cd on-windows && wine "../windows/$release/elfc.exe" --target=$target --run 'examples\nim.c') \
            <linux/examples/nim.in | tr -d '\r' >actual
        same actual linux/examples/nim.out
        on_both --target=$target examples/hello.c -o - >actual
        "$elfc" --target=$target linux/examples/hello.c -o hello
        cat hello hello | same - actual
    done
    on_both --target=msx examples/msx/caves.c -o out/caves.rom
    diff -r on-linux/out on-windows/out || fail "the hosts' outputs differ"
}

check_source() {
    tar -xzf "$dist/$release.tar.gz"
    (cd "$release" && make run >../actual) || fail "make run"
    tail -n 1 actual | same - "$release/examples/hello.out"
    (cd "$release" && make test) || fail "make test"
}

[ $# -gt 0 ] || set -- linux windows source
for part; do
    "check_$part"
    echo "The $part archive passes."
done
