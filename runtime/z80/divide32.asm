; Division of 32 bits, by the narrowest loop that holds the divisor.

;! routine __udivmod32_16 in de:hl bc out de:hl bc changes a stack 8 pure
;! unit ___udivmod32_16
___udivmod32_16:
#ifdef FOR_SPEED
        ld      a,d                     ; a dividend below the divisor
        or      e
        jr      nz,divide
        sbc     hl,bc
        add     hl,bc
        jr      nc,word
        ld      b,h
        ld      c,l
        ld      h,d
        ld      l,e
        ret
word:   or      b
        jr      nz,divide
        ld      e,c
        call    ___udivmod16_8
        ld      c,a
        ld      e,d
        ret
divide:
#endif
        push    hl
        ex      de,hl
        ld      e,c
        ld      a,b
        or      a
        jr      nz,wide
        or      h
        jr      nz,high_word
        ld      a,l
        ld      l,h
        cp      c
        jr      c,low_word
        ld      l,a
high_word:
        call    ___udivmod16_8
low_word:
        ex      (sp),hl
        ld      e,c
        call    __divide_word
        ld      c,a
        pop     de
        ret

wide:
#ifdef FOR_SPEED
        add     a,a
        jr      c,widest
        xor     a
        sub     c
        ld      e,a
        sbc     a,a
        sub     b
        ld      d,a
        add     hl,de
        jr      c,three_bytes
        add     hl,bc
        ld      a,h
        or      a
        jr      nz,no_top
        ld      a,l
        cp      b
        jr      nc,no_top
        pop     bc
        ld      h,l
        ld      l,b
        xor     a
        ld      b,a
        push    af
        jr      last_byte
three_bytes:
        add     hl,bc
        ld      a,l
        ld      l,h
        ld      h,0
        call    byte
        jr      two_bytes
no_top: xor     a
two_bytes:
        pop     bc
        push    af
        ld      a,b
        call    byte
        ld      b,a
last_byte:
        ld      a,c
        call    byte
        ld      c,l
        ld      l,a
        ld      a,b
        ld      b,h
        ld      h,a
        pop     af
        ld      e,a
        ld      d,0
        ret

; Divides HL:A by -DE, which is below 32768 and above HL. Adding DE gives the quotient bit as the carry.
byte:   rla
        adc     hl,hl
        add     hl,de
        jr      c,bit7
        sbc     hl,de
bit7:   rla
        adc     hl,hl
        add     hl,de
        jr      c,bit6
        sbc     hl,de
bit6:   rla
        adc     hl,hl
        add     hl,de
        jr      c,bit5
        sbc     hl,de
bit5:   rla
        adc     hl,hl
        add     hl,de
        jr      c,bit4
        sbc     hl,de
bit4:   rla
        adc     hl,hl
        add     hl,de
        jr      c,bit3
        sbc     hl,de
bit3:   rla
        adc     hl,hl
        add     hl,de
        jr      c,bit2
        sbc     hl,de
bit2:   rla
        adc     hl,hl
        add     hl,de
        jr      c,bit1
        sbc     hl,de
bit1:   rla
        adc     hl,hl
        add     hl,de
        jr      c,bit0
        sbc     hl,de
bit0:   rla
        ret

widest:
#endif
        ld      d,b
        xor     a
        call    __divide_byte
        pop     bc
        push    hl
        ld      l,b
        call    __divide_byte
        ld      b,l
        ld      l,c
        call    __divide_byte
        ld      c,h
        ld      h,b
        ld      b,a
        pop     de
        ld      d,0
        ret

; A divisor above 65535 leaves a quotient of 16 bits.
;! routine __udivmod32 in de:hl ix:bc out de:hl ix:bc changes a stack 8 pure
;! unit ___udivmod32
#ifdef __RESERVE_ALTERNATE__
; The remainder is DE:HL and the quotient BC. IX points to the count and the divisor.
___udivmod32:
        push    ix
        ex      (sp),hl
        ld      a,h
        or      l
        pop     hl
        jp      z,___udivmod32_16
        push    ix
        push    bc
        ld      a,16
        push    af
        ld      ix,0
        add     ix,sp
        ld      b,h
        ld      c,l
        ex      de,hl
        ld      de,0
