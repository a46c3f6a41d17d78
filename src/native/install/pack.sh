#!/bin/sh
# Writes setup.c's program, followed by files that it is to install. Usage: pack.sh SETUP FILE=PATH...
set -e
dd if="$1" bs=512 conv=sync 2>/dev/null
shift
echo "elfc archive"
for pair; do
    echo $(wc -c < "${pair%%=*}") "${pair#*=}"
    cat "${pair%%=*}"
done
echo
