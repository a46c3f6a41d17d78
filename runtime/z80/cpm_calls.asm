; The BDOS calls of libc/internal/cpm.h and system.h. The BDOS has a stack of its own, and a BIOS may use IX and IY.

;! routine __bdos in c de out a changes bc de hl ix iy stack 4
;! export ___bdos
___bdos: equ    5

;! routine __console_out in e changes a bc de hl ix iy stack 4
;! unit ___console_out
___console_out:
        ld      c,2
        jp      5

;! routine __console_in out a changes bc de hl ix iy stack 4
;! unit ___console_in
___console_in:
        ld      c,1
        jp      5
