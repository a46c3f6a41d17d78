; Products of 32 bits: that of the low words, plus cross terms or sign corrections in the high word.

#include ops_c.inc

;! routine __umul16_32 call sep in ra rc out rb:ra changes r8.0 r9 rc re.0 stack 0 pure
        proc    C__umul16_32
        ldi     0
        plo     r9
        phi     r9
        br      __word_product
        endp

;! routine __smul16_32 call sep in ra rc out rb:ra changes r8.0 r9 rc re.0 stack 0 pure
        proc    C__smul16_32
        ldi     0
        plo     r9
        phi     r9
        ghi     ra
        shl
        bnf     second
        glo     rc
        sdi     0
        plo     r9
        ghi     rc
        sdbi    0
        phi     r9
second: ghi     rc
        shl
        bnf     __word_product
        subr16  r9,ra
        br      __word_product
        endp

;! routine __mul32_16 call sep in rb:ra rc out rb:ra changes r8 r9 rc rd re.0 stack 0 pure
        proc    C__mul32_16
;! falls-into C__mul32
        ldi     0
        plo     rd
        phi     rd
        endp

;! routine __mul32 call sep in rb:ra rd:rc out rb:ra changes r8 r9 rc rd re.0 stack 0 pure
        proc    C__mul32
        ldi     0
        plo     r9
        phi     r9
        glo     rb
        bnz     first
        ghi     rb
        bnz     first
second: glo     rd
        bnz     other
        ghi     rd
        bz      __word_product
other:  copy    rd,rb
        ldi     0
        plo     rd
        phi     rd
        copy    ra,r8
        br      term
first:  copy    rc,r8

; R9 += RB * R8, ending as soon as RB has no bits left.
term:
#ifdef FOR_SPEED
        ghi     rb
        bz      ordered
        shl
        bnf     positive
        glo     rb
        sdi     0
        plo     rb
        ghi     rb
        sdbi    0
        phi     rb
        glo     r8
        sdi     0
        plo     r8
        ghi     r8
        sdbi    0
        phi     r8
        ghi     rb
        bz      ordered
positive:
        ghi     r8
        bnz     ordered
        glo     rb
        plo     re
        glo     r8
        plo     rb
        glo     re
        plo     r8
        ghi     rb
        phi     r8
        ldi     0
        phi     rb
ordered:
#endif
        glo     r8
        plo     re
low_bit:
        glo     rb
        shr
        plo     rb
        bnf     low_next
        addr16  r9,r8
low_next:
        shl16   r8
        glo     rb
        bnz     low_bit
        glo     re
high_bit:
        str     r2
        ghi     rb
        bz      second
        shr
        phi     rb
        bnf     high_next
        ghi     r9
        add
        phi     r9
high_next:
        ldx
        shl
        br      high_bit
        endp

; RB:RA = RA * RC + 65536 * R9, a byte of RA at a time. R8.0 is nonzero during the high byte.
        proc    __word_product
#ifdef FOR_SPEED
        ghi     ra                      ; a high byte of 00 or FF needs no round
        bz      ordered
        ghi     rc
        adi     1
        ani     $fe
        bnz     ordered
        glo     ra
        str     r2
        glo     rc
        plo     ra
        ldx
        plo     rc
        ghi     ra
        str     r2
        ghi     rc
        phi     ra
        ldx
        phi     rc
ordered:
#endif
        ldi     0
        plo     rb
        phi     rb
        plo     r8
        glo     ra
        bz      high_byte
round:  shr
        plo     ra
        ldi     8
        plo     re
bit:    ghi     rb
        bnf     shift
        glo     rc
        str     r2
        glo     rb
        add
        plo     rb
        ghi     rc
        str     r2
        ghi     rb
        adc
shift:  shrc
        phi     rb
        glo     rb
        shrc
        plo     rb
        glo     ra
        shrc
        plo     ra
        dec     re
        glo     re
        bnz     bit
        glo     r8
        bnz     reorder
high_byte:
        ghi     ra
        bz      short
        plo     r8
#ifdef FOR_SPEED
        xri     $ff
        bz      all_ones
#endif
        glo     ra
        phi     ra
        glo     r8
        br      round

#ifdef FOR_SPEED
all_ones:
        glo     rc                      ; 255 * RC = 256 * RC - RC
        str     r2
        glo     rb
        sm
        phi     ra
        ghi     rc
        str     r2
        ghi     rb
        smb
        plo     rb
        ldi     0
        smbi    0
        phi     rb
        addr16  rb,rc
        br      cross
#endif

reorder:
        ghi     ra
        plo     re
        glo     ra
        phi     ra
        glo     re
        plo     ra
        br      cross

short:  glo     rb
        phi     ra
        ghi     rb
        plo     rb
        ldi     0
        phi     rb
cross:  addr16  rb,r9
        sep     r3
        endp
