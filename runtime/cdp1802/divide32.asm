; Division of 32 bits, by the narrowest loop that holds the divisor.

#include arithmetic.inc

; The dividend turns a byte at a time through RA.0, where a quotient byte replaces it; one that is sure to be zero
; takes no steps. M(R2) holds the divisor's leading byte. R9.0 counts the bytes, and ends as zero.
;! routine __udivmod32_16 call sep in rb:ra rc out rb:ra r8 changes r9.0 re.0 stack 0 pure
        proc    C__udivmod32_16
        ghi     rc
#ifdef FOR_SPEED
        bnz     wide_divisor
        phi     r8
        glo     rc
        str     r2
        ghi     rb
        bnz     four
        glo     rb
        sm
        bdf     four
        glo     rb                      ; the quotient fits a word
        plo     r8
        bnz     two
        ghi     ra
        sm
        bdf     two
        ghi     ra                      ; and even a byte
        plo     r8
        ldi     0
        plo     rb
        phi     ra
        ldi     1
        plo     r9
        br      narrow_test
wide_divisor:
        str     r2
        ghi     rb
        sm
        bdf     four
        glo     rb
        plo     r8
        ghi     rb
        phi     r8
two:    glo     ra
        phi     rb
        ghi     ra
        plo     ra
        ldi     0
        plo     rb
        phi     ra
        ldi     2
        plo     r9
        br      turned
#else
        bnz     leading
        glo     rc
leading:
        str     r2
#endif
four:   ldi     0
        plo     r8
        phi     r8
        ldi     4
        plo     r9
byte:   ghi     rb
        plo     re
        glo     rb
        phi     rb
        ghi     ra
        plo     rb
        glo     ra
        phi     ra
        glo     re
        plo     ra
turned: ghi     rc
        bnz     wide
narrow_test:
        glo     r8
        bnz     narrow
        glo     ra
        sm
        bdf     leading_byte
skip:   glo     ra
        plo     r8
        ldi     0
        plo     ra
counted:
        dec     r9
        glo     r9
        bnz     byte
        sep     r3

leading_byte:
#ifdef FOR_SPEED
        plo     re                      ; subtraction wins for a quotient below 32
        ldx
        ani     $f8
        bz      narrow
        glo     r8
        plo     ra
        glo     re
again:  inc     ra
        sm
        bdf     again
        add
        plo     r8
        br      counted
narrow: ldi     4
#else
narrow: ldi     8
#endif
        plo     re
narrow_bit:
        shlclow r8,ra
        bdf     overflow1
        sm
        bnf     next1
fits1:  plo     r8
next1:
#ifdef FOR_SPEED
        shlclow r8,ra
        bdf     overflow2
        sm
        bnf     next2
fits2:  plo     r8
next2:
#endif
        dec     re
        glo     re
        bnz     narrow_bit
finish: glo     ra
        shlc
        plo     ra
        dec     r9
        glo     r9
        bnz     byte
        sep     r3
overflow1:
        sm
        stc
        br      fits1
#ifdef FOR_SPEED
overflow2:
        sm
        stc
        br      fits2
#endif

wide:   ghi     r8
        bnz     wide_byte
        glo     r8
        sm
        bdf     wide_byte
        glo     r8
        phi     r8
        br      skip
wide_byte:
        ldi     8
        plo     re
wide_bit:
        glo     ra
        shlc
        plo     ra
        shlc16  r8
        bdf     subtract
        sm
        bnf     wide_next
        bz      close
subtract:
        subr16  r8,rc
        stc
wide_next:
        dec     re
        glo     re
        bnz     wide_bit
        br      finish
close:  glo     rc
        str     r2
        glo     r8
        sm
        ghi     rc
        str     r2
        bdf     subtract
        br      wide_next
        endp

; A divisor above 65535 leaves a quotient of 16 bits, or of 8 if the dividend's top three bytes are below it.
;! routine __udivmod32 call sep in rb:ra rd:rc out rb:ra r9:r8 changes re.0 stack 0 pure
        proc    C__udivmod32
        ldi     0
        phi     r9
        glo     rd
        str     r2
        ghi     rd
        or
        bz      C__udivmod32_16
#ifdef FOR_SPEED
        ghi     rd
        bnz     one_byte
        ghi     rb
        sm
        bdf     two_bytes
one_byte:
        ghi     rb
        plo     r9
        glo     rb
        phi     r8
        ghi     ra
        plo     r8
        glo     ra
        phi     ra
        ldi     0
        plo     ra
        ldi     8
        br      count
two_bytes:
#endif
        copy    rb,r8
        ldi     0
        plo     r9
        ldi     16
count:  plo     re
bit:    shl16   ra
        shlc16  r8
        shlc16  r9
        str     r2
        ghi     rd
        sd
        bnz     decided
        glo     rd
        str     r2
        glo     r9
        sm
        bnz     decided
        ghi     rc
        str     r2
        ghi     r8
        sm
        bnz     decided
        glo     rc
        str     r2
        glo     r8
        sm
decided:
        bnf     next
        subr16  r8,rc
        glo     rd
        str     r2
        glo     r9
        smb
        plo     r9
        ghi     rd
        str     r2
        ghi     r9
        smb
        phi     r9
        inc     ra
next:   dec     re
        glo     re
        bnz     bit
        plo     rb
        phi     rb
        sep     r3
        endp

; For a divisor from 1 to 32767.
;! routine __sdivmod32_16 call sep in rb:ra rc out rb:ra r8 changes r9.0 re.0 stack 2 pure
        proc    C__sdivmod32_16
        ghi     rb
        shl
        bnf     C__udivmod32_16
        push    r3
        negate32 rb,ra
        load    r3,signs
        br      C__udivmod32_16
signs:  continue on_rf
on_rf:  negate32 rb,ra
        negate16 r8
        br      __resume_caller
        endp

;! routine __sdivmod32 call sep in rb:ra rd:rc out rb:ra r9:r8 changes rc rd re.0 stack 4 pure
        proc    C__sdivmod32
#ifdef FOR_SPEED
        ghi     rb                      ; no sign, and a divisor of 16 bits
        shl
        bdf     general
        ghi     rd
        bnz     general
        phi     r9
        glo     rd
        bz      C__udivmod32_16
general:
#endif
        ghi     rd
        str     r2
        ghi     rb
        or
        shl
        bnf     C__udivmod32
        push    r3
        ghi     rb
        stxd
        shl
        bnf     divisor
        negate32 rb,ra
divisor:
        ghi     rd
        stxd
        shl
        bnf     divide
        negate32 rd,rc
divide: load    r3,signs
        br      C__udivmod32
signs:  continue on_rf
on_rf:  irx
        ldxa
        xor
        shl
        bnf     remainder
        negate32 rb,ra
remainder:
        ldx
        shl
        bnf     __resume_caller
        negate32 r9,r8
        br      __resume_caller
        endp
