        org 0x80fe
        nop                                     ;= 00
;! unit _first
loop:   djnz loop                               ;= 10 fe
        ld h,shared >> 8                        ;= 26 81
        ld l,shared & 255                       ;= 2e 07
;! unit _second
_second:
loop:   jr loop                                 ;= 18 fe
shared: dw _first                               ;= ff 80
        if 0
        halt
        endif
