/* `#` and `##`, with empty and variable arguments. */
#define text(a) #a
#define value_text(a) text(a)
#define join(a, b) a ## b
#define join3(a, b, c) a ## b ## c
#define all(...) #__VA_ARGS__
#define log(format, ...) print(format, ## __VA_ARGS__)
#define named(first, rest...) rest
#define hashes # ## #
#define ONE 1
#define spaced(a) value_text(x a y)
text(  a   +b  )        => "a +b"
text("q\n" '\'' \n)     => "\"q\\n\" '\\'' \n"
text(ONE) value_text(ONE) => "ONE" "1"
text()                  => ""
spaced()                => "x y"
value_text(a hashes b)  => "a ## b"
join(O, NE) join(ONE, 2) => 1 ONE2
join(<, <=) join(1e, +) => <<= 1e+
join3(, , c) join3(a, , c) [join3(, , )] => c ac []
all(a, (b, c),d)        => "a, (b, c),d"
log(f) log(f, 1, 2)     => print(f) print(f, 1, 2)
named(1, 2, 3)          => 2, 3
