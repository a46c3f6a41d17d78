        org 0x100
size    equ 3
start:  ld a,(1+2)*size                         ;= 3e 09
        ld a,(start+1)                          ;= 3a 01 01
        ld hl,-1+2                              ;= 21 01 00
        db 1|2&4, 1010b, %11, $ff, ')', ~0      ;= 01 0a 03 ff 29 ff
        defm "a\n;"                             ;= 61 0a 3b
        defs 2,7                                ;= 07 07
