#!/bin/sh
# Usage: run.sh ELFC [OPTION...]
# Prints the cycles and bytes of each benchmark on both CPUs, and their geometric means.
set -eu
elfc=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for source in "$(dirname "$0")"/*.c; do
    printf '%s' "$(basename "$source" .c)"
    for target in elfos cpm; do
        if ! "$elfc" --target=$target "$@" --run --stats -o "$work/program" "$source" >"$work/out" 2>"$work/err" ||
            ! cmp -s "$work/out" "${source%.c}.out"; then
            echo "$source goes wrong on $target" | cat - "$work/err" >&2
            exit 1
        fi
        printf ' %s %s' "$(sed -n 's/^cycles=//p' "$work/err")" "$(wc -c <"$work/program")"
    done
    echo
done >"$work/figures"

awk 'function row(name, a, b, c, d) { printf "%-16s%12s%8s%14s%8s\n", name, a, b, c, d }
     function mean(column) { return int(exp(logs[column] / NR) + 0.5) }
     BEGIN { row("program", "1802 cycles", "bytes", "Z80 T-states", "bytes") }
     { row($1, $2, $3, $4, $5); for (i = 2; i <= 5; i++) logs[i] += log($i) }
     END { row("geometric mean", mean(2), mean(3), mean(4), mean(5)) }' "$work/figures"
