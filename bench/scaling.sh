#!/bin/sh
# Usage: scaling.sh ELFC [OPTION...]
# Prints the processor time and peak memory of building large sources, and their ratios to those of a source a tenth
# of the size. SHAPES='ifs:100 loops:50' picks other shapes or sizes. Needs GNU time.
set -eu
elfc=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each size is near the most that fits in the 1802's memory.
: "${SHAPES:=functions:450 straight:3000 ifs:1800 loops:2000 locals:2000 globals:1800 calls:2000 initialiser:4000 switch:2000
    chain:3000 table:800 longs:300 doubling:30}"

# Prints the seconds and kilobytes of one build, as the mean and the peak of several.
measure() {
    awk -v shape="$shape" -v size="$1" -f "$(dirname "$0")/scaling_source.awk" >"$work/source.c"
    builds=$2
    shift 2
    seq "$builds" | env time -f '%U %S %M' -o "$work/usage" \
        xargs -I{} "$elfc" --target="$target" "$@" -o "$work/program" "$work/source.c" || [ "$shape" = doubling ]
    awk -v builds="$builds" 'END { print ($1 + $2) / builds, $3 }' "$work/usage"
}

printf '%-12s%6s%7s%8s%9s%7s%6s%7s\n' shape size target bytes seconds ratio MB ratio
for entry in $SHAPES; do
    shape=${entry%:*} size=${entry#*:}
    for target in elfos cpm; do
        small=$(measure $((size / 10)) 3 "$@")
        if [ "$shape" = doubling ]; then
            # The program doubles with each part, so what counts is that the large one is soon refused.
            measure "$size" 1 "$@" 2>"$work/messages" | awk -v row="$shape $size $target" 'END { split(row, r)
                printf "%-12s%6d%7s%8s%9.2f%13.0f\n", r[1], r[2], r[3], "refused", $1, $2 / 1024 }'
            grep -q 'passes the limit' "$work/messages"
            continue
        fi
        large=$(measure "$size" 1 "$@")
        echo "$shape $size $target $(wc -c <"$work/program") $small $large" |
            awk '{ printf "%-12s%6d%7s%8d%9.2f%7.1f%6.0f%7.1f\n", $1, $2, $3, $4, $7, $7 / $5, $8 / 1024, $8 / $6 }'
    done
done
