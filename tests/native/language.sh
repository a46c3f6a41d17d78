# Each of programs/*.c must print the same as it does under the cross-compiler.
for source in "$tests"/programs/*.c; do
    cp "$source" test.c
    "$elfc" -w --run test.c -o cross.elfos -- one "t w o" < test.c > expected || failed "cross: $source"
    compile test.c && run test.elfos one "t w o" < test.c > actual && diff expected actual || failed "$source"
done

compile hello.c && mv hello.elfos clean.elfos
{ printf '\357\273\277'; awk '{ printf "%s\r\n", $0 }' hello.c; printf '\032junk'; } > hello2.c
compile hello2.c && cmp clean.elfos hello2.elfos || failed "byte order mark, CR LF and Ctrl-Z"

# Each line of refusals.txt is a pattern for the messages, a tab, and a program in which \n starts a new line.
rm -f ./*.c cross.elfos test.elfos clean.elfos hello2.elfos
echo older > bad.elfos
while IFS='	' read -r expected source; do
    printf '%b\n' "$source" > bad.c
    refused "$expected" bad.c
done < "$tests/refusals.txt"

awk 'BEGIN { for (i = 0; i < 4000; i++) print "int variable" i ";" }' > bad.c
refused "bad.c:*: error: the symbol table is full" bad.c
awk 'BEGIN { print "int main(int x) { return"; for (i = 0; i < 999; i++) print "x|x^x&x==x<x<<x+x*(" }' > bad.c
refused "bad.c:*: error: nested too deeply*" bad.c
