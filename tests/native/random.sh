# Random programs within the language must print what their generator has worked out, under both compilers.
"$disk/../bin/fuzz" --save --with=narrow --first="${FIRST:-1}" --count="${COUNT:-500}" --jobs=1 --folder=. || failed "fuzz"
for expected in ./*.out; do
    source=$(basename "$expected" .out).c
    "$elfc" -w -O0 --run "$source" -o cross.elfos | cmp -s - "$expected" || failed "cross: $source"
    compile '-D__attribute__(x)=' "$source" -o test.elfos && run test.elfos | cmp -s - "$expected" || failed "$source"
done