step:   sla     c
        rl      b
        adc     hl,hl
        rl      e
        rl      d
        ld      a,l
        sub     (ix+2)
        ld      a,h
        sbc     a,(ix+3)
        ld      a,e
        sbc     a,(ix+4)
        ld      a,d
        sbc     a,(ix+5)
        jr      c,next
        ld      d,a
        ld      a,l
        sub     (ix+2)
        ld      l,a
        ld      a,h
        sbc     a,(ix+3)
        ld      h,a
        ld      a,e
        sbc     a,(ix+4)
        ld      e,a
        inc     c
next:   dec     (ix+1)
        jr      nz,step
        pop     af
        pop     af
        ex      (sp),hl
        ld      h,b
        ld      l,c
        pop     bc
        push    de
        pop     ix
        ld      de,0
        ret
#else
; The remainder is HL':HL and the divisor DE':DE.
___udivmod32:
        push    ix
        exx
        pop     de
        ld      a,d
        or      e
        exx
        jp      z,___udivmod32_16
        push    hl
        ex      de,hl
        ld      d,b
        ld      e,c
        pop     bc
        ld      a,h
        exx
        ld      hl,0
#ifdef FOR_SPEED
        inc     d
        dec     d
        jr      nz,skip
        cp      e
        jr      nc,high_byte
skip:   ld      l,a
        exx
        ld      h,l
        ld      l,b
        xor     a
        jr      low_byte
high_byte:
#endif
        exx
        ld      a,b
        call    byte
low_byte:
        push    af
        ld      a,c
        call    byte
        ld      b,h
        ld      c,l
        pop     hl
        ld      l,a
        ld      de,0
        exx
        push    hl
        exx
        pop     ix
        ret

byte:   ld      b,8
step:   rla
        adc     hl,hl
        exx
        adc     hl,hl
        exx
        sbc     hl,de
        exx
        sbc     hl,de
        exx
        jr      nc,next
        add     hl,de
        exx
        adc     hl,de
        exx
next:   djnz    step
        rla
        cpl
        ret
#endif

; For a divisor from 1 to 32767.
;! routine __sdivmod32_16 in de:hl bc out de:hl bc changes a stack 10 pure
;! unit ___sdivmod32_16
___sdivmod32_16:
        bit     7,d
        jp      z,___udivmod32_16
        call    __negate32
        call    ___udivmod32_16
        xor     a
        sub     c
        ld      c,a
        sbc     a,a
        sub     b
        ld      b,a
        jp      __negate32

;! routine __sdivmod32 in de:hl ix:bc out de:hl ix:bc changes a stack 12 pure
;! unit ___sdivmod32
___sdivmod32:
#ifdef FOR_SPEED
#ifndef __RESERVE_ALTERNATE__
        ld      a,d                     ; no sign, and a divisor of 16 bits
        and     80h
        push    ix
        exx
        pop     de
        or      d
        or      e
        exx
        jp      z,___udivmod32_16
#endif
#endif
        push    ix
        pop     af
        or      d
        jp      p,___udivmod32
        push    ix
        pop     af
        xor     d                       ; S is the quotient's sign, and A has the remainder's
        ld      a,d
        push    af
        rla
        call    c,__negate32
        push    ix
        pop     af
        call    negate_second
        call    ___udivmod32
        pop     af
        push    af
        call    m,__negate32
        pop     af

; Negates IX:BC if bit 7 of A is set.
negate_second:
        rla
        ret     nc
        xor     a
        sub     c
        ld      c,a
        ld      a,0
        sbc     a,b
        ld      b,a
        push    ix
        ex      (sp),hl
        ld      a,0
        sbc     a,l
        ld      l,a
        sbc     a,a
        sub     h
        ld      h,a
        ex      (sp),hl
        pop     ix
        ret

; DE:HL = -DE:HL
;! unit __negate32
__negate32:
        xor     a
        sub     l
        ld      l,a
        ld      a,0
        sbc     a,h
        ld      h,a
        ld      a,0
        sbc     a,e
        ld      e,a
        sbc     a,a
        sub     d
        ld      d,a
        ret
