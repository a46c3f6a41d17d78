; int count_bits(int value), with a subroutine and a variable of its own
#include ops_c.inc
        proc    Ccount_bits
        load    ra,0
        inc     r7
        inc     r7
        ldn     r7
        dec     r7
        dec     r7
again:  shl
        plo     rc
        lbnf    skip
        call    note
skip:   glo     rc
        lbnz    again
        rtn
note:   inc     ra
        load    rd,seen
        glo     ra
        str     rd
        rtn
seen:   db      0,0
        endp
