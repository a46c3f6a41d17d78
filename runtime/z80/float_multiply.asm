; Float multiplication. float_round.asm describes the unpacked form.

; Multiplies by a power of two from 2^-63 to 2^63, of either sign. BC is what its high word has more than that of 1.0.
;! routine __fscale in de:hl bc out de:hl changes a bc stack 22 pure
;! unit ___fscale
___fscale:
        ld      a,d
        add     a,a
        add     a,a
        jp      po,extreme
        ex      de,hl
        add     hl,bc
        ex      de,hl
        ret
extreme:
        push    ix
        ld      ix,3f80h
        add     ix,bc
        ld      bc,0
        call    ___fmul
        pop     ix
        ret

;! routine __fmul in de:hl ix:bc out de:hl changes a bc stack 18 pure
;! unit ___fmul
___fmul:
#ifdef FOR_SPEED
#include "moderate_floats.inc"
        ld      a,h                     ; the sum of the high words, for __float_pack
        add     a,d
        ld      h,a
        ld      d,l
        ld      a,e
        and     80h
        add     a,l
        ld      l,a
        ld      a,h
        adc     a,-40h
        ld      h,a
        ex      (sp),hl
        set     7,d
        set     7,e
        xor     a
        cp      l
        jr      z,short
        cp      c
        jr      z,short

; Neither low byte is zero, so the product's low word is not, and no tie is possible.
        push    de
        ld      e,h
        push    de
        ld      e,l
        ld      h,a
        ld      l,a
        call    row
        pop     de
        call    row
        pop     de
#ifdef __Z180__
        call    row
        pop     bc
        sla     e
        bit     7,a
        jp      nz,__float_pack_doubled
        adc     hl,hl
        rla
        rl      e
        jp      __float_pack
#else
        call    seven
        add     hl,bc                   ; the hidden bit
        adc     a,d
        pop     bc
        jr      c,doubled
        rl      e
        jp      __float_pack
doubled:
        rra
        rr      h
        rr      l
        jp      __float_pack_doubled
#endif

short:  call    product
        pop     bc
        ld      d,b
        sla     c
        rl      b
        ld      c,b
        ld      b,0
        inc     c
        inc     c
        jp      __float_normalise

general:
        pop     hl
#endif
        push    ix
        xor     a
        call    __float_factors
        jp      nz,__float_extreme
        push    af
        call    product
        pop     bc
        ld      d,b
        ld      bc,-126
        add     ix,bc
        ex      (sp),ix
        pop     bc
        jp      __float_normalise

; E:HL:A = E:HL * D:BC, where the lowest bit stands for all that follow.
product:
#ifdef FOR_SPEED
        ld      a,b                     ; zero bytes cost nothing in the multiplier, E:HL
        or      c
        jr      z,swap
        ld      a,l
        or      a
        jr      z,ordered
swap:   push    hl
        ld      h,b
        ld      l,c
        pop     bc
        ld      a,d
        ld      d,e
        ld      e,a
ordered:
        ld      a,h
        or      l
        jr      z,one_row
#endif
        push    de
        ld      e,h
        push    de
        ld      e,l
        xor     a
        ld      h,a
        ld      l,a
        cp      e
        call    nz,row
        pop     de
        jr      z,exact
        call    row
        pop     de
sticky: call    last
        or      1
        ret
exact:  call    row
        pop     de
        jr      nz,sticky
last:   call    row
        ld      d,e
        ld      e,a
        ld      a,d
        ret
#ifdef FOR_SPEED
one_row:
        ld      a,e
        add     a,a
        ld      a,h
        jr      nz,last
        ld      e,d                     ; a power of two
        ld      h,b
        ld      l,c
        srl     e
        rr      h
        rr      l
        rra
        ret
#endif

; A:HL:E = A:HL + E * D:BC, and Z says whether E is zero. D may be lost.
#ifdef __Z180__
row:    push    bc
        ld      b,e
        mlt     bc
        add     hl,bc
        pop     bc
        push    bc
        ld      c,e
        mlt     bc
        mlt     de
        adc     a,e
        ld      e,l
        ld      l,h
        ld      h,a
        ld      a,d
        adc     a,0
        add     hl,bc
        adc     a,0
        pop     bc
        inc     e
        dec     e
        ret
#else
#ifdef FOR_SPEED
row:    rr      e
        jr      nc,shift0
        add     hl,bc
        adc     a,d
shift0: rra
        rr      h
        rr      l
seven:  rr      e
        jr      nc,shift1
        add     hl,bc
        adc     a,d
shift1: rra
        rr      h
        rr      l
        rr      e
        jr      nc,shift2
        add     hl,bc
        adc     a,d
shift2: rra
        rr      h
        rr      l
        rr      e
        jr      nc,shift3
        add     hl,bc
        adc     a,d
shift3: rra
        rr      h
        rr      l
        rr      e
        jr      nc,shift4
        add     hl,bc
        adc     a,d
shift4: rra
        rr      h
        rr      l
        rr      e
        jr      nc,shift5
        add     hl,bc
        adc     a,d
shift5: rra
        rr      h
        rr      l
        rr      e
        jr      nc,shift6
        add     hl,bc
        adc     a,d
shift6: rra
        rr      h
        rr      l
        rr      e
        jr      nc,shift7
        add     hl,bc
        adc     a,d
shift7: rra
        rr      h
        rr      l
        rr      e
        ret
#else
row:    call    eight
        rr      e
        ret
eight:  call    four
four:   call    two
two:    rr      e
        jr      nc,shift0
        add     hl,bc
        adc     a,d
shift0: rra
        rr      h
        rr      l
        rr      e
        jr      nc,shift1
        add     hl,bc
        adc     a,d
shift1: rra
        rr      h
        rr      l
        ret
#endif
#endif
