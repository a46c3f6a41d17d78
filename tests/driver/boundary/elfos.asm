#include include/ops_c.inc
#include include/elfc.inc

        proc    Ctwice
        inc     r7
        lda     r7
        shl
        plo     ra
        ldn     r7
        shlc
        phi     ra
        dec     r7
        dec     r7
        rtn
        endp

; Builds its result among its arguments.
        proc    Cjoin
        push    rb
        copy    r7,rb
        gosub   s_lget16
        dw      0
        gosub   s_lset16
        dw      2
        gosub   s_lget16
        dw      4
        gosub   s_lset16
        dw      0
        copy    rb,ra
        inc     ra
        pop     rb
        rtn
        endp

; Adds RB to the result, to show that the callee kept it.
        proc    Ccall_back
        extrn   Ccombine
        public  Cmessage
        push    rb
        load    rb,4
        gosub   s_epush16
        dw      3
        gosub   s_epush16
        dw      30
        gosub   s_epush16
        dw      100
        call    Ccombine
        gosub   s_esmove
        dw      6
        addr16  ra,rb
        pop     rb
        rtn
Cmessage:
        db      'from assembly',0
        endp
