; Division of up to 16 bits. In the loops DF carries each quotient bit into the register that the dividend is leaving,
; so one more shift follows the last step.

#include arithmetic.inc

;! routine __udivmod8 call sep in ra.0 rc.0 out ra.0 rb.0 changes re.0 stack 0 pure
        proc    C__udivmod8
        glo     rc
        str     r2
#ifdef FOR_SPEED
        ani     $f8                     ; subtraction wins for a quotient below 32
        bz      by_bits
        glo     ra
        plo     rb
        ldi     0
        plo     ra
        glo     rb
        sm
        bnf     restore
again:  inc     ra
        sm
        bdf     again
restore:
        add
        plo     rb
        sep     r3
by_bits:
#endif
        ldi     0
        plo     rb
        ldi     8
        plo     re
bit:    shlclow rb,ra
        sm
        bnf     next
        plo     rb
next:   dec     re
        glo     re
        bnz     bit
        glo     ra
        shlc
        plo     ra
        sep     r3
        endp

;! routine __udivmod16_8 call sep in ra rc.0 out ra rb.0 changes re.0 stack 0 pure
        proc    C__udivmod16_8
        glo     rc
        str     r2
        ghi     ra
#ifdef FOR_SPEED
        bz      one_byte
#endif
        sm
        bdf     high_byte
below:  ghi     ra
        plo     rb
        ldi     0
        phi     ra
low_byte:
#ifdef FOR_SPEED
        ldx                             ; below 128 the remainder cannot overflow
        shl
        bdf     large
        ldi     2
        plo     re
nibble: shlclow rb,ra
        sm
        bnf     next1
        plo     rb
next1:  shlclow rb,ra
        sm
        bnf     next2
        plo     rb
next2:  shlclow rb,ra
        sm
        bnf     next3
        plo     rb
next3:  shlclow rb,ra
        sm
        bnf     next4
        plo     rb
next4:  dec     re
        glo     re
        bnz     nibble
        glo     ra
        shlc
        plo     ra
        sep     r3
large:
#endif
        ldi     8
        plo     re
bit:    shlclow rb,ra
        bdf     overflow
        sm
        bnf     next
fits:   plo     rb
next:   dec     re
        glo     re
        bnz     bit
        glo     ra
        shlc
        plo     ra
        sep     r3
overflow:
        sm
        stc
        br      fits

; Subtraction wins for a quotient below 32.
#ifdef FOR_SPEED
one_byte:
        ldx
        ani     $f8
        bz      below
        glo     ra
        plo     rb
        ghi     ra
        plo     ra
        dec     ra
        glo     rb
count:  inc     ra
        sm
        bdf     count
        add
        plo     rb
        sep     r3
#endif
high_byte:
#ifdef FOR_SPEED
        ldx
        ani     $f8
        bz      by_bits
        ldi     0
        plo     rb
        ghi     ra
        sm
again:  inc     rb
        sm
        bdf     again
        add
        plo     re
        glo     rb
        phi     ra
        glo     re
        plo     rb
        br      low_byte
by_bits:
#endif
        ldi     0
        plo     rb
        ldi     8
        plo     re
high_bit:
        ghi     ra
        shlc
        phi     ra
        glo     rb
        shlc
        plo     rb
        sm
        bnf     high_next
        plo     rb
high_next:
        dec     re
        glo     re
        bnz     high_bit
        ghi     ra
        shlc
        phi     ra
        br      low_byte
        endp

; A divisor of two bytes leaves a quotient of one. M(R2) holds its high byte, which settles most steps alone.
;! routine __udivmod16 call sep in ra rc out ra rb changes re.0 stack 0 pure
        proc    C__udivmod16
        ghi     rc
        phi     rb
        bz      C__udivmod16_8
        str     r2
#ifdef FOR_SPEED
        ghi     ra
        sm
        bdf     divide
        copy    ra,rb
        ldi     0
        plo     ra
        phi     ra
        sep     r3
divide:
#endif
        ghi     ra
        plo     rb
        ldi     0
        phi     rb
        ldi     8
        plo     re
bit:    glo     ra
        shlc
        plo     ra
        shlc16  rb
        sm
        bnf     next
        glo     rc
        str     r2
        glo     rb
        sm
        phi     ra
        ghi     rc
        str     r2
        ghi     rb
        smb
        bnf     next
        phi     rb
        ghi     ra
        plo     rb
next:   dec     re
        glo     re
        bnz     bit
        glo     ra
        shlc
        plo     ra
        ldi     0
        phi     ra
        sep     r3
        endp

;! routine __sdivmod16 call sep in ra rc out ra rb changes rc re.0 stack 4 pure
        proc    C__sdivmod16
        ghi     ra
        shl
        bdf     signed
        ghi     rc
        phi     rb
        bz      C__udivmod16_8
        shl
        bnf     C__udivmod16
signed: push    r3
        ghi     ra
        stxd
        shl
        bnf     divisor
        negate16 ra
divisor:
        ghi     rc
        stxd
        shl
        bnf     divide
        negate16 rc
divide: load    r3,signs
        br      C__udivmod16
signs:  continue on_rf
on_rf:  irx
        ldxa
        xor
        shl
        bnf     remainder
        negate16 ra
remainder:
        ldx
        shl
        bnf     __resume_caller
        negate16 rb
        br      __resume_caller
        endp

; The end of a routine that pushed its caller's R3 in order to call another routine, and so now runs with P = 3.
        proc    __resume_caller
#ifndef __PIXIE__
        load    rf,leave
        sep     rf
#endif
leave:  pop     r3
        sep     r3
        endp
