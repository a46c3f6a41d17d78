# Board files as people type them.

prepare() {
    mkdir -p 'my boards/Bob’s #1'
    echo '__sfr __at(1) PORT; int putchar(int c) { PORT = c == 101 ? 51 : c; return c; }' >'my boards/my uart.c'
    cp 'my boards/my uart.c' 'my boards/Bob’s #1/uart.c'
    cp "$PROJECT/examples/hello.c" .
}

# same FORMAT: the board file that printf makes of it gives the image of a plain one.
same() {
    printf "$1" >'my boards/typed.board'
    elfc --board='my boards/typed.board' hello.c -o typed.bin
    cmp plain.bin typed.bin
}

test_spellings() {
    prepare
    printf 'target = barez80\ndriver = my uart.c\nCRT_ROM_SIZE = 0x2000\n' >'my boards/plain.board'
    elfc --board='my boards/plain.board' --run hello.c -o plain.bin >out
    has out H3llo
    [ $(wc -c <plain.bin) = 8192 ]
    same 'target = "barez80"\ndriver = "my uart.c"  # the "UART"\nCRT_ROM_SIZE = "8192"\n'
    same "Target='barez80'\nDRIVER='my uart.c'\nCRT_ROM_SIZE=8K"
    same 'target = “barez80”\ndriver = “Bob’s #1\\uart.c”\nCRT_ROM_SIZE = $2000\n'
    same '\357\273\277target\302\240=\302\240barez80\302\240\r\n\302\240\r\ndriver = my\302\240uart.c\r\nCRT_ROM_SIZE\t2000h\r\n\032'
    same 'target\240=\240barez80\n\240\240driver = my uart.c\240\nCRT_ROM_SIZE = 0x2000 # caf\351\n'
}

# refused LINE MESSAGE
refused() {
    printf 'target = barez80\n%s\n' "$1" >bad.board
    fails elfc --board=bad.board hello.c
    has messages "bad.board:2:1: error: $2"
}

test_mistakes() {
    prepare
    refused 'driver = "uart.c' 'the value of driver lacks its closing quote'
    refused 'driver = "a.c" "b.c"' 'text follows the closing quote'
    refused 'driver = no uart.c' "there is no driver 'no uart.c'"
    refused 'driver =' 'driver has no value'
    refused 'CRT_ROM_SIZE = "big"' 'CRT_ROM_SIZE must be a number'
    refused 'CRT_ORG_CODE = 0100' 'the base of 0100 is unclear'
    refused 'target = z80' ''
}
