; Division of up to 16 bits.

;! routine __udivmod8 in l e out l e changes a h stack 4 pure
;! unit ___udivmod8
;! falls-into ___udivmod16_8
___udivmod8:
        ld      h,0

; __divide_word divides A:HL by E, for A < E. Both also leave the remainder in A.
;! routine __udivmod16_8 in hl e out hl e changes a stack 4 pure
;! unit ___udivmod16_8
;! export __divide_word
___udivmod16_8:
#ifdef FOR_SPEED
        xor     a
        sub     e
        jp      p,large
        ld      e,a
        add     a,h
        jr      c,two_bytes
        ld      a,h
        or      a
        jr      z,one_byte
        ld      h,0

; Divides A:L by -E, which is at most 128. Adding E gives the quotient bit as the carry.
byte:   rl      l
        rla
        add     a,e
        jr      c,bit7
        sub     e
bit7:   rl      l
        rla
        add     a,e
        jr      c,bit6
        sub     e
bit6:   rl      l
        rla
        add     a,e
        jr      c,bit5
        sub     e
bit5:   rl      l
        rla
        add     a,e
        jr      c,bit4
        sub     e
bit4:   rl      l
        rla
        add     a,e
        jr      c,bit3
        sub     e
bit3:   rl      l
        rla
        add     a,e
        jr      c,bit2
        sub     e
bit2:   rl      l
        rla
        add     a,e
        jr      c,bit1
        sub     e
bit1:   rl      l
        rla
        add     a,e
        jr      c,bit0
        sub     e
bit0:   rl      l
        ld      e,a
        ret

one_byte:
        ld      a,e                     ; small numbers are common, and subtraction wins on them
        cp      -8
        ld      a,h
        jr      nc,byte
        ld      a,l
        ld      l,-1
count:  inc     l
        add     a,e
        jr      c,count
        sub     e
        ld      e,a
        ret

two_bytes:
        xor     a
both:   push    de
        ld      d,l
        ld      l,h
        call    byte
        ld      h,l
        ld      l,d
        pop     de
        jr      byte

__divide_word:
        or      a
        jr      z,___udivmod16_8
        bit     7,e
        jr      nz,sixteen
        push    af
        xor     a
        sub     e
        ld      e,a
        pop     af
        jr      both
large:
#endif
        ld      a,h
        cp      e
        jr      nc,whole
        push    bc
        ld      b,8
        ld      h,l
        ld      l,0
        jr      step
#ifndef FOR_SPEED
__divide_word:
        or      a
        jr      z,___udivmod16_8
        jr      sixteen
#endif
whole:  xor     a
sixteen:
        push    bc
        ld      b,16
step:   add     hl,hl
        rla
        jr      c,subtract
        cp      e
        jr      c,next
subtract:
        sub     e
        inc     l
next:   djnz    step
        pop     bc
        ld      e,a
        ret

; Divides A:H:L by DE, for A:H < DE: the quotient is L and the remainder A:H. D alone settles most steps.
;! unit __divide_byte
__divide_byte:
        or      a
        jr      nz,divide
        ld      a,h
        cp      d
        jr      nc,restore
        ld      h,l
        ld      l,0
        ret
restore:
        xor     a
divide: push    bc
        ld      b,8
step:   add     hl,hl
        rla
        jr      c,subtract
        cp      d
        jr      c,next
        jr      z,close
subtract:
        ld      c,a
        ld      a,h
        sub     e
        ld      h,a
        ld      a,c
        sbc     a,d
        inc     l
next:   djnz    step
        pop     bc
        ret
close:  ld      a,h
        cp      e
        ld      a,d
        jr      nc,subtract
        jr      next

;! routine __udivmod16 in hl de out hl de changes a stack 4 pure
;! unit ___udivmod16
___udivmod16:
        ld      a,d
        or      a
        jp      z,___udivmod16_8
        xor     a
        call    __divide_byte
        ld      d,a
        ld      e,h
        ld      h,0
        ret

;! routine __sdivmod16 in hl de out hl de changes a stack 8 pure
;! unit ___sdivmod16
___sdivmod16:
        ld      a,h
        and     80h
        or      d
        jp      z,___udivmod16_8
        jp      p,___udivmod16
        ld      a,h                     ; S is the quotient's sign, and A has the remainder's
        xor     d
        ld      a,h
        push    af
        rla
        call    c,negate_hl
        bit     7,d
        call    nz,negate_de
        call    ___udivmod16
        pop     af
        push    af
        call    m,negate_hl
        pop     af
        rla
        ret     nc
negate_de:
        xor     a
        sub     e
        ld      e,a
        sbc     a,a
        sub     d
        ld      d,a
        ret
negate_hl:
        xor     a
        sub     l
        ld      l,a
        sbc     a,a
        sub     h
        ld      h,a
        ret
