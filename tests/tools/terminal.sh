# Messages at a terminal, which util-linux's `script` provides.

# at_terminal COMMAND: what the terminal is sent goes to the file `shown`.
at_terminal() { TERM=xterm NO_COLOR= script -qc "$1" /dev/null >shown; }

test_colour_only_at_a_terminal() {
    echo 'int *p = 1;' >a.c
    escape=$(printf '\033')
    at_terminal 'elfc -t a.c'
    has shown "$escape[1;35mwarning:"
    at_terminal 'elfc --no-such-option'
    has shown "$escape[1;31merror:"
    for plain in 'elfc -t a.c 2>&1 | cat' 'NO_COLOR=1 elfc -t a.c' 'TERM=dumb elfc -t a.c' \
        'elfc -fdiagnostics-color=never -t a.c'; do
        at_terminal "$plain"
        has shown 'a.c:1:10: warning:'
        lacks shown "$escape"
    done
}
