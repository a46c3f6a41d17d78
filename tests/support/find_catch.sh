#!/bin/sh
# Usage: find_catch.sh DIRECTORY COMPILER...
# Finds an installed Catch2, or puts one under DIRECTORY/usr without root.
# Writes the linker flags that it needs to DIRECTORY/libraries.
set -eu
directory=$1
shift
mkdir -p "$directory/usr/include"

has() {
    header=$1
    shift
    echo "#include <$header>" | "$@" -std=c++20 -isystem "$directory/usr/include" -x c++ -E - >/dev/null 2>&1
}

if ! has catch2/catch_all.hpp "$@" && ! has catch2/catch.hpp "$@"; then
    echo "Fetching Catch2 into $directory"
    (
        cd "$directory"
        { apt-get download libcatch2-dev || apt-get download catch2; } >/dev/null 2>&1 && dpkg -x ./*.deb . && exit
        mkdir -p usr/include/catch2
        curl -fsSL -o catch.hpp https://github.com/catchorg/Catch2/releases/download/v2.13.10/catch.hpp
        echo "3725c0f0a75f376a5005dde31ead0feb8f7da7507644c201b814443de8355170  catch.hpp" | shasum -a 256 -c -
        mv catch.hpp usr/include/catch2
    )
fi

if has catch2/catch_all.hpp "$@"; then
    echo "-L$directory/usr/lib -lCatch2"
fi >"$directory/libraries"
