; setjmp and longjmp. The buffer holds the caller's R2, the return address, and the two bytes that the call pushed
; (the caller's R6, in the system's byte order).

;! routine __setjmp call scrt in ra out ra changes r7 r8 r9 rb rc rd re.0 rf stack 0
        proc    C__setjmp
        glo     r2
        adi     2
        plo     rc
        ghi     r2
        adci    0
        phi     rc
        str     ra
        inc     ra
        glo     rc
        str     ra
        inc     ra
        ldn     rc
        str     ra
        inc     ra
        dec     rc
        ldn     rc
        str     ra
        inc     ra
        ghi     r6
        str     ra
        inc     ra
        glo     r6
        str     ra
        ldi     0
        plo     ra
        phi     ra
        sep     r5
        endp

;! routine __longjmp call scrt in rc ra stack 0 noreturn
        proc    C__longjmp
        ghi     r2
        sex     rc
        xor
        sex     r2
        bz      in_page
        ldi     $ff                     ; R2 only ever rises, and never passes its goal, in case of an interrupt
        plo     r2
        inc     r2
in_page:
        lda     rc
        phi     r2
        lda     rc
        plo     r2
        lda     rc
        stxd
        lda     rc
        stxd
        lda     rc
        phi     r6
        ldn     rc
        plo     r6
        sep     r5
        endp
