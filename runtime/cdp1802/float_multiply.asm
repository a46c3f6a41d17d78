; Float multiplication and division. float_round.asm describes the unpacked form.

#include arithmetic.inc

; Multiplies by a power of two from 2^-63 to 2^63, of either sign. RD is what its high word has more than that of 1.0.
;! routine __fscale call sep in rb:ra rd out rb:ra changes r8 r9 rc rd re.0 stack 3 pure
        proc    C__fscale
        ghi     rb
        adi     $20
        ani     $40
        bz      extreme
        addr16  rb,rd
        sep     r3
extreme:
        plo     rc
        phi     rc
        glo     rd
        adi     $80
        plo     rd
        ghi     rd
        adci    $3f
        phi     rd
        br      C__fmul
        endp

;! routine __fdiv call sep in rb:ra rd:rc out rb:ra changes r8 r9 rc rd re.0 stack 2 pure
        proc    C__fdiv
        ldi     1
        plo     re
        shr
        br      __float_factors
        endp

; Unpacks both operands, the second into RD.0:RC with its exponent in R8.0. Bit 0 of RE.0 is set for a division, bit 1
; for a factor of zero and bit 2 for an infinite one; those two together make no number.
;! routine __fmul call sep in rb:ra rd:rc out rb:ra changes r8 r9 rc rd re.0 stack 3 pure
        proc    C__fmul
        public  __float_factors
        ldi     0
        plo     re
__float_factors:
        phi     r9
        glo     rb
        shl
        ghi     rb
        str     r2
        shlc
        plo     r9
        adi     1
        ani     $fe
        bz      first_odd
        glo     rb
        ori     $80
        plo     rb
first_ready:
        ghi     rd
        xor
        phi     rb
        glo     rd
        shl
        ghi     rd
        shlc
        plo     r8
        adi     1
        ani     $fe
        bz      second_odd
        glo     rd
        ori     $80
        plo     rd
second_ready:
        glo     re
        bz      __float_product
        shr
        bz      __float_quotient
extreme:
        shr
        bz      __float_zero
        bnf     __float_infinity
nan:    br      __float_nan

first_odd:
        glo     rb
        shl
        bnz     first_fraction
        ghi     ra
        bnz     first_fraction
        glo     ra
        bnz     first_fraction
        inc     re
        inc     re
        glo     r9
        bz      first_ready
        inc     re
        inc     re
        br      first_ready
first_fraction:
        glo     r9
        bnz     nan
        inc     r9
first_subnormal:
        dec     r9
        shl16   ra
        glo     rb
        shlc
        plo     rb
        shl
        bnf     first_subnormal
        br      first_ready

second_odd:
        glo     rd
        shl
        bnz     second_fraction
        ghi     rc
        bnz     second_fraction
        glo     rc
        bnz     second_fraction
        glo     re                      ; to divide by zero is to multiply by infinity
        str     r2
        glo     r8
        xor
        ani     1
        adi     1
        shl
        or
        shr
        br      extreme
second_fraction:
        glo     r8
        bnz     nan
        inc     r8
second_subnormal:
        dec     r9
        glo     re
        bz      scale
        inc     r9
        inc     r9
scale:  shl16   rc
        glo     rd
        shlc
        plo     rd
        shl
        bnf     second_subnormal
        br      second_ready
        endp

; Takes one bit from each byte of the multiplier at a time, so that the sum shifts only 7 times instead of 24. The sum
; is RB.0:RA:RE.0, and what leaves it enters RC.0. R8 points at the middle byte of the multiplicand. The product of the
; two low bytes is worth less than 2 in RE.0, and for speed it is left out unless it could change the rounding.
        proc    __float_product
        glo     r8
        smi     127
        addexp  r9
#ifdef FOR_SPEED
        glo     ra
        bnz     ordered
        ghi     ra
        bnz     ordered
        copy    rc,ra                   ; a factor of one byte makes the better multiplier
        glo     rb
        str     r2
        glo     rd
        plo     rb
        ldx
        plo     rd
        ldi     0
        plo     rc
        phi     rc
ordered:
        glo     rc
        bnz     general
        ghi     rc
        bnz     general
        glo     rd                      ; a power of two changes only the exponent
        shl
        bz      __float_round
general:
#endif
        glo     rb
        stxd
        copy    r2,r8
        ghi     ra
        stxd
        glo     ra
        str     r2
#ifdef FOR_SPEED
        sex     r8
        glo     rc
        phi     rd
        bnz     clear
        ghi     rc
        bnz     clear
zeros:  glo     rd                      ; the sum starts as the multiplicand, at the multiplier's lowest 1
        shr
        plo     rd
        bnf     zeros
        glo     rb
        shr
        br      shifted
clear:  ldi     0
#else
        glo     rc                      ; the sum starts as the low bytes' product, in RE.0:RD.1
        shr
        phi     rd
        ldi     8
        plo     rb
lowest: glo     re
        bnf     halve
        add
halve:  shrc
        plo     re
        ghi     rd
        shrc
        phi     rd
        dec     rb
        glo     rb
        bnz     lowest
        sex     r8
#endif
        plo     rb
        phi     ra
        plo     ra
        glo     rc
        shr
        br      low_byte

