#!/bin/sh
# Usage: fuzz.sh BUILD PARSER [libFuzzer options]. Seeds a corpus from the project's own files, and fuzzes one parser.
set -eu
build=$1 parser=$2
shift 2
work=$build/fuzz-parsers/$parser
mkdir -p "$work/seeds" "$work/corpus"
seed() { echo "$work/seeds/$(echo "$1" | tr / -)"; }
copy() { while read -r file; do cp "$file" "$(seed "$file")"; done; }

case $parser in
c)
    # Reading the headers is slow, so most seeds go without.
    find examples -name '*.c' | copy
    for file in $(find tests -name '*.c'); do sed '/^#include </d' "$file" >"$(seed "$file")"; done
    sources='src/preprocess src/parse'
    ;;
assembly)
    find tests runtime -name '*.asm' -o -name '*.inc' | copy
    sources='src/assemble src/cpu/cdp1802/instructions.cpp src/cpu/z80/syntax.cpp'
    ;;
object)
    find tests -name '*.ir' -o -name '*.rel' -o -name '*.prg' | copy
    # Each file that builds for a target gives an object, and the IR from inside it.
    for file in $(find tests/assemble tests/driver tests/programs/assembly examples -name '*.asm' -o -name '*.c'); do
        for target in elfos cpm; do
            object=$(seed "$file-$target.prg")
            [ -e "$object" ] || "$build/elfc" -O0 -c --target=$target "$file" -o "$object" 2>/dev/null || continue
            sed -n 's/^;://p' "$object" | base64 -d 2>/dev/null | sed 1d >"$object.ir"
        done
    done
    sources='src/object src/ir'
    ;;
*) echo "the parser must be c, assembly or object" >&2 && exit 1 ;;
esac

# The words that a parser knows are the short strings in its source.
grep -rohE '"[[:alnum:]_#.;]{2,30}"' $sources | sort -u >"$work/words"

# Recording where each block was allocated would take much of the time. A saved input, run by itself, shows that.
export PARSER="$parser" ASAN_OPTIONS=malloc_context_size=0
exec "$build/counted/bin/fuzz-parsers" -dict="$work/words" -max_len=4096 -entropic_scale_per_exec_time=1 -timeout=60 \
    -malloc_limit_mb=1024 -print_final_stats=1 -artifact_prefix="$work/" "$@" "$work/corpus" "$work/seeds"
