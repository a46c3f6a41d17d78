; Float multiplication and division. float_round.asm describes the unpacked form.

#include ops_c.inc

;! routine __fdiv call sep in rb:ra rd:rc out rb:ra changes r8 r9 rc rd re.0 stack 3 pure
        proc    C__fdiv
        ldi     1
        plo     re
        shr
        br      __float_factors
        endp

; Unpacks both operands, the second into RD.0:RC with its exponent in R8.0. Bit 0 of RE.0 is set for a division, bit 1
; for a factor of zero and bit 2 for an infinite one; those two together make no number.
;! routine __fmul call sep in rb:ra rd:rc out rb:ra changes r8 r9 rc rd re.0 stack 2 pure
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
; is RB.0:RA:RE.0:RD.1, and what leaves it enters RC.0. R8 points at the multiplicand.
        proc    __float_product
        glo     r8
        smi     127
        str     r2
        ghi     r9
        smbi    0
        phi     r9
        glo     r9
        add
        plo     r9
        ghi     r9
        adci    0
        phi     r9
#ifdef FOR_SPEED
        glo     rc                      ; a power of two changes only the exponent
        bnz     try_first
        ghi     rc
        bnz     try_first
        glo     rd
        shl
        bz      __float_round
try_first:
        glo     ra
        bnz     general
        ghi     ra
        bnz     general
        glo     rb
        shl
        bnz     general
        copy    rc,ra
        glo     rd
        plo     rb
        br      __float_round
general:
#endif
        glo     rb
        stxd
        ghi     ra
        stxd
        glo     ra
        str     r2
        copy    r2,r8
        sex     r8
        ldi     0
        plo     rb
        phi     ra
        plo     ra
        phi     rd
        glo     rc
        shr
        br      low_byte

shift:  glo     rb
        shrc
        plo     rb
        shrc16  ra
        glo     re
        shrc
        plo     re
        ghi     rd
        shrc
        phi     rd
        glo     rc
        shrc
low_byte:
        plo     rc
        bnf     middle_byte
        ghi     rd
        add
        phi     rd
        irx
        glo     re
        adc
        plo     re
        irx
        glo     ra
        adc
        plo     ra
        dec     r8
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
        dec     r8
        bnf     high_byte
        inc     rb
high_byte:
        glo     rd
        shr
        plo     rd
        bnf     shift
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
        dec     r8
        dec     r8
        glo     rd                      ; the hidden bit is the last
        bnz     shift

        sex     r2
        irx
        irx
        glo     rc
        bnz     inexact
        ghi     rd
        bz      finish
inexact:
        glo     re
        ori     1
        plo     re
finish: bnf     __float_round
        br      __float_carry
        endp

; Finds the leading 1 and three more bytes of the quotient. In RE.0 a 1 goes ahead of each byte and ends it by falling
; out. M(R2) holds the divisor's top byte, which settles most steps alone.
        proc    __float_quotient
        glo     r8
        sdi     126
        str     r2
        ghi     r9
        smbi    0
        phi     r9
        glo     r9
        add
        plo     r9
        ghi     r9
        adci    0
        phi     r9
        ldi     3
        plo     r8
        dec     re
        glo     rc
        str     r2
        glo     ra
        sm
        ghi     rc
        str     r2
        ghi     ra
        smb
        glo     rd
        str     r2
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
        subr16  ra,rc
        glo     rd
        str     r2
        glo     rb
        smb
        plo     rb
        stc
record: glo     re
        shlc
        plo     re
        bnf     bit
        stxd
        glo     rd
        str     r2
        ldi     1
        plo     re
        dec     r8
        glo     r8
        bnz     bit

        glo     ra
        bnz     rest
        ghi     ra
        bnz     rest
        glo     rb
rest:   plo     re                      ; DF is still set
        irx
        ldxa
        plo     ra
        ldxa
        phi     ra
        ldx
        plo     rb
        br      __float_carry

close:  glo     rc
        str     r2
        glo     ra
        sm
        ghi     rc
        str     r2
        ghi     ra
        smb
        glo     rd
        str     r2
        bdf     subtract
        br      record
        endp