high_add:
        dec     r8
        glo     ra
        add
        plo     ra
        irx
        ghi     ra
        adc
        phi     ra
        irx
        glo     rb
        adc
        dec     r8
        shrc
shifted:
        plo     rb
        shrc16  ra
        glo     re
        shrc
        plo     re
        glo     rc
        shrc
low_byte:
        plo     rc
        bnf     middle_byte
        glo     re
        add
        plo     re
        irx
        glo     ra
        adc
        plo     ra
        dec     r8
        bnf     middle_byte
        ghi     ra
        adi     1
        phi     ra
        bnf     middle_byte
        inc     rb
middle_byte:
        ghi     rc
        shr
        phi     rc
        bnf     high_byte
        dec     r8
        glo     re
        add
        plo     re
        irx
        glo     ra
        adc
        plo     ra
        irx
        ghi     ra
        adc
        phi     ra
        dec     r8
        bnf     high_byte
        inc     rb
high_byte:
        glo     rd
        shr
        plo     rd
        bz      hidden_bit
        bdf     high_add
        glo     rb
        shr
        br      shifted

hidden_bit:
#ifdef FOR_SPEED
        glo     re
        adi     2
        ani     $7f
        smi     3
        bdf     finish
        ghi     rd
        bnz     doubtful
#else
        ghi     rd
        bnz     inexact
#endif
sticky: glo     rc
        bz      finish
inexact:
        glo     re
        ori     1
        plo     re
finish: sex     r2
        glo     ra
        add
        plo     ra
        irx
        ghi     ra
        adc
        phi     ra
        irx
        glo     rb
        adc
        plo     rb
        bnf     __float_round
        br      __float_carry

#ifdef FOR_SPEED
; RD.1 is the multiplier's low byte. RC.1 takes the missing product's high byte, and RD.0 counts the ones of its low.
doubtful:
        sex     r2
        ldi     8
        plo     r8
missing:
        ghi     rd
        shr
        phi     rd
        ghi     rc
        bnf     halve
        add
halve:  shrc
        phi     rc
        bnf     counted
        inc     rd
counted:
        dec     r8
        glo     r8
        bnz     missing
        dec     r2
        glo     rc
        shr
        str     r2
        ghi     rc
        add
        plo     rc
        ani     $80
        shlc
        shlc
        str     r2
        glo     re
        add
        plo     re
        inc     r2
        bnf     added
        inc     ra
        glo     ra
        bnz     added
        ghi     ra
        bnz     added
        inc     rb
added:  glo     rd
        bnz     inexact
        glo     rc
        shl
        plo     rc
        br      sticky
#endif
        endp

; Finds the leading 1 and three more bytes of the quotient, which queue in RD:RE.0. In RE.0 a 1 goes ahead of each byte
; and ends it by falling out. R8 points at the divisor's top byte, which settles most steps alone.
        proc    __float_quotient
        glo     r8
        sdi     126
        addexp  r9
        glo     rd
#ifdef FOR_SPEED
        str     r2
        glo     rc
        bnz     general
        ghi     rc
        bz      short
general:
        dec     r2
#else
        stxd
#endif
        ghi     rc
        stxd
        glo     rc
        str     r2
        copy    r2,r8
        sex     r8
        ldi     3
        plo     rc
        dec     re
        glo     ra
        sm
        irx
        ghi     ra
        smb
        irx
        glo     rb
        smb
        bdf     subtract
        dec     r9

bit:    shl16   ra
        glo     rb
        shlc
        plo     rb
        bdf     subtract
        sm
        bnf     record
        bz      close
subtract:
        dec     r8
        dec     r8
        glo     ra
        sm
        plo     ra
        irx
        ghi     ra
        smb
        phi     ra
        irx
        glo     rb
        smb
        plo     rb
        stc
record: glo     re
        shlc
        plo     re
        bnf     bit
        dec     rc
        glo     rc
        bz      last
        glo     rd
        phi     rd
        glo     re
        plo     rd
        ldi     1
        plo     re
        br      bit

close:  dec     r8
        dec     r8
        glo     ra
        sm
        irx
        ghi     ra
        smb
        irx
        bdf     subtract
        br      record

last:   sex     r2
        irx
        irx
        glo     ra
        bnz     rest
        ghi     ra
        bnz     rest
finish: glo     rb
rest:   str     r2
        glo     re
        plo     ra
        glo     rd
        phi     ra
        ghi     rd
        plo     rb
        ldx
        plo     re
        stc
        br      __float_carry

#ifdef FOR_SPEED
; A divisor of one byte, as every small whole number is. The dividend's bytes pass through RE.0.
short:  glo     rb
        sm
        bdf     leading
        dec     r9
        shl16   ra
        glo     rb
        shlc
        sm
leading:
        plo     rb
        ldi     3
        plo     rc
byte:   glo     rd
        phi     rd
        glo     re
        plo     rd
        ghi     ra
        plo     re
        glo     ra
        phi     ra
        ldi     0
        plo     ra
        ldi     8
        plo     r8
step:   shlclow rb,re
        bdf     overflow
        sm
        bnf     next
fits:   plo     rb
next:   dec     r8
        glo     r8
        bnz     step
        glo     re
        shlc
        plo     re
        dec     rc
        glo     rc
        bnz     byte
        br      finish
overflow:
        sm
        stc
        br      fits
#endif
        endp
