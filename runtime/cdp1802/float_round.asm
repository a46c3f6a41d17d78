; The last steps of every float operation, and the conversions.
;
; An unpacked number has its sign in bit 7 of RB.1, its significand in RB.0:RA, the next 8 bits in RE.0 (whose lowest
; is set if any later one is), and its biased exponent, signed and unbounded, in R9.

#include arithmetic.inc

; Shifts DF into the top of the significand, then rounds.
        proc    __float_carry
        public  __float_round
        public  __float_infinity
        public  __float_zero
        public  __float_nan
        glo     rb
        shrc
        plo     rb
        shrc16  ra
        glo     re
        shrc
        bnf     exact
        ori     1
exact:  plo     re
        inc     r9

; Packs a normalised number. A subnormal one arrives with exponent 1, and its clear top bit makes that 0.
__float_round:
        ghi     r9
        bnz     outside
        glo     r9
        bz      too_small
        xri     $ff
        bz      __float_infinity
        ghi     rb
        shl
        glo     r9
        shrc
        phi     rb
        bdf     packed
        glo     rb
        ani     $7f
        plo     rb
packed: glo     re
        shl
        bnf     done
        bnz     up
        glo     ra
        shr
        bnf     done
up:     inc     ra
        glo     ra
        bnz     done
        ghi     ra
        bnz     done
        inc     rb
done:   sep     r3

outside:
        shl
        bnf     __float_infinity
too_small:
        clc
        br      __float_carry

__float_infinity:
        ghi     rb
        ori     $7f
        phi     rb
        ldi     $80
        plo     rb
        shl
        br      low_word
__float_zero:
        ghi     rb
        ani     $80
        phi     rb
        ldi     0
        br      significand
__float_nan:
        ldi     $ff
        phi     rb
significand:
        plo     rb
low_word:
        plo     ra
        phi     ra
        sep     r3
        endp

; Normalises, then rounds. A zero is negative only if bit 7 of RD.1 is set too, as the sum of two numbers needs.
        proc    __float_normalise
        glo     rb
        bnz     test
        ghi     ra
        bnz     byte
        glo     ra
        bnz     byte
        glo     re
        bnz     byte
        ghi     rd
        shl
        bdf     __float_zero
        ldi     0
        phi     rb
        sep     r3
byte:   ghi     ra
        plo     rb
        glo     ra
        phi     ra
        glo     re
        plo     ra
        ldi     0
        plo     re
        glo     r9
        smi     8
        plo     r9
        ghi     r9
        smbi    0
        phi     r9
        br      __float_normalise
bit:    dec     r9
        glo     re
        shl
        plo     re
        shlc16  ra
        glo     rb
        shlc
        plo     rb
test:   shl
        bnf     bit
        br      __float_round
        endp

;! routine __s32_to_float call sep in rb:ra out rb:ra changes r9 re.0 stack 0 pure
        proc    C__s32_to_float
        ghi     rb
        str     r2
        shl
        bnf     __float_from_magnitude
        negate32 rb,ra
        br      __float_from_magnitude
        endp

;! routine __u32_to_float call sep in rb:ra out rb:ra changes r9 re.0 stack 0 pure
        proc    C__u32_to_float
        ldi     0
        str     r2
        br      __float_from_magnitude
        endp

; The sign is bit 7 of M(R2).
        proc    __float_from_magnitude
        glo     ra
        plo     re
        ghi     ra
        plo     ra
        glo     rb
        phi     ra
        ghi     rb
        plo     rb
        ldx
        phi     rb
        load    r9,127+31
        br      __float_normalise
        endp

; Puts the significand at the top of RB:RA and shifts it down.
;! routine __float_to_u32 call sep in rb:ra out rb:ra changes re.0 stack 0 pure
        proc    C__float_to_u32
        glo     rb
        shl
        ghi     rb
        str     r2
        shlc
        sdi     127+31
        plo     re
        glo     rb
        ori     $80
        phi     rb
        ghi     ra
        plo     rb
        glo     ra
        phi     ra
        ldi     0
        plo     ra
        glo     re
        smi     32
        bnf     bytes
        ldi     32
        plo     re
bytes:  glo     re
        smi     8
        bnf     bits
        plo     re
        ghi     ra
        plo     ra
        glo     rb
        phi     ra
        ghi     rb
        plo     rb
        ldi     0
        phi     rb
        br      bytes
bit:    shr16   rb
        shrc16  ra
        dec     re
bits:   glo     re
        bnz     bit
        ldx
        shl
        bnf     done
        negate32 rb,ra
done:   sep     r3
        endp
