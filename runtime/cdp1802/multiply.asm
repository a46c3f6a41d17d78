; Products of up to 16 bits. A word product is that of the low bytes plus two cross terms in the high byte, and a
; cross term costs nearly nothing when its high byte is 00 or FF.

#include arithmetic.inc

;! routine __mul8 call sep in ra.0 rc.0 out ra changes rc.1 re.0 stack 1 pure
        proc    C__mul8
        ldi     0
        plo     re
        glo     ra
        str     r2
        br      __byte_product
        endp

;! routine __mul16_8 call sep in ra rc.0 out ra changes rc.1 re.0 stack 1 pure
        proc    C__mul16_8
;! falls-into C__mul16
        ldi     0
        phi     rc
        endp

;! routine __mul16 call sep in ra rc out ra changes rc.1 re.0 stack 1 pure
        proc    C__mul16
        glo     rc
        str     r2
        ghi     ra
        bz      first_done
        xri     $ff
        bnz     first_wide
        sm
first_done:
        plo     re
second: glo     ra
        str     r2
        ghi     rc
        bz      __byte_product
        xri     $ff
        bnz     second_wide
        glo     re
        sm
        plo     re
        br      __byte_product

first_wide:
        ldi     0
        plo     re
#ifdef FOR_SPEED
        ghi     ra                      ; the loop ends sooner on the smaller factor
        sm
        bnf     first_bit
        ghi     ra
        str     r2
        glo     rc
        phi     ra
#endif
first_bit:
        ghi     ra
        shr
        phi     ra
        bnf     first_next
        glo     re
        add
        plo     re
first_next:
        ldx
        shl
        str     r2
        ghi     ra
        bnz     first_bit
        br      second

second_wide:
        ghi     rc
        phi     ra
second_bit:
        ghi     ra
        shr
        phi     ra
        bnf     second_next
        glo     re
        add
        plo     re
second_next:
        ldx
        shl
        str     r2
        ghi     ra
        bnz     second_bit
        glo     ra
        str     r2
        br      __byte_product
        endp

; RA = RC.0 * M(R2) + 256 * RE.0
#ifdef HAS_SQUARES
; With s = (a + b) / 2, ab = s * s - (s - a) * (s - a), plus a if a + b is odd.
        proc    __byte_product
        ldi     high __squares
        phi     ra
        glo     rc
        add
        shrc
        plo     ra
        bdf     odd
        sm
        bdf     even_gap
        sdi     0
even_gap:
        phi     rc
        ldi     0
        br      look_up
odd:    sm
        bdf     odd_gap
        sdi     0
odd_gap:
        phi     rc
        ldx
look_up:
        sex     ra
        add
        str     r2
        ldi     high (__squares+256)
        phi     ra
        glo     re
        adc
        plo     re
        ghi     rc
        plo     ra
        glo     re
        sm
        plo     re
        ldi     high __squares
        phi     ra
        ldn     r2
        sm
        plo     ra
        glo     re
        smbi    0
        phi     ra
        sex     r2
        sep     r3
        endp

; Start-up calls this. Each square is the last plus RC, the next odd number.
;! routine __fill_squares call sep changes ra rb rc stack 0
        proc    C__fill_squares
        ldi     high __squares
        phi     ra
        ldi     high (__squares+256)
        phi     rb
        ldi     0
        plo     ra
        plo     rb
        plo     rc
        phi     rc
        str     ra
        str     rb
next:   inc     rc
        glo     rc
        sex     ra
        add
        inc     ra
        str     ra
        ghi     rc
        sex     rb
        adc
        inc     rb
        str     rb
        inc     rc
        glo     ra
        xri     $ff
        bnz     next
        sex     r2
        sep     r3
        endp

; A page of the low bytes of n * n, and one of the high bytes.
        proc    __squares
;! section uncleared
;! align 256
        ds      512
        endp
#else
; The product's low byte enters RA.0 as the multiplier leaves it.
        proc    __byte_product
#ifdef FOR_SPEED
        glo     rc
        shr
        plo     ra
        ldi     0
        bnf     bit0
        ldx
bit0:   shr
        phi     ra
        glo     ra
        shrc
        plo     ra
        ghi     ra
        bnf     bit1
        add
bit1:   shrc
        phi     ra
        glo     ra
        shrc
        plo     ra
        ghi     ra
        bnf     bit2
        add
bit2:   shrc
        phi     ra
        glo     ra
        shrc
        plo     ra
        ghi     ra
        bnf     bit3
        add
bit3:   shrc
        phi     ra
        glo     ra
        shrc
        plo     ra
        ghi     ra
        bnf     bit4
        add
bit4:   shrc
        phi     ra
        glo     ra
        shrc
        plo     ra
        ghi     ra
        bnf     bit5
        add
bit5:   shrc
        phi     ra
        glo     ra
        shrc
        plo     ra
        ghi     ra
        bnf     bit6
        add
bit6:   shrc
        phi     ra
        glo     ra
        shrc
        plo     ra
        ghi     ra
        bnf     bit7
        add
bit7:   shrc
        str     r2
        glo     ra
        shrc
        plo     ra
        glo     re
#else
        glo     re
        phi     rc
        ldi     4
        plo     re
        glo     rc
        shr
        plo     ra
        ldi     0
        phi     ra
pair:   ghi     ra
        bnf     even
        add
even:   shrc
        phi     ra
        glo     ra
        shrc
        plo     ra
        ghi     ra
        bnf     odd
        add
odd:    shrc
        phi     ra
        glo     ra
        shrc
        plo     ra
        dec     re
        glo     re
        bnz     pair
        ghi     ra
        str     r2
        ghi     rc
#endif
        add
        phi     ra
        sep     r3
        endp
#endif
