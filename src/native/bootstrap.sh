#!/bin/sh
# Has the self-hosting compiler rebuild itself twice in the simulator, and compares the results.
# Usage: bootstrap.sh ELFC DISK SCRATCH. rebuild.txt holds the commands, as they are typed on the machine.
set -e
elfc=$1
rm -rf "$3" && mkdir -p "$3" && cp -R "$2"/src/* "$2"/lib "$2"/elfc.elfos "$3" && cd "$3"

# rebuild STAGE RAM-TOP: that stage makes the next.
rebuild() {
    while read -r program arguments; do
        [ "$program" != elfc ] || arguments="-v $arguments"
        "$elfc" --run --stats --ram-top="$2" "${program%.elfos}.elfos" -- $arguments < /dev/null > step.log 2>&1 ||
            { cat step.log; exit 1; }
        cat step.log
    done < rebuild.txt > "stage$1.log" || { tail "stage$1.log"; exit 1; }
    mv elfc.new elfc.elfos
    cp elfc.elfos "stage$(($1 + 1)).elfos"
}

# C665 leaves a fifth of the RAM up to EFFF unused.
rebuild 1 C665
rebuild 2 C665
cmp stage2.elfos stage3.elfos
echo "Stages 2 and 3 are the same."
