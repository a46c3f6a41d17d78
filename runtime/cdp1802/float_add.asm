; Float addition, subtraction and comparison. float_round.asm describes the unpacked form.

#include arithmetic.inc

;! routine __fsub call sep in rb:ra rd:rc out rb:ra changes r8 r9 rc rd re.0 stack 0 pure
        proc    C__fsub
;! falls-into C__fadd
        ghi     rd
        xri     $80
        phi     rd
        endp

;! routine __fadd call sep in rb:ra rd:rc out rb:ra changes r8 r9 rc rd re.0 stack 0 pure
        proc    C__fadd
        glo     rd
        shl
        ghi     rd
        shlc
        str     r2
        glo     rb
        shl
        ghi     rb
        shlc
        plo     r9
        sm
        bnf     exchange
        plo     r8                      ; how far the second operand must shift
        glo     r9
        xri     $ff
        bz      __float_add_special
        glo     r8
        smi     26
        bdf     done
        ldx
        bz      subnormal
        glo     rd
        ori     $80
        plo     rd
hidden: glo     rb
        ori     $80
        plo     rb
align:  ldi     0
        plo     re
        phi     r9

; Single bits go first, while the empty RE.0 can catch them all.
        glo     r8
        ani     7
        bz      bytes
#ifdef FOR_SPEED
        smi     5
        bdf     back_up
#endif
bit:    glo     rd
        shr
        plo     rd
        shrc16  rc
        glo     re
        shrc
        plo     re
        dec     r8
        glo     r8
        ani     7
        bnz     bit
bytes:  glo     r8
        bnz     byte

aligned:
        ghi     rd
        str     r2
        ghi     rb
        xor
        shl
        glo     rc
        str     r2
        bdf     subtract
        glo     ra
        add
        plo     ra
        ghi     rc
        str     r2
        ghi     ra
        adc
        phi     ra
        glo     rd
        str     r2
        glo     rb
        adc
        plo     rb
        bdf     __float_carry
        shl
        bdf     __float_round
        br      __float_normalise

subtract:
        glo     re
        sdi     0
        plo     re
        glo     ra
        smb
        plo     ra
        ghi     rc
        str     r2
        ghi     ra
        smb
        phi     ra
        glo     rd
        str     r2
        glo     rb
        smb
        plo     rb
        bdf     __float_normalise
        negate16 ra                     ; only with equal exponents, so RE.0 is zero
        glo     rb
        sdbi    0
        plo     rb
        ghi     rb
        xri     $80
        phi     rb
        br      __float_normalise

byte:   smi     8
        plo     r8
        glo     re
        bz      clean
        ldi     1
clean:  str     r2
        glo     rc
        or
        plo     re
        ghi     rc
        plo     rc
        glo     rd
        phi     rc
        ldi     0
        plo     rd
        br      bytes

#ifdef FOR_SPEED
back_up:
        glo     rc                      ; five to seven bits: down a byte, then up again
        plo     re
        ghi     rc
        plo     rc
        glo     rd
        phi     rc
        ldi     0
        plo     rd
up:     glo     re
        shl
        plo     re
        shlc16  rc
        glo     rd
        shlc
        plo     rd
        inc     r8
        glo     r8
        ani     7
        bnz     up
        glo     r8
        smi     8
        bz      aligned
        br      byte
#endif

exchange:
        xchg16  ra,rc
        xchg16  rb,rd
        br      C__fadd

subnormal:
        dec     r8                      ; exponent 0 counts as 1, with no hidden bit
        glo     r9
        bnz     hidden
        inc     r8
        inc     r9
        br      align
done:   sep     r3
        endp

; The first operand is infinite or not a number, and so is the second if R8.0 is zero.
        proc    __float_add_special
        glo     r8
        bnz     first
        ghi     rd
        str     r2
        ghi     rb
        xor
        bnz     nan
        glo     rd
        shl
        bnz     nan
        ghi     rc
        bnz     nan
        glo     rc
        bnz     nan
first:  glo     rb
        shl
        bnz     nan
        ghi     ra
        bnz     nan
        glo     ra
        bnz     nan
        sep     r3
nan:    br      __float_nan
        endp

; Gives 0 for equal, 1 for less, 2 for greater and 4 for unordered.
;! routine __fcompare call sep in rb:ra rd:rc out re.0 stack 0 pure
        proc    C__fcompare
        glo     ra
        sdi     0
        ghi     ra
        sdbi    0
        glo     rb
        sdbi    $80
        ghi     rb
        ani     $7f
        sdbi    $7f
        bnf     unordered
        glo     rc
        sdi     0
        ghi     rc
        sdbi    0
        glo     rd
        sdbi    $80
        ghi     rd
        ani     $7f
        sdbi    $7f
        bnf     unordered
        ghi     rd
        shl
        str     r2
        ghi     rb
        shl
        sm
        bnz     unequal
        glo     rd
        str     r2
        glo     rb
        sm
        bnz     unequal
        ghi     rc
        str     r2
        ghi     ra
        sm
        bnz     unequal
        glo     rc
        str     r2
        glo     ra
        sm
        bnz     unequal
        ghi     rd                      ; equal magnitudes
        str     r2
        ghi     rb
        xor
        bz      result
        ghi     rb
        shl
        bnz     by_first
        glo     rb
        bnz     by_first
        ghi     ra
        bnz     by_first
        glo     ra
        bnz     by_first
result: plo     re
        sep     r3

unequal:
        ghi     rd                      ; the sign of the larger magnitude decides
        bnf     by_sign
by_first:
        ghi     rb
        xri     $80
by_sign:
        shl
        ldi     1
        adci    0
        plo     re
        sep     r3

unordered:
        ldi     4
        br      result
        endp
