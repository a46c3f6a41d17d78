; Products of 32 bits: that of the low words, plus cross terms or sign corrections in the high word.

#include arithmetic.inc

;! routine __umul16_32 call sep in ra rc out rb:ra changes r9 rc re.0 stack 4 pure
        proc    C__umul16_32
        ldi     0
        plo     r9
        phi     r9
        br      __word_product
        endp

;! routine __smul16_32 call sep in ra rc out rb:ra changes r9 rc re.0 stack 4 pure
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

;! routine __mul32_16 call sep in rb:ra rc out rb:ra changes r8 r9 rc rd re.0 stack 4 pure
        proc    C__mul32_16
;! falls-into C__mul32
        ldi     0
        plo     rd
        phi     rd
        endp

;! routine __mul32 call sep in rb:ra rd:rc out rb:ra changes r8 r9 rc rd re.0 stack 4 pure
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
        negate16 rb
        negate16 r8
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

; RB:RA = RA * RC + 65536 * R9
#ifdef HAS_SQUARES
; A row is RE.0:RA = M(R2) * RC, from two products like __byte_product's. The byte above M(R2) says what follows it: a
; high byte of 00 or FF needs no row of its own.
SECOND_ROW: equ 1
SUM_OF_ROWS: equ 2

        proc    __word_product
        ghi     ra
        bz      low_row
        ghi     rc
        adi     1
        ani     $fe
        bz      exchange
        ghi     ra
        xri     $ff
        bz      negative
        ghi     ra
        stxd
        ldi     SECOND_ROW
        br      low_row
exchange:
        ghi     rc
        stxd
        glo     rc
        str     r2
        copy    ra,rc
        br      row
negative:
        ghi     ra
low_row:
        stxd
        glo     ra
        str     r2
row:    ldi     high __squares
        phi     rb
        glo     rc
        add
        shrc
        plo     rb
        ldi     0
        bnf     low_even
        ldx
low_even:
        sex     rb
        add
        plo     ra
        ldi     high (__squares+256)
        phi     rb
        ldi     0
        adc
        plo     re
        glo     rb
        sex     r2
        sm
        bdf     low_gap
        sdi     0
low_gap:
        plo     rb
        sex     rb
        glo     re
        sm
        plo     re
        ldi     high __squares
        phi     rb
        glo     ra
        sm
        plo     ra
        glo     re
        smbi    0
        phi     ra

        sex     r2
        ghi     rc
        add
        shrc
        plo     rb
        ghi     ra
        bnf     high_even
        add
high_even:
        phi     ra
        ldi     0
        shlc
        plo     re
        sex     rb
        ghi     ra
        add
        phi     ra
        ldi     high (__squares+256)
        phi     rb
        glo     re
        adc
        plo     re
        glo     rb
        sex     r2
        sm
        bdf     high_gap
        sdi     0
high_gap:
        plo     rb
        sex     rb
        glo     re
        sm
        plo     re
        ldi     high __squares
        phi     rb
        ghi     ra
        sm
        phi     ra
        glo     re
        smbi    0
        plo     re

        sex     r2
        irx
        ldx
        bnz     more
top:    glo     re
        str     r2
        glo     r9
        add
        plo     rb
        ghi     r9
        adci    0
        phi     rb
        sep     r3

more:   smi     SUM_OF_ROWS
        bnf     second_row
        bz      sum_of_rows
        glo     rc                      ; 255 * RC = 256 * RC - RC
        str     r2
        ghi     ra
        sm
        phi     ra
        ghi     rc
        str     r2
        glo     re
        smb
        plo     re
        ghi     r9
        smbi    0
        phi     r9
        addr16  r9,rc
        br      top

second_row:
        irx
        ldx
        plo     rb
        glo     re
        stxd
        ghi     ra
        stxd
        glo     ra
        stxd
        ldi     SUM_OF_ROWS
        stxd
        glo     rb
        str     r2
        br      row

sum_of_rows:
        ghi     ra
        plo     rb
        irx
        ldxa
        plo     rc
        glo     ra
        add
        phi     ra
        glo     rc
        plo     ra
        irx
        glo     rb
        adc
        plo     rb
        glo     re
        adci    0
        phi     rb
        addr16  rb,r9
        sep     r3
        endp
#else
; Each round takes a bit from both bytes of RA, so that the sum shifts only 8 times. The high byte waits in RE.0, behind
; a 1 that ends it.
        proc    __word_product
#ifdef FOR_SPEED
        ghi     ra                      ; a high byte of 00 or FF needs no steps
        bz      one_byte
        ghi     rc
        adi     1
        ani     $fe
        bz      exchange
        ghi     ra
        xri     $ff
        bz      one_byte
#endif
        ghi     ra
        plo     re
        ldi     0
        phi     ra
        plo     rb
        phi     rb
        glo     ra
        shr
        plo     ra
        bnf     start
        glo     rc
        phi     ra
        ghi     rc
        plo     rb
start:  stc
        glo     re
        shrc
        br      high_bit

high_add:
        glo     rc
        str     r2
        glo     rb
        add
        plo     rb
        ghi     rc
        str     r2
        ghi     rb
        adc
        shrc
shifted:
        phi     rb
        glo     rb
        shrc
        plo     rb
        shrc16  ra
        bnf     high_byte
        glo     rc
        str     r2
        ghi     ra
        add
        phi     ra
        ghi     rc
        str     r2
        glo     rb
        adc
        plo     rb
        bnf     high_byte
        ghi     rb
        adi     1
        phi     rb
high_byte:
        glo     re
        shr
high_bit:
        plo     re
        bz      cross
        bdf     high_add
        ghi     rb
        shr
        br      shifted

#ifdef FOR_SPEED
exchange:
        xchg16  ra,rc
one_byte:
        ldi     0
        plo     rb
        phi     rb
        glo     ra
        bz      low_done
        shr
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
low_done:
        ghi     ra
        bz      short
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
short:  glo     rb
        phi     ra
        ghi     rb
        plo     rb
        ldi     0
        phi     rb
#endif
cross:  addr16  rb,r9
        sep     r3
        endp
#endif
