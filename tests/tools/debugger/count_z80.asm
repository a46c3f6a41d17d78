; int count_bits(int value), with a subroutine and a variable of its own
        public  _count_bits
_count_bits:
        ld      de,0
        ld      b,16
again:  add     hl,hl
        call    c,note
        djnz    again
        ret
note:   inc     de
        ld      (seen),de
        ret
seen:   dw      0
