; setjmp and longjmp for functions in bytecode, whose state is R2, R6, R7 and RB. A jmp_buf holds those, and the
; word that SCRT pushed for the call of setjmp.

.op "keep","N","8$1 5D 1D 9$1 5D 1D"
.op "restore","N","4D A$1 4D B$1"
.op "argument","N","4F A$1 4F B$1"                      ; the next one, at RF

        proc    Csetjmp
        glo     r7
        plo     rf
        ghi     r7
        phi     rf
        inc     rf
        argument rd
        keep    r2
        keep    r6
        keep    r7
        keep    rb
        glo     r2                      ; through RF, since an interrupt overwrites what lies below R2
        plo     rf
        ghi     r2
        phi     rf
        inc     rf
        lda     rf
        str     rd
        inc     rd
        ldn     rf
        str     rd
        ldi     0
        plo     ra
        phi     ra
        sep     r5
        endp

        proc    Clongjmp
        glo     r7
        plo     rf
        ghi     r7
        phi     rf
        inc     rf
        argument rd
        argument ra
        lbnz    given
        glo     ra
        lbnz    given
        inc     ra
given:  restore r2                      ; the low byte first, so that R2 is a free stack between the two
        restore r6
        restore r7
        restore rb
        inc     r2
        inc     r2
        inc     rd
        ldn     rd
        stxd
        dec     rd
        ldn     rd
        stxd
        sep     r5
        endp
